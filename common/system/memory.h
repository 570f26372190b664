/* Checked allocation, and what the machine has to offer. */
#ifndef COMMON_SYSTEM_MEMORY_H
#define COMMON_SYSTEM_MEMORY_H

#include "common/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    CACHE_LINE = 64,        /* bytes */
    THREAD_STACK = 4 << 20, /* bytes; macOS would give a thread only 512 kB */
};

/* For an allocation that failed. Says how much memory there is, and what to do. */
void error_set_out_of_memory(error *err);
#define FAIL_MEMORY(err) (error_set_out_of_memory(err), false)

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
    bool is_lent; /* by another region, so releasing it does nothing */
} pages;

bool pages_init(pages *region, size_t size, error *err);
pages pages_lend(const pages *region, size_t size);
void pages_release_prefix(pages *region, size_t size);
void pages_clear(pages *region);

/* Asks the allocator to keep what is freed. Each layer's buffers are as large as the last one's,
 * and taking them from the system again costs as much as filling them. Under `ulimit -v` it asks
 * for thrift instead. For programs, as they start, and not for libraries. */
void memory_keep_freed(void);

/* Undoes that, for a run that must keep within a size: what it frees goes back to the system. */
void memory_return_freed(void);

/* The least memory limit of this process's cgroup and all above it, in version 1 or 2; infinite if
 * there is none. /proc and /sys are looked for under `root`, which is "" for the real ones. */
double cgroup_memory(const char *root);

/* The least of physical memory, the cgroups' limit and the address-space limit. */
double machine_memory(void);

/* What a job on so many threads may allocate. An address-space limit also counts the program, its
 * libraries, the threads' stacks and the allocator's reserves, so those are taken off it. The
 * result does not depend on what has been allocated, and so is the same on a second try. */
double memory_available(uint32_t threads);

/* The most threads whose stacks leave most of the address space for data. */
uint32_t memory_most_threads(void);

/* As "1.25 GB", with so many significant digits. */
typedef struct {
    char text[40];
} size_text;
size_text size_for_people(double bytes, int digits);

/* Refuses work that needs more than is available: "<subject> 181 MB of memory, and 162 MB is
 * available". The subject ends in its verb. The sizes have enough digits to differ. */
bool memory_suffices(double needed, double available, const char *subject, error *err);

/* The cores that this process may use, and all that the machine has. */
uint32_t machine_cores(void);
uint32_t machine_cores_online(void);

#endif
