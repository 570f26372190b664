/* The lines of a text file, however it was saved: UTF-8, Windows-1252 or UTF-16, with or without a
 * byte-order mark, ending in LF, CRLF, CR or nothing. Each is given as unicode_tidy leaves it. */
#ifndef ANALYSIS_SOURCE_TEXT_LINES_H
#define ANALYSIS_SOURCE_TEXT_LINES_H

#include "analysis/source/input.h"
#include "analysis/source/text/unicode.h"

enum {
    LONGEST_LINE = 8192,
    LONGEST_PART = LONGEST_LINE + 64, /* a part runs on to the end of a character */
    LINE_BYTES = UNICODE_GROWTH * LONGEST_PART + 1,
};

typedef struct {
    input *in;
    size_t at;
    enum { ENCODING_BYTES, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } encoding;
    bool after_return;
    bool ended;      /* there was no line left to read */
    bool unfinished; /* the file ends within the current line */
    bool goes_on;    /* `text` is a part of a long line, and not its last */
    uint64_t number; /* of the current line, from 1 */
    size_t length;
    char text[LINE_BYTES]; /* without its line end */
} line_reader;

void lines_init(line_reader *lines, input *in);

/* Moves to the next line, or to the next part of one that is over LONGEST_LINE, or sets `ended`. */
bool lines_next_part(line_reader *lines, error *err);

/* Fails if the current line is over LONGEST_LINE. */
bool lines_require_whole(const line_reader *lines, error *err);

/* Moves to the next line, or sets `ended`. */
bool lines_next_any(line_reader *lines, error *err);

/* Moves to the next line that is neither blank nor a comment, or sets `ended`. */
bool lines_next(line_reader *lines, error *err);

/* The current line from its first visible character. */
const char *lines_content(const line_reader *lines);

/* Whether it is the ``` that Markdown puts around pasted text. */
bool line_is_fence(const char *content);

/* A # comment, or a fence. */
bool line_is_comment(const char *content);

/* Puts the file and the current line before the message, and returns false. */
bool lines_locate(const line_reader *lines, error *err);
#define FAIL_AT_LINE(lines, err, ...)                                                              \
    ((void)FAIL(err, __VA_ARGS__), lines_locate(lines, err), false)

#endif
