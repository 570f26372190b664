/* A list of expressions, each of which may be given a name for the output: "a, d/a as share". */
#ifndef COMMON_TEXT_NAMED_LIST_H
#define COMMON_TEXT_NAMED_LIST_H

#include "common/error.h"

#include <stddef.h>

enum { MOST_NAMED_ITEMS = 32, LONGEST_NAMED_LIST = 4000 };

/* It points into itself, so do not move it. */
typedef struct {
    size_t count;
    const char *texts[MOST_NAMED_ITEMS]; /* each without its `as NAME` */
    /* What follows `as`, or else the text itself; a name in double quotes loses them. */
    const char *names[MOST_NAMED_ITEMS];
    bool is_named[MOST_NAMED_ITEMS]; /* by `as` */
    char text_storage[LONGEST_NAMED_LIST + 1], name_storage[LONGEST_NAMED_LIST + 1];
} named_list;

/* Fails if there are more than `most` items, which is at most MOST_NAMED_ITEMS, or if two have the
 * same name. */
bool named_list_read(named_list *list, const char *text, size_t most, error *err);

#endif
