/* A solve for the summary, and perhaps a table, that can be killed and taken up again. */
#ifndef SOLVER_SIEVE_RESUMABLE_H
#define SOLVER_SIEVE_RESUMABLE_H

#include "common/system/messenger.h"
#include "common/system/progress.h"
#include "solver/sieve/sieve.h"
#include "solver/stream/summary.h"
#include "solver/table/writer.h"

typedef struct {
    const char *checkpoint; /* one that has been claimed (checkpoint.h), or NULL for none */
    double interval;        /* the seconds from one save to the next */
    table_writer *table;    /* NULL for none; only for a process that is alone */
    messenger messages;
    const console *terminal; /* for progress, or NULL */
    bool force;              /* replace even a checkpoint that holds more, or another game */
} resumable_options;

/* Gives the visitor every layer from 1 to n, at rank 0: first those that the checkpoint has, and
 * then each as soon as it is in the table. A checkpoint that cannot be read or written costs time
 * and earns a message, but is no failure. Nor is one that must be kept, as it holds other work. */
bool resumable_solve(const sieve_options *board, const resumable_options *how,
                     const summary_visitor *visitor, error *err);

#endif
