#include "analysis/query/world.h"

#include "analysis/query/domain.h"

#include <string.h>

static double opening_row(const world *w, const layer_summary *layer)
{
    const uint32_t row = layer_opening_row(layer, w->answers.rows);
    return row > 0 ? (double)row : NAN;
}

static double is_high(const world *w, const layer_summary *layer)
{
    return w->has_families ? (double)(family_of(&w->split, layer) == FAMILY_HIGH) : NAN;
}

static double is_low(const world *w, const layer_summary *layer)
{
    return 1 - is_high(w, layer);
}

static double at_most_one(uint32_t rows, uint32_t n)
{
    (void)rows;
    (void)n;
    return 1;
}

static double at_most_rows(uint32_t rows, uint32_t n)
{
    (void)n;
    return rows;
}

/* The names of a layer besides the summary's columns, whose indices they follow. The evaluators
 * trust each value to be a multiple of 1/2 (variable.h), and no larger in size than its bound. */
static const struct {
    const char *name, *help;
    expr_type type;
    double (*value)(const world *w, const layer_summary *layer);
    double (*bound)(uint32_t rows, uint32_t n);
    bool needs_families;
} derived[] = {
    {"opening_row", "the row of the board's winning opening, if it has just one", EXPR_WHOLE,
     opening_row, at_most_rows},
    {"high", "whether the layer is in the upper family", EXPR_CONDITION, is_high, at_most_one,
     true},
    {"low", "whether it is in the lower one", EXPR_CONDITION, is_low, at_most_one, true},
};

static const char *const column_help[] = {
    [SUMMARY_COUNT] = "how many P-positions the layer has",
    [SUMMARY_MEDIAN] = "the median of each row over them",
    [SUMMARY_OPENING] = "the length to which a winning opening cuts that row, if one does",
};

static const expr_variable of_a_position[] = {
    {"P", .type = EXPR_CONDITION,
     .help = "whether the position with these row lengths is a P-position"},
    {"G", .type = EXPR_WHOLE, .help = "its Grundy value", .is_computed = true},
    {"grundy", .type = EXPR_WHOLE, .help = "that of the case itself, over all or over positions",
     .is_computed = true, .of_own_case = true},
};

void world_add_names(expr_vocabulary *names, uint32_t rows, uint32_t n)
{
    const size_t columns = summary_column_count(rows);
    for (size_t i = 1; i < columns; i++) { /* the first is a, which each domain has */
        const summary_column c = summary_column_at(rows, i);
        expr_variable *v = vocabulary_add(names, NAME_OF_LAYER, c.name, EXPR_WHOLE, n, NULL);
        v->index = i;
        memcpy(v->alias, c.alias, sizeof c.alias);
        v->type = c.kind == SUMMARY_MEDIAN ? EXPR_NUMBER : EXPR_WHOLE;
        v->is_length = c.kind != SUMMARY_COUNT;
        v->bound = v->is_length ? n : 0x1p53;
        v->help = c.row <= 1 ? column_help[c.kind] : NULL;
    }
    for (size_t i = 0; i < COUNT_OF(derived); i++) {
        expr_variable *v = vocabulary_add(names, NAME_OF_LAYER, derived[i].name, derived[i].type,
                                          derived[i].bound(rows, n), derived[i].help);
        v->index = columns + i;
    }
    names->shown_count = MIN(names->shown_count, names->count);
    for (size_t i = 0; i < COUNT_OF(of_a_position); i++) {
        expr_variable *v = &names->variables[names->count++];
        *v = of_a_position[i];
        v->kind = NAME_OF_POSITION;
        v->index = i;
        v->bound = v->type == EXPR_CONDITION ? 1 : (double)rows * n;
    }
}

static double of_layer(const void *context, size_t index, uint32_t a)
{
    const world *w = context;
    const size_t columns = summary_column_count(w->answers.rows);
    const layer_summary *layer = summary_find(w->layers, a);
    if (!layer) return NAN;
    return index < columns ? summary_value(layer, &w->columns[index])
                           : derived[index - columns].value(w, layer);
}

static void of_positions(const void *context, size_t index, const uint32_t *const *lengths,
                         size_t count, double *values)
{
    const world *w = context;
    if (of_a_position[index].is_computed)
        grundy_values_look_up(&w->values, lengths, count, values);
    else
        window_look_up(w->positions, lengths, count, values);
}

void world_init(world *w, const source *data)
{
    *w = (world){.answers = {w, data->rows, data->n, of_layer, of_positions},
                 .layers = &data->store->layers};
    for (size_t i = 0; i < summary_column_count(data->rows); i++)
        w->columns[i] = summary_column_at(data->rows, i);
}

bool world_needs_families(const world *w, const expr_needs *needs)
{
    const bool *used = needs->layer_names + summary_column_count(w->answers.rows);
    for (size_t i = 0; i < COUNT_OF(derived); i++)
        if (used[i] && derived[i].needs_families) return true;
    return false;
}
