#include "analysis/query/groups.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Two ways to the same fraction can round apart, so a key that is not whole keeps 11 digits. */
double group_key(double value)
{
    if (value == rint(value) || isnan(value)) return value;
    const double scale = pow(10, 10 - floor(log10(fabs(value))));
    return isfinite(scale) ? rint(value * scale) / scale : value;
}

static size_t place_of(const few_groups *g, double key)
{
    size_t place = 0;
    while (place < g->count && !group_keys_are_equal(g->keys[place], key))
        place++;
    return place;
}

bool few_groups_add(few_groups *g, double key, uint64_t cases, size_t *place, error *err)
{
    *place = place_of(g, key);
    if (*place == MOST_DRAWN_GROUPS)
        return FAIL(err,
                    "--by has more than %d values, which a figure cannot tell apart; coarsen "
                    "it, as with floor(c/10)",
                    MOST_DRAWN_GROUPS);
    if (*place == g->count) g->keys[g->count++] = key;
    g->cases[*place] += cases;
    return true;
}

bool groups_of_cases(const expr *by, const expr_block *cases, double *keys, error *err)
{
    if (by && !expr_evaluate(by, cases, keys, err)) return false;
    for (size_t i = 0; i < cases->count; i++)
        keys[i] = by ? group_key(keys[i]) + 0.0 : 0;
    return true;
}

int group_keys_compare(const void *left, const void *right)
{
    const double x = *(const double *)left, y = *(const double *)right;
    if (isnan(x) || isnan(y)) return (isnan(x) != 0) - (isnan(y) != 0);
    return (x > y) - (x < y);
}

/* The two families are each other's opposite, and are known by name. */
group_name group_name_of(double key, bool is_condition, const char *by)
{
    group_name name;
    const bool is_family = strcmp(by, "high") == 0 || strcmp(by, "low") == 0;
    if (isnan(key))
        snprintf(name.text, sizeof name.text, "%s has no value", by);
    else if (is_family)
        snprintf(name.text, sizeof name.text, "%s", (*by == 'h') == (key == 1) ? "high" : "low");
    else if (is_condition)
        snprintf(name.text, sizeof name.text, key == 1 ? "%s" : "not (%s)", by);
    else
        snprintf(name.text, sizeof name.text, "%s = %s", by, text_of_real(key).text);
    return name;
}

void few_groups_report(const few_groups *g, const expr *by, const char *by_text, report *out)
{
    report_table *t = report_add_table(out, "groups", "The cases for each value of %s", by_text);
    COLUMNS(t, GENERAL("group", 6), TEXT("name"), INTEGER("cases"));
    few_groups sorted = *g;
    qsort(sorted.keys, sorted.count, sizeof *sorted.keys, group_keys_compare);
    for (const double *key = sorted.keys; key < sorted.keys + sorted.count; key++)
        CELLS(t, NUM(*key),
              STR(group_name_of(*key, expr_type_of(by) == EXPR_CONDITION, by_text).text),
              NUM(g->cases[place_of(g, *key)]));
}
