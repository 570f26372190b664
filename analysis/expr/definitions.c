#include "analysis/expr/definitions.h"

#include "analysis/expr/calls.h"
#include "common/system/memory.h"
#include "common/text/items.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

_Static_assert(MOST_DEFINITIONS <= CHAR_BIT * sizeof(definition_set), "each has a bit");

static const char *after_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

const expr_definition *definition_named(const definition_list *list, const char *word)
{
    for (size_t i = 0; list && i < list->count; i++)
        if (word_is_spelt(word, list->items[i].name)) return &list->items[i];
    return NULL;
}

bool definition_is_mentioned(const expr_definition *d, const char *text)
{
    for (size_t length; *text; text += MAX(length, 1)) {
        length = 0;
        while (isalpha((uint8_t)*text) && is_word_character(text[length]))
            length++;
        if (length == strlen(d->name) &&
            word_is_spelt(text_format("%.*s", (int)length, text).text, d->name))
            return true;
    }
    return false;
}

/* In 2e1 the e1 is an exponent, so a name of that form would be misread after a number. */
static bool looks_like_exponent(const char *name)
{
    return tolower((uint8_t)name[0]) == 'e' && isdigit((uint8_t)name[1]);
}

static bool read_definition(const char *line, expr_definition *d, error *err)
{
    const char *name = after_blanks(line), *equals = strchr(name, '=');
    if (!equals || equals[1] == '=' || !*after_blanks(equals + 1))
        return FAIL(err, "expected NAME = EXPR, as in cap = 0.4378*a, and not '%.60s'", name);
    size_t length = 0;
    while (is_word_character(name[length]))
        length++;
    if (!isalpha((uint8_t)*name) || after_blanks(name + length) != equals ||
        length > LONGEST_DEFINED_NAME)
        return FAIL(err,
                    "'%.60s' does not start with a name: that is a letter, and then letters, "
                    "digits and '_', up to %d in all",
                    name, LONGEST_DEFINED_NAME);
    *d = (expr_definition){.text = after_blanks(equals + 1)};
    memcpy(d->name, name, length);
    return text_length(d->text) <= EXPR_LONGEST ||
           FAIL(err, "an expression may have at most %d characters", EXPR_LONGEST);
}

bool definitions_add(definition_list *list, const char *line, error *err)
{
    expr_definition d;
    if (!read_definition(line, &d, err)) return false;
    if (word_is_reserved(d.name))
        return FAIL(err, "'%s' is a word of the language; choose another name", d.name);
    if (looks_like_exponent(d.name))
        return FAIL(err, "2%s would be read as a number; choose another name", d.name);
    if (definition_named(list, d.name)) return FAIL(err, "'%s' is defined twice", d.name);
    if (list->count == MOST_DEFINITIONS)
        return FAIL(err, "at most %d names may be defined", MOST_DEFINITIONS);
    list->items[list->count++] = d;
    return true;
}

/* The other lines of such files start with NAME:, and that name may itself start with "let". */
const char *definition_in_line(const char *line)
{
    line = after_blanks(line);
    const size_t length = strlen("let");
    if (strncasecmp(line, "let", length) != 0 || !isblank((uint8_t)line[length])) return NULL;
    return line[strcspn(line, ":=")] == ':' ? NULL : after_blanks(line + length);
}

bool kept_definitions_add(kept_definitions *kept, const char *line, error *err)
{
    char *copy = strndup(line, strcspn(line, "#"));
    if (!copy) return FAIL_MEMORY(err);
    if (!definitions_add(&kept->list, text_trim(copy), err)) {
        free(copy);
        return false;
    }
    kept->copies[kept->list.count - 1] = copy;
    return true;
}

void kept_definitions_clear(kept_definitions *kept)
{
    for (size_t i = 0; i < MOST_DEFINITIONS; i++)
        free(kept->copies[i]);
    *kept = (kept_definitions){0};
}
