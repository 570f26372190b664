#include "cli/shell/defaults.h"

#include <stdlib.h>
#include <string.h>

const command *option_holder(size_t i)
{
    for (const command *const *c = commands; *c; c++)
        if (i-- == 0) return *c;
    for (const figure *const *f = figures; *f; f++)
        if (i-- == 0) return (*f)->analysis;
    return NULL;
}

static bool names_board(const option *o)
{
    return o->letter == 'n' || o->letter == 'k';
}

bool may_be_default(const option *o)
{
    return !names_board(o) && o->kind != VALUE_DEFINITIONS && o->file != WRITES_FILE &&
           o->letter != 'o';
}

static bool check_may_be_default(const option *o, error *err)
{
    return may_be_default(o) ||
           FAIL(err, "%s cannot be a default; %s", option_spelling(o).text,
                names_board(o)                 ? "`source` changes the data"
                : o->kind == VALUE_DEFINITIONS ? "write let NAME = EXPR"
                                               : "each line needs a file of its own");
}

static bool accepts_value(const command *c, const argument *a, error *err)
{
    request trial;
    const bool ok = request_init(&trial, c, (messenger){0}, err) && argument_give(a, &trial, err);
    request_clear(&trial);
    return ok;
}

/* Reads the first option as some command would. Returns how many words it has, or 0. */
static size_t read_option(size_t count, const char *const *words, argument *found, error *err)
{
    const short_text typed = text_format("%.*s", (int)strcspn(words[0], "="), words[0]);
    suggestion similar = {.word = typed.text};
    bool is_known = false;
    for (size_t i = 0; option_holder(i); i++) {
        const command *c = option_holder(i);
        for (const option *o = c->options; o->name; o++) {
            suggestion_offer(&similar, text_format("--%s", o->name).text);
            if (!option_is_typed_as(o, words[0])) continue;
            is_known = true;
            const size_t taken = MIN(count, o->kind == VALUE_FLAG || strchr(words[0], '=') ? 1 : 2);
            argument_list one;
            if (!check_may_be_default(o, err)) return 0;
            if (!arguments_split(c, taken, words, &one, err) || !accepts_value(c, one.items, err))
                continue;
            *found = one.items[0];
            return taken;
        }
    }
    if (!is_known)
        (void)FAIL(err, "no command has the option %.40s%s", typed.text,
                   *similar.hint.text ? similar.hint.text : "; write, say, set --over layers");
    return 0;
}

static bool add(default_list *list, const char *name, const char *value, error *err)
{
    if (list->count == MOST_DEFAULTS)
        return FAIL(err, "at most %d defaults may be set", MOST_DEFAULTS);
    char *copy = value ? strdup(value) : NULL;
    if (value && !copy) return FAIL_MEMORY(err);
    list->items[list->count++] = (default_option){name, copy};
    return true;
}

static bool read_options(size_t count, const char *const *words, argument_list *given, error *err)
{
    for (size_t at = 0; at < count;) {
        argument a;
        const size_t taken = read_option(count - at, words + at, &a, err);
        if (taken == 0) return false;
        if (arguments_find(given, a.option->name) && !option_repeats(a.option))
            return FAIL(err, "--%s: given twice", a.option->name);
        if (!arguments_add(given, a, err)) return false;
        at += taken;
    }
    return true;
}

bool defaults_set(default_list *list, size_t count, const char *const *words, error *err)
{
    argument_list given = {0};
    default_list next = {0};
    bool ok = read_options(count, words, &given, err);
    for (const default_option *d = list->items; ok && d < list->items + list->count; d++)
        ok = arguments_find(&given, d->name) || add(&next, d->name, d->value, err);
    for (const argument *a = given.items; ok && a < given.items + given.count; a++)
        ok = add(&next, a->option->name, a->text, err);
    defaults_clear(ok ? list : &next);
    if (ok) *list = next;
    return ok;
}

bool defaults_unset(default_list *list, const char *name)
{
    const size_t before = list->count;
    list->count = 0;
    for (size_t i = 0; i < before; i++) {
        if (strcmp(list->items[i].name, name) == 0)
            free(list->items[i].value);
        else
            list->items[list->count++] = list->items[i];
    }
    return list->count < before;
}

void defaults_clear(default_list *list)
{
    while (list->count > 0)
        free(list->items[--list->count].value);
}

/* The name of the line's own file chooses a format, as its --format would. */
static bool line_overrides(const invocation *call, const char *name)
{
    const argument *file = arguments_find(&call->arguments, "output");
    return arguments_find(&call->arguments, name) ||
           (strcmp(name, "format") == 0 && file && output_name_has_format(file->text));
}

argument_list defaults_for(const default_list *list, const invocation *call)
{
    _Static_assert((int)MOST_DEFAULTS <= (int)MOST_ARGUMENTS, "all of them fit");
    argument_list taken = {0};
    for (const default_option *d = list->items; d < list->items + list->count; d++) {
        const argument a = {command_option(call->command, d->name), d->value};
        if (a.option && (a.option->kind == VALUE_FLAG) == !d->value && invocation_takes(call, &a) &&
            !line_overrides(call, d->name))
            taken.items[taken.count++] = a;
    }
    return taken;
}
