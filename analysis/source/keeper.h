/* A *keeper* holds costly results from one request to the next, within a limit on their bytes.
 *
 * It knows nothing of what they are. When a new one needs room, those that have gone unused the
 * longest are dropped. Whatever the current request has used is spared, so a request may point
 * into it. Only finished results are added, so a request that fails leaves nothing half made. */
#ifndef ANALYSIS_SOURCE_KEEPER_H
#define ANALYSIS_SOURCE_KEEPER_H

#include "common/text/text.h"

/* Frees a thing. Things of one kind share this function, and it tells the kinds apart. */
typedef void kept_drop(void *thing);

typedef struct {
    void *thing;
    kept_drop *drop;
    double bytes;
    short_text description;
    uint64_t last_request, requests; /* the latest to use it, and how many have */
} kept_item;

/* Zero all but the limit. */
typedef struct keeper {
    double limit; /* in bytes */
    uint64_t request;
    size_t count, capacity;
    kept_item *items;
} keeper;

void keeper_clear(keeper *k);
void keeper_begin_request(keeper *k);
double keeper_bytes(const keeper *k);

/* The most bytes that the current request could still add. */
double keeper_room(const keeper *k);

/* The first thing of that kind that serves, which then counts as used; or NULL. */
void *keeper_find(keeper *k, kept_drop *kind, bool (*serves)(const void *thing, const void *wanted),
                  const void *wanted);

/* Drops what it must for so many more bytes to fit. If they cannot, it drops nothing. */
bool keeper_make_room(keeper *k, double bytes);

/* Takes over the item's thing, if there is room. Otherwise the thing is still the caller's. */
bool keeper_add(keeper *k, kept_item item);

/* Drops the thing, if it is kept. */
void keeper_drop(keeper *k, const void *thing);

#endif
