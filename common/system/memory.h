/* Checked allocation, and what the machine has to offer. */
#ifndef COMMON_SYSTEM_MEMORY_H
#define COMMON_SYSTEM_MEMORY_H

#include "common/error.h"

#include <stddef.h>
#include <stdint.h>

enum { CACHE_LINE = 64 }; /* bytes */

/* A zeroed array, for free(). A count of 0 succeeds. */
void *memory_array(size_t count, size_t size, error *err);

/* Grows the array whose pointer is at `address` to hold `count` items, zeroing the new ones. On
 * failure the array is as it was. */
bool memory_reserve(void *address, size_t *capacity, size_t count, size_t size, error *err);

/* Zeroed pages straight from the system. They cost nothing until touched, and a prefix that is
 * no longer needed can be handed back. A region of less than a page comes from the heap instead,
 * and goes back only as a whole. Either kind starts and ends on a cache line. */
typedef struct {
    uint8_t *bytes;
    size_t size;
    size_t released;
} pages;

bool pages_init(pages *region, size_t size, error *err);
void pages_release_prefix(pages *region, size_t size);
void pages_clear(pages *region);

/* Asks the allocator to keep what is freed. Each layer's buffers are as large as the last one's,
 * and taking them from the system again costs as much as filling them. For programs, not libraries.
 */
void memory_keep_freed(void);

/* The least memory limit of this process's cgroup and all above it, in version 1 or 2; infinite if
 * there is none. /proc and /sys are looked for under `root`, which is "" for the real ones. */
double cgroup_memory(const char *root);

/* The least of physical memory, the cgroups' limit and the address-space limit. */
double machine_memory(void);

/* The cores that this process may use, and all that the machine has. */
uint32_t machine_cores(void);
uint32_t machine_cores_online(void);

#endif
