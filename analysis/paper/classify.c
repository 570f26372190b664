/* The paper's logistic classifier of whether a triple extends, from c and (a - b) mod m. Beside
 * it are its score on layers that it has not seen, the majority's score, and other moduli.
 *
 * There are about n^3/6 triples, but the model sees only two features of each. So the triples
 * are counted into a grid over those features, and the regression is fitted to the counts, which
 * gives the same model as a fit to each triple. */
#include "analysis/command/command.h"
#include "analysis/paper/census.h"
#include "analysis/stats/logistic.h"
#include "common/report/quote.h"
#include "common/system/memory.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    optional_range range;
    range_list moduli;
} classify_options;

/* The two parts of the census. */
enum { EARLY, HELD_OUT, PARTS };

/* Adds a census to a grid over c and (a - b) mod the grid's height. */
static void add_to_grid(const census *counts, const outcome_grid *grid)
{
    assert(grid->height > 0);
    const range layers = counts->layers;
    for (uint32_t difference = 0; difference <= layers.last; difference++) {
        for (uint32_t c = 0; difference + c <= layers.last; c++) {
            outcomes *sum = &grid->cells[difference % grid->height * grid->width + c];
            /* b >= c, so this cell has one triple in each layer from a = difference + c on. */
            sum->total += layers.last + 1 - MAX(layers.first, difference + c);
            sum->yes += census_extending(counts, difference, c);
        }
    }
}

/* Two models are fitted: one to the early layers, which is scored on the held-out layers, and one
 * to all layers, which is scored on its own data as in the paper. */
static bool add_modulus(report_table *t, const census parts[PARTS], uint32_t modulus, error *err)
{
    const size_t side = (size_t)parts[HELD_OUT].layers.last + 1;
    outcome_grid train = {side, MIN(modulus, side)};
    outcome_grid test = train;
    const size_t cells = train.width * train.height;
    train.cells = memory_array(2 * cells, sizeof(outcomes), err);
    if (!train.cells) return false;
    test.cells = train.cells + cells;
    add_to_grid(&parts[EARLY], &train);
    add_to_grid(&parts[HELD_OUT], &test);
    logistic early, model;
    bool ok = logistic_fit(&train, &early, err);
    add_to_grid(&parts[HELD_OUT], &train);
    ok = ok && logistic_fit(&train, &model, err);
    if (ok)
        CELLS(t, NUM(modulus), NUM(logistic_accuracy(&model, &train)),
              NUM(majority_accuracy(&train)), NUM(logistic_accuracy(&early, &test)),
              NUM(majority_accuracy(&test)), NUM(model.intercept), NUM(model.x_slope),
              NUM(model.y_slope));
    free(train.cells);
    return ok;
}

/* What the two grids of add_modulus take for each value of c, at the largest modulus. */
static double grid_bytes_per_c(const range_list *moduli, uint32_t last_a)
{
    uint32_t largest = 0;
    for (size_t i = 0; i < moduli->count; i++)
        largest = MAX(largest, moduli->items[i].last);
    return 2.0 * MIN(largest, last_a + 1) * sizeof(outcomes);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const classify_options *o = r->options;
    enum { LEAST_LAYERS = 10, MOST_LAYERS = 20000 };
    range layers = VALUE_OR(o->range, ((range){1, data->n}));
    if (!source_clip(data, &layers, err)) return false;
    if (layers.last - layers.first + 1 < LEAST_LAYERS || layers.last > MOST_LAYERS)
        return FAIL_SHORT(err, "classify needs at least %d layers, and a <= %d", LEAST_LAYERS,
                          MOST_LAYERS);
    /* Triples grow as a^3, so the last fifth of the layers has about half of them. */
    const uint32_t cut = layers.last - (layers.last - layers.first + 1) / 5;
    census parts[PARTS] = {[EARLY] = {.layers = {layers.first, cut}, .last_c = cut},
                           [HELD_OUT] = {.layers = {cut + 1, layers.last}, .last_c = layers.last}};
    bool ok = census_take(parts, PARTS, data, grid_bytes_per_c(&o->moduli, layers.last), err);

    report_table *t = report_add_table(
        out, "moduli",
        "Logistic regression of extends on c and (a - b) mod m, on %u:%u; held out: %u:%u",
        layers.first, layers.last, cut + 1, layers.last);
    t->role = TABLE_EVIDENCE;
    COLUMNS(t, INTEGER("modulus"), FIXED("accuracy", 4), FIXED("majority", 4), FIXED("held_out", 4),
            FIXED("held_majority", 4), FIXED("intercept", 5), FIXED("c_slope", 6),
            FIXED("residue_slope", 6));
    for (const range *m = o->moduli.items; m < o->moduli.items + o->moduli.count; m++)
        for (uint32_t modulus = m->first; ok && modulus <= m->last; modulus++)
            ok = add_modulus(t, parts, modulus, err);
    const size_t best = report_row_of_largest(t, "held_out");
    report_summary(out,
                   "On the held-out layers the best accuracy is %s, for m = %s. Always giving the "
                   "commoner answer scores %s.",
                   QUOTE(t, best, "held_out"), QUOTE(t, best, "modulus"),
                   QUOTE(t, best, "held_majority"));
    report_note(out, "The majority is the score of always giving the commoner answer. A classifier "
                     "shows something only if it beats that.");
    census_clear(&parts[EARLY]);
    census_clear(&parts[HELD_OUT]);
    return ok;
}

static const option options[] = {
    SOURCE_OPTIONS,
    OPTION_LAYERS(classify_options),
    OPTION_MODULI(classify_options, "7,8,56,111:113"),
    REPORT_OPTIONS,
    {0},
};

const command command_classify = {
    .name = "classify",
    .operands = "SOURCE",
    .summary = "predict which triples extend, by logistic regression",
    .description = "Predicts whether a triple extends, by logistic regression on c and (a - b) mod "
                   "m. The prediction is scored on the triples that it was fitted to, and with the "
                   "last fifth of the layers held out. Beside each score is that of always giving "
                   "the commoner answer. The paper's number is for -n 100.",
    .example = "chomp classify -n 100 --mod 112",
    .options = options,
    .options_size = sizeof(classify_options),
    .needs = NEEDS_POSITIONS,
    .rows = {4, 4},
    .analyse = analyse,
};
