#include "common/text/named_list.h"

#include "common/invariant.h"
#include "common/text/items.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

/* Of the quoted name that starts the text, with its quotes; 0 if there is none. Within the quotes,
 * two quotes stand for one. */
static size_t quoted_length(const char *text)
{
    size_t length = 0;
    while (text[length] == '"') {
        const char *closing = strchr(text + length + 1, '"');
        if (!closing) return 0;
        length = (size_t)(closing + 1 - text);
    }
    return length;
}

static bool is_quoted(const char *text)
{
    return *text && !text[quoted_length(text)];
}

/* Letters beyond ASCII will do, since no expression has to read the name. */
static bool is_one_word(const char *text)
{
    const char *end = text;
    while (isalnum((uint8_t)*end) || *end == '_' || (uint8_t)*end > 127)
        end++;
    return end > text && !*end;
}

/* Cuts a final `as NAME` off the item, and returns the name; NULL if there is none. Anywhere else,
 * `as` may be a column of a table. */
static const char *cut_name(char *item)
{
    for (char *at = item; *at; at += MAX(quoted_length(at), 1)) {
        if (!isblank((uint8_t)*at) || strncasecmp(at + 1, "as", 2) != 0 || !isblank((uint8_t)at[3]))
            continue;
        const char *name = text_trim(at + 3);
        if (!is_one_word(name) && !is_quoted(name)) continue;
        *at = '\0';
        return name;
    }
    return NULL;
}

/* Returns the end of the copy, past its terminator. */
static char *copy_unquoted(char *to, const char *name)
{
    if (!is_quoted(name)) return stpcpy(to, name) + 1;
    for (name++; name[1]; name++) {
        name += *name == '"';
        *to++ = *name;
    }
    *to = '\0';
    return to + 1;
}

bool named_list_read(named_list *list, const char *text, size_t most, error *err)
{
    INVARIANT(most <= MOST_NAMED_ITEMS);
    if (strlen(text) > LONGEST_NAMED_LIST)
        return FAIL(err, "the list has more than %d characters", LONGEST_NAMED_LIST);
    memcpy(list->text_storage, text, strlen(text) + 1);
    list->count = 0;
    for (char *rest = list->text_storage, *name = list->name_storage; rest; list->count++) {
        if (list->count == most) return FAIL(err, "give at most %zu expressions", most);
        char *item = item_take(&rest);
        const char *given = cut_name(item);
        list->texts[list->count] = text_trim(item);
        list->names[list->count] = name;
        list->is_named[list->count] = given != NULL;
        char *next_name = copy_unquoted(name, given ? given : item);
        if (given && !*name) return FAIL(err, "the name after 'as' is empty");
        for (size_t i = 0; i < list->count; i++)
            if (strcmp(list->names[i], name) == 0)
                return FAIL(err, "two columns would be called '%.60s'", name);
        name = next_name;
    }
    return true;
}
