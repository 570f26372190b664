/* Everything that a user can tell an analysis. Zero means "not given", and each analysis then
 * supplies its own default. */
#ifndef ANALYSIS_PARAMETERS_H
#define ANALYSIS_PARAMETERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_ITEMS = 32 };

/* Both ends are included. */
typedef struct {
    uint32_t first, last;
} range;

typedef struct {
    size_t count;
    range items[MOST_ITEMS];
} range_list;

typedef struct {
    range_list ranges;
    double threshold;
    double level; /* of intervals */
    uint32_t step;
} parameters;

#define OR_DEFAULT(given, fallback) ((given) != 0 ? (given) : (fallback))

static inline double parameters_level(const parameters *p)
{
    return OR_DEFAULT(p->level, 0.95);
}

static inline range parameters_range(const parameters *p, range fallback)
{
    return p->ranges.count ? p->ranges.items[0] : fallback;
}

static inline bool range_holds(range r, uint32_t value)
{
    return value >= r.first && value <= r.last;
}

#endif
