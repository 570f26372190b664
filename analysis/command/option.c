#include "analysis/command/option.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static bool store_choice(const option *o, const char *text, uint32_t *into, error *err)
{
    const char *choice = o->choices;
    for (*into = 0;; (*into)++) {
        const size_t length = strcspn(choice, "|");
        if (strlen(text) == length && strncasecmp(text, choice, length) == 0) return true;
        if (!choice[length]) return FAIL(err, "'%.40s' is not one of %s", text, o->choices);
        choice += length + 1;
    }
}

static bool store_whole(const option *o, const char *text, uint32_t *into, error *err)
{
    if (o->choices) return store_choice(o, text, into, err);
    uint64_t value;
    if (!text_to_whole(text, (uint64_t)o->least, (uint64_t)o->most, &value, err)) return false;
    *into = (uint32_t)value;
    return true;
}

static bool store_real(const option *o, const char *text, double *into, error *err)
{
    if (!text_to_real(text, into, err)) return false;
    return (*into > o->least && *into < o->most) ||
           FAIL(err, "%s is not strictly between %g and %g", text, o->least, o->most);
}

/* "200M" or "1.5GB" in powers of 1000, as sizes are printed, and "8GiB" in powers of 1024. */
static bool store_size(const char *text, byte_size *into, error *err)
{
    static const char prefixes[] = "KMGT";
    const int digits = (int)strspn(text, "0123456789.");
    const char *unit = text + digits + (text[digits] == ' ');
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    const bool is_binary = prefix && strcasecmp(unit + 1, "iB") == 0;
    if (!prefix || !(is_binary || !unit[1] || strcasecmp(unit + 1, "B") == 0) || digits > 20 ||
        !text_to_real(text_format("%.*s", digits, text).text, &into->bytes, err) ||
        into->bytes == 0)
        return FAIL(err, "'%.40s' is not a size such as 200M or 6.5G", text);
    into->bytes *= pow(is_binary ? 1024 : 1000, (double)(prefix - prefixes + 1));
    return true;
}

typedef struct {
    short_text first, last;
} range_text;

/* Cuts the first `length` bytes, "LO:HI", in two. One number stands for both. */
static bool split_range(const char *text, size_t length, range_text *ends, error *err)
{
    if (length >= sizeof ends->first.text) return FAIL(err, "'%.40s...' is too long", text);
    ends->first = text_format("%.*s", (int)length, text);
    char *colon = strchr(ends->first.text, ':');
    ends->last = text_format("%s", colon ? colon + 1 : ends->first.text);
    if (colon) *colon = '\0';
    return true;
}

static bool in_order(double first, double last, error *err)
{
    return first <= last ||
           FAIL(err, "%.10g:%.10g is reversed; write %.10g:%.10g", first, last, last, first);
}

static bool store_range(const option *o, const char *text, size_t length, range *into, error *err)
{
    range_text ends;
    if (!split_range(text, length, &ends, err)) return false;
    if (!store_whole(o, ends.first.text, &into->first, err) ||
        !store_whole(o, ends.last.text, &into->last, err))
        return FAIL_IN(err, "expected %s", o->placeholder);
    return in_order(into->first, into->last, err);
}

static bool store_window(const option *o, const char *text, size_t length, real_range *into,
                         error *err)
{
    range_text ends;
    if (!split_range(text, length, &ends, err)) return false;
    if (!text_to_real(ends.first.text, &into->first, err) ||
        !text_to_real(ends.last.text, &into->last, err))
        return FAIL_IN(err, "expected %s", o->placeholder);
    return in_order(into->first, into->last, err);
}

static bool store_real_range(const option *o, const char *text, real_range *into, error *err)
{
    if (!store_window(o, text, strlen(text), into, err)) return false;
    return (into->first >= o->least && into->last <= o->most) ||
           FAIL(err, "the bounds must be from %g to %g", o->least, o->most);
}

/* Adds to a range_list or a window_list. */
static bool store_item(const option *o, const char *text, size_t length, void *list, error *err)
{
    range_list *ranges = list;
    window_list *windows = list;
    size_t *count = o->kind == VALUE_RANGES ? &ranges->count : &windows->count;
    if (*count == MOST_ITEMS) return FAIL(err, "give at most %d here", MOST_ITEMS);
    const size_t place = (*count)++;
    return o->kind == VALUE_RANGES ? store_range(o, text, length, &ranges->items[place], err)
                                   : store_window(o, text, length, &windows->items[place], err);
}

static bool store_ranges(const option *o, const char *text, void *list, error *err)
{
    for (;;) {
        const size_t length = strcspn(text, ",");
        if (!store_item(o, text, length, list, err)) return false;
        if (!text[length]) return true;
        text += length + 1;
    }
}

static bool store_text(const char *text, const char **into, error *err)
{
    *into = text;
    return *text || FAIL(err, "the value is empty");
}

static bool store_texts(const char *text, text_list *into, error *err)
{
    if (into->count == MOST_ITEMS) return FAIL(err, "give at most %d", MOST_ITEMS);
    return store_text(text, &into->items[into->count++], err);
}

/* An optional value starts with the plain one, so both are stored in the same way. */
bool option_store(const option *o, const char *text, void *field, error *err)
{
    if (o->kind == VALUE_OPTIONAL_WHOLE) ((optional_whole *)field)->given = true;
    if (o->kind == VALUE_OPTIONAL_REAL) ((optional_real *)field)->given = true;
    if (o->kind == VALUE_OPTIONAL_RANGE) ((optional_range *)field)->given = true;
    if (o->kind == VALUE_OPTIONAL_WINDOW) ((optional_window *)field)->given = true;
    switch (o->kind) {
    case VALUE_FLAG: *(bool *)field = true; break;
    case VALUE_WHOLE:
    case VALUE_OPTIONAL_WHOLE: return store_whole(o, text, field, err);
    case VALUE_REAL:
    case VALUE_OPTIONAL_REAL: return store_real(o, text, field, err);
    case VALUE_SIZE: return store_size(text, field, err);
    case VALUE_RANGE:
    case VALUE_OPTIONAL_RANGE: return store_range(o, text, strlen(text), field, err);
    case VALUE_OPTIONAL_WINDOW: return store_window(o, text, strlen(text), field, err);
    case VALUE_WINDOWS:
    case VALUE_RANGES: return store_ranges(o, text, field, err);
    case VALUE_REAL_RANGE: return store_real_range(o, text, field, err);
    case VALUE_TEXT: return store_text(text, field, err);
    case VALUE_TEXTS: return store_texts(text, field, err);
    case VALUE_DEFINITIONS: return definitions_add(field, text, err);
    }
    return true;
}

bool option_repeats(const option *o)
{
    return o->kind == VALUE_RANGES || o->kind == VALUE_WINDOWS || o->kind == VALUE_TEXTS ||
           o->kind == VALUE_DEFINITIONS;
}

const char *option_value_name(const option *o)
{
    if (o->choices) return o->choices;
    return o->placeholder ? o->placeholder : "";
}

short_text option_spelling(const option *o)
{
    return o->letter ? text_format("-%c", o->letter) : text_format("--%s", o->name);
}

const option *option_named(const option *list, const char *name)
{
    for (const option *o = list; o->name; o++)
        if (strcmp(o->name, name) == 0) return o;
    return NULL;
}
