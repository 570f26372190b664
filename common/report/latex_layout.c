#include "common/report/latex_layout.h"

#include "common/report/latex_markup.h"
#include "common/report/render.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* What an article's line holds at 10, 11 or 12 points, and the space between two columns. */
static const double SMALL_LINE = 70, SMALL_GAP = 2.6, FOOTNOTE_LINE = 77, FOOTNOTE_GAP = 1.9;

/* Two such columns fit on a line, so a panel always has room for one beside the first. */
static const double WIDEST_TEXT = 36;

/* In Computer Modern, rounded up. */
static double character_width(char c)
{
    if (!text_starts_character(c)) return 0;
    if (strchr(" .,:;'!|[]fijl", c)) return 0.67;
    if (strchr("()rst", c)) return 0.8;
    if (strchr("MW", c)) return 2.1;
    if (isupper((uint8_t)c) || (uint8_t)c >= 0x80 || strchr("mw+=<>%&#@", c)) return 1.67;
    return strchr("bdhknpquvxy", c) ? 1.12 : 1;
}

static double text_width(const char *text, size_t length)
{
    double width = 0;
    for (size_t i = 0; i < length; i++)
        width += character_width(text[i]);
    return width;
}

static double widest_word(const char *text)
{
    double widest = 0;
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, " ");
        widest = fmax(widest, text_width(text, length));
    }
    return widest;
}

bool latex_heading_breaks(const char *underscore, size_t length)
{
    return length > 2 && strcspn(underscore + 1, "_") > 2;
}

static double heading_width(const char *name)
{
    double widest = 0, line = 0;
    for (const char *word = name;; word++) {
        const size_t length = strcspn(word, "_");
        line += text_width(word, length);
        widest = fmax(widest, line);
        word += length;
        if (!*word) return widest;
        line = latex_heading_breaks(word, length) ? 0 : line + character_width(' ');
    }
}

static double tex_width(const char *tex)
{
    char *plain = latex_as_plain_text(tex);
    const char *shown = plain ? plain : tex;
    const double width = text_width(shown, strlen(shown));
    free(plain);
    return width;
}

static double cell_width(const column *c, cell value)
{
    if (value.text) return text_width(value.text, strlen(value.text));
    const short_text number = number_for_people(c, value);
    const size_t length = strlen(number.text);
    const double minus = value.number < 0 ? 0.6 : 0;
    const double power_of_ten = strchr(number.text, 'e') ? 2 : 0;
    const double commas = c->type == COLUMN_INTEGER && length > 6 ? 0.2 * (double)length : 0;
    return text_width(number.text, length) + minus + power_of_ten + commas;
}

typedef struct {
    double width;
    bool wraps;
} extent;

static extent column_extent(const report_table *t, size_t index)
{
    const column *c = &t->columns[index];
    double natural = heading_width(c->name), least = widest_word(c->name);
    if (c->tex_heading) natural = least = tex_width(c->tex_heading);
    for (size_t row = 0; row < report_rows(t); row++) {
        const cell value = t->cells[row * t->column_count + index];
        natural = fmax(natural, cell_width(c, value));
        least = fmax(least, value.text ? widest_word(value.text) : cell_width(c, value));
    }
    const double wanted = c->type == COLUMN_PROSE ? FOOTNOTE_LINE * c->digits / 100 : WIDEST_TEXT;
    const double wrapped = fmax(wanted, least);
    return (extent){fmin(natural, wrapped), natural > wrapped};
}

double latex_wrap_share(const report_table *t, size_t index)
{
    const extent e = column_extent(t, index);
    return e.wraps ? e.width / FOOTNOTE_LINE : 0;
}

bool latex_is_narrow(const report_table *t)
{
    double width = -SMALL_GAP;
    for (size_t i = 0; i < t->column_count && width <= SMALL_LINE; i++) {
        const extent e = column_extent(t, i);
        if (e.wraps) return false;
        width += e.width + SMALL_GAP;
    }
    return width <= SMALL_LINE;
}

bool latex_next_panel(latex_panel *p)
{
    const report_table *t = p->table;
    if (p->end >= t->column_count) return false;
    double width = column_extent(t, 0).width;
    for (p->first = p->end; p->end < t->column_count; p->end++) {
        width += FOOTNOTE_GAP + column_extent(t, p->end).width;
        if (width > FOOTNOTE_LINE && p->end > p->first) break;
    }
    return true;
}

latex_panel latex_first_panel(const report_table *t)
{
    latex_panel p = {t, 1, t->column_count > 0};
    latex_next_panel(&p);
    return p;
}
