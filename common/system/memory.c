#include "common/system/memory.h"

#include <limits.h>
#include <math.h>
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

enum { SMALL_PAGE = 4 << 10, HUGE_PAGE = 2 << 20, ARENA = 64 << 20 };

/* A thread of a pass may start threads of its own, so each is allowed two stacks. */
static const double thread_bytes = 2.0 * THREAD_STACK;

/* Of an address-space limit: for the allocator's arenas and gaps, and at most for stacks. */
static const double allocator_share = 1.0 / 32, stack_share = 1.0 / 8;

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

/* A run may go through a million small regions, and mapping one costs far more than using it. */
static bool take_from_heap(pages *region, size_t size, error *err)
{
    const size_t padded = (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    void *bytes = aligned_alloc(CACHE_LINE, padded);
    if (!bytes) return FAIL_MEMORY(err);
    *region = (pages){.bytes = memset(bytes, 0, padded), .size = size};
    return true;
}

/* Only a whole, aligned stretch can be a huge page. So a large region ends on a boundary, and what
 * is left for small pages is its start, which is the first to be handed back. NULL if it fails. */
static uint8_t *map_pages(size_t size)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), slack = size < HUGE_PAGE ? 0 : HUGE_PAGE;
    if (size > SIZE_MAX - page - slack) return NULL;
    size = (size + page - 1) / page * page;
    uint8_t *mapped =
        mmap(NULL, size + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (mapped == MAP_FAILED) return NULL;
    if (slack == 0) return mapped;
    const size_t after = ((uintptr_t)mapped + size + slack) % HUGE_PAGE, before = slack - after;
    munmap(mapped, before);
    if (after > 0) munmap(mapped + before + size, after);
#ifdef MADV_HUGEPAGE
    madvise(mapped + before, size, MADV_HUGEPAGE);
#endif
    return mapped + before;
}

bool pages_init(pages *region, size_t size, error *err)
{
    size = MAX(size, 1);
    if (size < SMALL_PAGE) return take_from_heap(region, size, err);
    uint8_t *bytes = map_pages(size);
    if (!bytes) return FAIL_MEMORY(err);
    *region = (pages){.bytes = bytes, .size = size};
    return true;
}

pages pages_lend(const pages *region, size_t size)
{
    return (pages){.bytes = region->bytes, .size = size, .is_lent = true};
}

void pages_release_prefix(pages *region, size_t size)
{
    if (region->is_lent) return;
    if (region->size < SMALL_PAGE) {
        if (size < region->size || region->released == region->size) return;
        free(region->bytes);
        region->released = region->size;
        return;
    }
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

/* The number that a file starts with. Infinite for a file that is absent, or says "max". */
static double number_in(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file) return INFINITY;
    char line[64];
    const double limit = fgets(line, sizeof line, file) ? strtod(line, NULL) : 0;
    fclose(file);
    return limit > 0 ? limit : INFINITY;
}

/* Infinite if there is none. */
static double address_limit(void)
{
    struct rlimit limit;
    const bool is_set = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return is_set ? (double)limit.rlim_cur : INFINITY;
}

/* Rounded up, so that it is the same from run to run. 0 where the system does not say. */
static double mapped_bytes(void)
{
    const double page_count = number_in("/proc/self/statm"), step = 4 << 20;
    if (isinf(page_count)) return 0;
    return step * ceil(page_count * (double)sysconf(_SC_PAGESIZE) / step);
}

static double mapped_at_start; /* by the program and its libraries */

void memory_keep_freed(void)
{
    const double limit = address_limit();
    if (isfinite(limit)) mapped_at_start = mapped_bytes();
#ifdef __GLIBC__
    if (isfinite(limit)) {
        /* Each arena but the first reserves address space, used or not. */
        mallopt(M_ARENA_MAX, 1 + (int)fmin(limit * allocator_share / 2 / ARENA, 1024));
        mallopt(M_MMAP_THRESHOLD, (int)fmin(limit / 1024, 32 << 20));
        return;
    }
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 512 << 20);
    mallopt(M_TOP_PAD, 64 << 20);
