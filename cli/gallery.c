#include "cli/gallery.h"

#include "common/containers/buffer.h"
#include "common/containers/text_stream.h"
#include "common/system/memory.h"
#include "plots/gnuplot/script.h"
#include "solver/chomp.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char page_head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Chomp: figures and tables</title>\n<style>\n"
    "body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff;\n"
    "       max-width: 56rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere }\n"
    "h2 { border-bottom: 2px solid #1c1c1c; margin-top: 3rem } h3 { margin-bottom: 0 }\n"
    "a { color: #0062a0 } nav ul { margin: .3rem 0; columns: 22rem }\n"
    "section { border-bottom: 1px solid #ddd; padding-bottom: .5rem }\n"
    "img { width: 100%; max-width: 46rem; display: block }\n"
    "pre { background: #f3f3f3; padding: .5rem .7rem; white-space: pre-wrap; font-size: .85rem }\n"
    ".scroll { overflow: auto; max-height: 30rem; overflow-wrap: normal }\n"
    "table { border-collapse: collapse; font-size: .85rem; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .15rem .55rem; text-align: right; white-space: nowrap; vertical-align: top "
    "}\n"
    "th { position: sticky; top: 0; background: #e9eef2 } tr:nth-child(even) { background: #f7f7f7 "
    "}\n"
    ".text, .prose { text-align: left } td.prose { white-space: normal; min-width: 14rem }\n"
    ".caption { font-style: italic; margin: .8rem 0 .2rem } .files, .note { font-size: .85rem }\n"
    "summary { cursor: pointer; color: #0062a0; margin-top: .6rem }\n"
    "</style>\n</head>\n<body>\n<h1>Chomp: figures and tables</h1>\n";

static void print_element(const char *start, const char *text, const char *end, FILE *out)
{
    fputs(start, out);
    html_escape(text, out);
    fputs(end, out);
}

static const char *title_of(const exhibit *e)
{
    return e->title ? e->title : e->name;
}

/* The names of files have nothing in them that HTML or a URL would act on. */
static void print_link(short_text file, const char *label, FILE *out)
{
    fprintf(out, "<a href=\"%s\">%s</a>", file.text, label);
}

static void print_file_link(short_text file, FILE *out)
{
    fputc(' ', out);
    print_link(file, file.text, out);
}

static void print_table_links(const exhibition *all, const exhibit *e, bool typeset, FILE *out)
{
    const report *result = exhibit_report(e);
    const char *label = typeset ? "<br>LaTeX: " : "<br>CSV: ";
    for (const report_table *t = result->tables; t < result->tables + result->table_count; t++) {
        if (!(typeset ? exhibit_typesets(e, t) : exhibit_writes(e, t))) continue;
        fputs(label, out);
        label = " &middot; ";
        print_link(exhibit_table_file(all, e, t, typeset ? "tex" : "csv"), t->name, out);
    }
}

static void print_files(const exhibition *all, const exhibit *e, FILE *out)
{
    fputs("<p class=\"files\">Files:", out);
    const figure_files pictures = exhibit_figure_files(e);
    for (uint32_t i = 0; i < pictures.count; i++)
        print_file_link(pictures.names[i], out);
    if (e->table) print_file_link(text_format("%s.txt", e->name), out);
    print_table_links(all, e, false, out);
    print_table_links(all, e, true, out);
    fputs("</p>\n", out);
}

static bool is_shown(const exhibit *e, const report_table *t)
{
    return exhibit_typesets(e, t) && report_rows(t) > 0;
}

/* A picture stands for the exhibit, or else the table that is laid out for print, or the first. */
static const report_table *face_of(const exhibit *e)
{
    const report *result = &e->table->result;
    const report_table *face = NULL;
    for (const report_table *t = result->tables; t < result->tables + result->table_count; t++)
        if (!e->figure && is_shown(e, t) && (!face || t->for_print)) face = t;
    return face;
}

/* The rest is folded away. */
static void print_tables(const exhibit *e, FILE *out)
{
    const report *result = &e->table->result;
    const report_table *face = face_of(e);
    if (face) html_table(face, out);
    bool folded = false;
    for (const report_table *t = result->tables; t < result->tables + result->table_count; t++) {
        if (t == face || !is_shown(e, t)) continue;
        if (!folded) fputs("<details><summary>More tables and notes</summary>\n", out);
        folded = true;
        html_table(t, out);
    }
    for (size_t i = 0; i < result->note_count; i++)
        print_element("<p class=\"note\">", result->notes[i].text, "</p>\n", out);
    if (folded) fputs("</details>\n", out);
}

static bool print_command(const exhibition *all, const job *j, FILE *out, error *err)
{
    char *line = job_remake(all->batch, j, err);
    if (!line) return false;
    print_element("<pre>chomp ", line, "", out);
    if (j->call.figure) fprintf(out, " -o %s.pdf", j->recipe->name);
    fputs("</pre>\n", out);
    free(line);
    return true;
}

bool gallery_describe(const exhibition *all, exhibit *e, error *err)
{
    text_stream page;
    if (!text_stream_open(&page, err)) return false;
    FILE *out = page.file;
    const char *gist =
        e->figure ? e->figure->call.figure->summary : e->table->call.command->summary;
    fprintf(out, "<section id=\"%s\">\n", e->name);
    print_element("<h3>", title_of(e), "</h3>\n", out);
    print_element("<p>", e->description ? e->description : gist, "</p>\n", out);
    if (e->figure) {
        fprintf(out, "<a href=\"%s.pdf\"><img src=\"%s.png\"", e->name, e->name);
        print_element(" alt=\"", gist, "\"></a>\n", out);
    }
    if (e->table) print_tables(e, out);
    const bool ok = (!e->figure || print_command(all, e->figure, out, err)) &&
                    (!e->table || print_command(all, e->table, out, err));
    print_files(all, e, out);
    fputs("</section>\n", out);
    e->page = text_stream_close(&page, err);
    return ok && e->page;
}

