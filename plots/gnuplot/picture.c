#include "plots/gnuplot/picture.h"

#include "common/containers/text_stream.h"
#include "common/system/output.h"
#include "common/system/relay.h"
#include "plots/gnuplot/glyphs.h"
#include "plots/gnuplot/gnuplot.h"
#include "plots/gnuplot/latex_picture.h"
#include "plots/gnuplot/script_tables.h"

#include <assert.h>
#include <signal.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const report *data;
    chart chart;
    layout page;
    const char *const *paths;
    buffer pictures[PICTURE_KINDS];
    buffer graphics;                    /* the PDF that a picture for LaTeX includes */
    short_text warnings[PICTURE_KINDS]; /* empty for none */
} drawing;

bool picture_kind_of(const char *path, picture_kind *kind, error *err)
{
    const char *dot = strrchr(path, '.');
    for (*kind = 0; dot && *kind < PICTURE_KINDS; (*kind)++)
        if (strcasecmp(dot + 1, picture_extension(*kind)) == 0) return true;
    return FAIL(err, "%s: a figure's name must end in .pdf, .png, .svg, .tex or .gp", path);
}

static bool write_script(const drawing *d, picture_kind kind, buffer *text, error *err)
{
    text_stream script;
    if (!text_stream_open(&script, err)) return false;
    if (kind == PICTURE_SCRIPT) script_tables(script.file, d->data);
    const bool ok = script_write(script.file, &d->chart, &d->page, kind, err);
    text->bytes = (uint8_t *)text_stream_close(&script, err);
    text->size = script.size;
    return ok && text->bytes;
}

static bool is_whole(const buffer *picture, picture_kind kind)
{
    enum { TAIL_BYTES = 32 };
    static const char *const endings[] = {[PICTURE_PDF] = "%%EOF",
                                          [PICTURE_PNG] = "IEND",
                                          [PICTURE_SVG] = "</svg>",
                                          [PICTURE_LATEX] = "\\endgroup"};
    const size_t tail = MIN(picture->size, TAIL_BYTES);
    return tail > 0 && memmem(picture->bytes + picture->size - tail, tail, endings[kind],
                              strlen(endings[kind]));
}

static bool run_script(drawing *d, size_t index, picture_kind kind, buffer *script, error *err)
{
    buffer *picture = &d->pictures[index];
    if (kind == PICTURE_PDF || kind == PICTURE_PNG)
        glyphs_replace_missing(script, &d->warnings[index]);
    const char *text = (const char *)script->bytes;
    const bool is_latex = kind == PICTURE_LATEX;
    if (!(is_latex ? latex_picture_draw(text, picture, &d->graphics, err)
                   : gnuplot_run(text, script->size, picture, err)))
        return false;
    return (is_whole(picture, kind) && (!is_latex || is_whole(&d->graphics, PICTURE_PDF))) ||
           FAIL(err, "gnuplot left %s unfinished", d->paths[index]);
}

static bool draw(void *context, const relay_task *task, error *err)
{
    drawing *d = context;
    picture_kind kind;
    if (!picture_kind_of(d->paths[task->index], &kind, err)) return false;
    if (kind == PICTURE_SCRIPT) return write_script(d, kind, &d->pictures[task->index], err);
    buffer script = {0};
    const bool ok =
        write_script(d, kind, &script, err) && run_script(d, task->index, kind, &script, err);
    buffer_clear(&script);
    return ok;
}

static bool save(const drawing *d, size_t index, error *err)
{
    const buffer *picture = &d->pictures[index];
    picture_kind kind;
    if (!picture_kind_of(d->paths[index], &kind, err)) return false;
    if (kind == PICTURE_LATEX)
        return latex_picture_save(d->paths[index], picture, &d->graphics, err);
    return output_save(d->paths[index], picture->bytes, picture->size, err);
}

/* The pictures have the same text, so one warning speaks for all. */
static void warn_once(const drawing *d, messenger messages)
{
    for (size_t i = 0; i < COUNT_OF(d->warnings); i++) {
        if (!*d->warnings[i].text) continue;
        say(messages, "warning", "%s", d->warnings[i].text);
        return;
    }
}

bool pictures_save(const figure *f, const request *r, const report *data, uint32_t rows,
                   const char *const *paths, uint32_t count, error *err)
{
    assert(count <= PICTURE_KINDS);
    drawing d = {.data = data, .paths = paths};
    bool ok = figure_chart(f, r, data, rows, &d.chart, err) && layout_chart(&d.chart, &d.page, err);
    /* A gnuplot that stops early must give us its message, and not a SIGPIPE. */
    void (*const previous)(int) = signal(SIGPIPE, SIG_IGN);
    ok = ok && relay_run(count, count, draw, &d, err);
    signal(SIGPIPE, previous);
    if (ok) warn_once(&d, r->messages);
    chart_clear(&d.chart);
    for (uint32_t i = 0; i < count; i++) {
        ok = ok && save(&d, i, err);
        buffer_clear(&d.pictures[i]);
    }
    buffer_clear(&d.graphics);
    return ok;
}
