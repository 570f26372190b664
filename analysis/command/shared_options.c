#include "analysis/command/shared_options.h"

#include <string.h>
#include <strings.h>

/* What the extension of a file's name leads its reader to expect. */
typedef struct {
    const char *extension;
    const char *format; /* as --format spells it; NULL if no report or listing has that form */
    listing_format value;
} promise;

static const promise promises[] = {
    {".txt", "text", LISTING_TEXT},
    {".csv", "csv", LISTING_CSV},
    {".json", "json", LISTING_JSON},
    {".tex", "latex", LISTING_LATEX},
    {".npy", "npy", LISTING_NPY},
    /* clang-format off */
    {".chomp"}, {".pdf"}, {".png"}, {".svg"}, {".gp"}, {".eps"}, {".jpg"}, {".jpeg"}, {".gif"},
    {".xlsx"}, {".xls"}, {".ods"}, {".tsv"}, {".docx"}, {".html"}, {".xml"}, {".yaml"},
    {".npz"}, {".mat"}, {".h5"}, {".parquet"}, {".gz"}, {".bz2"}, {".xz"}, {".zst"}, {".zip"},
    /* clang-format on */
};

/* NULL if the name promises nothing. */
static const promise *promise_of(const char *path)
{
    const char *extension = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; extension && i < COUNT_OF(promises); i++)
        if (strcasecmp(extension, promises[i].extension) == 0) return &promises[i];
    return NULL;
}

report_format output_format(const output_options *o, report_format usual)
{
    if (o->format.given) return (report_format)o->format.value;
    const promise *p = promise_of(o->path);
    return p && p->format && p->value <= LISTING_LATEX ? (report_format)p->value : usual;
}

listing_format output_listing_format(const output_options *o)
{
    if (o->format.given) return (listing_format)o->format.value;
    const promise *p = promise_of(o->path);
    return p && p->format ? p->value : LISTING_CSV;
}

bool output_name_has_format(const char *path)
{
    const promise *p = promise_of(path);
    return p && p->format && p->value != LISTING_TEXT;
}

void output_review_name(const output_options *o, const option *format, messenger messages)
{
    const promise *p = promise_of(o->path);
    if (!p) return;
    /* The OEIS names its b-files .txt. */
    const uint32_t asked = o->format.value == LISTING_BFILE ? LISTING_TEXT : o->format.value;
    if (!p->format || !strstr(format->choices, p->format))
        say(messages, "warning", "%s will not be a %s file: this command writes only %s", o->path,
            p->extension, format->choices);
    else if (o->format.given && asked != p->value)
        say(messages, "warning", "the name %s promises %s, but --format asks for another form",
            o->path, p->format);
}

void output_review_table_name(const char *path, messenger messages)
{
    const promise *p = promise_of(path);
    if (p && strcmp(p->extension, ".chomp") != 0)
        say(messages, "warning", "%s will not be a %s file: -o writes a binary table", path,
            p->extension);
}
