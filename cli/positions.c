/* `chomp positions`. */
#include "analysis/explore/export.h"
#include "cli/command.h"

#include <string.h>
#include <unistd.h>

/* In the order of the option's choices, which begin with the formats of a report. */
enum { CHOICE_NPY = FORMAT_LATEX + 1, CHOICE_BFILE };

static uint32_t choice_of(const request *r)
{
    if (r->seen[OPTION_EXPORT]) return r->format;
    const char *extension = r->output ? strrchr(r->output, '.') : NULL;
    return extension && strcmp(extension, ".npy") == 0 ? CHOICE_NPY : FORMAT_CSV;
}

static bool export(const request *r, source *data, uint32_t choice, error *err)
{
    if (choice == CHOICE_NPY && !r->output && isatty(STDOUT_FILENO))
        return FAIL(err, "npy is binary: give -o FILE, or redirect it");
    const export_format format = choice == CHOICE_NPY     ? EXPORT_NPY
                                 : choice == CHOICE_BFILE ? EXPORT_BFILE
                                                          : EXPORT_CSV;
    output out;
    return request_open_output(r, &out, err) &&
           output_close(&out, export_positions(data, &r->given, format, &out, err), err);
}

exit_status run_positions(const command *self, request *r, error *err)
{
    (void)self;
    const uint32_t choice = choice_of(r);
    if (r->given.column && choice != CHOICE_BFILE)
        return status_of(FAIL(err, "--column goes with --format bfile"));
    if (!r->output) request_make_way_for_rows(r);
    source data;
    if (!request_open_source(r, 0, &data, err)) return EXIT_TROUBLE;
    const exit_status status = choice == FORMAT_CSV || choice >= CHOICE_NPY
                                   ? status_of(export(r, &data, choice, err))
                                   : request_report(r, analyse_positions, &data, err);
    source_close(&data);
    return status;
}
