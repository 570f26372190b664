/* The points of one expression against another, thinned to as many as a figure can show. */
#include "analysis/query/points.h"

enum { MOST_POINTS = 30000 };

bool analyse_scatter(source *data, const parameters *given, report *out, error *err)
{
    if (!given->of || !given->against)
        return FAIL(err, "scatter needs --of EXPR for the vertical axis, and --against EXPR");
    series points = {0};
    thinning thin = {.most = MOST_POINTS};
    const bool ok = points_collect(data, given, &points, &thin, err) &&
                    (points.count > 0 ||
                     FAIL_SHORT(err, "no case up to n = %u is both selected and defined", data->n));
    report_table *t = report_add_table(out, "points", "%s against %s", given->of, given->against);
    COLUMNS(t, GENERAL("x", 6), GENERAL("y", 6));
    for (size_t i = 0; i < points.count; i++)
        CELLS(t, NUM(points.x[i]), NUM(points.y[i]));
    t = report_add_table(out, "axes", "What is drawn");
    COLUMNS(t, TEXT("x"), TEXT("y"), TEXT("where"), INTEGER("cases"));
    CELLS(t, STR(given->against), STR(given->of), STR(given->where), NUM(thin.cases));
    series_clear(&points);
    return ok;
}
