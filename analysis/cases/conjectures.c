#include "analysis/cases/conjectures.h"

#include "analysis/source/text/lines.h"
#include "common/text/items.h"

#include <string.h>
#include <strings.h>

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
        if (strcasecmp(over, domain_kinds[scope->over]->name) == 0) return true;
    return FAIL(err, "expected one 'where CONDITION' or 'over %s', not '%.60s'", DOMAIN_CHOICES,
                clause);
}

/* As strsep at a semicolon, but TeX's space \; parts nothing. */
static char *take_clause(char **rest)
{
    char *clause = *rest, *end = strchr(clause, ';');
    while (end && end > clause && end[-1] == '\\')
        end = strchr(end + 1, ';');
    *rest = end ? end + 1 : NULL;
    if (end) *end = '\0';
    return text_trim(clause);
}

typedef struct {
    conjecture_taker *take;
    void *context;
    size_t conjecture_count;
    kept_definitions definitions;
} reader;

static bool read_conjecture(reader *r, char *line, error *err)
{
    const char *name = text_trim(strsep(&line, ":"));
    if (!line || !*name) return FAIL(err, "expected NAME: STATEMENT");
    line[strcspn(line, "#")] = '\0';
    const char *statement = take_clause(&line);
    case_scope scope = {.definitions = r->definitions.list};
    while (line) {
        const char *clause = take_clause(&line);
        if (*clause && !read_clause(clause, &scope, err)) return false;
    }
    r->conjecture_count++;
    return r->take(r->context, name, statement, &scope, err);
}

static bool read_line(reader *r, char *line, error *err)
{
    const char *definition = definition_in_line(line);
    return definition ? kept_definitions_add(&r->definitions, definition, err)
                      : read_conjecture(r, line, err);
}

bool conjectures_read(const char *path, const definition_list *given, conjecture_taker *take,
                      void *context, error *err)
{
    input in;
    if (!input_open(&in, path, err)) return false;
    reader r = {take, context, .definitions.list = *given};
    line_reader lines;
    lines_init(&lines, &in);
    bool ok = lines_next(&lines, err);
    while (ok && !lines.ended) {
        ok = read_line(&r, lines.text, err) || lines_locate(&lines, err);
        ok = ok && lines_next(&lines, err);
    }
    input_close(&in);
    kept_definitions_clear(&r.definitions);
    return ok && (r.conjecture_count > 0 || FAIL(err, "%s has no conjecture", path));
}
