#include "cli/run.h"

#include "cli/files.h"
#include "common/system/guard.h"
#include "plots/gnuplot/picture.h"

#include <unistd.h>

static bool print_result(invocation *call, const supplier *from, source *data,
                         const report **result, error *err)
{
    const request *r = &call->request;
    output out;
    if (!output_open(&out, r->output.path, err)) return false;
    if (output_format(&r->output, FORMAT_TEXT) != FORMAT_LATEX) {
        request_unused(r, &r->output.edits.tex_caption, "without --format latex or -o FILE.tex");
        request_unused(r, &r->output.edits.headings, "without --format latex or -o FILE.tex");
    }
    if (r->output.part || output_format(&r->output, FORMAT_TEXT) != FORMAT_TEXT)
        request_unused(r, &r->output.verbose, "here, where nothing is left out");
    bool ok;
    if (r->streams) {
        ok = (!data || request_accepts(r, data, err)) && r->command->stream(r, data, &out, err);
    } else {
        *result = from->analyse(from->context, call, data, err);
        ok = *result && report_render(*result, output_format(&r->output, FORMAT_TEXT),
                                      r->output.part, out.file, err);
    }
    return output_close(&out, ok, err);
}

static bool draw_result(invocation *call, const supplier *from, source *data, const report **result,
                        error *err)
{
    *result = from->analyse(from->context, call, data, err);
    return *result && pictures_save(call->figure, &call->request, *result, data ? data->rows : 0,
                                    &call->request.output.path, 1, err);
}

static bool names_a_picture(const request *r, error *err)
{
    picture_kind kind;
    if (!r->output.path) return FAIL(err, "plot needs -o FILE, as in: %s", command_plot.example);
    if (!picture_kind_of(r->output.path, &kind, err)) return false;
    const frame_options *frame = &r->output.frame;
    if (!frame->title && !frame->x.label && !frame->y.label)
        request_unused(r, &frame->tex_labels, "without --title, --xlabel or --ylabel");
    else if (frame->tex_labels && kind != PICTURE_LATEX)
        say(r->messages, "warning", "only -o FILE.tex sets TeX; %s has the labels as plain text",
            r->output.path);
    return kind != PICTURE_LATEX || files_allow_graphics(r->output.path, err);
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

static bool run(invocation *call, const supplier *from, const report **result, error *err)
{
    request *r = &call->request;
    if (!files_guard(call, true, err) || !files_allow_output(r->output.path, err)) return false;
    if (call->figure && !names_a_picture(r, err)) return false;
    const setting *format = request_setting(r, "format");
    if (format && !call->figure) output_review_name(&r->output, format->option, r->messages);
    /* Rows that stream to the terminal show the progress themselves. */
    const bool rows_show = r->streams && !r->output.path && isatty(STDOUT_FILENO);
    const console terminal = {r->messages, isatty(STDERR_FILENO) && !rows_show ? stderr : NULL};
    r->source.terminal = &terminal;
    source opened = {0}, *data = r->wants_source ? &opened : NULL;
    const bool ok = (!data || from->open(from->context, r, data, err)) &&
                    board_fits(call, data, err) &&
                    (call->figure ? draw_result(call, from, data, result, err)
                                  : print_result(call, from, data, result, err));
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
void run_print_error(const error *err)
{
    if (!guard_covers(STDERR_FILENO))
        fprintf(stderr, "chomp: %s\n", err->message);
    else if (!guard_covers(STDOUT_FILENO))
        printf("chomp: %s\n", err->message);
}

bool run_invocation(invocation *call, const supplier *from, exit_status *status, error *err)
{
    const report *result = NULL;
    const bool ok = run(call, from, &result, err);
    const bool refuted =
        ok ? result && result->refuted : call->command->verifies && err->kind == ERROR_DAMAGED;
    *status = refuted ? EXIT_REFUTED : ok ? EXIT_OK : EXIT_TROUBLE;
    return ok;
}

static bool open_afresh(void *context, const request *r, source *into, error *err)
{
    (void)context;
    return source_open(into, &r->source, err);
}

static const report *analyse_afresh(void *result, invocation *call, source *data, error *err)
{
    ((report *)result)->name = call->request.command->name;
    return invocation_analyse(call, data, result, err) ? result : NULL;
}

exit_status run_command_line(size_t count, const char *const *words)
{
    invocation call = {0};
    report result = {0};
    error err = {0};
    exit_status status = EXIT_TROUBLE;
    bool ok = invocation_split(&call, count, words, &err) &&
              invocation_bind(&call, NULL, (messenger){stderr}, &err);
    if (ok && call.command->converse)
        status = (exit_status)call.command->converse(&call.request);
    else if (ok)
        ok =
            run_invocation(&call, &(supplier){&result, open_afresh, analyse_afresh}, &status, &err);
    if (!ok) run_print_error(&err);
    report_clear(&result);
    invocation_clear(&call);
    return status;
}
