/* {"verdict": "...", "tables": {NAME: [{COLUMN: VALUE, ...}, ...], ...}, "captions": {...},
 *  "notes": [...]} */
#include "common/report/render.h"

static void print_escaped(const char *text, FILE *out)
{
    while (*text) {
        uint32_t code;
        const size_t length = text_decode_utf8(text, &code);
        if (length == 0)
            fputs("\\ufffd", out);
        else if (code < ' ')
            fprintf(out, "\\u%04x", code);
        else
            fprintf(out, "%s%.*s", code == '"' || code == '\\' ? "\\" : "", (int)length, text);
        text += MAX(length, 1);
    }
}

static void print_string(const char *text, FILE *out)
{
    fputc('"', out);
    print_escaped(text, out);
    fputc('"', out);
}

/* The sentences of the answer as one string. A plain listing has none, and so no such key. */
static void print_verdict(const report *r, FILE *out)
{
    size_t sentences = 0;
    for (const report_remark *n = r->notes; n < r->notes + r->note_count; n++) {
        if (n->role != NOTE_SUMMARY && n->role != NOTE_FINDING) continue;
        fputs(sentences++ ? " " : "  \"verdict\": \"", out);
        print_escaped(n->text, out);
    }
    if (sentences > 0) fputs("\",\n", out);
}

static void print_row(const report_table *t, const cell *cells, FILE *out)
{
    for (size_t i = 0; i < t->column_count; i++) {
        fputs(i ? ", " : "{", out);
        print_string(t->columns[i].name, out);
        fputs(": ", out);
        if (cells[i].text)
            print_string(cells[i].text, out);
        else if (cell_is_missing(cells[i]))
            fputs("null", out);
        else
            fputs(number_for_machines(&t->columns[i], cells[i]).text, out);
    }
    fputc('}', out);
}

void render_json(const report *r, const report_table *only, FILE *out)
{
    const report_table *first = only ? only : r->tables;
    const report_table *end = only ? only + 1 : r->tables + r->table_count;
    fputs("{\n", out);
    print_verdict(r, out);
    fputs("  \"tables\": {", out);
    for (const report_table *t = first; t < end; t++) {
        fprintf(out, "%s\n    \"%s\": [", t == first ? "" : ",", t->name);
        for (size_t row = 0; row < report_rows(t); row++) {
            fputs(row ? ",\n      " : "\n      ", out);
            print_row(t, t->cells + row * t->column_count, out);
        }
        fputs("\n    ]", out);
    }
    fputs("\n  },\n  \"captions\": {", out);
    for (const report_table *t = first; t < end; t++) {
        fprintf(out, "%s\n    \"%s\": ", t == first ? "" : ",", t->name);
        print_string(t->caption, out);
    }
    fputs("\n  },\n  \"notes\": [", out);
    for (size_t i = 0, printed = 0; i < r->note_count; i++) {
        if (r->notes[i].role == NOTE_SUMMARY) continue;
        fputs(printed++ ? ",\n    " : "\n    ", out);
        print_string(r->notes[i].text, out);
    }
    fputs("\n  ]\n}\n", out);
}
