#include "analysis/query/points.h"

#include "common/invariant.h"
#include "common/mix.h"
#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS = 30000 };

typedef struct {
    double x, y, group, colour;
    double lot; /* in [0, 1) */
} drawn_case;

/* The points whose lot is below 2^-halvings. A point's lot is a hash of its layer and its
 * place there, so the sample has no period and is the same for any number of threads. */
typedef struct {
    drawn_case *points;
    size_t count, capacity;
    uint64_t cases;
    int halvings;
    few_groups groups;
    drawn_case firsts[MOST_DRAWN_GROUPS]; /* so that a rare group is not lost */
} sample;

struct point_cloud {
    const char *where;
    const domain *over;
    points_wanted wanted;
    const expr *x, *by, *colour, *regressors[MOST_REGRESSORS];
    size_t y_count;
    const expr *y[MOST_DRAWN_GROUPS];
    sample all;
};

static double lot_of(uint64_t place)
{
    return (double)(mix_bits(place) >> 11) * 0x1p-53;
}

static bool is_drawn(const sample *s, const drawn_case *point)
{
    return point->lot * (double)(UINT64_C(1) << s->halvings) < 1;
}

static void halve(sample *s)
{
    s->halvings++;
    size_t kept = 0;
    for (size_t i = 0; i < s->count; i++)
        if (is_drawn(s, &s->points[i])) s->points[kept++] = s->points[i];
    s->count = kept;
}

static bool offer(sample *s, const drawn_case *point, error *err)
{
    if (!is_drawn(s, point)) return true;
    if (!memory_reserve(&s->points, &s->capacity, s->count + 1, sizeof *point, err)) return false;
    s->points[s->count++] = *point;
    while (s->count >= MOST_POINTS)
        halve(s);
    return true;
}

/* Counts so many cases, of which `first` is the first. */
static bool count_cases(sample *s, const drawn_case *first, uint64_t cases, error *err)
{
    size_t place;
    if (!few_groups_add(&s->groups, first->group, cases, &place, err)) return false;
    if (s->groups.cases[place] == cases) s->firsts[place] = *first;
    s->cases += cases;
    return true;
}

static bool add_points(const point_cloud *cloud, sample *layer, size_t which, const double *x,
                       const expr_block *cases, error *err)
{
    const uint64_t a = cases->a;
    double y[EXPR_BLOCK], groups[EXPR_BLOCK], colours[EXPR_BLOCK];
    if (!expr_evaluate(cloud->y[which], cases, y, err) ||
        !groups_of_cases(cloud->by, cases, groups, err) ||
        (cloud->colour && !expr_evaluate(cloud->colour, cases, colours, err)))
        return false;
    for (size_t i = 0; i < cases->count; i++) {
        if (!real_range_holds(cloud->wanted.across, x[i]) ||
            !real_range_holds(cloud->wanted.up, y[i]))
            continue;
        const double group = cloud->by ? groups[i] : (double)which;
        const drawn_case point = {x[i], y[i], group, cloud->colour ? colours[i] : NAN,
                                  lot_of((a << 42) + layer->cases)};
        if (!count_cases(layer, &point, 1, err) || !offer(layer, &point, err)) return false;
    }
    return true;
}

static bool evaluate_x(const point_cloud *cloud, const expr_block *cases, double *x, error *err)
{
    const regression_model *m = cloud->wanted.fitted;
    if (!m) return expr_evaluate(cloud->x, cases, x, err);
    double values[EXPR_BLOCK][MOST_VARIABLES];
    if (!regressors_evaluate(cloud->regressors, m->count, cases, values, err)) return false;
    for (size_t i = 0; i < cases->count; i++)
        x[i] = linear_fit_value(&m->fit, values[i]);
    return true;
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const point_cloud *cloud = context;
    double x[EXPR_BLOCK];
    bool ok = evaluate_x(cloud, cases, x, err);
    for (size_t which = 0; ok && which < cloud->y_count; which++)
        ok = add_points(cloud, state, which, x, cases, err);
    return ok;
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    sample *all = &((point_cloud *)context)->all;
    const sample *layer = state;
    for (size_t i = 0; i < layer->groups.count; i++)
        if (!count_cases(all, &layer->firsts[i], layer->groups.cases[i], err)) return false;
    while (all->halvings < layer->halvings)
        halve(all);
    for (size_t i = 0; i < layer->count; i++)
        if (!offer(all, &layer->points[i], err)) return false;
    return true;
}

static void release_sample(void *state)
{
    free(((sample *)state)->points);
}

