/* What an expression ranges over: positions, triples or layers, in blocks. */
#ifndef ANALYSIS_QUERY_CASES_H
#define ANALYSIS_QUERY_CASES_H

#include "analysis/command/command.h"
#include "analysis/query/expr/expr.h"

typedef enum { OVER_POSITIONS, OVER_TRIPLES, OVER_LAYERS, DOMAINS } domain;

/* Which cases there are. */
typedef struct {
    domain over;
    const char *where;
    optional_range range;
    optional_real threshold;
} case_scope;

/* clang-format off */
#define OPTION_WHERE(type) {"where", "EXPR", "only the cases in which this is true", FIELD(type, scope.where)}
#define OPTION_CASE_LAYERS(type)                                                                   \
    {"range", "LO:HI", "the layers to use (default: all)", FIELD(type, scope.range), .most = MAX_LENGTH}
#define SCOPE_OPTIONS(type)                                                                        \
    {"over", NULL, "what the expressions range over", FIELD(type, scope.over),                     \
     .initial = "positions", .choices = "positions|triples|layers"},                               \
    OPTION_WHERE(type), OPTION_CASE_LAYERS(type), OPTION_THRESHOLD_AT(type, scope.threshold)
/* clang-format on */

/* Where a scan of the scope ends. */
uint32_t cases_last_layer(const case_scope *scope, const source *data);

/* Warns of a threshold that can make no difference. */
void cases_check_threshold(const request *r, const case_scope *scope, bool over_layers);

/* The variables of each domain are, in order:
 *   positions  the row lengths
 *   triples    the lengths of all rows but the last, then `extends`
 *   layers     the summary's columns, then `opening_row`, `high` and `low` */
expr_vocabulary cases_vocabulary(domain over, const source *data);

const char *domain_name(domain over);

/* Like a consumer of chunks, with the same promises about threads and order. */
typedef struct {
    void *context;
    size_t state_size;
    bool (*add)(const void *context, void *state, domain over, const expr_block *cases, error *err);
    bool (*end)(void *context, void *state, uint32_t a, error *err);
    void (*release)(void *state);
} case_consumer;

#define DOMAIN_BIT(over) (1U << (over))

/* Visits the layers in the given --range, for a set of DOMAIN_BITs, in one pass over the source.
 * Layers as cases come after that pass, and each is then ended a second time. */
bool cases_scan(source *data, const case_scope *scope, unsigned domains, const case_consumer *to,
                error *err);

/* Room for the cases that a condition keeps. */
typedef struct {
    expr_block kept;
    uint32_t storage[MAX_ROWS][EXPR_BLOCK];
} selection;

/* The cases for which `where` is true; all of them if it is NULL. */
const expr_block *cases_select(const expr *where, const expr_block *cases, selection *room,
                               error *err);

/* Parses --where, or leaves NULL if it was not given. */
bool cases_parse_where(const char *text, const expr_vocabulary *names, expr **where, error *err);

#endif
