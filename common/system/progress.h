/* One line of progress, with the time remaining, for a terminal. */
#ifndef COMMON_SYSTEM_PROGRESS_H
#define COMMON_SYSTEM_PROGRESS_H

#include "common/error.h"
#include "common/range.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    FILE *terminal; /* NULL to show nothing */
    double start, last_shown;
    bool visible;
} progress;

/* Seconds on a clock that never goes back. */
double clock_seconds(void);

progress progress_start(FILE *terminal);

/* Layer a is done, of those that this run has to do. The work up to a grows as a^power. */
void progress_update(progress *p, range layers, uint32_t a, double power);

/* For work whose size is not known. */
void progress_say(progress *p, const char *format, ...) PRINTF_LIKE(2, 3);

/* Wipes the line, so that other output can follow. */
void progress_hide(progress *p);

#endif
