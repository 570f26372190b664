/* A user's text as LaTeX that needs no package, and that any engine sets as it was written. */
#ifndef COMMON_REPORT_LATEX_TEXT_H
#define COMMON_REPORT_LATEX_TEXT_H

#include <stdio.h>

/* Latin and Greek letters and the usual signs are set. Any other character shows as [U+XXXX], since
 * pdflatex would stop at it. */
void latex_escape(const char *text, FILE *out);

/* The same for its first `size` bytes. */
void latex_escape_part(const char *text, size_t size, FILE *out);

/* A name such as L3H as mathematics, with 3 below and H above. Any other is escaped. */
void latex_symbol(const char *name, FILE *out);

/* A label of ours, which mixes words with expressions, as in "median of d/a where c <= 3". Its
 * variables and signs are set as mathematics, and the rest is escaped, so none of it is markup. */
void latex_phrase(const char *text, FILE *out);

/* The character that a command such as \alpha sets, given its name's letters; or NULL. */
const char *latex_character_of(const char *command, size_t letters);

#endif
