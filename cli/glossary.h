/* The words of ours that the help uses, each defined once. A page of help defines those that it
 * mentions, and those that their definitions mention in turn, so no command lists its terms. */
#ifndef CLI_GLOSSARY_H
#define CLI_GLOSSARY_H

#include "cli/language.h"

#include <stdint.h>

/* One bit for each term, in the order of the glossary. */
typedef uint64_t term_set;

#define ALL_TERMS UINT64_MAX

/* The terms that a reader needs in order to follow the text. */
term_set glossary_terms_in(const char *text);

/* Prints an entry for each. */
void glossary_print(term_set terms, const typesetter *to);

#endif
