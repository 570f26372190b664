#include "analysis/query/sequence.h"

#include "analysis/query/groups.h"
#include "analysis/source/family.h"
#include "common/containers/buffer.h"
#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_AXIS_NAME = 59 };

/* ---- The axis ---- */

/* Beyond FRACTIONS_BELOW a step of 1 is not safe in a double, so such an X is not taken as whole.
 */
static void reach_add(axis_reach *r, double x)
{
    r->least = r->count ? fmin(r->least, x) : x;
    r->greatest = r->count ? fmax(r->greatest, x) : x;
    r->has_fraction = r->has_fraction || x != floor(x) || fabs(x) >= FRACTIONS_BELOW;
    r->count++;
}

/* A batch's state is a buffer of doubles. */
static void release_batch(void *state)
{
    buffer_clear(state);
}

static bool add_places(const void *context, void *state, const expr_block *cases, error *err)
{
    expr_fractions x;
    return expr_evaluate_fractions(((const sequence_set *)context)->name_of_x, cases, &x, NULL,
                                   err) &&
           buffer_append(state, x.value, cases->count * sizeof *x.value, err);
}

static bool end_places(void *context, void *state, uint32_t last, error *err)
{
    (void)last;
    (void)err;
    const buffer *batch = state;
    const double *x = (const double *)batch->bytes;
    for (size_t i = 0; i < batch->size / sizeof *x; i++)
        if (!isnan(x[i])) reach_add(&((sequence_set *)context)->reach, x[i]);
    return true;
}

/* A window such as "the last sixth" must not depend on which cases are selected (stats/axis.h). So
 * if X is a name, the axis is measured on all the cases. Any other X may depend on the selection,
 * as a running count does, and is measured on the points. */
static bool ask_for_reach(sequence_set *set, const expr *x, error *err)
{
    const expr_variable *name = expr_lone_name(x);
    const char *text = name ? expr_variable_title(name) : set->choice->against;
    set->axis_name = text_format("%s", strlen(text) <= LONGEST_AXIS_NAME ? text : "x");
    set->is_by_layer = name && name->is_layer;
    if (!name || set->is_by_layer) return true;
    const question_spec spec = {{set, sizeof(buffer), add_places, end_places, release_batch},
                                {{set->choice->against, &set->name_of_x, "--against"}},
                                set->over->kind};
    return query_ask(set->query, &spec, err) != NULL;
}

static series_axis axis_of_points(const sequence_set *set, double origin, double end,
                                  double spacing, bool is_whole)
{
    const char *name = set->axis_name.text;
    return (series_axis){name,   name, "point", "points", "more data", "select more cases",
                         origin, end,  spacing, is_whole};
}

static bool has_own_axis(const sequence_set *set)
{
    return set->is_by_layer || !set->choice->against;
}

static series_axis own_axis(const sequence_set *set)
{
    const range whole = set->over->whole;
    if (set->is_by_layer) return layer_axis(whole.last);
    return axis_of_points(set, whole.first - 1.0, whole.last, 1, true);
}

/* An X that starts within the first sixth of its way from 0 is taken to count from 0, as a does. So
 * a table that lacks its first few lines has the same windows as the whole table. */
static bool measure_axis(sequence_set *set, error *err)
{
    const axis_reach *r = &set->reach;
    if (r->count == 0) return domain_refuse_empty(set->over, "", err);
    if (r->least == r->greatest)
        return FAIL_SHORT(err, "--against: %s is always %.15g, so it is no axis",
                          set->axis_name.text, r->least);
    if (!value_is_squarable(r->least, err) || !value_is_squarable(r->greatest, err))
        return FAIL_IN(err, "--against");
    const double step = (r->greatest - r->least) / (double)(r->count - 1);
    const bool counts_from_zero = r->least > 0 && r->least <= r->greatest / 6;
    const double before = r->has_fraction ? nextafter(r->least - step, -INFINITY) : r->least - 1;
    set->axis = axis_of_points(set, counts_from_zero ? 0 : before, r->greatest,
                               r->has_fraction ? step : fmax(step, 1), !r->has_fraction);
    return true;
}

static bool clip_windows(const sequence_set *set, real_range *windows, size_t count, error *err)
{
    for (size_t i = 0; i < count; i++)
        if (!axis_clip(&set->axis, &windows[i], err)) return false;
    return true;
}

