#include "analysis/stats/order.h"

#include "common/mix.h"

static bool list(order_statistics *o, fraction f, error *err)
{
    return buffer_append(&o->listed, &f, sizeof f, err);
}

bool order_add(order_statistics *o, fraction_run run, error *err)
{
    const size_t counted = o->listed.size == 0 ? fraction_counts_add(&o->counted, run) : 0;
    if (counted == run.count) return true;
    for (size_t i = 0; i < o->counted.size; i++)
        for (uint32_t copy = 0; copy < o->counted.counts[i]; copy++)
            if (!list(o, fraction_counts_at(&o->counted, i), err)) return false;
    fraction_counts_clear(&o->counted);
    for (size_t i = counted; i < run.count; i++)
        if (!list(o, fraction_at(run, i), err)) return false;
    return true;
}

/* Hoare's selection, with pivots from a hash, so that sorted input is no worse than any other.
 * GSL's takes doubles alone. */
static fraction select_kth(fraction *items, ptrdiff_t count, ptrdiff_t k)
{
    ptrdiff_t low = 0, high = count - 1;
    while (low < high) {
        const uint64_t lot = mix_bits((uint64_t)(low * count + high));
        const fraction pivot = items[low + (ptrdiff_t)(lot % (uint64_t)(high - low + 1))];
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            while (fraction_compare(&items[i], &pivot) < 0)
                i++;
            while (fraction_compare(&items[j], &pivot) > 0)
                j--;
            if (i > j) break;
            const fraction swapped = items[i];
            items[i++] = items[j];
            items[j--] = swapped;
        }
        if (j < k) low = i;
        if (k < i) high = j;
    }
    return items[k];
}

fraction order_kth(order_statistics *o, uint64_t k)
{
    if (o->listed.size > 0)
        return select_kth((fraction *)o->listed.bytes,
                          (ptrdiff_t)(o->listed.size / sizeof(fraction)), (ptrdiff_t)k);
    size_t i = 0;
    for (; k >= o->counted.counts[i]; i++)
        k -= o->counted.counts[i];
    return fraction_counts_at(&o->counted, i);
}

void order_clear(order_statistics *o)
{
    fraction_counts_clear(&o->counted);
    buffer_clear(&o->listed);
}
