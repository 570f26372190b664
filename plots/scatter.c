/* Any expression against another. */
#include "analysis/query/points.h"
#include "plots/figure.h"

typedef struct {
    const char *of, *against;
    case_scope scope;
} scatter_options;

enum { MOST_POINTS = 30000 };

/* The points are thinned to as many as a figure can show. */
static bool analyse(const request *r, source *data, report *out, error *err)
{
    const scatter_options *o = r->options;
    series points = {0};
    thinning thin = {.most = MOST_POINTS};
    const bool ok = points_collect(r, data, &o->scope, o->against, o->of, &points, &thin, err) &&
                    (points.count > 0 || FAIL_SHORT(err, "no case %s is both selected and defined",
                                                    scope_extent(&o->scope, data->n).text));
    report_table *t = report_add_table(out, "points", "%s against %s", o->of, o->against);
    COLUMNS(t, GENERAL("x", 6), GENERAL("y", 6));
    for (size_t i = 0; i < points.count; i++)
        CELLS(t, NUM(points.x[i]), NUM(points.y[i]));
    t = report_add_table(out, "axes", "What is drawn");
    COLUMNS(t, TEXT("x"), TEXT("y"), TEXT("where"), INTEGER("cases"));
    CELLS(t, STR(o->against), STR(o->of), STR(o->scope.where), NUM(thin.cases));
    series_clear(&points);
    return ok;
}

static bool prepare(request *r, error *err)
{
    return scope_prepare(r, &((scatter_options *)r->options)->scope, err);
}

static const option options[] = {
    {"against", "EXPR", "the horizontal axis", FIELD(scatter_options, against)},
    {"of", "EXPR", "the vertical axis", FIELD(scatter_options, of)},
    SCOPE_OPTIONS_WITH_COLUMNS(scatter_options),
    {0},
};

static const command analysis = {.options = options,
                                 .options_size = sizeof(scatter_options),
                                 .needs = NEEDS_LAYERS,
                                 .prepare = prepare,
                                 .analyse = analyse};

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *axes = report_find(data, "axes");
    const char *where = report_cell(axes, 0, "where").text;
    const uint64_t shown = report_rows(data->tables),
                   cases = (uint64_t)report_number(axes, 0, "cases");
    const short_text sample = text_format("%s of %s cases, at random", text_of_count(shown).text,
                                          text_of_count(cases).text);
    script_string(script, "across", report_cell(axes, 0, "x").text);
    script_string(script, "up", report_cell(axes, 0, "y").text);
    script_string(script, "condition", where ? where : "");
    script_string(script, "sampled", shown < cases ? sample.text : "");
    script_number(script, "size", shown < 500 ? 1.6 : shown < 5000 ? 1 : 0.6);
    fputs("set xlabel across noenhanced; set ylabel up noenhanced\n"
          "set title (condition eq '' ? '' : 'where '.condition.(sampled eq '' ? '' : '; "
          "')).sampled noenhanced\n"
          "plot $points using 'x':'y' pt 7 ps size*DOT lc rgb LOW notitle\n",
          script);
}

const figure figure_scatter = {
    .name = "scatter",
    .summary = "any expression against another",
    .height = 3.8,
    .analysis = &analysis,
    .required = "of against",
    .draw = draw,
};
