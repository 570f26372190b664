/* One rectangular table, quoted as in RFC 4180, at full precision. */
#include "common/render.h"

#include <string.h>

static void print_field(const char *text, FILE *out)
{
    if (!strpbrk(text, ",\"\r\n") && *text != '#' && *text != ' ') {
        fputs(text, out);
        return;
    }
    fputc('"', out);
    for (; *text; text++) {
        if (*text == '"') fputc('"', out);
        fputc(*text, out);
    }
    fputc('"', out);
}

void render_csv(const report *r, const report_table *only, FILE *out)
{
    const report_table *t = only ? only : &r->tables[0];
    for (size_t i = 0; i < t->column_count; i++) {
        print_field(t->columns[i].name, out);
        fputc(i + 1 < t->column_count ? ',' : '\n', out);
    }
    const cell *value = t->cells;
    for (size_t row = 0; row < report_rows(t); row++) {
        for (size_t i = 0; i < t->column_count; i++, value++) {
            print_field(
                value->text ? value->text : number_for_machines(&t->columns[i], *value).text, out);
            fputc(i + 1 < t->column_count ? ',' : '\n', out);
        }
    }
}
