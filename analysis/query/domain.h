/* A *domain* is something that expressions range over. It has names, and yields cases in blocks.
 * A new one is a file in domains/ and an entry here; every command that takes --over then has it.
 */
#ifndef ANALYSIS_QUERY_DOMAIN_H
#define ANALYSIS_QUERY_DOMAIN_H

#include "analysis/query/cases.h"
#include "analysis/source/source.h"

/* Those whose cases each lie in a layer come first, for the commands that take no others. */
#define EACH_LAYERED_DOMAIN(F) F(positions) F(triples) F(layers) F(all)
#define EACH_DOMAIN(F) EACH_LAYERED_DOMAIN(F) F(columns)

typedef struct {
    const char *name;
    const char *one_case; /* for the help */
    const char *advice;   /* shown with an unknown name */
    uint32_t least_rows;
    uint32_t first_row; /* the row, from 0, whose length is its first name */
    /* Its cases come from a proof and lie in no layer. Wherever a layer's a would be, in a block
     * or in a range, it has c, which may be 0; and for n it has --max-c. */
    bool is_proved;
    bool takes_subset; /* its cases mean something even if the source lacks some positions */
    /* Adds its columns, and sets `key_count` and `shown_count`. */
    void (*add_names)(expr_vocabulary *names, uint32_t rows, uint32_t n);

    /* Either its cases come from the positions: this takes each chunk of a layer and then NULL,
     * with `cursor_size` zeroed bytes for the layer, and hands blocks to `to`... */
    size_t cursor_size;
    bool (*from_positions)(void *cursor, uint32_t rows, uint32_t a, const chunk *positions,
                           const case_consumer *to, void *state, error *err);
    /* ... or it makes them itself, once all that they look up is there. */
    bool (*scan)(source *data, range layers, const case_consumer *to, error *err);
} domain;

/* clang-format off */
#define DOMAIN_ID(name) OVER_##name,
#define DOMAIN_DECLARATION(name) extern const domain domain_##name;
#define DOMAIN_CHOICE(name) "|" #name
typedef enum { EACH_DOMAIN(DOMAIN_ID) DOMAINS } domain_id;
EACH_DOMAIN(DOMAIN_DECLARATION)
#define DOMAIN_CHOICES (&(EACH_DOMAIN(DOMAIN_CHOICE))[1])
#define LAYERED_DOMAIN_CHOICES (&(EACH_LAYERED_DOMAIN(DOMAIN_CHOICE))[1])
/* clang-format on */

extern const domain *const domains[DOMAINS];

/* Its columns, and the names that all layered domains share. */
void domain_vocabulary(const domain *over, uint32_t rows, uint32_t n, expr_vocabulary *names);

/* For `add_names`. The first adds a column; the second those of the first `count` rows. */
expr_variable *vocabulary_add(expr_vocabulary *names, const char *name, expr_type type,
                              double bound, const char *help);
void vocabulary_add_rows(expr_vocabulary *names, range which, uint32_t rows, uint32_t n);

#endif
