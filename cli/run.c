#include "cli/run.h"

#include "cli/files.h"
#include "common/system/guard.h"
#include "plots/gnuplot/picture.h"

#include <unistd.h>

static bool print_result(invocation *call, source *data, report *result, error *err)
{
    const request *r = &call->request;
    output out;
    if (!output_open(&out, r->output.path, err)) return false;
    result->name = r->command->name;
    if (output_format(&r->output, FORMAT_TEXT) != FORMAT_LATEX) {
        request_unused(r, &r->output.edits.tex_caption, "without --format latex or -o FILE.tex");
        request_unused(r, &r->output.edits.headings, "without --format latex or -o FILE.tex");
    }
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
           pictures_save(call->figure, &call->request, result, data ? data->rows : 0,
                         &call->request.output.path, 1, err);
}

static bool names_a_picture(const request *r, error *err)
{
    picture_kind kind;
    if (!r->output.path) return FAIL(err, "plot needs -o FILE, as in: %s", command_plot.example);
    return picture_kind_of(r->output.path, &kind, err);
}

/* A board that cannot fit is refused at once. The largest n that fits depends on what the command
 * holds beside the solver, which a rehearsal finds. A command that streams checks for itself. */
static bool board_fits(invocation *call, source *data, error *err)
{
    if (!data || data->store->kind != SOURCE_SOLVER || call->request.command->stream) return true;
    const sieve_options board = store_board(data->store, &data->options, data->n);
    if (sieve_check(&board, err)) return true;
    error exact;
    if (!invocation_rehearse(call, data, &exact) && exact.kind == ERROR_TOO_LARGE) *err = exact;
    return false;
}

static bool run(invocation *call, report *result, error *err)
{
    request *r = &call->request;
    if (!files_guard(call, true, err) || !files_allow_output(r, err)) return false;
    if (call->figure && !names_a_picture(r, err)) return false;
    const setting *format = request_setting(r, "format");
    if (format && !call->figure) output_review_name(&r->output, format->option, r->messages);
    /* Rows that stream to the terminal show the progress themselves. */
    const bool rows_show = r->streams && !r->output.path && isatty(STDOUT_FILENO);
    const console terminal = {r->messages, isatty(STDERR_FILENO) && !rows_show ? stderr : NULL};
    r->source.terminal = &terminal;
    source opened = {0}, *data = r->wants_source ? &opened : NULL;
    const bool ok = (!data || source_open(data, &r->source, err)) && board_fits(call, data, err) &&
                    (call->figure ? draw_result(call, data, result, err)
                                  : print_result(call, data, result, err));
    /* Neither a picture nor a stream of rows has room for a note, and one part of a report has
     * none. */
    if (ok && (call->figure || r->streams || r->output.part) && request_readings(r))
        say(r->messages, "note", "%s", request_readings(r));
    if (ok) request_review_definitions(r);
    if (ok && data) invocation_review_source(call, data);
    source_close(&opened);
    r->source.terminal = NULL;
    return ok;
}

/* Not even this message may be added to an input, as it would be after 2>> FILE. */
static void print_error(const error *err)
{
    if (!guard_covers(STDERR_FILENO))
        fprintf(stderr, "chomp: %s\n", err->message);
    else if (!guard_covers(STDOUT_FILENO))
        printf("chomp: %s\n", err->message);
}

exit_status run_command_line(size_t count, const char *const *words)
{
    invocation call = {0};
    report result = {0};
    error err = {0};
    const bool ok = invocation_split(&call, count, words, &err) &&
                    invocation_bind(&call, NULL, (messenger){stderr}, &err) &&
                    run(&call, &result, &err);
    const bool refuted =
        ok ? result.refuted : call.command && call.command->verifies && err.kind == ERROR_DAMAGED;
    if (!ok) print_error(&err);
    report_clear(&result);
    invocation_clear(&call);
    if (refuted) return EXIT_REFUTED;
    return ok ? EXIT_OK : EXIT_TROUBLE;
}
