/* The definition itself: a position is listed exactly when no move leads to a listed one.
 *
 * Only the P-positions satisfy that, by induction on the number of squares, so this check needs
 * no solver. Small layers are checked in full, with a flag for every position. Larger ones are
 * checked at random samples, in two passes: one draws the samples, and one tries their moves. */
#include "analysis/game/verify/checks.h"
#include "common/system/memory.h"

#include <gsl/gsl_rng.h>
#include <math.h>
#include <stdlib.h>

static const double most_moves = 4e8; /* that the exhaustive check may have to try */

/* `reached` is a listed position one move away, or has no rows if there is none. */
static void judge(check_result *result, const position *p, bool listed, const position *reached)
{
    if (listed && reached->rows)
        check_fault(result, "%s is listed, but can move to %s, which is too",
                    position_to_text(p).text, position_to_text(reached).text);
    if (!listed && !reached->rows)
        check_fault(result, "%s is not listed, but cannot move to one that is",
                    position_to_text(p).text);
}

typedef struct {
    check_result *result;
    position_ranks ranks;
    bool *listed;
} exhaustive;

/* A move stays in its layer or leads to an earlier one, so all the flags that it needs are set. */
static bool try_every_position(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)err;
    const exhaustive *e = context;
    for (size_t i = 0; i < layer->count; i++) {
        const position p = position_at(layer, i);
        e->listed[position_rank(&e->ranks, p.length)] = true;
    }
    position p = {.rows = e->ranks.rows, .length = {a}};
    do {
        position reached = {0};
        for (square move = {0}; !reached.rows && rules_next_move(&p, &move);) {
            const position after = rules_play(&p, move);
            if (e->listed[position_rank(&e->ranks, after.length)]) reached = after;
        }
        judge(e->result, &p, e->listed[position_rank(&e->ranks, p.length)], &reached);
    } while (rules_next_position(&p, 1));
    return true;
}

bool check_small_layers(source *data, const verify_options *o, check_result *result, error *err)
{
    (void)o;
    uint32_t n = 1;
    while (n < data->n && rules_count_positions(data->rows, n + 1) * n * data->rows < most_moves)
        n++;
    const double positions = rules_count_positions(data->rows, n);
    result->scope =
        text_format("all %s positions to a = %u", text_of_count((uint64_t)positions - 1).text, n);
    exhaustive e = {.result = result, .listed = memory_array((size_t)positions, sizeof(bool), err)};
    const bool ok = e.listed && position_ranks_init(&e.ranks, data->rows, n, err) &&
                    check_each_layer(data, n, (layer_visitor){try_every_position, &e}, err);
    position_ranks_clear(&e.ranks);
    free(e.listed);
    return ok;
}

typedef struct {
    position p, reached;
    bool listed;
} sample;

typedef struct {
    gsl_rng *rng;
    size_t count;
    sample *samples;
    uint32_t rows;
} sampling;

typedef enum { SAMPLE_LISTED, SAMPLE_NEIGHBOUR, SAMPLE_ANYWHERE, SAMPLE_KINDS } sample_kind;

/* A third of the samples are listed, a third are one square from a listed one, where a mistake
 * would most likely be, and a third are anywhere in the layer. */
static position draw_position(const sampling *s, sample_kind kind, uint32_t a, const chunk *layer)
{
    position p = {.rows = s->rows, .length = {a}};
    if (kind == SAMPLE_ANYWHERE || layer->count == 0) {
        /* Each row is the greatest of the k lengths still to be drawn, and the greatest of k
         * uniform numbers is distributed as one of them to the power 1/k. */
        for (uint32_t r = 1; r < p.rows; r++)
            p.length[r] = (uint32_t)((p.length[r - 1] + 1) *
                                     pow(gsl_rng_uniform(s->rng), 1.0 / (p.rows - r)));
        return p;
    }
    p = position_at(layer, gsl_rng_uniform_int(s->rng, layer->count));
    const uint32_t r = (uint32_t)gsl_rng_uniform_int(s->rng, p.rows);
    /* The first row keeps its length, so that the sample stays in its layer. */
    if (kind != SAMPLE_NEIGHBOUR || r == 0 || p.length[r] == 0) return p;
    return rules_play(&p, (square){r + 1, p.length[r]});
}

static bool draw_samples(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)err;
    const sampling *s = context;
    for (size_t i = 0; i < s->count; i++) {
        sample *x = &s->samples[i];
        if (x->p.length[0] != a) continue;
        x->p = draw_position(s, (sample_kind)(i % SAMPLE_KINDS), a, layer);
        x->listed = position_is_among(&x->p, layer);
    }
    return true;
}

static void try_move(sample *x, square move, const chunk *layer)
{
    const position after = rules_play(&x->p, move);
    if (position_is_among(&after, layer)) x->reached = after;
}

/* A sample has one move into each earlier layer, and its other moves stay in its own. */
static bool try_samples(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)err;
    const sampling *s = context;
    for (sample *x = s->samples; layer->count > 0 && x < s->samples + s->count; x++) {
        if (a < x->p.length[0] && !x->reached.rows) try_move(x, (square){1, a + 1}, layer);
        for (square move = {1, a};
             a == x->p.length[0] && !x->reached.rows && rules_next_move(&x->p, &move);)
            try_move(x, move, layer);
    }
    return true;
}

bool check_samples(source *data, const verify_options *o, check_result *result, error *err)
{
    sampling s = {gsl_rng_alloc(gsl_rng_mt19937), o->samples, .rows = data->rows};
    s.samples = memory_array(s.count, sizeof(sample), err);
    bool ok = s.samples && (s.rng || FAIL_MEMORY(err));
    if (ok) gsl_rng_set(s.rng, o->seed);
    for (size_t i = 0; ok && i < s.count; i++)
        s.samples[i].p.length[0] = 1 + (uint32_t)gsl_rng_uniform_int(s.rng, data->n);
    ok = ok && check_each_layer(data, data->n, (layer_visitor){draw_samples, &s}, err) &&
         check_each_layer(data, data->n, (layer_visitor){try_samples, &s}, err);
    for (size_t i = 0; ok && i < s.count; i++)
        judge(result, &s.samples[i].p, s.samples[i].listed, &s.samples[i].reached);
    result->scope = text_format("the definition, at %zu positions to a = %u (seed %u)", s.count,
                                data->n, o->seed);
    gsl_rng_free(s.rng);
    free(s.samples);
    return ok;
}
