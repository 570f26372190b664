#include "plots/ticks.h"

#include "common/text/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double slack = 1e-9; /* of a step, so that rounding loses no tick at an end */

static int exponent_of(double value)
{
    return (int)floor(log10(fabs(value)) + slack);
}

static bool is_plain(int exponent)
{
    return exponent >= -4 && exponent <= 5;
}

static short_text power_of_ten(int exponent)
{
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    const short_text digits = text_format("%d", exponent);
    short_text power = {"10"};
    for (const char *digit = digits.text; *digit; digit++)
        power = text_format("%s%s", power.text, *digit == '-' ? "⁻" : raised[*digit - '0']);
    return power;
}

/* Writes it as a multiple of 10^exponent, down to the digit for 10^last. */
static void add_tick(tick_list *ticks, double at, int exponent, int last)
{
    tick *t = &ticks->items[ticks->count++];
    t->at = at;
    if (at == 0 && exponent != 0) exponent = last = 0;
    const short_text number = text_format("%s%.*f", at < 0 ? "−" : "", MAX(exponent - last, 0),
                                          fabs(at) / pow(10, exponent));
    const short_text times = text_format("%s×", number.text);
    snprintf(t->label, sizeof t->label, "%.24s%.20s",
             exponent == 0                   ? number.text
             : strcmp(number.text, "1") == 0 ? ""
                                             : times.text,
             exponent == 0 ? "" : power_of_ten(exponent).text);
}

size_t ticks_width(const tick_list *ticks)
{
    size_t width = 0;
    for (size_t i = 0; i < ticks->count; i++)
        width = MAX(width, text_length(ticks->items[i].label));
    return width;
}

static double place_of(const tick_request *wanted, double at)
{
    const double share = wanted->is_log ? log(at / wanted->low) / log(wanted->high / wanted->low)
                                        : (at - wanted->low) / (wanted->high - wanted->low);
    return share * wanted->length;
}

/* A few ticks may stand closer than many, since two alone make a poor scale. */
static bool have_room(const tick_list *ticks, const tick_request *wanted)
{
    const double needed = (ticks->count <= 5 ? 0.7 : 1) * wanted->room +
                          wanted->room_per_character * (double)ticks_width(ticks);
    for (size_t i = 1; i < ticks->count; i++)
        if (place_of(wanted, ticks->items[i].at) - place_of(wanted, ticks->items[i - 1].at) <
            needed)
            return false;
    return true;
}

/* The multiples of a step. False if they are too many. */
static bool space_evenly(tick_list *ticks, const tick_request *wanted, double step)
{
    const double first = ceil(wanted->low / step - slack),
                 last = floor(wanted->high / step + slack);
    if (last - first >= MOST_TICKS) return false;
    const int largest = exponent_of(fmax(fabs(wanted->low), fabs(wanted->high)));
    ticks->count = 0;
    for (int i = 0; i <= last - first; i++)
        add_tick(ticks, (first + i) * step + 0.0, is_plain(largest) ? 0 : largest,
                 exponent_of(step));
    return true;
}

/* Tries the steps 5, 2, 1, 0.5, ... from above the whole span, and keeps the last that has room. */
static void choose_evenly(tick_list *ticks, const tick_request *wanted)
{
    static const double multiples[] = {5, 2, 1};
    ticks->count = 0;
    for (int exponent = exponent_of(wanted->high - wanted->low);; exponent--) {
        if (wanted->is_whole && exponent < 0 && ticks->count > 0) return;
        for (size_t i = 0; i < COUNT_OF(multiples); i++) {
            tick_list finer;
            if (!space_evenly(&finer, wanted, multiples[i] * pow(10, exponent))) return;
            if (ticks->count >= 2 && !have_room(&finer, wanted)) return;
            *ticks = finer;
        }
    }
}

/* These leading digits, in each decade that is a multiple of `stride`. */
static bool space_by_decades(tick_list *ticks, const tick_request *wanted, const char *digits,
                             int stride)
{
    const int first = exponent_of(wanted->low), last = exponent_of(wanted->high);
    const bool plain = is_plain(first) && is_plain(last);
    ticks->count = 0;
    for (int exponent = first; exponent <= last; exponent++) {
        for (const char *digit = digits; *digit && exponent % stride == 0; digit++) {
            const double at = (*digit - '0') * pow(10, exponent);
            if (at < wanted->low * (1 - slack) || at > wanted->high * (1 + slack)) continue;
            if (ticks->count == MOST_TICKS) return false;
            add_tick(ticks, at, plain ? 0 : exponent, exponent);
        }
    }
    return have_room(ticks, wanted);
}

static void choose_by_decades(tick_list *ticks, const tick_request *wanted)
{
    if (space_by_decades(ticks, wanted, "125", 1) || space_by_decades(ticks, wanted, "13", 1))
        return;
    int stride = 1;
    while (!space_by_decades(ticks, wanted, "1", stride))
        stride++;
}

/* A logarithmic axis that spans little is nearly even, and has too few round multiples of ten. */
void ticks_choose(tick_list *ticks, const tick_request *wanted)
{
    ticks->count = 0;
    if (wanted->is_log && wanted->high >= 5 * wanted->low) choose_by_decades(ticks, wanted);
    if (ticks->count < 2) choose_evenly(ticks, wanted);
}
