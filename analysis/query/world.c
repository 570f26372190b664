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

enum { NAME_P, NAME_G, NAME_GRUNDY, NAME_SQUARES, NAME_WINNING_MOVES, NAME_REMOTENESS };

static const expr_variable of_a_position[] = {
    [NAME_P] = {"P", .type = EXPR_CONDITION,
                .help = "whether the position with these row lengths is a P-position"},
    [NAME_G] = {"G", .type = EXPR_WHOLE, .help = "its Grundy value", .is_computed = true},
    [NAME_GRUNDY] = {"grundy", .type = EXPR_WHOLE,
                     .help = "that of the case itself, over all or over positions",
                     .is_computed = true, .of_own_case = true},
    [NAME_SQUARES] = {"squares", .type = EXPR_WHOLE,
                      .help = "likewise, how many squares the case has", .is_computed = true,
                      .of_own_case = true, .yields = true},
    [NAME_WINNING_MOVES] = {"winning_moves", .type = EXPR_WHOLE,
                            .help = "how many of the case's moves lead to a P-position",
                            .is_computed = true, .of_own_case = true, .yields = true},
    [NAME_REMOTENESS] =
        {"remoteness", .type = EXPR_WHOLE,
         .help = "how many moves the game lasts if the winner hurries and the loser delays",
         .is_computed = true, .of_own_case = true, .yields = true},
};

_Static_assert(COUNT_OF(of_a_position) <= EXPR_MOST_POSITION_NAMES, "expr_needs has each");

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

static void count_squares(uint32_t rows, const uint32_t *const *lengths, size_t count,
                          double *values)
{
    for (size_t i = 0; i < count; i++)
        values[i] = lengths[0][i];
    for (uint32_t r = 1; r < rows; r++)
        for (size_t i = 0; i < count; i++)
            values[i] += lengths[r][i];
}

static void look_up_played(const world *w, size_t index, const uint32_t *const *lengths,
                           size_t count, double *values)
{
    position p = {.rows = w->answers.rows};
    for (size_t i = 0; i < count; i++) {
        for (uint32_t r = 0; r < p.rows; r++)
            p.length[r] = lengths[r][i];
        if (!remoteness_table_has(&w->played, &p)) continue;
        values[i] = index == NAME_REMOTENESS ? remoteness_of(&w->played, &p)
                                             : winning_moves_of(&w->played, &p);
    }
}

static void of_positions(const void *context, size_t index, const uint32_t *const *lengths,
                         size_t count, double *values)
{
    const world *w = context;
    if (index == NAME_P)
        window_look_up(w->positions, lengths, count, values);
    else if (index == NAME_G || index == NAME_GRUNDY)
        grundy_values_look_up(&w->values, lengths, count, values);
    else if (index == NAME_SQUARES)
        count_squares(w->answers.rows, lengths, count, values);
    else
        look_up_played(w, index, lengths, count, values);
}

void world_init(world *w, const source *data)
{
    *w = (world){.answers = {w, data->rows, data->n, of_layer, of_positions},
                 .layers = &data->store->layers};
    for (size_t i = 0; i < summary_column_count(data->rows); i++)
        w->columns[i] = summary_column_at(data->rows, i);
}

bool world_compute(world *w, const source *data, const range *layers, error *err)
{
    const range valued = range_union(layers[NAME_G], layers[NAME_GRUNDY]);
    const range played = range_union(layers[NAME_WINNING_MOVES], layers[NAME_REMOTENESS]);
    const remoteness_options how = {position_of_board(data->rows, played.last), played.first,
                                    layers[NAME_REMOTENESS].last > 0,
                                    layers[NAME_WINNING_MOVES].last > 0, data->options.terminal};
    if (played.last > 0 && !remoteness_check(&how, err)) return false;
    if (valued.last > 0 && !source_grundy(data, valued, &w->values, err)) return false;
    return played.last == 0 || data->rehearses || remoteness_table_init(&w->played, &how, err);
}

void world_clear(world *w)
{
    grundy_values_clear(&w->values);
    remoteness_table_clear(&w->played);
}

bool world_needs_families(const world *w, const expr_needs *needs)
{
    const bool *used = needs->layer_names + summary_column_count(w->answers.rows);
    for (size_t i = 0; i < COUNT_OF(derived); i++)
        if (used[i] && derived[i].needs_families) return true;
    return false;
}
