/* `chomp reproduce`: every figure and table, with its data, in one folder. */
#include "cli/command.h"
#include "cli/exhibits.h"

enum { LEAST_N = 200, MOST_TYPESET_ROWS = 150 };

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

typedef struct {
    source *data;
    const char *folder;
    output numbers;
} gallery;

/* The main table takes the exhibit's name, and each other adds its own. */
static bool save_tables(const gallery *g, const exhibit *e, const report *result, error *err)
{
    for (const report_table *t = result->tables; t < result->tables + result->table_count; t++) {
        const char *suffix = t == result->tables ? NULL : t->name;
        if (!save_report(result, FORMAT_CSV, t->name, path_of(g->folder, e->name, suffix, "csv"),
                         err))
            return false;
        if (!e->analyse || t->bulky || report_rows(t) > MOST_TYPESET_ROWS) continue;
        latex_define_cells(t, e->name, g->numbers.file);
        if (!save_report(result, FORMAT_LATEX, t->name, path_of(g->folder, e->name, suffix, "tex"),
                         err))
            return false;
    }
    return !e->analyse ||
           save_report(result, FORMAT_TEXT, NULL, path_of(g->folder, e->name, NULL, "txt"), err);
}

static bool save_pictures(const gallery *g, const exhibit *e, const report *result, uint32_t rows,
                          error *err)
{
    for (picture_kind kind = 0; e->drawn && kind < PICTURE_SCRIPT; kind++) {
        const path to = path_of(g->folder, e->name, NULL, picture_extension(kind));
        if (!figure_save(e->drawn, result, rows, to.text, err)) return false;
    }
    return true;
}

static bool open_own_source(const exhibit *e, const source *data, source *own, error *err)
{
    input in;
    if (e->stored)
        return input_of_bytes(&in, e->stored->bytes, e->stored->size, e->name, err) &&
               source_open_input(own, &(source_options){0}, &in, err);
    return source_open_solver(own, data, OR_DEFAULT(e->rows, data->rows),
                              e->rows ? e->solve_to : MIN(e->solve_to, data->n), err);
}

static bool make_exhibit(const gallery *g, const exhibit *e, error *err)
{
    source own = {0}, *from = e->solve_to || e->stored ? &own : g->data;
    if (from == &own && !open_own_source(e, g->data, &own, err)) return false;
    parameters given = e->given;
    if (e->adapt) e->adapt(&given, from->n);
    report result = {0};
    analysis *analyse = e->analyse ? e->analyse : e->drawn->analyse;
    const bool ok = analyse(from, &given, &result, err) && save_tables(g, e, &result, err) &&
                    save_pictures(g, e, &result, from->rows, err);
    report_clear(&result);
    source_close(&own);
    return ok || FAIL_IN(err, "%s", e->name);
}

static bool make_all(gallery *g, error *err)
{
    if (!output_open(&g->numbers, path_of(g->folder, "numbers", NULL, "tex").text, err))
        return false;
    latex_begin_definitions(g->numbers.file);
    bool ok = true;
    for (const exhibit *e = exhibits; ok && e->name; e++) {
        ok = make_exhibit(g, e, err);
        if (ok) fprintf(stderr, "wrote %s/%s.*\n", g->folder, e->name);
    }
    return output_close(&g->numbers, ok, err);
}

exit_status run_reproduce(const command *self, request *r, error *err)
{
    if (!r->output) return status_of(FAIL(err, "reproduce needs -o DIR, as in: %s", self->example));
    source data;
    if (!request_open_source(r, 0, &data, err)) return EXIT_TROUBLE;
    const bool ok = source_require_rows(&data, 4, 4, err) &&
                    (data.n >= LEAST_N || FAIL(err, "reproduce needs n >= %d", LEAST_N)) &&
                    output_make_folder(r->output, err) &&
                    make_all(&(gallery){&data, r->output}, err);
    request_close_source(&data, ok);
    return status_of(ok);
}
