/* The numbers along an axis. Each has the digits that tell it from its neighbours, and no more. */
#ifndef PLOTS_TICKS_H
#define PLOTS_TICKS_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_TICKS = 41 };

typedef struct {
    double at;
    char label[48];
} tick;

typedef struct {
    size_t count;
    tick items[MOST_TICKS];
} tick_list;

typedef struct {
    double low, high; /* low < high */
    bool is_log, is_whole;
    /* The axis's length, and what a tick needs of it: so much, and so much for each character. */
    double length, room, room_per_character;
} tick_request;

/* As many round numbers as have room, and at least two if the axis has two. */
void ticks_choose(tick_list *ticks, const tick_request *wanted);

/* The characters in the longest label. */
size_t ticks_width(const tick_list *ticks);

#endif
