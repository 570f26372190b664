/* Each game, true or perturbed, is reduced to the means of its quantities on a few windows,
 * which ensemble.c compares. That comparison is fair only if a replica still looks like Chomp,
 * so each game's two families are measured as well, and reported beside the means. */
#include "analysis/limits/replicas.h"

#include "analysis/limits/ensemble.h"
#include "solver/sieve/perturbation.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

/* Whether a game has kept Chomp's geometry, over the upper half of its layers. */
typedef struct {
    uint32_t seed;
    double low_share;
    double gap;    /* between the highest LOW layer and the lowest HIGH one */
    double spread; /* the larger standard deviation within a family */
    size_t exceptions;
} geometry;

typedef struct {
    const replica_options *options;
    range_list windows;
    ensemble means;
    geometry *games;
    size_t game_count;
} study;

/* The octaves stop short of the first layers after the perturbation, where replicas are still
 * close to the true game and to each other. */
static bool choose_windows(study *s, const source *data, error *err)
{
    range_list *windows = &s->windows;
    *windows = s->options->windows;
    for (size_t i = 0; i < windows->count; i++)
        if (!source_clip(data, &windows->items[i], err)) return false;
    if (windows->count > 0) return true;
    uint32_t octaves = 1;
    while (data->n >> (octaves + 1) > 2 * perturbation_layer(data->rows))
        octaves++;
    for (; octaves > 0; octaves--)
        windows->items[windows->count++] =
            (range){(data->n >> octaves) + 1, data->n >> (octaves - 1)};
    return true;
}

/* A game gives no value for a window in which the quantity has none. */
static bool add_means(study *s, const quantity *q, uint32_t seed, error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && q->points.count > 0 && i < s->windows.count; i++) {
        const range window = s->windows.items[i];
        const series part = series_within(&q->points, window_of(window));
        ok = part.count == 0 || ensemble_add(&s->means, q->name, window, seed,
                                             gsl_stats_mean(part.y, 1, part.count), err);
    }
    return ok;
}

static bool measure_geometry(const families *f, geometry *g, error *err)
{
    series bands[FAMILIES] = {0};
    bool ok = true;
    for (const layer_summary *layer = f->layers; ok && layer < f->end; layer++) {
        if (layer->a <= f->n / 2) continue;
        const family which = family_of(f, layer);
        g->exceptions += (which == FAMILY_LOW) != (layer->opening[1] != NO_OPENING);
        ok = series_append(&bands[which], layer->a, layer_ratio(layer, f->rows - 1), err);
    }
    series *high = &bands[FAMILY_HIGH], *low = &bands[FAMILY_LOW];
    g->low_share = (double)low->count / (double)(low->count + high->count);
    g->gap = g->spread = NAN;
    if (high->count > 1 && low->count > 1) {
        g->gap = gsl_stats_min(high->y, 1, high->count) - gsl_stats_max(low->y, 1, low->count);
        g->spread =
            fmax(gsl_stats_sd(high->y, 1, high->count), gsl_stats_sd(low->y, 1, low->count));
    }
    series_clear(high);
    series_clear(low);
    return ok;
}

/* Only the window means and the geometry are kept, so one game is in memory at a time. */
static bool add_game(study *s, source *game, error *err)
{
    families f;
    quantity_list all = {0};
    geometry *g = &s->games[s->game_count++];
    g->seed = source_seed(game);
    bool ok = quantities_collect(&all, NULL, game, &s->options->quantity, NULL, 0, err);
    for (size_t i = 0; ok && i < all.count; i++)
        ok = add_means(s, &all.items[i], g->seed, err);
    quantities_clear(&all);
    return ok && families_init(&f, game, s->options->quantity.cases.scope.threshold, err) &&
           measure_geometry(&f, g, err);
}

static bool add_solved(study *s, const source *data, uint32_t seed, error *err)
{
    source game;
    const bool ok = source_open_perturbed(&game, data, seed, err) && add_game(s, &game, err);
    source_close(&game);
    return ok;
}

/* A replica that was solved earlier. It must have every layer that the true game has, or its
 * means would be over other windows. */
static bool add_file(study *s, const source *data, const char *path, error *err)
{
    const source_options options = {
        .path = path, .solve = {.rows = data->rows, .n = data->n}, .takes_perturbed = true};
    source game;
    const bool ok =
        source_open(&game, &options, err) &&
        (source_seed(&game) != 0 || FAIL(err, "%s is not of a perturbed game", game.name)) &&
        (game.store->layers.count == data->n ||
         FAIL(err, "%s lacks some of the layers up to a = %u", game.name, data->n)) &&
        add_game(s, &game, err);
    source_close(&game);
    return ok;
}

static void add_geometry(report *out, const study *s, uint32_t n)
{
    report_table *t = report_add_table(
        out, "games", "The families of each game in %u:%u; seed 0 is the true game", n / 2 + 1, n);
    t->role = TABLE_DETAIL;
    COLUMNS(t, INTEGER("seed"), FIXED("low_share", 3), FIXED("gap", 4), FLAG("two_families"),
            INTEGER("rule_exceptions"));
    for (const geometry *g = s->games; g < s->games + s->game_count; g++)
        CELLS(t, NUM(g->seed), NUM(g->low_share), NUM(g->gap), NUM(g->gap > g->spread),
              NUM(g->exceptions));
    report_note(out, "A game has two families if the empty gap between them is wider than the "
                     "standard deviation within either. The rule is that a layer is LOW exactly "
                     "when its board has an opening in row 2.");
}

