/* Tables for a page of HTML. */
#include "common/report/render.h"

void html_escape(const char *text, FILE *out)
{
    while (*text) {
        uint32_t code;
        const size_t length = text_decode_utf8(text, &code);
        if (length == 0)
            fputs("&#xfffd;", out);
        else if (code < ' ')
            fputc(' ', out);
        else if (code == '<' || code == '>' || code == '&' || code == '"')
            fputs(code == '<'   ? "&lt;"
                  : code == '>' ? "&gt;"
                  : code == '&' ? "&amp;"
                                : "&quot;",
                  out);
        else
            fwrite(text, 1, length, out);
        text += MAX(length, 1);
    }
}

static void print_cell(const char *tag, const column *c, const char *text, FILE *out)
{
    const char *style = c->type == COLUMN_PROSE ? " class=\"prose\""
                        : column_is_text(c)     ? " class=\"text\""
                                                : "";
    fprintf(out, "<%s%s>", tag, style);
    html_escape(text, out);
    fprintf(out, "</%s>", tag);
}

void html_table(const report_table *t, FILE *out)
{
    fputs("<p class=\"caption\">", out);
    html_escape(t->caption, out);
    fputs("</p>\n<div class=\"scroll\" tabindex=\"0\"><table>\n<thead><tr>", out);
    for (size_t i = 0; i < t->column_count; i++)
        print_cell("th", &t->columns[i], t->columns[i].name, out);
    fputs("</tr></thead>\n", out);
    const cell *value = t->cells;
    for (size_t row = 0; row < report_rows(t); row++) {
        fputs("<tr>", out);
        for (const column *c = t->columns; c < t->columns + t->column_count; c++, value++)
            print_cell("td", c, value->text ? value->text : number_for_people(c, *value).text, out);
        fputs("</tr>\n", out);
    }
    fputs("</table></div>\n", out);
}
