#include "analysis/explore/conjectures.h"

#include "analysis/source/text/lines.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool conjectures_add(conjecture_list *list, const source *data, const char *name,
                     const char *statement, const case_scope *scope, error *err)
{
    if (list->count == MOST_CONJECTURES)
        return FAIL(err, "a file may have at most %d conjectures", MOST_CONJECTURES);
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0)
            return FAIL(err, "the name '%s' is used twice", name);
    const expr_vocabulary names = cases_vocabulary(scope->over, data);
    conjecture *c = &list->items[list->count++];
    *c = (conjecture){strdup(name), scope->over, expr_parse_condition(statement, &names, err)};
    return c->statement && (c->name || FAIL_MEMORY(err)) &&
           cases_parse_where(scope->where, &names, &c->where, err);
}

static char *trimmed(char *text)
{
    text += strspn(text, " \t");
    for (char *end = text + strlen(text); end > text && strchr(" \t", end[-1]);)
        *--end = '\0';
    return text;
}

/* What follows the keyword that starts a clause, or NULL. */
static const char *after_keyword(const char *clause, const char *keyword)
{
    if (strncasecmp(clause, keyword, strlen(keyword)) != 0) return NULL;
    clause += strlen(keyword);
    return clause + strspn(clause, " \t");
}

static bool read_clause(const char *clause, case_scope *scope, error *err)
{
    const char *condition = after_keyword(clause, "where"), *over = after_keyword(clause, "over");
    if (condition && !scope->where) {
        scope->where = condition;
        return true;
    }
    for (scope->over = 0; over && scope->over < DOMAINS; scope->over++)
        if (strcasecmp(over, domain_name(scope->over)) == 0) return true;
    return FAIL(err,
                "expected one 'where CONDITION' or 'over positions|triples|layers', not '%.60s'",
                clause);
}

static bool read_line(conjecture_list *list, const source *data, char *line, error *err)
{
    const char *name = trimmed(strsep(&line, ":"));
    if (!line || !*name) return FAIL(err, "expected NAME: STATEMENT");
    line[strcspn(line, "#")] = '\0';
    const char *statement = trimmed(strsep(&line, ";"));
    case_scope scope = {0};
    while (line) {
        const char *clause = trimmed(strsep(&line, ";"));
        if (*clause && !read_clause(clause, &scope, err)) return false;
    }
    return conjectures_add(list, data, name, statement, &scope, err);
}

bool conjectures_read(conjecture_list *list, const source *data, const char *path, error *err)
{
    input in;
    if (!input_open(&in, path, err)) return false;
    line_reader lines;
    lines_init(&lines, &in);
    bool ok = lines_next(&lines, err);
    while (ok && !lines.ended) {
        ok = read_line(list, data, lines.text, err) || lines_locate(&lines, err);
        ok = ok && lines_next(&lines, err);
    }
    input_close(&in);
    return ok && (list->count > 0 || FAIL(err, "%s has no conjecture", path));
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
