/* A *domain* is a set of cases that expressions range over, such as the positions or the columns.
 *
 * A domain_kind is the code, and a domain is that code opened on some data. The domain says what
 * its names are, how far its cases go, and what a result over them is worth. Commands ask it, and
 * never test which domain they have. So a new kind is a file in domains/ and an entry in
 * EACH_DOMAIN, and every command that takes --over then has it. */
#ifndef ANALYSIS_QUERY_DOMAIN_H
#define ANALYSIS_QUERY_DOMAIN_H

#include "analysis/expr/needs.h"
#include "analysis/query/cases.h"
#include "analysis/query/scope.h"

#define EACH_DOMAIN(F) F(positions) F(triples) F(layers) F(all) F(columns) F(records) F(partitions)

/* The whole number along which the cases are ordered. It is the first column of every block. */
typedef struct {
    const char *name;  /* "a" */
    const char *bound; /* what its last value is called: "n" */
    const char *steps; /* "layers" */
} domain_axis;

extern const domain_axis axis_of_layers;

/* What part a domain has in the questions of a query. */
typedef enum { DOMAIN_UNUSED, DOMAIN_AMONG_OTHERS, DOMAIN_ALONE } domain_use;

typedef struct domain domain;

typedef struct {
    const char *name;
    const char *one_case; /* for the help */
    const domain_axis *axis;
    bool is_sequence;  /* it has one case for each value of the axis */
    bool takes_subset; /* its cases mean something even if the source lacks some positions */

    /* Runs before the source is opened, whichever domain was chosen, and may change how the
     * operand is read. May be NULL. */
    bool (*prepare)(request *r, case_scope *scope, error *err);
    /* Warns of the options that have no effect. May be NULL. */
    void (*review)(const request *r, const case_scope *scope, domain_use use);

    /* Fills in the domain from `names` on. It must be quick, since a rehearsal calls it. */
    bool (*open)(domain *d, const case_scope *scope, error *err);
    /* Frees the context, even if `open` failed. May be NULL. */
    void (*close)(domain *d);

    /* Either its cases come from the positions: this takes each chunk of a layer and then NULL,
     * with `cursor_size` zeroed bytes for the layer, and hands blocks to `to`... */
    size_t cursor_size;
    bool (*from_positions)(void *cursor, uint32_t rows, uint32_t a, const chunk *positions,
                           const case_consumer *to, void *state, error *err);
    /* ... or it makes those of a part of the axis itself, one batch at a time, on one thread. */
    bool (*scan)(domain *d, range part, const case_consumer *to, error *err);
    /* The cases up to a layer, if they far outnumber the P-positions; otherwise NULL. */
    double (*count_to)(uint32_t rows, uint32_t a);
} domain_kind;

/* What the plan tells a domain before each scan, so that it can make no more than is used. */
typedef struct {
    /* Of all its questions, in this pass or another. */
    expr_needs needs; /* only the columns and the fields */
    uint32_t last;    /* on the axis */
    /* By column: each question of this pass dismisses a case in which that column is false. */
    bool is_required[EXPR_MOST_COLUMNS];
} domain_demand;

struct domain {
    const domain_kind *kind;
    source *data;

    expr_vocabulary names;
    range whole;          /* of the axis, as far as the data go */
    range span;           /* the part of it that the user asks about */
    short_text extent;    /* the same in words: "from a = 200 up to n = 400" */
    const char *standing; /* of a statement that holds in every case: "observed" */
    const char *worth;    /* the same as a sentence */
    const char *caveat;   /* a sentence that every result should carry, or NULL */
    short_text response;  /* the expression to study if the user names none; may be empty */
    void *context;
    domain_demand demand;
};

/* clang-format off */
#define DOMAIN_ID(name) OVER_##name,
#define DOMAIN_DECLARATION(name) extern const domain_kind domain_##name;
#define DOMAIN_CHOICE(name) "|" #name
typedef enum { EACH_DOMAIN(DOMAIN_ID) DOMAINS } domain_id;
EACH_DOMAIN(DOMAIN_DECLARATION)
#define DOMAIN_CHOICES (&(EACH_DOMAIN(DOMAIN_CHOICE))[1])
/* clang-format on */

extern const domain_kind *const domain_kinds[DOMAINS];

/* A case that lies in a layer can ask about that layer, about other layers and about positions, and
 * its aggregates range over the layer's positions. Any other domain's aggregates range over all its
 * own cases. */
static inline bool domain_is_layered(const domain_kind *kind)
{
    return kind->axis == &axis_of_layers;
}

/* For a command's `prepare`, once it has taken its own operands. */
bool scope_prepare(request *r, case_scope *scope, error *err);

/* The one that --over names. By default that is the positions, or the records if that is what the
 * source has. */
const domain_kind *scope_domain(const case_scope *scope, const source *data);

/* Whether --over has its default. */
bool scope_has_usual_domain(const case_scope *scope);

/* The result is for domain_close, which takes NULL. */
domain *domain_open(const domain_kind *kind, source *data, const case_scope *scope, error *err);
void domain_close(domain *d);

/* Fails, saying that no case is both selected and defined, and then `more`. */
bool domain_refuse_empty(const domain *d, const char *more, error *err);

/* The rest is for `open`. */

/* Checks the source, and fills in what all layered domains share, except for their names. */
bool domain_open_layers(domain *d, const case_scope *scope, uint32_t least_rows, error *err);

/* Adds the next column of the blocks, or the next field of the records. No value may be larger in
 * size than `bound`. The vocabulary must have room. */
expr_variable *vocabulary_add(expr_vocabulary *names, name_kind kind, const char *name,
                              expr_type type, double bound, const char *help);

/* Lets running functions follow the cases, which the column `index` of the blocks numbers in order,
 * from 1 to at most `most`. The domain must have a `scan`. */
void vocabulary_set_ordinal(expr_vocabulary *names, size_t index, double most);

/* Adds a column for the length of each of those rows, which are counted from 0. */
void vocabulary_add_rows(expr_vocabulary *names, range which, uint32_t rows, uint32_t n);

#endif
