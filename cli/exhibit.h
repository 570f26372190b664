/* An *exhibit* is the recipes that share a name, a table or a figure or both, and their files. */
#ifndef CLI_EXHIBIT_H
#define CLI_EXHIBIT_H

#include "cli/batch.h"
#include "plots/gnuplot/script.h"

typedef struct {
    const char *name;
    const char *heading, *title, *description; /* any may be NULL */
    job *table, *figure;                       /* one may be NULL */
    bool wanted;
    /* Its part of index.html and of numbers.tex, for free(); NULL until it is made. */
    char *page, *numbers;
} exhibit;

typedef struct {
    const batch *batch;
    const char *folder;
    size_t count;
    exhibit *items;
} exhibition;

/* Clear it even after a failure. */
bool exhibition_init(exhibition *all, const batch *b, const char *folder, error *err);
void exhibition_clear(exhibition *all);

/* The one whose name is the first `length` bytes, in any case; or NULL. */
exhibit *exhibit_named(const exhibition *all, const char *name, size_t length);

typedef struct {
    char text[PATH_BYTES];
} file_path;

file_path exhibition_path(const exhibition *all, const char *file);

/* The name of the file for one of the exhibit's tables. The main table takes the exhibit's name,
 * and each other adds its own. In LaTeX, one that is `for_print` counts as the main table. */
short_text exhibit_table_file(const exhibition *all, const exhibit *e, const report_table *t,
                              const char *extension);

/* The report whose tables are written: that of its table, or else its figure's data. */
const report *exhibit_report(const exhibit *e);

/* Whether a table of that report is written at all, and whether it is short enough to typeset. */
bool exhibit_writes(const exhibit *e, const report_table *t);
bool exhibit_typesets(const exhibit *e, const report_table *t);

/* Refuses an exhibit whose files would replace an input. Those of a report's further tables get
 * their names only when it is made, and are refused then. */
bool exhibit_is_allowed(const exhibition *all, const exhibit *e, error *err);

/* Runs its jobs. */
bool exhibit_analyse(exhibit *e, error *err);

/* Then writes its files, and fills in `numbers`. This does not touch a source, so another exhibit
 * may be analysed meanwhile. */
bool exhibit_save(const exhibition *all, exhibit *e, error *err);

typedef struct {
    uint32_t count;
    short_text names[PICTURE_KINDS];
} figure_files;

/* The PDF, PNG and SVG of its figure, and the figure for LaTeX if the recipe asks for that. */
figure_files exhibit_figure_files(const exhibit *e);

#endif
