/* The paper's logistic classifier of whether a triple extends, from c and (a - b) mod m. Beside it
 * are its score on layers that it has not seen, the majority's score, and other moduli. */
#include "analysis/command/command.h"
#include "analysis/stats/logistic.h"
#include "common/system/memory.h"

#include <stdlib.h>

typedef struct {
    optional_range range;
    range_list moduli;
} classify_options;

/* The triples that extend, by a - b and c, in the earlier layers and in the held-out ones. */
typedef struct {
    range parts[2];
    size_t side;
    uint32_t largest_modulus;
    uint16_t *extending[2];
} census;

/* The counts, and afterwards the grids of one modulus at a time; two of each. */
static holding census_holds(const void *context, pass_size size)
{
    const census *c = context;
    const double side = size.n + 1.0, height = MIN(c->largest_modulus, side);
    return (holding){.in_all = 2 * side * (side * sizeof(uint16_t) + height * sizeof(outcomes))};
}

/* The counts are allocated here, once the scan has found that they fit. */
static bool count_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    census *c = context;
    if (!c->extending[0]) {
        c->extending[0] = memory_array(2 * c->side * c->side, sizeof(uint16_t), err);
        if (!c->extending[0]) return false;
        c->extending[1] = c->extending[0] + c->side * c->side;
    }
    uint16_t *counts = c->extending[a > c->parts[0].last];
    for (size_t i = 0; a >= c->parts[0].first && i < layer->count; i++)
        counts[(a - layer->length[1][i]) * c->side + layer->length[2][i]]++;
    return true;
}

/* Adds one part to a grid over c and (a - b) mod its height. */
static void fold(const census *counts, size_t part, const outcome_grid *grid)
{
    const range layers = counts->parts[part];
    for (size_t gap = 0; gap <= layers.last; gap++) {
        for (size_t c = 0; gap + c <= layers.last; c++) {
            outcomes *sum = &grid->cells[gap % grid->height * grid->width + c];
            sum->total += (double)(layers.last + 1 - MAX(layers.first, gap + c));
            sum->yes += counts->extending[part][gap * counts->side + c];
        }
    }
}

static bool add_modulus(report_table *t, const census *counts, uint32_t modulus, error *err)
{
    outcome_grid train = {counts->side, MIN(modulus, counts->side)}, test = train;
    const size_t cells = train.width * train.height;
    train.cells = memory_array(2 * cells, sizeof(outcomes), err);
    if (!train.cells) return false;
    test.cells = train.cells + cells;
    fold(counts, 0, &train);
    fold(counts, 1, &test);
    logistic early, model;
    bool ok = logistic_fit(&train, &early, err);
    fold(counts, 1, &train);
    ok = ok && logistic_fit(&train, &model, err);
    if (ok)
        CELLS(t, NUM(modulus), NUM(logistic_accuracy(&model, &train)),
              NUM(majority_accuracy(&train)), NUM(logistic_accuracy(&early, &test)),
              NUM(majority_accuracy(&test)), NUM(model.intercept), NUM(model.x_slope),
              NUM(model.y_slope));
    free(train.cells);
    return ok;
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
    census counts = {{{layers.first, cut}, {cut + 1, layers.last}}, (size_t)layers.last + 1};
    for (size_t i = 0; i < o->moduli.count; i++)
        counts.largest_modulus = MAX(counts.largest_modulus, o->moduli.items[i].last);
    layer_visitor visitor = {count_layer, &counts, census_holds};
    const consumer to = consumer_of_whole_layers(&visitor);
    bool ok = source_scan(data, layers.last, &to, err);

    report_table *t = report_add_table(
        out, "moduli",
        "Logistic regression of extends on c and (a - b) mod m, on %u:%u; held out: %u:%u",
        layers.first, layers.last, cut + 1, layers.last);
    COLUMNS(t, INTEGER("modulus"), FIXED("accuracy", 4), FIXED("majority", 4), FIXED("held_out", 4),
            FIXED("held_majority", 4), FIXED("intercept", 5), FIXED("c_slope", 6),
            FIXED("residue_slope", 6));
    for (const range *m = o->moduli.items; m < o->moduli.items + o->moduli.count; m++)
        for (uint32_t modulus = m->first; ok && modulus <= m->last; modulus++)
            ok = add_modulus(t, &counts, modulus, err);
    report_note(out, "The majority is the score of always giving the commoner answer. A classifier "
                     "shows something only if it beats that.");
    free(counts.extending[0]);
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
    .summary = "a logistic classifier of extending",
    .description = "Regresses whether a triple extends on c and (a - b) mod m. It is scored on its "
                   "own triples and on the last fifth of the layers held out, beside the majority. "
                   "The paper's number is for -n 100.",
    .example = "chomp classify -n 100 --mod 112",
    .options = options,
    .options_size = sizeof(classify_options),
    .needs = NEEDS_POSITIONS,
    .rows = {4, 4},
    .analyse = analyse,
};
