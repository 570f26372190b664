#include "analysis/query/plan.h"

#include "analysis/query/pruning.h"
#include "common/invariant.h"
#include "common/system/memory.h"
#include "common/system/relay.h"

#include <stdlib.h>

/* Holding more layers than this back for a summary costs more than making the summary first. */
enum { LONGEST_WAIT = 64 };

/* What the questions of one pass need, and whether a later one needs the summary. */
typedef struct {
    range cases; /* the layers that they lie in */
    layer_reach positions, layers;
    bool needs_whole, summary_later;
    bool is_trial; /* the pass is not made, but only refused if it would not fit in memory */
} demands;

static bool is_answered_in(const question *q, uint32_t level)
{
    return q->over->kind->from_positions && q->level == level;
}

static demands demands_of(const plan *p, uint32_t level)
{
    demands d = {.cases = {UINT32_MAX, 0}};
    for (const question *q = p->questions; q; q = q->next) {
        if (!domain_is_layered(q->over->kind)) continue;
        if (q->over->kind->scan || (q->level > level && q->needs.layers.any))
            d.summary_later = true;
        if (!is_answered_in(q, level)) continue;
        d.cases = range_union(d.cases, q->span);
        reach_include(&d.positions, &q->needs.positions);
        reach_include(&d.layers, &q->needs.layers);
        d.needs_whole = d.needs_whole || !q->over->kind->takes_subset || q->asker;
    }
    d.needs_whole = d.needs_whole || d.positions.any || d.layers.any;
    return d;
}

uint32_t plan_level_after(const question *asked, const question *inner)
{
    const bool is_later_in_level = asked->over->kind->scan && !inner->over->kind->scan;
    return inner->level + !is_later_in_level;
}

bool plan_needs_families(const plan *p)
{
    for (const question *q = p->questions; q; q = q->next)
        if (q->needs.layers.any && world_needs_families(&p->facts, &q->needs)) return true;
    return false;
}

/* Without enough rows or layers to tell the families apart, high and low have no value. */
static bool split_families(plan *p, error *err)
{
    world *w = &p->facts;
    if (!plan_needs_families(p) || p->data->rows < 3) return true;
    w->has_families = families_fixed(&w->split, p->data->rows, p->threshold) ||
                      families_init(&w->split, p->data, p->threshold, err);
    return w->has_families || lacks_data(err);
}

static bool has_enough_data(const plan *p, const demands *d, error *err)
{
    if (!source_require_positions(p->data, err)) return false;
    if (!d->needs_whole || source_require_whole(p->data, err)) return true;
    return d->positions.any ? FAIL_IN(err, "P(...) cannot be answered from a subset") : false;
}

static bool has_summary(const plan *p)
{
    return p->data->store->summarised_to >= p->summary_end;
}

/* A summary that is needed later is made now, since that saves a pass. One that is long enough is
 * left alone, since the pass may be reading it. */
static bool scan(plan *p, const demands *d, uint32_t last, const consumer *to, bool summarises,
                 error *err)
{
    source *data = p->data;
    const bool looks_ahead = d->summary_later && !has_summary(p);
    if (looks_ahead) last = MAX(last, p->summary_end);
    summarises = summarises || looks_ahead;
    if (d->is_trial) return source_check_scan(data, last, to, summarises, err);
    if (summarises) return source_scan_and_summarise(data, last, to, err);
    return source_scan_subset(data, last, to, err);
}

/* Leaves in `d->layers` only what must be waited for. */
static bool fetch_far_summaries(plan *p, demands *d, error *err)
{
    const uint32_t n = p->data->n;
    const range l = d->cases;
    const uint32_t at_first = reach_last(&d->layers, l.first, n),
                   at_last = reach_last(&d->layers, l.last, n);
    const uint32_t middle = (l.first + l.last) / 2;
    const uint32_t wait =
        MAX(MAX(at_first - l.first, at_last - l.last), reach_last(&d->layers, middle, n) - middle);
    const bool is_far = wait > LONGEST_WAIT;
    if (is_far && d->is_trial) d->summary_later = true; /* which counts the summary's memory */
    if (is_far && !d->is_trial && !source_summarise_to(p->data, p->summary_end, err)) return false;
    if (is_far || has_summary(p)) d->layers.any = false;
    return true;
}

