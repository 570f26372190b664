#include "plots/gnuplot/script_tables.h"

/* The quotes keep a line from being taken for a comment or for the end of the data. */
static void print_data_text(FILE *script, const char *text)
{
    fputc('"', script);
    for (; *text; text++)
        fputc((uint8_t)*text < ' ' || *text == '"' ? ' ' : *text, script);
    fputc('"', script);
}

static void print_table(FILE *script, const report_table *t)
{
    fprintf(script, "$%s << END\n", t->name);
    for (size_t i = 0; i < t->column_count; i++) {
        print_data_text(script, t->columns[i].name);
        fputc(i + 1 < t->column_count ? '\t' : '\n', script);
    }
    const cell *value = t->cells;
    for (size_t row = 0; row < report_rows(t); row++) {
        for (size_t i = 0; i < t->column_count; i++, value++) {
            if (value->text)
                print_data_text(script, value->text);
            else
                fprintf(script, "%.12g", cell_is_missing(*value) ? NAN : value->number);
            fputc(i + 1 < t->column_count ? '\t' : '\n', script);
        }
    }
    fputs("END\n", script);
}

void script_tables(FILE *script, const report *data)
{
    for (size_t i = 0; i < data->table_count; i++)
        print_table(script, &data->tables[i]);
}