point_cloud *points_ask(query *q, const case_scope *scope, points_wanted wanted, error *err)
{
    point_cloud *cloud = memory_array(1, sizeof *cloud, err);
    if (!cloud) return NULL;
    cloud->where = scope->where;
    cloud->wanted = wanted;
    cloud->y_count = wanted.several ? wanted.several->count : 1;
    INVARIANT(cloud->y_count <= MOST_DRAWN_GROUPS && (cloud->y_count == 1 || !wanted.by));
    INVARIANT(!wanted.colour || (cloud->y_count == 1 && !wanted.by && !wanted.fitted));
    question_spec spec = {{cloud, sizeof(sample), add_cases, end_layer, release_sample},
                          {{wanted.fitted ? NULL : wanted.against, &cloud->x, "--against"},
                           {wanted.of, &cloud->y[0]},
                           {wanted.by, &cloud->by, "--by"}}};
    for (size_t i = 1; i < cloud->y_count; i++)
        spec.terms[2 + i] = (query_term){wanted.several->items[i], &cloud->y[i]};
    if (wanted.colour) spec.terms[3] = (query_term){wanted.colour, &cloud->colour, "--colour"};
    if (wanted.fitted) regressors_add_terms(wanted.fitted, cloud->regressors, &spec);
    const question *asked = query_ask(q, &spec, err);
    if (!asked) {
        points_free(cloud);
        return NULL;
    }
    cloud->over = asked->over;
    return cloud;
}

void points_free(point_cloud *cloud)
{
    if (cloud) release_sample(&cloud->all);
    free(cloud);
}

static bool has_groups(const point_cloud *cloud)
{
    return cloud->by || cloud->y_count > 1;
}

typedef struct {
    char text[MOST_DRAWN_GROUPS * (4 * EXPR_LONGEST + 2)];
} expression_list;

/* "b/a, c/a" */
static void list_expressions(const point_cloud *cloud, expression_list *list)
{
    snprintf(list->text, sizeof list->text, "%s", cloud->wanted.of);
    for (size_t i = 1; i < cloud->y_count; i++) {
        const size_t length = strlen(list->text);
        snprintf(list->text + length, sizeof list->text - length, ", %s",
                 cloud->wanted.several->items[i]);
    }
}

/* Each expression as a group, in the form of few_groups_report. */
static void report_expressions(const point_cloud *cloud, report *out)
{
    const few_groups *g = &cloud->all.groups;
    report_table *t = report_add_table(out, "groups", "The points of each expression");
    COLUMNS(t, GENERAL("group", 6), TEXT("name"), INTEGER("cases"));
    for (size_t which = 0; which < cloud->y_count; which++)
        for (size_t i = 0; i < g->count; i++)
            if (g->keys[i] == (double)which)
                CELLS(t, NUM(which), STR(cloud->wanted.several->items[which]), NUM(g->cases[i]));
}

static void add_point(report_table *t, const point_cloud *cloud, const drawn_case *point)
{
    CELLS(t, NUM(point->x), NUM(point->y));
    if (has_groups(cloud)) CELLS(t, NUM(point->group));
    if (cloud->colour) CELLS(t, NUM(point->colour));
}

static bool has_point_in(const sample *s, double group)
{
    for (size_t i = 0; i < s->count; i++)
        if (group_keys_are_equal(s->points[i].group, group)) return true;
    return false;
}

static int compare_lots(const void *left, const void *right)
{
    const drawn_case *first = left, *second = right;
    return (first->lot > second->lot) - (first->lot < second->lot);
}

bool points_report(point_cloud *cloud, report *out, error *err)
{
    const points_wanted *w = &cloud->wanted;
    const sample *all = &cloud->all;
    const bool is_cut = real_range_is_bounded(w->across) || real_range_is_bounded(w->up);
    if (all->cases == 0)
        return domain_refuse_empty(cloud->over, is_cut ? ", within the axes" : "", err);
    expression_list of;
    list_expressions(cloud, &of);
    report_table *t = report_add_table(out, "points", "%s against %s", of.text, w->against);
    COLUMNS(t, GENERAL("x", 6), GENERAL("y", 6));
    if (has_groups(cloud)) COLUMNS(t, GENERAL("group", 6));
    if (cloud->colour) {
        COLUMNS(t, GENERAL("colour", 6));
        /* In the order of the cases, the colours of the last layers would cover all others. */
        qsort(all->points, all->count, sizeof *all->points, compare_lots);
    }
    for (size_t i = 0; i < all->count; i++)
        add_point(t, cloud, &all->points[i]);
    for (size_t i = 0; i < all->groups.count; i++)
        if (!has_point_in(all, all->groups.keys[i])) add_point(t, cloud, &all->firsts[i]);
    t = report_add_table(out, "axes", "What is drawn");
    COLUMNS(t, TEXT("x"), TEXT("y"), TEXT("where"), INTEGER("cases"), TEXT("colour"));
    CELLS(t, STR(w->against), STR(of.text), STR(cloud->where), NUM(all->cases), STR(w->colour));
    if (cloud->by) few_groups_report(&all->groups, cloud->by, w->by, out);
    if (cloud->y_count > 1) report_expressions(cloud, out);
    return true;
}
