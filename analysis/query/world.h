/* What any case can ask about the game: the names of a layer, and of a position. A new one is an
 * entry in the table of world.c. */
#ifndef ANALYSIS_QUERY_WORLD_H
#define ANALYSIS_QUERY_WORLD_H

#include "analysis/expr/needs.h"
#include "analysis/query/window.h"
#include "analysis/source/family.h"
#include "solver/moves/remoteness.h"

/* Do not move it. */
typedef struct {
    expr_world answers;
    const summary *layers; /* which may still be growing */
    summary_column columns[SUMMARY_MOST_COLUMNS];
    bool has_families;
    families split;
    grundy_values values;    /* of the layers that expressions can reach */
    remoteness_table played; /* likewise */
    const window *positions; /* NULL unless an expression looks them up */
} world;

void world_add_names(expr_vocabulary *names, uint32_t rows, uint32_t n);

void world_init(world *w, const source *data);

/* Computes the names of positions that the source does not hold, each for its own layers, by the
 * index of the name. A name that is not used has none. Clear the world even after a failure. */
bool world_compute(world *w, const source *data, const range *layers, error *err);
void world_clear(world *w);

/* Whether these needs depend on the threshold between the families. */
bool world_needs_families(const world *w, const expr_needs *needs);

#endif
