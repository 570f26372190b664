/* A report for a terminal: the answer, the evidence, and a last line on where the rest is. */
#include "common/report/render.h"

#include "common/report/text_table.h"
#include "common/text/wrap.h"

#include <string.h>

enum { FEWEST_ROWS = 3 }; /* that are left of a table, however full the screen is */

typedef struct {
    const report *report;
    size_t table_count;
    text_table tables[REPORT_TABLES];
} page;

static bool shows_table(const report *r, const report_table *t)
{
    return report_rows(t) > 0 && t->role <= (r->verbose ? TABLE_DETAIL : TABLE_EVIDENCE);
}

static bool shows_note(const report *r, const report_remark *n)
{
    return r->verbose || n->role != NOTE_EXPLANATION;
}

static bool shows_in_full(const page *p, const report_table *t)
{
    for (const text_table *shown = p->tables; shown < p->tables + p->table_count; shown++)
        if (shown->table == t)
            return shown->rows == report_rows(t) && shown->column_count == t->column_count;
    return report_rows(t) == 0;
}

/* As all the printers here, this returns its number of lines, and with no `out` only counts them. A
 * blank line parts a block from the lines before it. */
static size_t print_gap(size_t lines_before, FILE *out)
{
    if (out && lines_before > 0) fputc('\n', out);
    return lines_before > 0;
}

static size_t print_where_the_rest_is(const page *p, size_t lines_before, FILE *out)
{
    const report *r = p->report;
    bool verbose_has_more = false;
    for (const report_remark *n = r->notes; n < r->notes + r->note_count; n++)
        verbose_has_more = verbose_has_more || !shows_note(r, n);
    char parts[REPORT_TABLES * 32] = "", line[sizeof parts + 32];
    for (const report_table *t = r->tables; t < r->tables + r->table_count; t++) {
        if (shows_in_full(p, t)) continue;
        verbose_has_more = verbose_has_more || t->role != TABLE_BULK;
        const size_t used = strlen(parts);
        snprintf(parts + used, sizeof parts - used, "%s%s", used ? ", " : "--part ", t->name);
    }
    if (!verbose_has_more && !*parts) return 0;
    snprintf(line, sizeof line, "More: %s%s%s.", verbose_has_more ? "--verbose" : "",
             verbose_has_more && *parts ? ", or " : "", parts);
    const size_t gap = print_gap(lines_before, out);
    return gap + print_wrapped(out, line, 0, SCREEN_WIDTH);
}

/* Scripts search the text for these phrases, and for the counts and conditions that follow them. */
static const char *find_verdict(const char *text)
{
    static const char *const phrases[] = {" holds for all ", " holds ONLY WHERE ", " fails for "};
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(phrases); i++)
        found = strstr(text, phrases[i]);
    return found;
}

/* A sentence with a verdict stays on one line, however long the user's conjecture makes it. */
static size_t print_leading_note(const char *text, FILE *out)
{
    const char *verdict = find_verdict(text);
    if (!verdict || strlen(text) <= PROSE_WIDTH) return print_wrapped(out, text, 0, PROSE_WIDTH);
    const char *stop = strstr(verdict, ". ");
    const size_t length = stop ? (size_t)(stop + 1 - text) : strlen(text);
    if (out) fprintf(out, "%.*s\n", (int)length, text);
    return 1 + (stop ? print_wrapped(out, text + length, 0, PROSE_WIDTH) : 0);
}

static size_t print_page(const page *p, FILE *out)
{
    const report *r = p->report;
    const report_remark *n = r->notes, *end = r->notes + r->note_count;
    size_t lines = 0;
    for (; n < end && note_leads(n->role); n++)
        lines += print_leading_note(n->text, out);
    for (const text_table *shown = p->tables; shown < p->tables + p->table_count; shown++) {
        lines += print_gap(lines, out);
        lines += text_table_print(shown, out);
    }
    const size_t before_notes = lines;
    for (; n < end; n++) {
        if (!shows_note(r, n)) continue;
        if (lines == before_notes) lines += print_gap(lines, out);
        lines += print_wrapped(out, n->text, 0, PROSE_WIDTH);
    }
    return r->verbose ? lines : lines + print_where_the_rest_is(p, lines, out);
}

/* The line that tells of missing rows takes the place of one, so at least two go. */
static bool shorten_evidence(page *p)
{
    text_table *longest = NULL;
    for (text_table *shown = p->tables; shown < p->tables + p->table_count; shown++)
        if (shown->table->role == TABLE_EVIDENCE && report_rows(shown->table) > FEWEST_ROWS + 1 &&
            shown->rows > (longest ? longest->rows : FEWEST_ROWS))
            longest = shown;
    if (!longest) return false;
    const size_t most = MIN(report_rows(longest->table) - 2, SCREEN_LINES);
    longest->rows = MIN(longest->rows - 1, most);
    return true;
}

static void fit_to_screen(page *p)
{
    while (print_page(p, NULL) > SCREEN_LINES)
        if (!shorten_evidence(p)) break;
}

void render_text(const report *r, const report_table *only, FILE *out)
{
    page p = {r};
    if (only) {
        text_table_in_full(p.tables, only);
        text_table_print(p.tables, out);
        return;
    }
    const report_table *end = r->tables + r->table_count;
    for (const report_table *t = r->tables; t < end; t++) {
        if (!shows_table(r, t)) continue;
        text_table *shown = &p.tables[p.table_count++];
        (r->verbose ? text_table_in_full : text_table_for_screen)(shown, t);
    }
    if (!r->verbose) fit_to_screen(&p);
    print_page(&p, out);
    for (const report_table *t = r->tables; r->verbose && t < end; t++)
        if (t->role == TABLE_BULK) fprintf(out, "--part %s: %s\n", t->name, t->caption);
}
