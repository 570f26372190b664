/* The lines of a text file, however it was saved: UTF-8 or UTF-16, with or without a byte-order
 * mark, ending in LF, CRLF, CR or nothing. */
#ifndef ANALYSIS_SOURCE_TEXT_LINES_H
#define ANALYSIS_SOURCE_TEXT_LINES_H

#include "analysis/source/input.h"

enum { LONGEST_LINE = 8192 };

typedef struct {
    input *in;
    size_t at;
    enum { ENCODING_UTF8, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } encoding;
    bool after_return;
    bool ended;      /* there was no line left to read */
    uint64_t number; /* of the current line, from 1 */
    size_t length;
    char text[LONGEST_LINE + 4]; /* in UTF-8, without its line end */
} line_reader;

void lines_init(line_reader *lines, input *in);

/* Moves to the next line, or sets `ended`. */
bool lines_next_any(line_reader *lines, error *err);

/* Moves to the next line that is neither blank nor a # comment, or sets `ended`. */
bool lines_next(line_reader *lines, error *err);

#endif
