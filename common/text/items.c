#include "common/text/items.h"

#include <string.h>

#define BLANKS " \t"

size_t item_length(const char *text)
{
    size_t length = 0;
    for (size_t depth = 0; text[length]; length++) {
        const char c = text[length];
        const char *quote = c == '"' ? strchr(text + length + 1, '"') : NULL;
        if (quote) length = (size_t)(quote - text);
        if (c == '\\' && text[length + 1] == ',') length++; /* TeX's thin space */
        const int closes = strchr(")]}", c) != NULL;
        if (depth == 0 && (closes || c == ',')) break;
        if (closes) depth--;
        if (strchr("([{", c)) depth++;
    }
    return length;
}

char *item_take(char **rest)
{
    char *item = *rest, *end = item + item_length(item);
    while (*end && *end != ',')
        end += 1 + item_length(end + 1);
    *rest = *end ? end + 1 : NULL;
    *end = '\0';
    return text_trim(item);
}

char *text_trim(char *text)
{
    text += strspn(text, BLANKS);
    for (char *end = text + strlen(text); end > text && strchr(BLANKS, end[-1]);)
        *--end = '\0';
    return text;
}

bool word_is_listed(const char *word, const char *list)
{
    while (list && *list) {
        const size_t length = strcspn(list, BLANKS);
        if (strlen(word) == length && strncmp(list, word, length) == 0) return true;
        list += length + strspn(list + length, BLANKS);
    }
    return false;
}
