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

/* The same, but an unmatched bracket does not end the item. */
static size_t length_to_comma(const char *text)
{
    size_t length = item_length(text);
    while (text[length] && text[length] != ',')
        length += 1 + item_length(text + length + 1);
    return length;
}

size_t item_count(const char *text)
{
    size_t count = 1;
    for (text += length_to_comma(text); *text; count++)
        text += 1 + length_to_comma(text + 1);
    return count;
}

char *item_take(char **rest)
{
    char *item = *rest, *end = item + length_to_comma(item);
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
