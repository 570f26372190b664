#include "cli/exhibit.h"

#include "cli/files.h"
#include "common/containers/text_stream.h"
#include "plots/gnuplot/picture.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_TYPESET_ROWS = 150 };

/* Names are compared as a file system that ignores case would compare them. */
exhibit *exhibit_named(const exhibition *all, const char *name, size_t length)
{
    for (exhibit *e = all->items; e < all->items + all->count; e++)
        if (strlen(e->name) == length && strncasecmp(e->name, name, length) == 0) return e;
    return NULL;
}

static bool add_job(exhibition *all, job *j, error *err)
{
    const recipe *r = j->recipe;
    if (strcasecmp(r->name, "numbers") == 0)
        return FAIL(err, "numbers.tex is written for all recipes; choose another name");
    exhibit *e = exhibit_named(all, r->name, strlen(r->name));
    if (!e) {
        e = &all->items[all->count++];
        *e = (exhibit){.name = r->name, .heading = r->heading, .wanted = true};
    }
    job **place = j->call.figure ? &e->figure : &e->table;
    if (*place || strcmp(e->name, r->name) != 0)
        return FAIL(err, "the name '%s' is taken; only one table and one figure may share a name",
                    e->name);
    *place = j;
    if (!e->title) e->title = r->title;
    if (!e->description) e->description = r->description;
    return true;
}

bool exhibition_init(exhibition *all, const batch *b, const char *folder, error *err)
{
    *all = (exhibition){b, folder, .items = memory_array(b->count, sizeof(exhibit), err)};
    if (!all->items) return false;
    for (job *j = b->jobs; j < b->jobs + b->count; j++)
        if (!add_job(all, j, err)) return FAIL_IN(err, "%s", j->recipe->place);
    return true;
}

void exhibition_clear(exhibition *all)
{
    for (size_t i = 0; i < all->count; i++) {
        free(all->items[i].page);
        free(all->items[i].numbers);
    }
    free(all->items);
    *all = (exhibition){0};
}

file_path exhibition_path(const exhibition *all, const char *file)
{
    file_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", all->folder, file);
    return path;
}

const report *exhibit_report(const exhibit *e)
{
    return e->table ? &e->table->result : &e->figure->result;
}

static const char *chosen_part(const exhibit *e)
{
    return e->table ? e->table->call.request.output.part : NULL;
}

bool exhibit_writes(const exhibit *e, const report_table *t)
{
    return !chosen_part(e) || strcmp(chosen_part(e), t->name) == 0;
}

bool exhibit_typesets(const exhibit *e, const report_table *t)
{
    if (chosen_part(e)) return exhibit_writes(e, t) && report_rows(t) <= MOST_TYPESET_ROWS;
    return e->table && t->role != TABLE_BULK && report_rows(t) <= MOST_TYPESET_ROWS;
}

static const report_table *main_table(const report *r, const char *extension)
{
    for (const report_table *t = r->tables; t < r->tables + r->table_count; t++)
        if (t->for_print && strcmp(extension, "tex") == 0) return t;
    return r->tables;
}

short_text exhibit_table_file(const exhibition *all, const exhibit *e, const report_table *t,
                              const char *extension)
{
    if (chosen_part(e) || t == main_table(exhibit_report(e), extension))
        return text_format("%s.%s", e->name, extension);
    /* Where NAME-PART is another exhibit's name too, that one keeps the file. */
    const short_text stem = text_format("%s-%s", e->name, t->name);
    const exhibit *rival = exhibit_named(all, stem.text, strlen(stem.text));
    const bool taken = rival && (rival->table || strcmp(extension, "csv") == 0);
    return text_format("%s%c%s.%s", e->name, taken ? '+' : '-', t->name, extension);
}

/* No recipe's name has a +, so the figure for LaTeX takes no other file's name. */
figure_files exhibit_figure_files(const exhibit *e)
{
    figure_files files = {0};
    for (picture_kind kind = 0; e->figure && kind < PICTURE_SCRIPT; kind++)
        files.names[files.count++] = text_format("%s.%s", e->name, picture_extension(kind));
    if (e->figure && (e->figure->wants_latex || e->figure->call.request.output.frame.tex_labels))
        files.names[files.count++] = text_format("%s+figure.tex", e->name);
    return files;
}

