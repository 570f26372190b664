/* Expressions, evaluated on blocks of columns.
 *
 * The meaning of an expression is that of exact arithmetic. It is computed in floating point with
 * a bound on the error, and the rare case that the bound cannot decide, such as a tie, is computed
 * again in rationals. So rounding and overflow never change a comparison.
 *
 * A value that does not exist (x/0, sqrt(-1), a missing column) is NaN. It spreads through
 * everything except `false and _`, `true or _`, `defined(_)` and the branch that `if` leaves. */
#ifndef ANALYSIS_EXPR_EXPR_H
#define ANALYSIS_EXPR_EXPR_H

#include "analysis/expr/definitions.h"
#include "analysis/expr/number.h"
#include "common/text/text.h"

enum {
    EXPR_BLOCK = 256,
    EXPR_MOST_COLUMNS = 36,
    EXPR_MOST_VARIABLES = 208,
    EXPR_LONGEST = 1000, /* characters */
    EXPR_DEEPEST = 100,  /* operations within operations */
};

typedef enum {
    EXPR_NUMBER,
    EXPR_WHOLE,
    EXPR_CONDITION, /* which counts as 0 or 1 in arithmetic */
} expr_type;

typedef enum {
    NAME_COLUMN,      /* of the block: whole numbers from 0 to INT32_MAX, which cost the least */
    NAME_FIELD,       /* of the case's record: any number or condition, or none */
    NAME_OF_LAYER,    /* of the case's layer, or with an argument, of another: a multiple of 1/2 */
    NAME_OF_POSITION, /* takes row lengths as its arguments, and is a multiple of 1/2 too */
} name_kind;

typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding) */
    char name[24], alias[24];
    expr_type type;
    double bound; /* on its size; may be infinite. The evaluators rely on this and on `type` */
    name_kind kind;
    size_t index;     /* of its column or its field, or else by which the world knows it */
    const char *help; /* NULL where the name before it has said enough */
    const char
        *heading;      /* what it is called in double quotes, where `name` may be empty; or NULL */
    const char *fault; /* why it cannot be used, to follow its name; or NULL */
    bool is_layer;     /* it is a, which all the cases of a block share */
    bool is_length;    /* it is from 0 to a */
    bool may_be_missing;
    bool is_computed; /* a name of a position whose values do not come from the source */
    bool is_unlisted; /* the help, completion and lists of names leave it out */
    bool yields;      /* a user's definition may hide it, since scripts older than the name do */
    bool of_own_case; /* a name of a position that takes no arguments, and means the case itself */
} expr_variable;

static inline const char *expr_variable_title(const expr_variable *v)
{
    return v->heading ? v->heading : v->name;
}

/* What a column that `may_be_missing` holds where it is. */
#define EXPR_MISSING UINT32_MAX

/* Writes a case for people, from the values of its key. */
typedef void key_speller(const uint32_t *key, char *text, size_t size);

typedef struct expr_vocabulary {
    size_t count;
    expr_variable variables[EXPR_MOST_VARIABLES];
    size_t key_count;         /* the first names tell the cases apart */
    size_t shown_count;       /* and these many show a case in a table */
    key_speller *spell_key;   /* NULL if the values of the key say it plainly */
    bool cases_are_positions; /* whose rows are the names of the key */
    const char *advice;       /* shown with an unknown name; may be NULL */
    const struct expr_vocabulary
        *within; /* the names within an aggregate; NULL if there are none */
    const struct expr_vocabulary *of_layers; /* those within at(); NULL if there are no layers */
    /* A column that numbers the cases in order, from 1 to at most its bound, for the running
     * functions. Its bound is 0 if the cases have no such numbers. */
    expr_variable ordinal;
} expr_vocabulary;

/* What names other than columns are looked up in. It has the layers 1 .. n, of `rows` rows. */
typedef struct {
    const void *context;
    uint32_t rows, n;
    /* The index 0 is a itself. NaN if the data lack that layer. */
    double (*of_layer)(const void *context, size_t index, uint32_t a);
    /* Row r of the i-th position is lengths[r][i]. One whose first row is 0 is passed over. */
    void (*of_positions)(const void *context, size_t index, const uint32_t *const *lengths,
                         size_t count, double *values);
} expr_world;

