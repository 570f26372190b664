#include "analysis/stats/period.h"

#include "common/system/memory.h"

#include <stdlib.h>

/* A sequence's least period is its length less its longest border (Knuth, Morris and Pratt). */
bool eventual_period(const uint32_t *values, size_t count, uint32_t min_repeats, period *found,
                     error *err)
{
    *found = (period){0};
    if (count == 0) return true;
    size_t start = count / 3;
    const uint32_t *tail = values + start;
    const size_t length = count - start;
    uint32_t *border = memory_array(length, sizeof *border, err);
    if (!border) return false;
    /* border[i] is the length of the longest proper prefix of tail[0 .. i] that also ends it. */
    for (size_t i = 1; i < length; i++) {
        uint32_t k = border[i - 1];
        while (k > 0 && tail[i] != tail[k])
            k = border[k - 1];
        border[i] = k + (tail[i] == tail[k]);
    }
    const size_t least = length - border[length - 1];
    free(border);
    if (length / least < min_repeats) return true;
    /* The period may have begun before the part that was searched. */
    while (start > 0 && values[start - 1] == values[start - 1 + least])
        start--;
    *found = (period){least, start};
    return true;
}

enum { MOST_LETTERS = 1 << 22 };

bool alphabet_letter(alphabet *a, double value, uint32_t *letter, error *err)
{
    const double *record = map_record(&a->letters, value, sizeof value, err);
    if (!record) return false;
    *letter = (uint32_t)(record - (const double *)a->letters.records);
    return *letter < MOST_LETTERS ||
           FAIL(err, "the sequence takes more than %d values, so it has no period to find",
                MOST_LETTERS);
}

double alphabet_value(const alphabet *a, uint32_t letter)
{
    return ((const double *)a->letters.records)[letter];
}

void alphabet_clear(alphabet *a)
{
    map_clear(&a->letters);
}
