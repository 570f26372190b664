/* The paper's predictor of a layer's family: a majority vote within each residue of a mod m.
 * Beside it are its score on shuffled labels and on layers that it has not seen, the base rate,
 * and the opening's row as a predictor. */
#include "analysis/command/command.h"
#include "analysis/source/family.h"
#include "common/invariant.h"
#include "common/report/quote.h"
#include "common/system/memory.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

typedef struct {
    optional_range range;
    range_list moduli;
    range scan;
    uint32_t seed;
    optional_real threshold;
} predict_options;

enum { SHUFFLES = 200, LEAST_LAYERS = 10, PAPER_LAST_LAYER = 500 };

typedef struct {
    size_t count;
    const layer_summary *layers;
    int8_t *votes; /* +1 for HIGH and -1 for LOW */
} labels;

typedef struct {
    labels fitted;          /* scored on themselves, as in the paper */
    labels train, held_out; /* the same and the later layers, or else its two halves */
    int8_t *shuffled;
    gsl_rng *rng;
} prediction;

static labels labels_part(labels all, size_t first, size_t end)
{
    INVARIANT(first <= end && end <= all.count);
    return (labels){end - first, all.layers + first, all.votes + first};
}

/* The share of `test` that is predicted rightly by the majority of `train` in the same residue.
 * A tied or unseen residue gets the commoner family, so the modulus 1 gives the base rate. NaN
 * if memory runs out. */
static double accuracy(labels train, labels test, uint32_t modulus)
{
    int32_t *balance = calloc(modulus, sizeof *balance), overall = 0;
    if (!balance) return NAN;
    for (size_t i = 0; i < train.count; i++) {
        balance[train.layers[i].a % modulus] += train.votes[i];
        overall += train.votes[i];
    }
    size_t right = 0;
    for (size_t i = 0; i < test.count; i++) {
        const int32_t own = balance[test.layers[i].a % modulus];
        const int32_t vote = own != 0 ? own : overall;
        right += (vote >= 0) == (test.votes[i] > 0);
    }
    free(balance);
    return (double)right / (double)test.count;
}

/* A permutation test. Shuffling keeps the number of each family and destroys any link with a, so
 * the shuffled scores show what the vote achieves by overfitting alone. */
static void add_modulus(report_table *t, const prediction *p, uint32_t modulus, uint32_t seed)
{
    const double own = accuracy(p->fitted, p->fitted, modulus);
    const labels shuffled = {p->fitted.count, p->fitted.layers, p->shuffled};
    for (size_t i = 0; i < shuffled.count; i++)
        shuffled.votes[i] = p->fitted.votes[i];
    /* Each modulus gets the same shuffles, so its row does not depend on which others were asked
     * for. */
    gsl_rng_set(p->rng, seed);
    /* The real labels count as one of the arrangements, so that p is never 0. */
    double scores[SHUFFLES], as_good = 1;
    for (size_t i = 0; i < SHUFFLES; i++) {
        gsl_ran_shuffle(p->rng, shuffled.votes, shuffled.count, sizeof *shuffled.votes);
        scores[i] = accuracy(shuffled, shuffled, modulus);
        as_good += scores[i] >= own;
    }
    CELLS(t, NUM(modulus), NUM(own), NUM(gsl_stats_mean(scores, 1, SHUFFLES)),
          NUM(gsl_stats_sd(scores, 1, SHUFFLES)), NUM(as_good / (SHUFFLES + 1)),
          NUM(accuracy(p->train, p->held_out, modulus)), NUM(accuracy(p->train, p->held_out, 1)));
}

static void add_moduli(report_table *t, const prediction *p, const range_list *moduli,
                       uint32_t seed)
{
    COLUMNS(t, INTEGER("modulus"), FIXED("accuracy", 4), FIXED("shuffled", 4),
            FIXED("shuffled_sd", 4), FIXED("p", 3), FIXED("held_out", 4), FIXED("base_rate", 4));
    for (const range *r = moduli->items; r < moduli->items + moduli->count; r++)
        for (uint32_t modulus = r->first; modulus <= r->last; modulus++)
            add_modulus(t, p, modulus, seed);
}

/* The rival that needs no training: HIGH exactly when the board has no opening in row 2. */
static double opening_accuracy(labels test)
{
    size_t right = 0;
    for (size_t i = 0; i < test.count; i++)
        right += (test.layers[i].opening[1] == NO_OPENING) == (test.votes[i] > 0);
    return (double)right / (double)test.count;
}

