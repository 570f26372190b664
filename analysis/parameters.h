/* Everything that a user can tell an analysis. Zero means "not given", and each analysis then
 * supplies its own default. */
#ifndef ANALYSIS_PARAMETERS_H
#define ANALYSIS_PARAMETERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_ITEMS = 32, PAPER_PERIOD = 112 };

typedef enum { OVER_POSITIONS, OVER_TRIPLES, OVER_LAYERS, DOMAINS } domain;

/* Both ends are included. */
typedef struct {
    uint32_t first, last;
} range;

typedef struct {
    size_t count;
    range items[MOST_ITEMS];
} range_list;

typedef struct {
    double first, last;
} real_range;

typedef struct {
    size_t count;
    const char *items[MOST_ITEMS];
} text_list;

/* How far the search for closed forms goes. */
typedef struct {
    uint32_t denominator; /* of a rational */
    uint32_t radical;     /* |p|, r and s in (p + q*sqrt(r))/s */
    uint32_t multiplier;  /* |q| there */
    uint32_t coefficient; /* of a polynomial */
    uint32_t degree;
} form_bounds;

typedef struct {
    range_list ranges;
    range_list moduli, scan;
    real_range alpha;
    double threshold;
    double level;    /* of intervals */
    uint32_t family; /* 1 for HIGH, 2 for LOW */
    uint32_t step, lag, max_lag, seed, samples;
    bool pooled, all_boards;
    bool transposed; /* the source has the boards' columns as its rows */
    domain over;
    const char *of, *against, *by, *where; /* expressions */
    const char *file;                      /* of conjectures */
    const char *column;                    /* a row's name */
    const char *limit;                     /* a limit's name */
    double uncertainty;
    text_list candidates;
    form_bounds bounds;
    uint32_t shown; /* how many counterexamples or forms */
    uint32_t max_c, max_b, min_repeats;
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

/* Where a scan of the given range ends, in data that go up to n. */
static inline uint32_t parameters_last_layer(const parameters *p, uint32_t n)
{
    const uint32_t last = parameters_range(p, (range){1, n}).last;
    return last < n ? last : n;
}

static inline range_list parameters_moduli(const parameters *p, range_list fallback)
{
    return p->moduli.count ? p->moduli : fallback;
}

static inline range_list parameters_scan(const parameters *p)
{
    return p->scan.count ? p->scan : (range_list){1, {{2, 200}}};
}

static inline uint32_t parameters_seed(const parameters *p)
{
    return OR_DEFAULT(p->seed, 1);
}

static inline bool range_holds(range r, uint32_t value)
{
    return value >= r.first && value <= r.last;
}

#endif
