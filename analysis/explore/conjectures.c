#include "analysis/explore/conjectures.h"

#include "analysis/source/text/lines.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool add(conjecture_list *list, const source *data, const char *name,
                const parameters *parts, error *err)
{
    if (list->count == MOST_CONJECTURES)
        return FAIL(err, "a file may have at most %d conjectures", MOST_CONJECTURES);
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0)
            return FAIL(err, "the name '%s' is used twice", name);
    const expr_vocabulary names = cases_vocabulary(parts->over, data);
    conjecture *c = &list->items[list->count++];
    *c = (conjecture){strdup(name), parts->over, expr_parse_condition(parts->of, &names, err)};
    return c->statement && (c->name || FAIL_MEMORY(err)) &&
           cases_parse_where(parts->where, &names, &c->where, err);
}

static char *trimmed(char *text)
{
    text += strspn(text, " \t");
    for (char *end = text + strlen(text); end > text && strchr(" \t", end[-1]);)
        *--end = '\0';
    return text;
}

static bool read_clause(const char *clause, parameters *parts, error *err)
{
    if (strncmp(clause, "where", 5) == 0 && !parts->where) return (parts->where = clause + 5), true;
    for (domain over = 0; over < DOMAINS; over++)
        if (strcmp(clause, text_format("over %s", domain_name(over)).text) == 0)
            return (parts->over = over), true;
    return FAIL(err,
                "expected one 'where CONDITION' or 'over positions|triples|layers', not '%.60s'",
                clause);
}

static bool read_line(conjecture_list *list, const source *data, char *line, error *err)
{
    const char *name = trimmed(strsep(&line, ":"));
    if (!line || !*name) return FAIL(err, "expected NAME: STATEMENT");
    line[strcspn(line, "#")] = '\0';
    parameters parts = {.of = trimmed(strsep(&line, ";"))};
    while (line) {
        const char *clause = trimmed(strsep(&line, ";"));
        if (*clause && !read_clause(clause, &parts, err)) return false;
    }
    return add(list, data, name, &parts, err);
}

static bool read_file(conjecture_list *list, const source *data, const char *path, error *err)
{
    input in;
    if (!input_open(&in, path, err)) return false;
    line_reader lines;
    lines_init(&lines, &in);
    bool ok;
    while ((ok = lines_next(&lines, err)) && !lines.ended)
        if (!(ok = read_line(list, data, lines.text, err) ||
                   FAIL_IN(err, "%s, line %" PRIu64, in.name, lines.number)))
            break;
    input_close(&in);
    return ok && (list->count > 0 || FAIL(err, "%s has no conjecture", path));
}

bool conjectures_init(conjecture_list *list, const source *data, const parameters *given,
                      error *err)
{
    list->count = 0;
    if (!given->file) return add(list, data, "conjecture", given, err);
    if (given->where || given->over)
        return FAIL(err, "with --file, put 'where' and 'over' on each conjecture's line");
    return read_file(list, data, given->file, err);
}

void conjectures_clear(conjecture_list *list)
{
    for (conjecture *c = list->items; c < list->items + list->count; c++) {
        free(c->name);
        expr_free(c->statement);
        expr_free(c->where);
    }
    list->count = 0;
}
