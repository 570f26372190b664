#include "analysis/query/points.h"

#include "common/mix.h"

/* The points whose lot is below 2^-halvings. A point's lot is a hash of its layer and its
 * place there, so the sample has no period and is the same for any number of threads. */
typedef struct {
    series points;
    series lots; /* only x is used */
    uint64_t cases;
    int halvings;
} sample;

typedef struct {
    const expr *x, *y;
    size_t most;
    sample all;
} collector;

/* In [0, 1). */
static double lot_of(uint64_t place)
{
    return (double)(mix_bits(place) >> 11) * 0x1p-53;
}

static void halve(sample *s)
{
    const double cut = ldexp(1, -++s->halvings);
    size_t kept = 0;
    for (size_t i = 0; i < s->points.count; i++) {
        s->points.x[kept] = s->points.x[i];
        s->points.y[kept] = s->points.y[i];
        s->lots.x[kept] = s->lots.x[i];
        kept += s->lots.x[i] < cut;
    }
    s->points.count = s->lots.count = kept;
}

static bool offer(sample *s, size_t most, double x, double y, double lot, error *err)
{
    if (lot * (double)(UINT64_C(1) << s->halvings) >= 1) return true;
    if (!series_append(&s->points, x, y, err) || !series_append(&s->lots, lot, 0, err))
        return false;
    while (s->points.count >= most)
        halve(s);
    return true;
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const collector *c = context;
    sample *layer = state;
    const uint64_t a = cases->a;
    double x[EXPR_BLOCK], y[EXPR_BLOCK];
    if (!expr_evaluate(c->x, cases, x, err) || !expr_evaluate(c->y, cases, y, err)) return false;
    for (size_t i = 0; i < cases->count; i++)
        if (!isnan(x[i]) && !isnan(y[i]) &&
            !offer(layer, c->most, x[i], y[i], lot_of((a << 42) + layer->cases++), err))
            return false;
    return true;
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    collector *c = context;
    const sample *layer = state;
    c->all.cases += layer->cases;
    while (c->all.halvings < layer->halvings)
        halve(&c->all);
    for (size_t i = 0; i < layer->points.count; i++)
        if (!offer(&c->all, c->most, layer->points.x[i], layer->points.y[i], layer->lots.x[i], err))
            return false;
    return true;
}

static void release_sample(void *state)
{
    sample *s = state;
    series_clear(&s->points);
    series_clear(&s->lots);
}

bool points_collect(const request *r, source *data, const case_scope *scope, const char *against,
                    const char *of, series *points, thinning *thin, error *err)
{
    collector c = {.most = thin->most, .all.points = *points};
    const case_consumer to = {&c, sizeof(sample), add_cases, end_layer, release_sample};
    query *q = query_open(r, data, scope, err);
    question *asked = q ? query_ask(q, scope, to, err) : NULL;
    c.x = asked ? query_compile(q, asked, against, err) : NULL;
    c.y = c.x ? query_compile(q, asked, of, err) : NULL;
    const bool ok = c.y && query_run(q, err);
    *points = c.all.points;
    thin->cases = c.all.cases;
    series_clear(&c.all.lots);
    query_close(q);
    return ok;
}
