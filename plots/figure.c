#include "plots/figure.h"

#include "analysis/source/family.h"
#include "common/output.h"
#include "plots/gnuplot.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const figure *const figures[] = {&figure_bands,      &figure_ratios,
                                 &figure_link,       &figure_layers,
                                 &figure_fit,        &figure_predict,
                                 &figure_autocorr,   &figure_chisq,
                                 &figure_cone,       &figure_slices,
                                 &figure_candidates, &figure_scatter,
                                 &figure_openings,   NULL};

const figure *figure_named(const char *name, error *err)
{
    suggestion similar = {.word = name};
    for (const figure *const *f = figures; *f; f++) {
        if (strcmp((*f)->name, name) == 0) return *f;
        suggestion_offer(&similar, (*f)->name);
    }
    (void)FAIL(err, "no figure '%s'%s (`chomp plot --help` lists them)", name, similar.hint.text);
    return NULL;
}

bool picture_kind_of(const char *path, picture_kind *kind, error *err)
{
    const char *dot = strrchr(path, '.');
    for (*kind = 0; dot && *kind < PICTURE_KINDS; (*kind)++)
        if (strcasecmp(dot + 1, picture_extension(*kind)) == 0) return true;
    return FAIL(err, "%s: a figure's name must end in .pdf, .png, .svg or .gp", path);
}

static bool write_script(const figure *f, const report *data, uint32_t rows, picture_kind kind,
                         buffer *text, error *err)
{
    char *bytes = NULL;
    FILE *script = open_memstream(&bytes, &text->size);
    if (!script) return FAIL_MEMORY(err);
    script_begin(script, kind, f->height);
    script_data(script, data);
    f->draw(script, data, rows);
    const bool ok = !ferror(script);
    fclose(script);
    text->bytes = (uint8_t *)bytes;
    return (ok && bytes) || FAIL_MEMORY(err);
}

static bool is_whole(const buffer *picture, picture_kind kind)
{
    static const char *const endings[] = {"%%EOF", "IEND", "</svg>"};
    const size_t tail = MIN(picture->size, 32);
    return tail > 0 && memmem(picture->bytes + picture->size - tail, tail, endings[kind],
                              strlen(endings[kind]));
}

static bool save(const buffer *content, const char *path, error *err)
{
    output out;
    if (!output_open(&out, path, err)) return false;
    fwrite(content->bytes, 1, content->size, out.file);
    return output_close(&out, true, err);
}

bool figure_save(const figure *f, const report *data, uint32_t rows, const char *path, error *err)
{
    picture_kind kind;
    buffer script = {0}, picture = {0};
    bool ok = picture_kind_of(path, &kind, err) && report_check(data, err) &&
              write_script(f, data, rows, kind, &script, err);
    if (ok && kind == PICTURE_SCRIPT)
        ok = save(&script, path, err);
    else if (ok)
        ok = gnuplot_run((const char *)script.bytes, script.size, &picture, err) &&
             (is_whole(&picture, kind) || FAIL(err, "gnuplot left %s unfinished", path)) &&
             save(&picture, path, err);
    buffer_clear(&script);
    buffer_clear(&picture);
    return ok;
}

bool analyse_settled_families(source *data, const parameters *given, report *out, error *err)
{
    parameters settled = *given;
    settled.ranges = (range_list){1, {parameters_range(given, families_settled(data->n))}};
    return analyse_families(data, &settled, out, err);
}
