/* Makes valid UTF-8 with ordinary spaces out of text as it was saved or pasted. */
#ifndef ANALYSIS_SOURCE_TEXT_UNICODE_H
#define ANALYSIS_SOURCE_TEXT_UNICODE_H

#include <stddef.h>
#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, UNICODE_GROWTH = 3 };

/* Writes one to four bytes of UTF-8, and returns how many. */
size_t unicode_encode(uint32_t code, char *to);

/* Copies a string, reading it as Windows-1252 unless it is valid UTF-8. Every kind of space becomes
 * ' ', and those of no width go. Returns the new length, at most UNICODE_GROWTH times the old. */
size_t unicode_tidy(const char *from, char *to);

#endif
