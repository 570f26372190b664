#include "plots/gnuplot/latex_picture.h"

#include "analysis/source/input.h"
#include "common/containers/text_stream.h"
#include "plots/gnuplot/gnuplot.h"
#include "plots/gnuplot/script.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *without_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool latex_graphics_path(const char *path, graphics_path *graphics, error *err)
{
    for (const char *c = without_folder(path); *c; c++)
        if (isascii(*c) && !isalnum((uint8_t)*c) && !strchr("-_+.", *c))
            return FAIL(err,
                        "%s: LaTeX must read this name, so use only letters, digits and - _ + .",
                        path);
    snprintf(graphics->text, sizeof graphics->text, "%.*s-inc.pdf",
             (int)MIN(strlen(path) - strlen(".tex"), PATH_BYTES - 1), path);
    return true;
}

static bool run_in(const char *folder, const char *script, error *err)
{
    text_stream moved;
    if (!text_stream_open(&moved, err)) return false;
    fputs("cd ", moved.file);
    script_string(moved.file, folder, PATH_BYTES); /* on one line */
    fprintf(moved.file, "\n%s", script);
    char *whole = text_stream_close(&moved, err);
    buffer printed = {0};
    const bool ok = whole && gnuplot_run(whole, moved.size, &printed, err);
    buffer_clear(&printed);
    free(whole);
    return ok;
}

/* Removes one of gnuplot's files, after reading it if all is `ok` so far. */
static bool collect(bool ok, const char *folder, const char *name, buffer *into, error *err)
{
    char path[PATH_BYTES + sizeof "/" LATEX_STEM ".tex"];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    input in;
    if (ok && input_open(&in, path, err)) {
        while (ok && in.size > 0)
            ok = buffer_append(into, in.bytes, in.size, err) && input_advance(&in, err);
        input_close(&in);
    } else if (ok) {
        ok = FAIL_IN(err, "gnuplot left no picture");
    }
    unlink(path);
    return ok;
}

bool latex_picture_draw(const char *script, buffer *text, buffer *graphics, error *err)
{
    char folder[PATH_BYTES];
    snprintf(folder, sizeof folder, "%s/chomp-XXXXXX", output_temporary_folder());
    if (!mkdtemp(folder))
        return FAIL(err, "cannot make a temporary folder (TMPDIR chooses where): %s",
                    strerror(errno));
    bool ok = run_in(folder, script, err);
    ok = collect(ok, folder, LATEX_STEM ".tex", text, err);
    ok = collect(ok, folder, LATEX_STEM ".pdf", graphics, err);
    rmdir(folder);
    return ok;
}

/* Where gnuplot's text names its PDF. That follows every label, so it is the last match. */
static const uint8_t *find_stem(const buffer *text)
{
    for (size_t end = text->size; end >= strlen(LATEX_STEM); end--) {
        const uint8_t *start = text->bytes + end - strlen(LATEX_STEM);
        if (memcmp(start, LATEX_STEM, strlen(LATEX_STEM)) == 0) return start;
    }
    return NULL;
}

/* The layout is for type of 9 points. gnuplot 5.4 defines a colour even for black text, which would
 * need one more package. \CurrentFilePath is the folder that \input was given. */
static bool print_text(const buffer *text, const char *graphics, FILE *out, error *err)
{
    const uint8_t *stem = find_stem(text);
    if (!stem) return FAIL(err, "gnuplot's LaTeX does not include its picture");
    const uint8_t *rest = stem + strlen(LATEX_STEM);
    fprintf(out,
            "%% Drawn by chomp. Needs \\usepackage{graphicx}, and %s beside this file.\n"
            "\\begingroup\\fontsize{9}{11}\\selectfont\\providecommand\\definecolor[3]{}%%\n"
            "\\providecommand*\\CurrentFilePath{}%%\n"
            "\\edef\\chompfolder{\\ifx\\CurrentFilePath\\empty\\else\\CurrentFilePath/\\fi}%%\n",
            graphics);
    fwrite(text->bytes, 1, (size_t)(stem - text->bytes), out);
    fprintf(out, "\\chompfolder %s", graphics);
    fwrite(rest, 1, (size_t)(text->bytes + text->size - rest), out);
    fputs("\\endgroup\n", out);
    return true;
}

bool latex_picture_save(const char *path, const buffer *text, const buffer *graphics, error *err)
{
    graphics_path pdf;
    output out;
    if (!latex_graphics_path(path, &pdf, err) || !output_open(&out, path, err)) return false;
    const bool ok = print_text(text, without_folder(pdf.text), out.file, err) &&
                    output_check(&out, err) &&
                    output_save(pdf.text, graphics->bytes, graphics->size, err);
    return output_close(&out, ok, err);
}
