/* Warnings and notes, which do not stop a run. The program says where they go. */
#ifndef COMMON_SYSTEM_MESSENGER_H
#define COMMON_SYSTEM_MESSENGER_H

#include "common/error.h"

#include <stdio.h>

typedef struct {
    FILE *stream;      /* NULL for nowhere */
    const char *place; /* what they are about, such as a line of a file; may be NULL */
} messenger;

/* Prints "chomp: KIND: PLACE: ...", where KIND is "warning" or "note". */
void say(messenger to, const char *kind, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
