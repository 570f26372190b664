#include "plots/gnuplot/script_text.h"

#include "common/containers/text_stream.h"
#include "common/report/latex_text.h"
#include "plots/layout.h"

#include <stdlib.h>
#include <string.h>

/* Prints text as LaTeX. */
typedef void latex_printer(const char *text, FILE *out);

/* Within single quotes nothing is special but the quote and the end of the line. gnuplot misreads a
 * doubled quote at the start, and expands macros after a lone one, so a quote is joined on by its
 * code. Its SVG would take "&#x" for markup, which a joiner of no width prevents. */
static void write_quoted(FILE *script, const char *text, size_t size)
{
    fputc('\'', script);
    for (const char *end = text + size; text < end;) {
        uint32_t code;
        const size_t bytes = text_decode_utf8(text, &code);
        if (*text == '\'')
            fputs("'.\"\\047\".'", script);
        else if (bytes == 0 || code < ' ')
            fputc(bytes == 0 ? '?' : ' ', script);
        else
            fwrite(text, 1, bytes, script);
        if (strncmp(text, "&#x", 3) == 0) fputs("\u2060", script);
        text += MAX(bytes, 1);
    }
    fputc('\'', script);
}

static void print_as_it_stands(const char *tex, FILE *out)
{
    fputs(tex, out);
}

/* For free(); NULL if memory has run out. gnuplot would take a { or a [ at the start of a label for
 * an argument of its own \makebox, so \relax comes first. */
static char *latex_of(const char *text, latex_printer *print)
{
    error no_memory;
    text_stream latex;
    if (!text_stream_open(&latex, &no_memory)) return NULL;
    if (*text && strchr("{[*", *text)) fputs("\\relax", latex.file);
    print(text, latex.file);
    return text_stream_close(&latex, &no_memory);
}

static void write_line(script_writer *to, const char *text, size_t size, latex_printer *print)
{
    if (!to->is_latex) {
        write_quoted(to->file, text, size);
        return;
    }
    char *line = strndup(text, size), *latex = line ? latex_of(line, print) : NULL;
    if (latex) write_quoted(to->file, latex, strlen(latex));
    to->incomplete = to->incomplete || !latex;
    free(latex);
    free(line);
}

static void write_lines(script_writer *to, const char *text, double length, latex_printer *print)
{
    for (;;) {
        const size_t size = layout_first_line(text, length);
        write_line(to, text, size, print);
        text += size;
        if (!*text) return;
        fputs(".\"\\n\".", to->file);
    }
}

void script_string(FILE *script, const char *text, double length)
{
    write_lines(&(script_writer){script}, text, length, latex_escape);
}

void script_phrase(script_writer *to, const char *text, double length)
{
    write_lines(to, text, length, latex_phrase);
}

void script_first_line(script_writer *to, const char *text, double length)
{
    const size_t size = layout_first_line(text, length);
    write_line(to, text, size, latex_phrase);
    if (text[size]) fputs(to->is_latex ? ".'\\dots'" : ".'…'", to->file);
}

/* Only TeX can break TeX into lines. The layout has left room for the lines of the plain text, and
 * they hang below the first, as gnuplot's own do. */
static void write_tex(script_writer *to, const char *plain, const char *tex, double length)
{
    const bool wraps = plain[layout_first_line(plain, length)];
    if (wraps) fprintf(to->file, "'\\smash{\\parbox[t]{%.2fin}{\\centering '.", 0.9 * length);
    write_line(to, tex, strlen(tex), print_as_it_stands);
    if (wraps) fputs(".'}}'", to->file);
}

void script_label(script_writer *to, const char *text, typed_label typed, double length)
{
    if (to->is_latex && typed.is_tex)
        write_tex(to, text, typed.text, length);
    else
        write_lines(to, text, length, typed.text ? latex_escape : latex_phrase);
}
