/* Lists as people write them: "min(a, b), c" has two items, since a comma within brackets belongs
 * to its item. */
#ifndef COMMON_TEXT_ITEMS_H
#define COMMON_TEXT_ITEMS_H

#include <stdbool.h>
#include <stddef.h>

/* The bytes of `text` before the comma or the unmatched closing bracket that ends its first item.
 * All of them, if there is neither. */
size_t item_length(const char *text);

/* Like strsep: cuts the first item off `*rest` in place, and returns it without the spaces around
 * it. `*rest` becomes NULL after the last item. An unmatched bracket stays in its item. */
char *item_take(char **rest);

/* How many items item_take would cut the text into. */
size_t item_count(const char *text);

/* Drops the spaces at both ends, in place. */
char *text_trim(char *text);

/* Whether `word` is one of the words, separated by spaces, in `list`, which may be NULL. */
bool word_is_listed(const char *word, const char *list);

#endif
