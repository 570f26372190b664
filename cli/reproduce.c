/* `chomp reproduce`: every figure and table, with its data, in one folder. */
#include "cli/command.h"
#include "plots/figure.h"

/* A figure or an analysis, and the data that it gets. */
typedef struct {
    const char *name;
    const figure *drawn;
    analysis *analyse;
    uint32_t solve_to; /* solve this far on the spot, or as far as the source; 0 for the source */
    uint32_t rows;     /* another board than the source's, whose n is then no limit */
    parameters given;
    void (*adapt)(parameters *given, uint32_t n);
} exhibit;

/* The windows that give the paper's three columns, and the one that it states. */
static void table3_windows(parameters *given, uint32_t n)
{
    static const range windows[] = {{400, 499}, {1800, 2000}, {2750, 3000}, {2500, 3000}};
    for (size_t i = 0; i < COUNT_OF(windows); i++)
        if (windows[i].last <= n) given->ranges.items[given->ranges.count++] = windows[i];
    if (n != 3000) given->ranges.items[given->ranges.count++] = (range){n - n / 6, n};
}

static const exhibit exhibits[] = {
    {"table1", .analyse = analyse_first_positions, .solve_to = 10},
    {"table2", .analyse = analyse_gaps},
    {"table3", .analyse = analyse_limits, .adapt = table3_windows},
    {"figure1", .drawn = &figure_bands},
    {"ratios", .drawn = &figure_ratios},
};

typedef struct {
    char text[PATH_BYTES];
} path;

static path path_of(const char *folder, const char *name, const char *part, const char *extension)
{
    path result;
    snprintf(result.text, sizeof result.text, "%s/%s%s%s.%s", folder, name, part ? "-" : "",
             part ? part : "", extension);
    return result;
}

static bool save_report(const report *result, report_format format, const char *part, path to,
                        error *err)
{
    output out;
    return output_open(&out, to.text, err) &&
           output_close(&out, report_render(result, format, part, out.file, err), err);
}

/* The main table takes the exhibit's name, and each other adds its own. */
static bool save_exhibit(const exhibit *e, const report *result, uint32_t rows, const char *folder,
                         error *err)
{
    for (const report_table *t = result->tables; t < result->tables + result->table_count; t++) {
        const char *suffix = t == result->tables ? NULL : t->name;
        if (!save_report(result, FORMAT_CSV, t->name, path_of(folder, e->name, suffix, "csv"), err))
            return false;
        if (e->analyse && !t->bulky &&
            !save_report(result, FORMAT_LATEX, t->name, path_of(folder, e->name, suffix, "tex"),
                         err))
            return false;
    }
    for (picture_kind kind = 0; e->drawn && kind < PICTURE_SCRIPT; kind++)
        if (!figure_save(e->drawn, result, rows,
                         path_of(folder, e->name, NULL, picture_extension(kind)).text, err))
            return false;
    return !e->analyse ||
           save_report(result, FORMAT_TEXT, NULL, path_of(folder, e->name, NULL, "txt"), err);
}

static bool make_exhibit(const exhibit *e, source *data, const char *folder, error *err)
{
    source solver, *from = e->solve_to ? &solver : data;
    if (e->solve_to && !source_open_solver(&solver, data, OR_DEFAULT(e->rows, data->rows),
                                           e->rows ? e->solve_to : MIN(e->solve_to, data->n), err))
        return false;
    parameters given = e->given;
    if (e->adapt) e->adapt(&given, from->n);
    report result = {0};
    analysis *analyse = e->analyse ? e->analyse : e->drawn->analyse;
    const bool ok =
        analyse(from, &given, &result, err) && save_exhibit(e, &result, from->rows, folder, err);
    report_clear(&result);
    if (e->solve_to) source_close(&solver);
    return ok || FAIL_IN(err, "%s", e->name);
}

exit_status run_reproduce(const command *self, request *r, error *err)
{
    enum { LEAST_N = 200 };
    if (!r->output) return status_of(FAIL(err, "reproduce needs -o DIR, as in: %s", self->example));
    source data;
    if (!request_open_source(r, 0, &data, err)) return EXIT_TROUBLE;
    bool ok = source_require_rows(&data, 4, 4, err) &&
              (data.n >= LEAST_N || FAIL(err, "reproduce needs n >= %d", LEAST_N)) &&
              output_make_folder(r->output, err);
    for (size_t i = 0; ok && i < COUNT_OF(exhibits); i++) {
        ok = make_exhibit(&exhibits[i], &data, r->output, err);
        if (ok) fprintf(stderr, "wrote %s/%s.*\n", r->output, exhibits[i].name);
    }
    source_close(&data);
    return status_of(ok);
}