/* ---- The points ---- */

typedef struct {
    double x, y, key;
} term;

/* Both are taken as fractions, so that equal fractions have equal values. */
static bool add_terms(const void *context, void *state, const expr_block *cases, error *err)
{
    const sequence *s = context;
    expr_fractions x, y;
    double keys[EXPR_BLOCK];
    if (!expr_evaluate_fractions(s->of, cases, &y, NULL, err) ||
        (s->against && !expr_evaluate_fractions(s->against, cases, &x, NULL, err)) ||
        !groups_of_cases(s->by, cases, keys, err))
        return false;
    for (size_t i = 0; i < cases->count; i++) {
        const term t = {s->against ? x.value[i] : cases->columns[0][i], y.value[i], keys[i]};
        if (!buffer_append(state, &t, sizeof t, err)) return false;
    }
    return true;
}

static bool keep_term(sequence *s, const term *t, error *err)
{
    sequence_set *set = s->set;
    if (isnan(t->x)) {
        if (!isnan(t->y)) set->has_unplaced = true;
        return true;
    }
    if (!set->name_of_x) reach_add(&set->reach, t->x);
    if (isnan(t->y) && !s->keeps_missing) return true;
    if (++set->points > MOST_SEQUENCE_POINTS)
        return FAIL(err, "the series may have %s points in all; select fewer with --where",
                    text_of_count(MOST_SEQUENCE_POINTS).text);
    sequence_group *group = map_record(&s->groups, t->key, sizeof *group, err);
    if (!group) return false;
    if (s->groups.count > MOST_SEQUENCE_GROUPS)
        return FAIL(err, "--by has more than %d values; coarsen it, as with floor(c/10)",
                    MOST_SEQUENCE_GROUPS);
    return series_append(&group->points, t->x, t->y, err);
}

static bool end_terms(void *context, void *state, uint32_t last, error *err)
{
    (void)last;
    const buffer *batch = state;
    const term *terms = (const term *)batch->bytes;
    for (size_t i = 0; i < batch->size / sizeof *terms; i++)
        if (!keep_term(context, &terms[i], err)) return false;
    return true;
}

static bool put_in_order(sequence_set *set, series *points, error *err)
{
    points->axis = set->axis;
    if (!series_is_in_order(points)) {
        set->was_sorted = true;
        if (!series_sort(points, err)) return false;
    }
    for (size_t i = 1; i < points->count; i++)
        set->has_repeats = set->has_repeats || points->x[i] == points->x[i - 1];
    return true;
}

static bool finish_sequence(sequence *s, error *err)
{
    if (!s->by && !map_record(&s->groups, 0, sizeof(sequence_group), err)) return false;
    if (s->groups.count == 0) return domain_refuse_empty(s->set->over, "", err);
    map_sort(&s->groups, sizeof(sequence_group));
    for (size_t i = 0; i < s->groups.count; i++)
        if (!put_in_order(s->set, &sequence_group_at(s, i)->points, err)) return false;
    return true;
}

/* ---- The set ---- */

bool sequence_prepare(request *r, sequence_choice *choice, optional_window window, error *err)
{
    case_scope *scope = &choice->scope;
    if (!scope_prepare(r, scope, err)) return false;
    scope->range.given =
        window.given && !choice->against && domain_is_layered(domain_kinds[scope->over]);
    return !scope->range.given || window_to_range(window.value, &scope->range.value, err);
}

bool sequences_open(sequence_set *set, const request *r, source *data,
                    const sequence_choice *choice, error *err)
{
    const domain_kind *kind = scope_domain(&choice->scope, data);
    if (domain_is_layered(kind) && !kind->is_sequence) {
        if (r)
            request_unused(
                r, &choice->scope.over,
                "unless it is layers, columns or records: a series is never over positions");
        kind = &domain_layers;
    }
    *set = (sequence_set){.request = r, .choice = choice};
    set->query = query_open(r, data, &choice->scope, err);
    set->over = set->query ? query_open_kind(set->query, kind, err) : NULL;
    if (!set->over) return false;
    set->axis_name = text_format("%s", set->over->names.variables[0].name);
    set->is_by_layer = domain_is_layered(kind) && !choice->against;
    return true;
}

