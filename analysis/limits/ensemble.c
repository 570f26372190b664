/* One game gives one mean on each window, and so says little about how far that mean could be
 * from its limit. Replicas are games with perturbed rules, taken as independent draws of the
 * same process. Their spread on a window measures the noise directly, and the way that spread
 * shrinks from one window to the next says how fast the means converge. */
#include "analysis/limits/ensemble.h"

#include "analysis/source/text/named_columns.h"
#include "analysis/stats/slow_noise.h"
#include "common/invariant.h"
#include "common/report/quote.h"
#include "common/system/memory.h"
#include "solver/stream/stream.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>
#include <string.h>

static bool has_limit(const ensemble_entry *entry, const char *limit)
{
    return strcmp(entry->limit.text, limit) == 0;
}

/* Finds the entry, or adds an empty one. NULL if memory runs out. */
static ensemble_entry *entry_for(ensemble *e, const char *limit, range window, error *err)
{
    for (size_t i = 0; i < e->count; i++) {
        ensemble_entry *entry = &e->entries[i];
        if (entry->window.first == window.first && entry->window.last == window.last &&
            has_limit(entry, limit))
            return entry;
    }
    if (!memory_reserve(&e->entries, &e->capacity, e->count + 1, sizeof *e->entries, err))
        return NULL;
    e->entries[e->count] = (ensemble_entry){text_format("%s", limit), window, NAN};
    return &e->entries[e->count++];
}

bool ensemble_add(ensemble *e, const char *limit, range window, uint32_t seed, double mean,
                  error *err)
{
    ensemble_entry *entry = entry_for(e, text_format("%s", limit).text, window, err);
    if (!entry) return false;
    bool is_repeated = seed == 0 && !isnan(entry->true_game);
    for (size_t i = 0; i < entry->replicas.count; i++)
        is_repeated = is_repeated || entry->replicas.x[i] == seed;
    if (is_repeated)
        return FAIL(err, "seed %u gives %s on %u:%u twice", seed, limit, window.first, window.last);
    if (seed != 0) return series_append(&entry->replicas, seed, mean, err);
    entry->true_game = mean;
    return true;
}

void ensemble_clear(ensemble *e)
{
    for (size_t i = 0; i < e->count; i++)
        series_clear(&e->entries[i].replicas);
    free(e->entries);
    *e = (ensemble){0};
}

/* The intervals are Student's and χ², which take the replicas for independent and normal. */
static void add_spread(report_table *t, const ensemble_entry *entry, double level)
{
    const double *values = entry->replicas.y;
    const size_t count = entry->replicas.count;
    INVARIANT(count >= 2);
    const uint32_t freedom = (uint32_t)count - 1;
    const double sd = gsl_stats_sd(values, 1, count), tail = (1 - level) / 2;
    const estimate mean =
        estimate_make(gsl_stats_mean(values, 1, count), sd / sqrt((double)count), freedom, level);
    size_t rank = 1;
    for (size_t i = 0; i < count; i++)
        rank += values[i] < entry->true_game;
    CELLS(t, STR(entry->limit.text), NUM(entry->window.first), NUM(entry->window.last), NUM(count),
          ESTIMATED(mean, value), NUM(mean.standard_error), NUM(sd),
          NUM(sd * sqrt(freedom / gsl_cdf_chisq_Qinv(tail, freedom))),
          NUM(sd * sqrt(freedom / gsl_cdf_chisq_Pinv(tail, freedom))),
          WITHIN(entry->true_game, mean.low, mean.high), NUM((entry->true_game - mean.value) / sd),
          isnan(entry->true_game) ? BLANK : NUM(rank));
}

/* The standard deviation with one seed left out; no replica has the seed 0, so that leaves out
 * none. The values are nearly equal, so they are measured from the first to avoid cancellation. */
static double sd_without(const series *replicas, double seed)
{
    double count = 0, sum = 0, squares = 0;
    for (size_t i = 0; i < replicas->count; i++) {
        if (replicas->x[i] == seed) continue;
        const double offset = replicas->y[i] - replicas->y[0];
        count++;
        sum += offset;
        squares += offset * offset;
    }
    return sqrt((squares - sum * sum / count) / (count - 1));
}

/* The windows of one limit that end at `last_a` or before. */
typedef struct {
    const ensemble *games;
    const char *limit;
    uint32_t last_a;
} window_choice;

