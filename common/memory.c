#include "common/memory.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { HUGE_PAGE = 2 << 20 };

void *memory_array(size_t count, size_t size, error *err)
{
    void *array = calloc(MAX(count, 1), MAX(size, 1));
    if (!array) (void)FAIL_MEMORY(err);
    return array;
}

bool memory_reserve(void *address, size_t *capacity, size_t count, size_t size, error *err)
{
    if (count <= *capacity) return true;
    if (count > SIZE_MAX / 2 / size) return FAIL_MEMORY(err);
    const size_t grown = MAX(count, *capacity + *capacity / 2 + 8);
    char *items;
    memcpy(&items, address, sizeof items);
    items = realloc(items, grown * size);
    if (!items) return FAIL_MEMORY(err);
    memset(items + *capacity * size, 0, (grown - *capacity) * size);
    memcpy(address, &items, sizeof items);
    *capacity = grown;
    return true;
}

bool pages_init(pages *region, size_t size, error *err)
{
    size = MAX(size, 1);
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (bytes == MAP_FAILED) return FAIL_MEMORY(err);
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE) madvise(bytes, size, MADV_HUGEPAGE);
#endif
    *region = (pages){.bytes = bytes, .size = size};
    return true;
}

void pages_release_prefix(pages *region, size_t size)
{
    /* Cutting inside a huge page would split it, so a prefix ends on a boundary. */
    const size_t overhang = ((uintptr_t)region->bytes + size) % HUGE_PAGE;
    const size_t end = size >= region->size ? region->size : size - MIN(size, overhang);
    if (end <= region->released) return;
    munmap(region->bytes + region->released, end - region->released);
    region->released = end;
}

void pages_clear(pages *region)
{
    pages_release_prefix(region, region->size);
    *region = (pages){0};
}

void memory_keep_freed(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 512 << 20);
    mallopt(M_TOP_PAD, 64 << 20);
#endif
}

static double lower_to_file_value(double bytes, const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file) return bytes;
    char line[64];
    const double limit = fgets(line, sizeof line, file) ? strtod(line, NULL) : 0;
    fclose(file);
    return limit > 0 ? MIN(limit, bytes) : bytes;
}

double machine_memory(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = lower_to_file_value(bytes, "/sys/fs/cgroup/memory.max");
    bytes = lower_to_file_value(bytes, "/sys/fs/cgroup/memory/memory.limit_in_bytes");
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0) bytes = MIN(bytes, (double)limit.rlim_cur);
    return bytes;
}

uint32_t machine_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (uint32_t)CPU_COUNT(&allowed);
#endif
    return machine_cores_online();
}

uint32_t machine_cores_online(void)
{
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}