static bool announce_solves(const source *data, uint32_t solves, error *err)
{
    const sieve_options board = store_board(data->store, &data->options, data->n);
    if (!sieve_check(&board, err)) return false;
    if (!data->rehearses)
        console_announce(data->options.terminal, text_format("solving %u games", solves).text,
                         solves * sieve_core_seconds(&board, 0), board.threads);
    return true;
}

/* The games that must be solved are the parts of one job. The true game is one of them, unless it
 * comes from a file or has been solved already. */
static bool add_games(study *s, source *data, error *err)
{
    const replica_options *o = s->options;
    const bool solves_true_game =
        data->store->kind == SOURCE_SOLVER && data->store->summarised_to < data->n;
    const uint32_t solves = o->count + solves_true_game;
    const console *whole = data->options.terminal;
    if (o->count > 0 && !announce_solves(data, solves, err)) return false;
    console parts = console_of_parts(whole, solves);
    if (o->count > 0 && solves_true_game) data->options.terminal = &parts;
    bool ok = add_game(s, data, err);
    for (size_t i = 0; ok && i < o->files.count; i++)
        ok = add_file(s, data, o->files.items[i], err);
    data->options.terminal = &parts;
    for (uint32_t seed = 1; ok && seed <= o->count; seed++) {
        parts.part = solves_true_game + seed - 1;
        ok = add_solved(s, data, seed, err);
    }
    data->options.terminal = whole;
    return ok;
}

bool report_replicas(report *out, source *data, const replica_options *o, error *err)
{
    study s = {.options = o};
    s.games = memory_array(1 + o->count + o->files.count, sizeof *s.games, err);
    bool ok = s.games && choose_windows(&s, data, err) && add_games(&s, data, err);
    ok = ok && ensemble_report(&s.means, o->level, out, err);
    if (ok) {
        add_geometry(out, &s, data->n);
        report_note(out,
                    "Every replica is the true game up to a = %u, so an earlier window understates "
                    "the spread.",
                    perturbation_layer(data->rows));
    }
    ensemble_clear(&s.means);
    free(s.games);
    return ok;
}

typedef struct {
    replica_options games;
    const char *means;
} own_options;

/* --means replaces the source, so the options that choose quantities and windows do nothing. */
static bool prepare(request *r, error *err)
{
    const own_options *o = r->options;
    r->wants_source = !o->means;
    const bool has_games = o->games.count > 0 || o->games.files.count > 0;
    if (!o->means)
        return has_games || FAIL(err, "give --replicas R, --perturbed FILE or --means FILE");
    if (has_games || r->operand_count > 0)
        return FAIL(err, "--means holds all the games: give no source and no other replicas");
    request_unused(r, &o->games.windows, "with --means");
    request_unused(r, &o->games.quantity.cases.scope.threshold, "with --means");
    request_unused(r, &o->games.quantity.of, "with --means");
    request_unused(r, &o->games.quantity.cases.scope.where, "with --means");
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const own_options *o = r->options;
    if (!o->means) return report_replicas(out, data, &o->games, err);
    ensemble saved = {0};
    const bool ok = ensemble_read(&saved, o->means, r->messages, err) &&
                    ensemble_report(&saved, o->games.level, out, err);
    ensemble_clear(&saved);
    return ok;
}

/* So that the fields of `games` have the offsets that the shared options expect. */
_Static_assert(offsetof(own_options, games) == 0, "games comes first");

static const option options[] = {
    SOURCE_OPTIONS,
    OPTION_REPLICAS(replica_options, count),
    {"perturbed", "FILE",
     "take a replica from a summary that solve --perturb printed; may be repeated",
     FIELD(replica_options, files), .file = READS_FILE},
    {"means", "FILE", "take every game from a CSV file that --part means wrote, and no source",
     FIELD(own_options, means), .file = READS_FILE},
    {"range", "LO:HI,...", "the windows (default: octaves of a that end at n)",
     FIELD(replica_options, windows), .most = MAX_LENGTH},
    LAYER_QUANTITY_OPTIONS(replica_options,
                           "a quantity of your own over layers, such as count/a^2"),
    OPTION_LEVEL(replica_options),
    REPORT_OPTIONS,
    {0},
};

const command command_replicas = {
    .name = "replicas",
    .operands = "SOURCE",
    .summary = "the spread of the limits between perturbed games",
    .description = "Compares the limits of Chomp with those of its replicas. For each window it "
                   "gives the mean and the spread of the replicas, and where Chomp lies among "
                   "them. It also fits how fast the spread shrinks as a grows, with and without "
                   "the last window. Get the replicas with --replicas, --perturbed or --means.",
    .example = "chomp replicas -k 3 -n 2000 --replicas 4",
    .options = options,
    .options_size = sizeof(own_options),
    .needs = NEEDS_LAYERS,
    .rows = {3, MAX_ROWS},
    .prepare = prepare,
    .analyse = analyse,
};
