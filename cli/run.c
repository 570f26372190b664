#include "cli/run.h"

#include "plots/picture.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_table(const char *path)
{
    input in;
    error unreadable;
    if (!input_open(&in, path, &unreadable)) return false;
    const bool found = table_is_meant(in.bytes, in.size);
    input_close(&in);
    return found;
}

/* Refuses to write over the source, or over a table. */
static bool open_output(const request *r, output *out, error *err)
{
    const char *path = r->output.path;
    struct stat from, to;
    if (path && strcmp(path, "-") != 0 && stat(path, &to) == 0 && S_ISREG(to.st_mode)) {
        if (r->source.path && stat(r->source.path, &from) == 0 && from.st_dev == to.st_dev &&
            from.st_ino == to.st_ino)
            return FAIL(err, "%s is the input; choose another name for the output", path);
        if (is_table(path))
            return FAIL(err, "%s is a table; choose another name for the output", path);
    }
    return output_open(out, path, err);
}

static bool print_result(invocation *call, source *data, report *result, error *err)
{
    const request *r = &call->request;
    output out;
    if (!open_output(r, &out, err)) return false;
    bool ok;
    if (r->streams)
        ok = (!data || request_accepts(r, data, err)) && r->command->stream(r, data, &out, err);
    else
        ok = invocation_analyse(call, data, result, err) &&
             report_render(result, output_format(&r->output, FORMAT_TEXT), r->output.part, out.file,
                           err);
    return output_close(&out, ok, err);
}

static bool draw_result(invocation *call, source *data, report *result, error *err)
{
    return invocation_analyse(call, data, result, err) &&
           pictures_save(call->figure, result, data ? data->rows : 0, &call->request.output.path, 1,
                         err);
}

static bool names_a_picture(const request *r, error *err)
{
    picture_kind kind;
    if (!r->output.path) return FAIL(err, "plot needs -o FILE, as in: %s", command_plot.example);
    return picture_kind_of(r->output.path, &kind, err);
}

static bool run(invocation *call, report *result, error *err)
{
    request *r = &call->request;
    if (call->figure && !names_a_picture(r, err)) return false;
    /* Rows that stream to the terminal show the progress themselves. */
    const bool rows_show = r->streams && !r->output.path && isatty(STDOUT_FILENO);
    r->source.terminal = isatty(STDERR_FILENO) && !rows_show ? stderr : NULL;
    source opened = {0}, *data = r->wants_source ? &opened : NULL;
    if (data && !source_open(data, &r->source, err)) return false;
    const bool ok =
        call->figure ? draw_result(call, data, result, err) : print_result(call, data, result, err);
    if (ok && data) invocation_review_source(call, data);
    source_close(&opened);
    return ok;
}

exit_status run_command_line(size_t count, const char *const *words)
{
    invocation call = {0};
    report result = {0};
    error err = {0};
    const bool ok = invocation_split(&call, count, words, &err) &&
                    invocation_bind(&call, (messenger){stderr}, &err) && run(&call, &result, &err);
    const bool refuted =
        ok ? result.refuted : call.command && call.command->verifies && err.kind == ERROR_DAMAGED;
    if (!ok) fprintf(stderr, "chomp: %s\n", err.message);
    report_clear(&result);
    invocation_clear(&call);
    if (refuted) return EXIT_REFUTED;
    return ok ? EXIT_OK : EXIT_TROUBLE;
}
