/* getopt_long is not used because it takes an operand such as "-0.5" or "-a + b" for options. */
#include "cli/arguments.h"

#include <string.h>

bool looks_like_option(const char *word)
{
    if (word[0] != '-' || word[1] == '\0') return false;
    if (strchr("-kno", word[1])) return true; /* long, or one of the three short ones */
    const char *letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-";
    return word[strspn(word, letters)] == '\0';
}

static bool is_called(const char *name, const char *typed)
{
    const size_t length = strcspn(typed, "=");
    return name && strlen(name) == length && strncmp(name, typed, length) == 0;
}

bool option_is_typed_as(const option *o, const char *word)
{
    if (word[0] != '-' || word[1] == '\0') return false;
    if (word[1] != '-') return word[1] == o->letter;
    return is_called(o->name, word + 2) || is_called(o->alias, word + 2);
}

/* Also finds the value, if it is attached as in "-n5" or "--rows=5". */
static bool find_option(const command *c, const char *word, argument *found, error *err)
{
    const option_list known = command_options(c);
    const bool is_long = word[1] == '-';
    const char *name = word + 1 + is_long;
    const size_t length = strcspn(name, "=");
    const short_text typed = text_format("--%.*s", (int)length, name);
    suggestion similar = {.word = typed.text};
    for (size_t i = 0; i < known.count; i++) {
        const option *o = known.items[i];
        suggestion_offer(&similar, text_format("--%s", o->name).text);
        if (!option_is_typed_as(o, word)) continue;
        const char *rest = name + (is_long ? length : 1);
        *found = (argument){o, *rest ? rest + (*rest == '=') : NULL};
        return true;
    }
    return FAIL(err, "%s has no option %.40s%s (see `chomp %s --help`)", c->name, word,
                similar.hint.text, c->name);
}

bool arguments_split(const command *c, size_t count, const char *const *words, argument_list *into,
                     error *err)
{
    bool options_ended = false;
    into->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!options_ended && strcmp(words[i], "--") == 0) {
            options_ended = true;
            continue;
        }
        if (!arguments_add(into, (argument){.text = words[i]}, err)) return false;
        argument *a = &into->items[into->count - 1];
        if (options_ended || !looks_like_option(words[i])) continue;
        if (!find_option(c, words[i], a, err)) return false;
        const bool is_flag = a->option->kind == VALUE_FLAG;
        if (a->text && is_flag) return FAIL(err, "--%s takes no value", a->option->name);
        if (a->text || is_flag) continue;
        if (i + 1 == count)
            return FAIL(err, "%s needs a value: %s", words[i], option_value_name(a->option));
        a->text = words[++i];
    }
    return true;
}

bool arguments_add(argument_list *list, argument a, error *err)
{
    if (list->count == MOST_ARGUMENTS) return FAIL(err, "too many arguments");
    list->items[list->count++] = a;
    return true;
}

const argument *arguments_find(const argument_list *list, const char *name)
{
    for (const argument *a = list->items; a < list->items + list->count; a++)
        if (a->option && strcmp(a->option->name, name) == 0) return a;
    return NULL;
}

bool argument_give(const argument *a, request *r, error *err)
{
    if (a->option) return setting_give(request_setting(r, a->option->name), a->text, err);
    if (r->operand_count == MOST_OPERANDS) return FAIL(err, "too many arguments");
    r->operands[r->operand_count++] = a->text;
    return true;
}
