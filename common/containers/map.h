/* A hash table from doubles to records of one size. */
#ifndef COMMON_CONTAINERS_MAP_H
#define COMMON_CONTAINERS_MAP_H

#include "common/error.h"

#include <stddef.h>
#include <stdint.h>

/* Zero-initialise. Every record starts with its key, as a double. */
typedef struct {
    void *records; /* in the order in which they were added */
    size_t count, capacity;
    uint32_t *slots; /* the index of a record plus one, or 0 */
    size_t slot_count;
} map;

/* The record with this key, added and zeroed if need be. It moves when another is added. */
void *map_record(map *m, double key, size_t record_size, error *err);

/* Puts the records in order of their keys, with NaN last. No more may then be looked up. */
void map_sort(map *m, size_t record_size);

void map_clear(map *m);

#endif
