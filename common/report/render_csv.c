/* One rectangular table, quoted as in RFC 4180, at full precision. */
#include "common/report/render.h"

#include <string.h>

/* A spreadsheet would run these as formulas. A number or a fraction can only come out as itself. */
static bool needs_guard(const char *text)
{
    if (!*text || !strchr("=+-@\t\r", *text)) return false;
    const bool is_signed = *text == '-' || *text == '+';
    const char *digits = text + 1, *end = digits + strspn(digits, "0123456789.");
    if (end > digits && (*end == '/' || *end == 'e' || *end == 'E')) {
        digits = end + 1 + (*end != '/' && (end[1] == '-' || end[1] == '+'));
        end = digits + strspn(digits, "0123456789");
    }
    return !(is_signed && end > digits && !*end);
}

void csv_print_field(const char *text, FILE *out)
{
    const bool quoted = strpbrk(text, ",\"\r\n") || *text == '#' || *text == ' ';
    if (quoted) fputc('"', out);
    if (needs_guard(text)) fputc('\'', out);
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1)
        fprintf(out, "%.*s\"\"", (int)(quote - text), text);
    fputs(text, out);
    if (quoted) fputc('"', out);
}

void render_csv(const report *r, const report_table *only, FILE *out)
{
    const report_table *t = only ? only : &r->tables[0];
    for (size_t i = 0; i < t->column_count; i++) {
        csv_print_field(t->columns[i].name, out);
        fputc(i + 1 < t->column_count ? ',' : '\n', out);
    }
    const cell *value = t->cells;
    for (size_t row = 0; row < report_rows(t); row++) {
        for (size_t i = 0; i < t->column_count; i++, value++) {
            csv_print_field(
                value->text ? value->text : number_for_machines(&t->columns[i], *value).text, out);
            fputc(i + 1 < t->column_count ? ',' : '\n', out);
        }
    }
}
