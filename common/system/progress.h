/* What a user is told of a long job: an estimate as it starts, and on a terminal one line of
 * progress with the time remaining.
 *
 * Each job has a model of its cost beside its own code, in *core seconds*: the time that one core
 * of the machine in docs/performance.md would take. */
#ifndef COMMON_SYSTEM_PROGRESS_H
#define COMMON_SYSTEM_PROGRESS_H

#include "common/error.h"
#include "common/range.h"
#include "common/system/messenger.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Where jobs report. A program supplies it; the library passes NULL, and so stays silent. */
typedef struct {
    messenger notes;
    FILE *live;           /* for the line of progress; NULL unless it is a terminal */
    uint32_t part, parts; /* of a job made of equal parts: those done, and all; otherwise 0 */
    double start;         /* of such a job */
} console;

/* Announces a job that may take more than a minute on so many threads (0 for one on each
 * core). A part of a larger job is not announced again. */
void console_announce(const console *to, const char *job, double core_seconds, uint32_t threads);

/* A console for a job of equal parts, on which progress is that of the whole. The caller raises
 * `part` as each one ends. */
console console_of_parts(const console *whole, uint32_t parts);

typedef struct {
    const console *terminal; /* NULL to show nothing */
    double start, last_shown;
    bool visible;
} progress;

/* Seconds on a clock that never goes back. */
double clock_seconds(void);

progress progress_start(const console *terminal);

/* Layer a is done, of those that this run has to do. The work up to a grows as a^power. */
void progress_update(progress *p, range layers, uint32_t a, double power);

/* For work whose size is not known. */
void progress_say(progress *p, const char *format, ...) PRINTF_LIKE(2, 3);

/* Wipes the line, so that other output can follow. */
void progress_hide(progress *p);

#endif