static bool may_write(const exhibition *all, const exhibit *e, const char *extension, error *err)
{
    const short_text file = text_format("%s.%s", e->name, extension);
    return output_is_allowed(exhibition_path(all, file.text).text, err);
}

bool exhibit_is_allowed(const exhibition *all, const exhibit *e, error *err)
{
    bool ok = may_write(all, e, "csv", err) &&
              (!e->table || (may_write(all, e, "txt", err) && may_write(all, e, "tex", err)));
    const figure_files files = exhibit_figure_files(e);
    for (uint32_t i = 0; ok && i < files.count; i++) {
        const file_path path = exhibition_path(all, files.names[i].text);
        picture_kind kind;
        ok = output_is_allowed(path.text, err) && picture_kind_of(path.text, &kind, err) &&
             (kind != PICTURE_LATEX || files_allow_graphics(path.text, err));
    }
    return ok || FAIL_IN(err, "%s", e->name);
}

static bool save(const exhibition *all, const exhibit *e, report_format format, const char *part,
                 short_text file, error *err)
{
    output out;
    return output_open(&out, exhibition_path(all, file.text).text, err) &&
           output_close(&out, report_render(exhibit_report(e), format, part, out.file, err), err);
}

/* The label is the file's name, so no two in a folder are the same. */
static bool save_typeset(const exhibition *all, const exhibit *e, const report_table *t, error *err)
{
    short_text name = exhibit_table_file(all, e, t, "tex");
    output out;
    if (!output_open(&out, exhibition_path(all, name.text).text, err)) return false;
    name.text[strlen(name.text) - strlen(".tex")] = '\0';
    latex_table(t, name.text, out.file);
    return output_close(&out, true, err);
}

static bool save_tables(const exhibition *all, const exhibit *e, error *err)
{
    const report *result = exhibit_report(e);
    if (e->table && !save(all, e, FORMAT_TEXT, chosen_part(e), text_format("%s.txt", e->name), err))
        return false;
    for (const report_table *t = result->tables; t < result->tables + result->table_count; t++) {
        if (exhibit_writes(e, t) &&
            !save(all, e, FORMAT_CSV, t->name, exhibit_table_file(all, e, t, "csv"), err))
            return false;
        if (exhibit_typesets(e, t) && !save_typeset(all, e, t, err)) return false;
    }
    return true;
}

static bool save_pictures(const exhibition *all, const exhibit *e, error *err)
{
    const figure_files files = exhibit_figure_files(e);
    file_path storage[PICTURE_KINDS];
    const char *paths[PICTURE_KINDS];
    for (uint32_t i = 0; i < files.count; i++) {
        storage[i] = exhibition_path(all, files.names[i].text);
        paths[i] = storage[i].text;
    }
    const job *j = e->figure;
    return pictures_save(j->call.figure, &j->call.request, &j->result, j->data.rows, paths,
                         files.count, err);
}

static bool define_numbers(exhibit *e, error *err)
{
    const report *result = exhibit_report(e);
    text_stream numbers;
    if (!text_stream_open(&numbers, err)) return false;
    for (const report_table *t = result->tables; t < result->tables + result->table_count; t++)
        if (exhibit_typesets(e, t)) latex_define_cells(t, e->name, numbers.file);
    e->numbers = text_stream_close(&numbers, err);
    return e->numbers != NULL;
}

bool exhibit_analyse(exhibit *e, error *err)
{
    return (!e->table || job_run(e->table, err)) && (!e->figure || job_run(e->figure, err));
}

bool exhibit_save(const exhibition *all, exhibit *e, error *err)
{
    const bool ok = save_tables(all, e, err) && (!e->figure || save_pictures(all, e, err)) &&
                    define_numbers(e, err);
    return ok || FAIL_IN(err, "%s", e->name);
}
