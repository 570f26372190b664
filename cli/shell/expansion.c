/* Only a command knows whether a line lacks a source, or can take a default: `identify 0.25` takes
 * no --range, and `identify --limit S2` does. So each guess is tried by binding a copy of the line,
 * which is silent and does no work. */
#include "cli/shell/expansion.h"

#include "cli/files.h"
#include "cli/shell/directives.h"

#include <stdlib.h>
#include <string.h>

/* What a trial found. */
typedef struct {
    bool binds, wants_source, only_proves;
    const char *path;
    error refusal;
} trial;

static trial try_binding(const invocation *call, const session *s, const char *extra_operand)
{
    invocation copy = {call->command, call->figure, call->arguments};
    trial t = {0};
    t.binds = (!extra_operand ||
               arguments_add(&copy.arguments, (argument){.text = extra_operand}, &t.refusal)) &&
              invocation_bind(&copy, &s->names.list, (messenger){0}, &t.refusal);
    t.wants_source = copy.request.wants_source;
    t.only_proves = copy.request.only_proves;
    t.path = copy.request.source.path;
    invocation_clear(&copy);
    return t;
}

static bool add_option(invocation *call, const char *name, const char *value, error *err)
{
    const option *o = command_option(call->command, name);
    return !o || arguments_find(&call->arguments, name) ||
           arguments_add(&call->arguments, (argument){o, value}, err);
}

static bool add_rows(expansion *line, const session *s, error *err)
{
    line->rows = text_format("%u", s->data.rows);
    return s->data.rows == 0 || s->data.rows == DEFAULT_ROWS ||
           add_option(&line->call, "rows", line->rows.text, err);
}

/* A line's own -n narrows a file, unless the file cannot have that board. */
static bool names_another_board(const invocation *call, const session_source *data)
{
    const argument *rows = arguments_find(&call->arguments, "rows");
    return arguments_find(&call->arguments, "columns") &&
           (!data->has_layers || (rows && strtoul(rows->text, NULL, 10) != data->rows));
}

static bool add_source(expansion *line, const session *s, error *err)
{
    invocation *call = &line->call;
    const session_source *data = &s->data;
    line->n = text_format("%u", data->n);
    const bool reads_file = data->path && !names_another_board(call, data);
    if (data->n > 0 && !add_option(call, "columns", line->n.text, err)) return false;
    return reads_file ? arguments_add(&call->arguments, (argument){.text = data->path}, err)
                      : add_rows(line, s, err);
}

/* Returns whether the line had the word SOURCE as an operand. */
static bool remove_word_source(argument_list *list)
{
    const size_t before = list->count;
    list->count = 0;
    for (size_t i = 0; i < before; i++)
        if (list->items[i].option || strcmp(list->items[i].text, GIVEN_SOURCE) != 0)
            list->items[list->count++] = list->items[i];
    return list->count < before;
}

/* A line lacks a source if its command would take one more operand as that. A proof or a board of
 * the line's own needs no source, but has the source's number of rows. */
static bool add_source_if_lacking(expansion *line, const session *s, error *err)
{
    static const char stand_in[] = GIVEN_SOURCE;
    invocation *call = &line->call;
    if (remove_word_source(&call->arguments)) return add_source(line, s, err);
    const command *analysis = call->figure ? call->figure->analysis : call->command;
    const trial alone = try_binding(call, s, NULL);
    if (alone.binds && alone.path) return true;
    if (analysis->needs != NEEDS_NO_SOURCE && !(alone.binds && alone.only_proves)) {
        const trial with = try_binding(call, s, stand_in);
        if (with.binds && with.path == stand_in) return add_source(line, s, err);
        /* The lack of a source must not be blamed for some other fault. */
        if (!with.binds && !alone.binds && alone.wants_source &&
            strstr(call->command->operands, GIVEN_SOURCE)) {
            *err = with.refusal;
            return false;
        }
    }
    const bool has_board = alone.only_proves || arguments_find(&call->arguments, "columns");
    return !has_board || add_rows(line, s, err);
}

/* Makes the line from what was typed and these defaults. Fails if that would not bind. */
static bool expand(expansion *line, const session *s, const argument_list *typed,
                   const argument_list *defaults, error *err)
{
    argument_list *list = &line->call.arguments;
    *list = *typed;
    for (size_t i = 0; i < defaults->count; i++)
        if (!arguments_add(list, defaults->items[i], err)) return false;
    if (!files_name_inputs(list, s->data.path, "a line of the shell", err) ||
        !add_source_if_lacking(line, s, err))
        return false;
    const trial whole = try_binding(&line->call, s, NULL);
    if (!whole.binds) *err = whole.refusal;
    return whole.binds;
}

/* A line that is sound without the defaults does without those that it would refuse. */
static bool expand_with_defaults(expansion *line, const session *s, error *err)
{
    const argument_list typed = line->call.arguments, all = defaults_for(&s->defaults, &line->call);
    argument_list fitting = {0};
    error why;
    if (expand(line, s, &typed, &all, err)) return true;
    if (!expand(line, s, &typed, &fitting, &why)) return false;
    for (const argument *a = all.items; a < all.items + all.count; a++) {
        fitting.items[fitting.count++] = *a;
        if (expand(line, s, &typed, &fitting, &why)) continue;
        fitting.count--;
        say(s->messages, "note", "leaving out the default --%s, which this line cannot take",
            a->option->name);
    }
    return expand(line, s, &typed, &fitting, err);
}

bool expansion_init(expansion *line, const session *s, const word_list *words, error *err)
{
    invocation *call = &line->call;
    if (!invocation_split(call, words->count, words->items, err))
        return call->command ? false : directives_refuse_word(words->items[0], err);
    if (call->command->converse) return FAIL(err, "this is the shell already");
    if (!expand_with_defaults(line, s, err) ||
        !invocation_bind(call, &s->names.list, s->messages, err))
        return false;
    source_options *wanted = &call->request.source;
    if (wanted->solve.threads == 0) wanted->solve.threads = s->threads;
    return !call->request.wants_source || wanted->path || wanted->solve.n > 0 ||
           FAIL(err, "there is no source yet; choose one with `source FILE` or `source -n N`");
}