#endif
}

typedef struct {
    const char *controller; /* as /proc/self/cgroup lists it, where version 2 has no name */
    const char *mount, *limit_file;
} hierarchy;

static bool list_has(const char *list, const char *name)
{
    for (;;) {
        const size_t length = strcspn(list, ",:");
        if (length == strlen(name) && memcmp(list, name, length) == 0) return true;
        if (list[length] != ',') return false;
        list += length + 1;
    }
}

/* Lines are "NUMBER:CONTROLLER,...:GROUP". Without one, the group is the top, "". */
static void find_group(const char *root, const hierarchy *h, char group[PATH_MAX])
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    *group = '\0';
    FILE *file = fopen(line, "r");
    if (!file) return;
    while (fgets(line, sizeof line, file)) {
        const char *list = strchr(line, ':'), *path = list ? strchr(list + 1, ':') : NULL;
        if (path && list_has(list + 1, h->controller))
            snprintf(group, PATH_MAX, "%.*s", (int)strcspn(path + 1, "\n"), path + 1);
    }
    fclose(file);
}

/* A container may have its own group mounted as the top, so an absent folder does not stop this. */
static double least_limit(const char *root, const hierarchy *h)
{
    char group[PATH_MAX], path[2 * PATH_MAX];
    find_group(root, h, group);
    double least = INFINITY;
    for (;;) {
        snprintf(path, sizeof path, "%s%s%s/%s", root, h->mount, group, h->limit_file);
        least = fmin(least, number_in(path));
        char *last_slash = strrchr(group, '/');
        if (!last_slash) return least;
        *last_slash = '\0';
    }
}

double cgroup_memory(const char *root)
{
    static const hierarchy first = {"memory", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"};
    static const hierarchy second = {"", "/sys/fs/cgroup", "memory.max"};
    return fmin(least_limit(root, &first), least_limit(root, &second));
}

double machine_memory(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = fmin(bytes, cgroup_memory(""));
    return fmin(bytes, address_limit());
}

void memory_return_freed(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
    mallopt(M_TRIM_THRESHOLD, 128 << 10);
    mallopt(M_TOP_PAD, 128 << 10);
#endif
}

double memory_available(uint32_t threads)
{
    const double unplanned = 4.0 * HUGE_PAGE; /* buffers of files, and the alignment of regions */
    const double mappable = address_limit() * (1 - allocator_share) - mapped_at_start -
                            (threads - 1) * thread_bytes - unplanned;
    return fmax(fmin(machine_memory(), mappable), HUGE_PAGE);
}

uint32_t memory_most_threads(void)
{
    return (uint32_t)fmin(1 + address_limit() * stack_share / thread_bytes, UINT32_MAX);
}

size_text size_for_people(double bytes, int digits)
{
    size_text size;
    const bool is_small = bytes < 1e9;
    const double amount = bytes / (is_small ? 1e6 : 1e9);
    /* %g would give an exponent to any amount that has more digits than were asked for. */
    if (amount < 1e9) digits = MAX(digits, 1 + (int)log10(amount + 0.5));
    snprintf(size.text, sizeof size.text, "%.*g %s", digits, amount, is_small ? "MB" : "GB");
    return size;
}

void error_set_out_of_memory(error *err)
{
    error_set(err, ERROR_GENERAL,
              "out of memory: this needs more than is free of the %.0f MB that it may use; lower "
              "n, use fewer threads, or allow it more memory",
              machine_memory() / 1e6);
}

bool memory_suffices(double needed, double available, const char *subject, error *err)
{
    if (needed <= available) return true;
    /* Three digits, and more if the two sizes would look the same. */
    int digits = 3;
    while (digits < 12 && needed - available < needed * pow(10, 1 - digits))
        digits++;
    error_set(err, ERROR_TOO_LARGE, "%s %s of memory, and %s is available", subject,
              size_for_people(needed, digits).text, size_for_people(available, digits).text);
    return false;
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
