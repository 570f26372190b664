/* A *query* is questions about one source, with their expressions. Compiling says what each needs,
 * and the query pays for that alone: a summary, a window of layers, or a pass for its aggregates.
 *
 *     query_open;  query_ask, and query_compile for each expression;  query_run;  query_close */
#ifndef ANALYSIS_QUERY_QUERY_H
#define ANALYSIS_QUERY_QUERY_H

#include "analysis/command/command.h"
#include "analysis/query/question.h"

/* Which cases there are. */
typedef struct {
    uint32_t over; /* a domain_id */
    const char *where;
    optional_range range;
    optional_real threshold;
    optional_whole max_c;
    bool lacks_source; /* so that only columns can be asked about */
} case_scope;

/* clang-format off */
#define OPTION_OVER(type, among)                                                                     \
    {"over", NULL, "what the expressions range over", FIELD(type, scope.over),                     \
     .initial = "positions", .choices = (among)}
#define OPTION_WHERE(type) {"where", "EXPR", "only the cases in which this is true", FIELD(type, scope.where)}
#define OPTION_CASE_LAYERS(type)                                                                   \
    {"range", "LO:HI", "the layers to use (default: all)", FIELD(type, scope.range), .most = MAX_LENGTH}
#define SELECTION_OPTIONS(type)                                                                    \
    OPTION_WHERE(type), OPTION_CASE_LAYERS(type), OPTION_THRESHOLD_AT(type, scope.threshold)
#define SCOPE_OPTIONS(type) OPTION_OVER(type, LAYERED_DOMAIN_CHOICES), SELECTION_OPTIONS(type)
/* The same with --over columns, for a command whose `prepare` calls scope_prepare. */
#define SCOPE_OPTIONS_WITH_COLUMNS(type)                                                           \
    OPTION_OVER(type, DOMAIN_CHOICES), SELECTION_OPTIONS(type),                                    \
    {"max-c", "C", "the longest third row; over columns, this is the source",                      \
     FIELD(type, scope.max_c), .most = MAX_LENGTH}
/* clang-format on */

/* For `prepare`, once it has taken its own operands: lets --max-c stand for a source. */
bool scope_prepare(request *r, case_scope *scope, error *err);

/* How far its cases go: "up to n = 400", or "for c <= 100". */
short_text scope_extent(const case_scope *scope, uint32_t n);

/* What a result over columns is worth, as a sentence. */
extern const char columns_caveat[];

typedef struct query query;

/* Takes the scope's range, threshold and max_c. The result is for query_close, which takes NULL. */
query *query_open(const request *r, source *data, const case_scope *scope, error *err);
void query_close(query *q);

/* The layers that have cases. */
range query_layers(const query *q);

/* Takes the scope's domain and condition. The question belongs to the query. */
question *query_ask(query *q, const case_scope *scope, case_consumer to, error *err);

/* An expression that the question's consumer will evaluate. It belongs to the query. */
const expr *query_compile(query *q, question *asked, const char *text, error *err);
const expr *query_compile_condition(query *q, question *asked, const char *text, error *err);

/* Whether an expression has high or low. */
bool query_needs_families(const query *q);

/* Gives each question's cases to its consumer. */
bool query_run(query *q, error *err);

/* " from a = 200 up to n = 400, where c > 0", to follow the name of the cases. */
typedef struct {
    char text[4 * EXPR_LONGEST + 128];
} scope_text;

scope_text query_describe(const query *q, const case_scope *scope);

#endif
