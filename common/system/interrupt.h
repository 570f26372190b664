/* Ctrl-C as an error, for a program that outlives its jobs.
 *
 * The signal only sets a flag. Long loops look at it and fail, so a job unwinds as it does after
 * any other error, and leaves no file or cache half made. Every relay (relay.h) looks between its
 * tasks and stages, which covers the sieves, the prover and the passes over a table. */
#ifndef COMMON_SYSTEM_INTERRUPT_H
#define COMMON_SYSTEM_INTERRUPT_H

#include "common/error.h"

/* Until this is called, Ctrl-C does what it did, and nothing is ever pending. Afterwards it also
 * ends a read that is waiting. For programs, not libraries. */
void interrupt_catch(void);

/* It stays pending, for all threads, until it is dismissed. */
bool interrupt_is_pending(void);
void interrupt_dismiss(void);

/* Fails if one is pending. */
bool interrupt_check(error *err);

#endif