bool sequences_add(sequence_set *set, const sequence_spec *spec, error *err)
{
    if (!memory_reserve(&set->items, &set->capacity, set->count + 1, sizeof(void *), err))
        return false;
    sequence *s = memory_array(1, sizeof *s, err);
    if (!s) return false;
    set->items[set->count++] = s;
    *s = (sequence){set, .keeps_missing = spec->keeps_missing};
    const question_spec asked = {{s, sizeof(buffer), add_terms, end_terms, release_batch},
                                 {{spec->of, &s->of},
                                  {set->choice->against, &s->against, "--against"},
                                  {spec->by, &s->by, "--by"}},
                                 set->over->kind,
                                 spec->where};
    if (!query_ask(set->query, &asked, err)) return false;
    return set->count > 1 || !s->against || ask_for_reach(set, s->against, err);
}

bool sequences_run(sequence_set *set, real_range *windows, size_t window_count, error *err)
{
    const bool is_known = has_own_axis(set);
    if (is_known) set->axis = own_axis(set);
    if (is_known && !clip_windows(set, windows, window_count, err)) return false;
    if (!query_run(set->query, err)) return false;
    if (!is_known && !(measure_axis(set, err) && clip_windows(set, windows, window_count, err)))
        return false;
    for (size_t i = 0; i < set->count; i++)
        if (!finish_sequence(set->items[i], err)) return false;
    if (set->request && set->has_unplaced)
        say(set->request->messages, "warning", "the cases in which %s has no value are left out",
            set->axis.name);
    return true;
}

void sequences_clear(sequence_set *set)
{
    query_close(set->query);
    for (size_t i = 0; i < set->count; i++) {
        sequence *s = set->items[i];
        for (size_t g = 0; g < s->groups.count; g++)
            series_clear(&sequence_group_at(s, g)->points);
        map_clear(&s->groups);
        free(s);
    }
    free(set->items);
    *set = (sequence_set){0};
}

/* The first point whose step from the one before is 0, or is unlike the first step; else the count.
 */
static size_t first_uneven_step(const series *s)
{
    for (size_t i = 1; i < s->count; i++) {
        const double step = s->x[i] - s->x[i - 1], first = s->x[1] - s->x[0];
        if (step == 0 || fabs(step - first) > 1e-6 * first) return i;
    }
    return s->count;
}

bool sequences_run_terms(sequence_set *set, const char *of, optional_window *window, series *terms,
                         error *err)
{
    const sequence_spec spec = {of, set->choice->scope.where, .keeps_missing = true};
    if (!window->given) window->value = (real_range){-INFINITY, INFINITY};
    if (!sequences_add(set, &spec, err) || !sequences_run(set, &window->value, 1, err))
        return false;
    *terms = series_within(&sequence_group_at(set->items[0], 0)->points, window->value);
    const size_t uneven = first_uneven_step(terms);
    if (set->request && set->choice->against && uneven < terms->count)
        say(set->request->messages, "warning",
            "the terms are not evenly spaced (%s = %.15g follows %.15g), and periods and lags "
            "count terms, not steps of %s",
            set->axis.name, terms->x[uneven], terms->x[uneven - 1], set->axis.name);
    return true;
}

short_text sequences_against(const sequence_set *set)
{
    return set->is_by_layer ? (short_text){""} : text_format(" against %s", set->axis.name);
}

scope_text sequences_describe(const sequence_set *set, real_range window)
{
    if (set->is_by_layer && !set->choice->against) return query_describe(set->query);
    const char *where = set->choice->scope.where;
    scope_text result;
    snprintf(result.text, sizeof result.text, "for %s in %s%s%s", set->axis.name,
             window_text(window).text, where ? ", where " : "", where ? where : "");
    return result;
}

void sequences_note(const sequence_set *set, report *out)
{
    const char *x = set->axis.name;
    if (!set->choice->against && !set->is_by_layer)
        report_caution(out, "The axis is %s, since no --against X names another.", x);
    if (set->was_sorted)
        report_caution(out, "The cases were not in order of %s, and have been sorted by it.", x);
    if (set->has_repeats)
        report_caution(out,
                       "Some cases share a value of %s. Each counts as a point of its own, in the "
                       "order of the data.",
                       x);
    if (set->over->caveat) report_caution(out, "%s", set->over->caveat);
}