/* The slope of log sd against log a over the chosen windows, with one seed left out. */
static bool exponent_without(const window_choice *chosen, double seed, double *exponent, error *err)
{
    const ensemble *e = chosen->games;
    series logs = {0};
    bool ok = true;
    /* A window stands at the geometric mean of its ends. */
    for (const ensemble_entry *entry = e->entries; ok && entry < e->entries + e->count; entry++)
        if (has_limit(entry, chosen->limit) && entry->window.last <= chosen->last_a)
            ok = series_append(&logs, log((double)entry->window.first * entry->window.last) / 2,
                               log(sd_without(&entry->replicas, seed)), err);
    double unused[5];
    *exponent = NAN;
    if (ok && logs.count > 1)
        gsl_fit_linear(logs.x, 1, logs.y, 1, logs.count, &unused[0], exponent, &unused[1],
                       &unused[2], &unused[3], &unused[4]);
    series_clear(&logs);
    return ok;
}

/* A replica's windows depend on each other, so the error is a jackknife over whole replicas. */
static bool estimate_exponent(const window_choice *chosen, const series *replicas, double level,
                              estimate *exponent, error *err)
{
    const size_t count = replicas->count;
    double whole, *partial = memory_array(count, sizeof *partial, err);
    bool ok = partial && exponent_without(chosen, 0, &whole, err);
    for (size_t i = 0; ok && i < count; i++)
        ok = exponent_without(chosen, replicas->x[i], &partial[i], err);
    if (ok) {
        const uint32_t freedom = (uint32_t)count - 1;
        const double standard_error = gsl_stats_sd(partial, 1, count) * freedom / sqrt(freedom + 1);
        *exponent = estimate_make(whole, standard_error, freedom, level);
    }
    free(partial);
    return ok;
}

/* Where the limit's latest window ends, of those that end before `bound`; 0 if none does. */
static uint32_t last_end_before(const ensemble *e, const char *limit, uint32_t bound)
{
    uint32_t end = 0;
    for (const ensemble_entry *entry = e->entries; entry < e->entries + e->count; entry++)
        if (has_limit(entry, limit) && entry->window.last < bound)
            end = MAX(end, entry->window.last);
    return end;
}

static bool is_first_of_its_limit(const ensemble *e, const ensemble_entry *entry)
{
    const ensemble_entry *first = e->entries;
    while (!has_limit(first, entry->limit.text))
        first++;
    return first == entry;
}

/* A line through a few windows leans on its ends, so it is fitted again without the last. */
static bool add_shrinkage(report *out, const ensemble *e, double level, error *err)
{
    report_table *all = report_add_table(
        out, "shrinkage", "The exponent p in sd = C a^p, with %g%% intervals", 100 * level);
    all->role = TABLE_EVIDENCE;
    COLUMNS(all, TEXT("limit"), ESTIMATE_COLUMNS(2));
    report_table *fewer =
        report_add_table(out, "without_last",
                         "The same exponent without the last window, and whether only that "
                         "window shows that the spread shrinks");
    fewer->role = TABLE_DETAIL;
    COLUMNS(fewer, TEXT("limit"), INTEGER("last_a"), ESTIMATE_COLUMNS(2), FLAG("rests_on_last"));
    for (const ensemble_entry *entry = e->entries; entry < e->entries + e->count; entry++) {
        if (!is_first_of_its_limit(e, entry)) continue;
        const char *limit = entry->limit.text;
        const uint32_t end = last_end_before(e, limit, UINT32_MAX);
        const window_choice every = {e, limit, end},
                            earlier = {e, limit, last_end_before(e, limit, end)};
        estimate with, without;
        if (!estimate_exponent(&every, &entry->replicas, level, &with, err) ||
            !estimate_exponent(&earlier, &entry->replicas, level, &without, err))
            return false;
        CELLS(all, STR(limit), ESTIMATE_CELLS(with));
        if (isfinite(without.value))
            CELLS(fewer, STR(limit), NUM(earlier.last_a), ESTIMATE_CELLS(without),
                  isfinite(without.high) ? NUM(with.high < 0 && without.high >= 0) : BLANK);
    }
    return true;
}