/* Each exhibit's part of a file stands between two comments, by which it is found again. */
typedef struct {
    const char *file, *comment_start, *comment_end;
} shared_file;

static const shared_file page_file = {GALLERY_FILE, "<!-- ", " -->\n"},
                         numbers_file = {"numbers.tex", "% ", "\n"};

static short_text marker(const shared_file *f, const char *side, const exhibit *e)
{
    return text_format("%s%s %s%s", f->comment_start, side, e->name, f->comment_end);
}

static char **part_of(const shared_file *f, exhibit *e)
{
    return f == &page_file ? &e->page : &e->numbers;
}

static bool read_whole(const char *path, buffer *text, error *err)
{
    input in;
    bool ok = input_open(&in, path, err);
    while (ok && in.size > 0)
        ok = buffer_append(text, in.bytes, in.size, err) && input_advance(&in, err);
    input_close(&in);
    return ok && buffer_append(text, "", 1, err);
}

static bool keep_earlier_part(const shared_file *f, const char *earlier, exhibit *e, error *err)
{
    const short_text opening = marker(f, "begin", e);
    const char *start = strstr(earlier, opening.text);
    const char *end = start ? strstr(start, marker(f, "end", e).text) : NULL;
    if (!end) return true;
    start += strlen(opening.text);
    *part_of(f, e) = strndup(start, (size_t)(end - start));
    return *part_of(f, e) || FAIL_MEMORY(err);
}

static bool keep_earlier_parts(exhibition *all, const shared_file *f, error *err)
{
    const file_path path = exhibition_path(all, f->file);
    buffer earlier = {0};
    bool ok = true;
    for (exhibit *e = all->items; ok && e < all->items + all->count; e++) {
        if (e->wanted || access(path.text, F_OK) != 0) continue;
        ok = (earlier.bytes || read_whole(path.text, &earlier, err)) &&
             keep_earlier_part(f, (const char *)earlier.bytes, e, err);
    }
    buffer_clear(&earlier);
    return ok;
}

static void print_part(const shared_file *f, exhibit *e, FILE *out)
{
    if (!*part_of(f, e)) return;
    fprintf(out, "%s%s%s", marker(f, "begin", e).text, *part_of(f, e), marker(f, "end", e).text);
}

/* [NAME.EXT] becomes a link to that file beside the page, while a citation such as [1] is text. */
static bool print_introduction(const char *introduction, FILE *out, error *err)
{
    char *copy = strdup(introduction), *rest = copy;
    if (!copy) return FAIL_MEMORY(err);
    print_element("<p>", strsep(&rest, "["), "", out);
    while (rest) {
        char *piece = strsep(&rest, "["), *end = strchr(piece, ']');
        const short_text name = text_format("%.*s", end ? (int)(end - piece) : 0, piece);
        error no_name;
        const bool is_link = strchr(name.text, '.') && recipe_name_check(name.text, &no_name);
        if (is_link) print_link(name, name.text, out);
        print_element(is_link ? "" : "[", is_link ? end + 1 : piece, "", out);
    }
    fputs("</p>\n", out);
    free(copy);
    return true;
}

/* A heading waits for the first exhibit under it that is there. */
static void print_contents(const exhibition *all, FILE *out)
{
    const char *heading = "Contents", *list_end = "";
    fputs("<nav>\n", out);
    for (const exhibit *e = all->items; e < all->items + all->count; e++) {
        if (e->heading) heading = e->heading;
        if (!e->page) continue;
        if (heading) {
            fputs(list_end, out);
            print_element("<details><summary>", heading, "</summary><ul>\n", out);
            list_end = "</ul></details>\n";
        }
        heading = NULL;
        fprintf(out, "<li><a href=\"#%s\"", e->name);
        print_element(">", title_of(e), "</a></li>\n", out);
    }
    fprintf(out, "%s</nav>\n", list_end);
}

static bool print_page(exhibition *all, FILE *out, error *err)
{
    const char *introduction = all->batch->recipes.introduction, *heading = NULL;
    fputs(page_head, out);
    if (introduction && !print_introduction(introduction, out, err)) return false;
    fputs("<p>Made by chomp " CHOMP_VERSION
          ". Under each exhibit is the command that makes it again.</p>\n",
          out);
    print_contents(all, out);
    for (exhibit *e = all->items; e < all->items + all->count; e++) {
        if (e->heading) heading = e->heading;
        if (!e->page) continue;
        if (heading) print_element("<h2>", heading, "</h2>\n", out);
        heading = NULL;
        print_part(&page_file, e, out);
    }
    fputs("</body>\n</html>\n", out);
    return true;
}

static bool save(exhibition *all, const shared_file *f, error *err)
{
    output out;
    if (!keep_earlier_parts(all, f, err) ||
        !output_open(&out, exhibition_path(all, f->file).text, err))
        return false;
    if (f == &page_file) return output_close(&out, print_page(all, out.file, err), err);
    latex_begin_definitions(out.file);
    for (exhibit *e = all->items; e < all->items + all->count; e++)
        print_part(f, e, out.file);
    return output_close(&out, true, err);
}

bool gallery_is_allowed(const exhibition *all, error *err)
{
    return output_is_allowed(exhibition_path(all, numbers_file.file).text, err) &&
           output_is_allowed(exhibition_path(all, page_file.file).text, err);
}

bool gallery_save(exhibition *all, error *err)
{
    return save(all, &numbers_file, err) && save(all, &page_file, err);
}