static void add_report(report *out, const prediction *p, const predict_options *o)
{
    const labels fitted = p->fitted, held_out = p->held_out;
    report_table *chosen =
        report_add_table(out, "moduli", "The family from a mod m, on %u:%u; held out: %u:%u",
                         fitted.layers->a, fitted.layers[fitted.count - 1].a, held_out.layers->a,
                         held_out.layers[held_out.count - 1].a);
    chosen->role = TABLE_EVIDENCE;
    add_moduli(chosen, p, &o->moduli, o->seed);
    report_table *rivals = report_add_table(out, "rivals", "Other predictors");
    report_table *scan = report_add_table(out, "scan", "The same for every modulus of --scan");
    scan->role = TABLE_BULK;
    add_moduli(scan, p, &(range_list){1, {o->scan}}, o->seed);
    COLUMNS(rivals, TEXT("predictor"), INTEGER("modulus"), FIXED("accuracy", 4),
            FIXED("held_out", 4));
    CELLS(rivals, STR("commoner family"), BLANK, NUM(accuracy(fitted, fitted, 1)),
          NUM(accuracy(p->train, held_out, 1)));
    static const char *const best[][2] = {{"best on its own data", "accuracy"},
                                          {"best when held out", "held_out"}};
    for (size_t i = 0; i < COUNT_OF(best); i++) {
        const size_t row = report_row_of_largest(scan, best[i][1]);
        CELLS(rivals, STR(best[i][0]), report_cell(scan, row, "modulus"),
              report_cell(scan, row, "accuracy"), report_cell(scan, row, "held_out"));
    }
    CELLS(rivals, STR("opening in row 2"), BLANK, NUM(opening_accuracy(fitted)),
          NUM(opening_accuracy(held_out)));
    const size_t row = report_row_of_largest(chosen, "held_out");
    report_summary(
        out,
        "On the held-out layers, a mod m predicts the family with an accuracy of at most %s (m = "
        "%s). "
        "Always naming the commoner family scores %s, and the opening in row 2 scores %s.",
        QUOTE(chosen, row, "held_out"), QUOTE(chosen, row, "modulus"),
        QUOTE(chosen, row, "base_rate"), QUOTE(rivals, report_rows(rivals) - 1, "held_out"));
    report_note(out,
                "With few layers in each residue, a vote scores well even on shuffled labels. "
                "p is the share of %d shuffles that score as well as the real labels. The best "
                "moduli are picked after the fact, which flatters them.",
                SHUFFLES);
}

/* The layers after the range are held out if there are enough, and otherwise its second half. */
static bool split_labels(prediction *p, labels all, range layers, error *err)
{
    size_t first = 0, end = 0;
    for (size_t i = 0; i < all.count; i++) {
        first += all.layers[i].a < layers.first;
        end += all.layers[i].a <= layers.last;
    }
    if (end - first < 2 * LEAST_LAYERS)
        return FAIL_SHORT(err, "%u:%u has %zu layers, and %d are needed; use a larger n or --range",
                          layers.first, layers.last, end - first, 2 * LEAST_LAYERS);
    const bool has_later = all.count - end >= LEAST_LAYERS;
    const size_t cut = has_later ? end : (first + end) / 2;
    p->fitted = labels_part(all, first, end);
    p->train = labels_part(all, first, cut);
    p->held_out = labels_part(all, cut, has_later ? all.count : end);
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const predict_options *o = r->options;
    families f;
    range layers = VALUE_OR(o->range, ((range){families_settled(data->n).first, PAPER_LAST_LAYER}));
    if (!source_clip(data, &layers, err) || !families_init(&f, data, o->threshold, err))
        return false;
    labels all = {.count = (size_t)(f.end - f.layers), .layers = f.layers};
    /* One allocation holds the votes and then their shuffled copy. */
    all.votes = memory_array(2, all.count, err);
    if (!all.votes) return false;
    for (size_t i = 0; i < all.count; i++)
        all.votes[i] = family_of(&f, &all.layers[i]) == FAMILY_HIGH ? 1 : -1;
    prediction p = {.shuffled = all.votes + all.count, .rng = gsl_rng_alloc(gsl_rng_mt19937)};
    const bool ok = (p.rng || FAIL_MEMORY(err)) && split_labels(&p, all, layers, err);
    if (ok) add_report(out, &p, o);
    gsl_rng_free(p.rng);
    free(all.votes);
    return ok;
}

static const option options[] = {
    SOURCE_OPTIONS,
    OPTION_RANGE(predict_options, "the layers to learn from (default 200:500)"),
    OPTION_MODULI(predict_options, "112"),
    OPTION_SCAN(predict_options),
    OPTION_SEED(predict_options),
    OPTION_THRESHOLD(predict_options),
    REPORT_OPTIONS,
    {0},
};

const command command_predict = {
    .name = "predict",
    .operands = "SOURCE",
    .summary = "predict a layer's family from a mod m",
    .description =
        "Tests whether a mod m predicts a layer's family. The prediction for each residue is the "
        "commoner family among the layers of --range with that residue. It is scored on those "
        "layers, on shuffled labels as a control, and on held-out layers: those after --range, or "
        "else its second half. For comparison, it also scores always guessing the commoner family, "
        "and guessing from the row of the opening.",
    .example = "chomp predict -n 500 --mod 16,110:114",
    .options = options,
    .options_size = sizeof(predict_options),
    .needs = NEEDS_LAYERS,
    .rows = {3, MAX_ROWS},
    .analyse = analyse,
};
