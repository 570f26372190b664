#include "plots/colours.h"

#include "common/system/memory.h"
#include "common/text/items.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* With the values that CSS gives them. */
static const struct {
    const char *name;
    uint32_t rgb;
} named[] = {
    {"black", 0x000000},   {"grey", 0x808080},      {"gray", 0x808080},     {"silver", 0xc0c0c0},
    {"white", 0xffffff},   {"red", 0xff0000},       {"darkred", 0x8b0000},  {"maroon", 0x800000},
    {"crimson", 0xdc143c}, {"pink", 0xffc0cb},      {"orange", 0xffa500},   {"brown", 0xa52a2a},
    {"gold", 0xffd700},    {"yellow", 0xffff00},    {"olive", 0x808000},    {"lime", 0x00ff00},
    {"green", 0x008000},   {"darkgreen", 0x006400}, {"teal", 0x008080},     {"cyan", 0x00ffff},
    {"skyblue", 0x87ceeb}, {"blue", 0x0000ff},      {"darkblue", 0x00008b}, {"navy", 0x000080},
    {"indigo", 0x4b0082},  {"purple", 0x800080},    {"violet", 0xee82ee},   {"magenta", 0xff00ff},
};

static bool is_hexadecimal_colour(const char *word)
{
    return word[0] == '#' && strspn(word + 1, "0123456789abcdefABCDEF") == 6 && word[7] == '\0';
}

static bool read_colour(const char *word, uint32_t *rgb, error *err)
{
    if (is_hexadecimal_colour(word)) {
        *rgb = (uint32_t)strtoul(word + 1, NULL, 16);
        return true;
    }
    suggestion similar = {.word = word};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (strcasecmp(word, named[i].name) == 0) {
            *rgb = named[i].rgb;
            return true;
        }
        suggestion_offer(&similar, named[i].name);
    }
    return FAIL(err, "'%.40s' is neither #rrggbb nor a common colour such as red or navy%s", word,
                similar.hint.text);
}

bool colours_read(const char *text, colour_list *colours, error *err)
{
    colours->count = item_count(text);
    if (colours->count > SERIES_INKS) return FAIL(err, "give at most %d colours", SERIES_INKS);
    char *copy = strdup(text), *rest = copy;
    if (!copy) return FAIL_MEMORY(err);
    bool ok = true;
    for (size_t i = 0; ok && i < colours->count; i++)
        ok = read_colour(item_take(&rest), &colours->items[i], err);
    free(copy);
    return ok;
}

/* A trace with no point counts if the legend names it, so that the colours follow the legend. */
static bool is_of_a_series(const trace *t)
{
    const trace_style *s = &t->style;
    return s->ink < SERIES_INKS && s->mark != MARK_MAP && !s->is_shaded &&
           (t->count > 0 || s->title);
}

size_t colours_apply(const colour_list *colours, chart *c)
{
    size_t series = 0, number_of[SERIES_INKS] = {0}; /* from 1; 0 for an ink not yet seen */
    for (pane *p = c->panels; p < c->panels + c->count; p++) {
        for (trace *t = p->traces; t; t = t->next) {
            if (!is_of_a_series(t)) continue;
            size_t *number = &number_of[t->style.ink];
            if (*number == 0) *number = ++series;
            if (*number <= colours->count)
                t->style.rgb = (optional_whole){colours->items[*number - 1], true};
        }
    }
    return series;
}
