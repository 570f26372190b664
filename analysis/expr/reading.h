/* How the parser read a text, to show to the person who wrote it. */
#ifndef ANALYSIS_EXPR_READING_H
#define ANALYSIS_EXPR_READING_H

#include "common/error.h"
#include "common/text/signs.h"

enum { READING_LONGEST_WARNING = 600 };

/* What the parser supplied before each byte of the respelt text. Zero all but the first two. A part
 * of the text may be parsed twice, so noting a thing again changes nothing. */
typedef struct {
    char *text;       /* the expression, and then each definition that it uses, as strings */
    size_t text_size; /* of all of those */
    uint16_t definition_at[LONGEST_RESPELT + 1]; /* for a defined name: its string; or 0 */
    bool differs;                                /* from what was typed; see reading_compare */
    bool product[LONGEST_RESPELT + 1];
    /* For the operand of a root or a function that had no brackets: where it ends; or 0. */
    uint16_t operand_end[LONGEST_RESPELT + 1];
    char warning[READING_LONGEST_WARNING]; /* the first, or empty */
} reading;

/* Notes that the text from `start` up to `end` is an operand, unless it has brackets already. */
void reading_add_brackets(reading *r, const char *text, size_t start, size_t end);

void reading_warn(reading *r, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets `differs` if the string at `start` was read otherwise than it was typed. */
bool reading_compare(reading *r, size_t start, const char *typed, error *err);

/* The expression with all that was supplied, in round brackets, with roots by name, and with
 * defined names written out. For free(). */
char *reading_spell(const reading *r, error *err);

#endif
