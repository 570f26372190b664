/* What Tab offers: the words that could complete the one being typed. They come from the
 * descriptors and the vocabularies, as the help does. This file knows no line editor. */
#ifndef CLI_SHELL_CANDIDATES_H
#define CLI_SHELL_CANDIDATES_H

#include "cli/shell/session.h"

/* The characters that end the word being completed. An option has a '-' in it, and a path a '/'. */
#define WORD_BREAKS " \t'\"(),+*^<>=!&|%"

typedef struct {
    size_t count, capacity;
    char **items;       /* each starts with the word, and none comes twice */
    bool wants_file;    /* a file's name may stand here too */
    bool is_in_formula; /* so no space should follow */
} candidate_list;

/* `before` is the line up to the word. For want of memory there are merely fewer. */
candidate_list candidates_find(session *s, const char *before, const char *word);
void candidates_clear(candidate_list *list);

#endif
