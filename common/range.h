/* Ranges of whole numbers, and values that may be absent. */
#ifndef COMMON_RANGE_H
#define COMMON_RANGE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_ITEMS = 32 };

/* Both ends are included. */
typedef struct {
    uint32_t first, last;
} range;

typedef struct {
    double first, last;
} real_range;

typedef struct {
    size_t count;
    range items[MOST_ITEMS];
} range_list;

typedef struct {
    size_t count;
    const char *items[MOST_ITEMS];
} text_list;

/* For what a user may leave out, when the default depends on the data. */
typedef struct {
    uint32_t value;
    bool given;
} optional_whole;

typedef struct {
    double value;
    bool given;
} optional_real;

typedef struct {
    range value;
    bool given;
} optional_range;

#define VALUE_OR(optional, fallback) ((optional).given ? (optional).value : (fallback))

static inline bool range_holds(range r, uint32_t value)
{
    return value >= r.first && value <= r.last;
}

/* The least range that holds both. */
static inline range range_union(range x, range y)
{
    return (range){x.first < y.first ? x.first : y.first, x.last > y.last ? x.last : y.last};
}

/* False for NaN. */
static inline bool real_range_holds(real_range r, double value)
{
    return value >= r.first && value <= r.last;
}

static inline bool real_range_is_bounded(real_range r)
{
    return isfinite(r.first) || isfinite(r.last);
}

#endif
