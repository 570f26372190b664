#include "analysis/source/keeper.h"

#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>

static void drop_at(keeper *k, size_t place)
{
    kept_item *item = &k->items[place];
    item->drop(item->thing);
    k->count--;
    memmove(item, item + 1, (k->count - place) * sizeof *item);
}

void keeper_clear(keeper *k)
{
    while (k->count > 0)
        drop_at(k, k->count - 1);
    free(k->items);
    *k = (keeper){0};
}

void keeper_begin_request(keeper *k)
{
    k->request++;
}

double keeper_bytes(const keeper *k)
{
    double bytes = 0;
    for (size_t i = 0; i < k->count; i++)
        bytes += k->items[i].bytes;
    return bytes;
}

double keeper_room(const keeper *k)
{
    double room = k->limit;
    for (size_t i = 0; i < k->count; i++)
        if (k->items[i].last_request == k->request) room -= k->items[i].bytes;
    return room;
}

void *keeper_find(keeper *k, kept_drop *kind, bool (*serves)(const void *thing, const void *wanted),
                  const void *wanted)
{
    for (size_t i = 0; i < k->count; i++) {
        kept_item *item = &k->items[i];
        if (item->drop != kind || !serves(item->thing, wanted)) continue;
        item->requests += item->last_request != k->request;
        item->last_request = k->request;
        return item->thing;
    }
    return NULL;
}

/* What the current request has used is the most recent, and the room is found before its turn. */
bool keeper_make_room(keeper *k, double bytes)
{
    if (bytes > keeper_room(k)) return false;
    while (k->count > 0 && keeper_bytes(k) + bytes > k->limit) {
        size_t oldest = 0;
        for (size_t i = 1; i < k->count; i++)
            if (k->items[i].last_request < k->items[oldest].last_request) oldest = i;
        if (k->items[oldest].last_request == k->request) break;
        drop_at(k, oldest);
    }
    return true;
}

bool keeper_add(keeper *k, kept_item item)
{
    error no_memory;
    if (!keeper_make_room(k, item.bytes) ||
        !memory_reserve(&k->items, &k->capacity, k->count + 1, sizeof item, &no_memory))
        return false;
    item.last_request = k->request;
    item.requests = 1;
    k->items[k->count++] = item;
    return true;
}

void keeper_drop(keeper *k, const void *thing)
{
    for (size_t i = k->count; i-- > 0;)
        if (k->items[i].thing == thing) drop_at(k, i);
}