/* At most EXPR_BLOCK cases, all of the layer `a`. Where cases lie in no layer, `a` only numbers
 * their batch. */
typedef struct {
    size_t count;
    const uint32_t *columns[EXPR_MOST_COLUMNS];
    uint32_t a;
    const expr_world *world;
    const expr_number *const *records; /* records[i][field]; NULL if no name is a field */
    const expr_vocabulary *names;      /* for consumers; the evaluators do not need it */
} expr_block;

/* The value of a column, a field, or a name of the case's own layer, as the nearest double. */
double expr_variable_value(const expr_variable *v, const expr_block *cases, size_t i);

typedef struct expr expr;

/* `names` may be NULL for an expression with no variables, and otherwise must outlive it. An error
 * quotes the text, with a caret under the fault. The result is for expr_free. */
expr *expr_parse(const char *text, const expr_vocabulary *names, error *err);
void expr_free(expr *e);

/* The same with the user's own names. `definitions` may be NULL, and is needed only for the call.
 */
expr *expr_parse_with(const char *text, const expr_vocabulary *names,
                      const definition_list *definitions, error *err);
expr *expr_parse_condition(const char *text, const expr_vocabulary *names,
                           const definition_list *definitions, error *err);

expr_type expr_type_of(const expr *e);

/* The expression in plain signs, if it had others or left a product without its sign; else NULL. */
const char *expr_reading(const expr *e);

/* The same with each defined name replaced by its definition; NULL if it uses none. */
const char *expr_written_out(const expr *e);

/* A sentence or two, if it is likely to have been meant otherwise than it was read; else NULL. */
const char *expr_warning(const expr *e);

/* The name that is the whole expression, or NULL. */
const expr_variable *expr_lone_name(const expr *e);

/* Conditions come out as exactly 0 or 1, and numbers to at least 12 digits. Fails only if an exact
 * value would be enormous. Threads may share `e`. */
bool expr_evaluate(const expr *e, const expr_block *cases, double *values, error *err);

/* Why a value is missing. If there are several reasons, the last of these counts. */
typedef enum {
    MISSING_OTHERWISE,
    MISSING_BEYOND_DATA,
    MISSING_NO_POSITION, /* the arguments of P are not one */
    MISSING_KINDS
} missing_kind;

typedef struct {
    uint64_t holds, fails;
    uint64_t missing[MISSING_KINDS];
} truth_counts;

/* The same as expr_evaluate, and adds to the counts. A number counts only if it is missing. */
bool expr_evaluate_and_count(const expr *e, const expr_block *cases, double *values,
                             truth_counts *counts, error *err);

void truth_counts_add(truth_counts *sum, const truth_counts *more);
uint64_t truth_counts_missing(const truth_counts *counts);

/* Where the denominator is positive, the value is exactly numerator/denominator, rounded once. Both
 * are then whole and below 2^50, and may share a factor. Elsewhere the denominator is 0. */
typedef struct {
    double value[EXPR_BLOCK], numerator[EXPR_BLOCK], denominator[EXPR_BLOCK];
} expr_fractions;

/* `counts` may be NULL. */
bool expr_evaluate_fractions(const expr *e, const expr_block *cases, expr_fractions *out,
                             truth_counts *counts, error *err);

/* One case's value as "-3/7" or "12", however long, for free(). NULL in `text` if it is missing or
 * is not known to be rational. */
bool expr_exact_text(const expr *e, const expr_block *cases, size_t i, char **text, error *err);

/* Parses and evaluates an expression with no variables. */
bool expr_constant(const char *text, double *value, error *err);
bool expr_constant_with(const char *text, const definition_list *definitions, double *value,
                        error *err);

/* The same for one whose only variable is x. */
bool expr_value_at(const char *text, const definition_list *definitions, double x, double *value,
                   error *err);

/* Each function of the language in turn, for the help; false after the last. */
bool expr_function_help(size_t i, const char **usage, const char **help);

#endif