static window_plan plan_window(const plan *p, const demands *d, const consumer *to)
{
    const source *data = p->data;
    return (window_plan){
        to,       data->rows,   data->n,  relay_threads(data->options.solve.threads),
        d->cases, d->positions, d->layers};
}

static bool run_pass(plan *p, demands d, const consumer *to, error *err)
{
    if (!has_enough_data(p, &d, err) || !fetch_far_summaries(p, &d, err)) return false;
    if (!d.positions.any && !d.layers.any) return scan(p, &d, d.cases.last, to, false, err);
    const window_plan wanted = plan_window(p, &d, to);
    INVARIANT(p->facts.positions == NULL); /* passes do not nest */
    window w;
    p->facts.positions = &w;
    bool ok = window_init(&w, &wanted, err);
    if (ok) {
        const consumer through = window_consumer(&w);
        ok = scan(p, &d, window_last_layer(&wanted), &through, d.layers.any, err);
    }
    p->facts.positions = NULL;
    window_clear(&w);
    return ok;
}

/* The layers that the questions of a level want, by a, for free(). A trial comes before the
 * families are split, so it does not look at the summary. */
static bool *wanted_layers(const plan *p, uint32_t level, bool is_trial, error *err)
{
    const layer_knowledge known = !is_trial && has_summary(p) ? KNOWS_SUMMARY : KNOWS_A;
    bool *wanted = memory_array(p->data->n + 1, sizeof *wanted, err);
    for (const question *q = p->questions; wanted && q; q = q->next)
        if (is_answered_in(q, level)) question_mark_layers(q, &p->facts.answers, known, wanted);
    return wanted;
}

/* Answers all the questions of a level whose cases come from the positions, in one pass. */
static bool run_level(plan *p, uint32_t level, bool is_trial, error *err)
{
    demands d = demands_of(p, level);
    if (d.cases.last == 0) return true;
    bool *wanted = wanted_layers(p, level, is_trial, err);
    if (!wanted) return false;
    fan_out groups[MOST_OPEN_DOMAINS];
    consumer own[MOST_OPEN_DOMAINS], joined[MOST_OPEN_DOMAINS];
    consumer_pair pairs[MOST_OPEN_DOMAINS];
    size_t count = 0;
    for (size_t i = 0; i < p->domain_count; i++) {
        if (!p->domains[i]->kind->from_positions) continue;
        fan_out_init(&groups[count], p->domains[i], level, p->questions, &p->facts.answers);
        if (groups[count].count == 0) continue;
        own[count] = fan_out_consumer(&groups[count], wanted);
        pairs[count] = (consumer_pair){count > 0 ? &joined[count - 1] : NULL, &own[count]};
        joined[count] = count > 0 ? consumer_of_both(&pairs[count]) : own[count];
        joined[count++].wanted = wanted;
    }
    INVARIANT(count > 0);
    d.is_trial = is_trial;
    if (is_trial && level > 0) d.layers.any = false; /* an earlier pass will have summarised */
    bool ok = run_pass(p, d, &joined[count - 1], err);
    for (size_t i = 0; ok && !is_trial && i < count; i++)
        ok = fan_out_finish(&groups[i], err);
    free(wanted);
    return ok;
}

/* A pass that cannot fit is refused before the earlier ones are made. */
static bool all_passes_fit(plan *p, uint32_t levels, error *err)
{
    error refusal = {0};
    for (uint32_t level = 0; level < levels; level++) {
        if (run_level(p, level, true, err)) continue;
        if (err->kind != ERROR_TOO_LARGE) return false;
        error_keep_tightest(&refusal, err);
    }
    if (refusal.kind == ERROR_TOO_LARGE) *err = refusal;
    return refusal.kind != ERROR_TOO_LARGE;
}

/* Where a domain with its own scan looks positions up, that scan is run a layer at a time, as a
 * window hands the layers on. */
typedef struct {
    domain *over;
    const case_consumer *to;
} paced_scan;

static bool skip_positions(const void *context, void *state, const chunk *positions, error *err)
{
    (void)context;
    (void)state;
    (void)positions;
    (void)err;
    return true;
}

static bool scan_one_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)state;
    const paced_scan *s = context;
    return s->over->kind->scan(s->over, (range){a, a}, s->to, err);
}

