#include "common/containers/map.h"

#include "common/mix.h"
#include "common/system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint64_t bits_at(const void *key)
{
    uint64_t bits;
    memcpy(&bits, key, sizeof bits);
    return bits;
}

static char *record_at(const map *m, size_t index, size_t record_size)
{
    return (char *)m->records + index * record_size;
}

static uint32_t *slot_of(const map *m, uint64_t key, size_t record_size)
{
    const size_t mask = m->slot_count - 1;
    size_t i = mix_bits(key) & mask;
    while (m->slots[i] && bits_at(record_at(m, m->slots[i] - 1, record_size)) != key)
        i = (i + 1) & mask;
    return &m->slots[i];
}

static bool grow(map *m, size_t record_size, error *err)
{
    const size_t slot_count = MAX(2 * m->slot_count, 16);
    uint32_t *slots = memory_array(slot_count, sizeof *slots, err);
    if (!slots) return false;
    free(m->slots);
    m->slots = slots;
    m->slot_count = slot_count;
    for (size_t i = 0; i < m->count; i++)
        *slot_of(m, bits_at(record_at(m, i, record_size)), record_size) = (uint32_t)i + 1;
    return true;
}

void *map_record(map *m, double key, size_t record_size, error *err)
{
    key = isnan(key) ? NAN : key + 0.0; /* one NaN, and no -0 */
    if (2 * m->count >= m->slot_count && !grow(m, record_size, err)) return NULL;
    uint32_t *slot = slot_of(m, bits_at(&key), record_size);
    if (!*slot) {
        if (!memory_reserve(&m->records, &m->capacity, m->count + 1, record_size, err)) return NULL;
        memcpy(record_at(m, m->count, record_size), &key, sizeof key);
        m->count++;
        *slot = (uint32_t)m->count;
    }
    return record_at(m, *slot - 1, record_size);
}

static int by_key(const void *x, const void *y)
{
    const double p = *(const double *)x, q = *(const double *)y;
    return isnan(p) || isnan(q) ? (isnan(p) != 0) - (isnan(q) != 0) : (p > q) - (p < q);
}

void map_sort(map *m, size_t record_size)
{
    if (m->count) qsort(m->records, m->count, record_size, by_key);
}

void map_clear(map *m)
{
    free(m->records);
    free(m->slots);
    *m = (map){0};
}