static void add_means(report *out, const ensemble *e)
{
    report_table *t =
        report_add_table(out, "means", "Each game's mean on each window; seed 0 is the true game");
    t->role = TABLE_BULK;
    COLUMNS(t, TEXT("limit"), INTEGER("first_a"), INTEGER("last_a"), INTEGER("seed"),
            FIXED("mean", 7));
    for (const ensemble_entry *entry = e->entries; entry < e->entries + e->count; entry++) {
        const cell limit = STR(entry->limit.text);
        const range window = entry->window;
        if (!isnan(entry->true_game))
            CELLS(t, limit, NUM(window.first), NUM(window.last), NUM(0), NUM(entry->true_game));
        for (size_t i = 0; i < entry->replicas.count; i++)
            CELLS(t, limit, NUM(window.first), NUM(window.last), NUM(entry->replicas.x[i]),
                  NUM(entry->replicas.y[i]));
    }
}

static void sum_up(report *out, const report_table *t)
{
    const row_extremes sd = report_extremes(t, 0, "sd"), z = report_extremes(t, 0, "z");
    const bool varies = sd.least != sd.most;
    const short_text most = quote_cell(t, sd.most, "sd");
    report_summary(out, "The replicas' means on a window differ by a standard deviation of %s%s%s.",
                   QUOTE(t, sd.least, "sd"), varies ? " to " : "", varies ? most.text : "");
    if (z.most == report_rows(t)) return;
    const size_t far =
        report_number(t, z.most, "z") > -report_number(t, z.least, "z") ? z.most : z.least;
    report_summary(out, "The true game is farthest from them for %s on %s:%s, where z = %s.",
                   QUOTE(t, far, "limit"), text_of_real(report_number(t, far, "first_a")).text,
                   text_of_real(report_number(t, far, "last_a")).text, QUOTE(t, far, "z"));
}

bool ensemble_report(const ensemble *e, double level, report *out, error *err)
{
    report_table *t = report_add_table(
        out, "replicas", "The window means of the replicas, and of the true game among them");
    t->role = TABLE_EVIDENCE;
    COLUMNS(t, TEXT("limit"), INTEGER("first_a"), INTEGER("last_a"), INTEGER("replicas"),
            FIXED("mean", 5), DETAIL(GENERAL("standard_error", 2)), GENERAL("sd", 2),
            IF_ROOM(GENERAL("sd_low", 2)), IF_ROOM(GENERAL("sd_high", 2)), FIXED("true_game", 5),
            FIXED("z", 1), INTEGER("rank"));
    const ensemble_entry *end = e->entries + e->count;
    for (const ensemble_entry *entry = e->entries; entry < end; entry++) {
        if (entry->replicas.count < 2)
            return FAIL_SHORT(err, "a spread needs two replicas, and %s on %u:%u has %zu",
                              entry->limit.text, entry->window.first, entry->window.last,
                              entry->replicas.count);
        add_spread(t, entry, level);
    }
    sum_up(out, t);
    if (!add_shrinkage(out, e, level, err)) return false;
    add_means(out, e);
    report_note(out,
                "sd is the spread between replicas, and sd_low to sd_high its %g%% interval. z is "
                "the true game's distance from their mean in units of sd, and rank its place "
                "among them from below. An exponent needs two windows, and its interval three "
                "replicas.",
                100 * level);
    return true;
}

enum { LIMIT, FIRST_A, LAST_A, SEED, MEAN };
static const char *const means_columns[] = {"limit", "first_a", "last_a", "seed", "mean", NULL};

static bool read_mean(void *context, const named_record *record, error *err)
{
    range window;
    uint32_t seed;
    double mean;
    if (!named_whole(record, FIRST_A, MAX_LENGTH, &window.first, err) ||
        !named_whole(record, LAST_A, MAX_LENGTH, &window.last, err) ||
        !named_whole(record, SEED, UINT32_MAX, &seed, err) || !named_real(record, MEAN, &mean, err))
        return false;
    if (window.first == 0 || window.first > window.last)
        return FAIL_AT_RECORD(record->reader, err, "this is not a window");
    for (size_t i = 0; means_columns[i]; i++)
        named_warn_if_cut(record, i);
    return ensemble_add(context, named_text(record, LIMIT), window, seed, mean, err) ||
           records_locate(record->reader, err);
}

bool ensemble_read(ensemble *e, const char *path, messenger messages, error *err)
{
    const named_columns wanted = {means_columns, "--part means writes", read_mean, e, messages};
    input in;
    return input_open(&in, path, err) && named_columns_read(&in, &wanted, err);
}