static domain_demand demand_on(const plan *p, const domain *over, uint32_t level)
{
    domain_demand demand = {0};
    for (size_t v = 0; v < EXPR_MOST_COLUMNS; v++)
        demand.is_required[v] = true;
    for (const question *q = p->questions; q; q = q->next) {
        if (q->over != over) continue;
        needs_include_own_names(&demand.needs, &q->needs);
        demand.last = MAX(demand.last, q->span.last);
        for (size_t v = 0; q->level == level && v < EXPR_MOST_COLUMNS; v++)
            demand.is_required[v] &= q->where && expr_requires_column(q->where, v);
    }
    return demand;
}

static bool scan_domain(plan *p, domain *over, const fan_out *asked, error *err)
{
    over->demand = demand_on(p, over, asked->level);
    demands d = {.cases = asked->span, .needs_whole = true};
    for (const question *q = p->questions; q; q = q->next)
        if (q->over == over && q->level == asked->level)
            reach_include(&d.positions, &q->needs.positions);
    if (d.positions.any && !has_enough_data(p, &d, err)) return false;
    if (domain_is_layered(over->kind) && !source_summarise_to(p->data, p->summary_end, err))
        return false;
    if (!d.positions.any) return over->kind->scan(over, asked->span, &asked->cases, err);
    INVARIANT(domain_is_layered(over->kind));
    const consumer paced = {&(paced_scan){over, &asked->cases}, 0, skip_positions, scan_one_layer};
    return run_pass(p, d, &paced, err);
}

static bool run_own_scans(plan *p, uint32_t level, error *err)
{
    for (size_t i = 0; i < p->domain_count; i++) {
        if (!p->domains[i]->kind->scan) continue;
        fan_out asked;
        fan_out_init(&asked, p->domains[i], level, p->questions, &p->facts.answers);
        if (asked.count == 0) continue;
        if (!scan_domain(p, p->domains[i], &asked, err) || !fan_out_finish(&asked, err))
            return false;
    }
    return true;
}

static bool compute_names_of_positions(plan *p, error *err)
{
    range layers[EXPR_MOST_POSITION_NAMES];
    for (size_t name = 0; name < COUNT_OF(layers); name++) {
        layers[name] = (range){UINT32_MAX, 0};
        for (const question *q = p->questions; q; q = q->next) {
            const layer_reach *reach = &q->needs.computed[name];
            if (reach->any)
                layers[name] = range_union(layers[name], reach_over(reach, q->span, p->data->n));
        }
    }
    return world_compute(&p->facts, p->data, layers, err);
}

/* Narrows the questions, and finds how much of the summary they need. Requests that share a source
 * make all of it, since each longer one would take another solve, unless a keeper has the
 * positions. */
static void prune(plan *p)
{
    const uint32_t n = p->data->n;
    const bool makes_all = p->data->is_view && !p->data->options.keeper;
    for (question *q = p->questions; q; q = q->next) {
        if (!domain_is_layered(q->over->kind)) continue;
        question_narrow(q, &p->facts.answers);
        if (!q->over->kind->scan && !q->needs.layers.any) continue;
        const uint32_t last = makes_all ? n : reach_over(&q->needs.layers, q->span, n).last;
        p->summary_end = MAX(p->summary_end, last);
    }
}

/* A summary that takes no pass is fetched first, so that conditions on it can spare layers. */
static bool fetch_kept_summary(plan *p, error *err)
{
    source *data = p->data;
    if (p->summary_end == 0 || data->rehearses || !store_has_summary(data->store, p->summary_end))
        return true;
    return source_summarise_to(data, p->summary_end, err);
}

static bool answer_all(plan *p, error *err)
{
    prune(p);
    uint32_t levels = 0;
    for (const question *q = p->questions; q; q = q->next)
        levels = MAX(levels, q->level + 1);
    if (!fetch_kept_summary(p, err) || !compute_names_of_positions(p, err) ||
        !all_passes_fit(p, levels, err) || !split_families(p, err))
        return false;
    for (uint32_t level = 0; level < levels; level++)
        if (!run_level(p, level, false, err) || !run_own_scans(p, level, err)) return false;
    return true;
}

bool plan_run(plan *p, error *err)
{
    const bool ok = answer_all(p, err);
    world_clear(&p->facts);
    return ok;
}
