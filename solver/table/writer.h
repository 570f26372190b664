/* Writes a table, one layer after another.
 *
 * Layers are only ever added after the last good one, and the summary, the index and the trailer
 * come last. So whenever a run stops, what it leaves is a run of good layers that no reader will
 * take for a finished table, and a finished table's summary is of exactly its layers. */
#ifndef SOLVER_TABLE_WRITER_H
#define SOLVER_TABLE_WRITER_H

#include "common/system/output.h"
#include "solver/table/file.h"

typedef enum {
    TABLE_CREATE,  /* refuses a file that exists */
    TABLE_RESUME,  /* keeps the good layers of a table, if there is one */
    TABLE_REPLACE, /* whatever is there stays until the new table is finished */
} table_mode;

typedef struct {
    table_file file;           /* its size is where the next layer goes */
    buffer index;              /* the offset of each layer so far */
    layer_log summary;         /* of the layers from 1 on, as far as it is known */
    uint32_t kept;             /* the layers that were there before, and are not written again */
    uint64_t kept_size;        /* where they end */
    uint64_t finished_size;    /* of the file, if those layers made a finished table; otherwise 0 */
    uint32_t finished_version; /* of that table */
    bool changed;
    bool is_scratch;    /* it need not outlast a power cut */
    output replacement; /* if that `replaces`, the table goes there, and ... */
    int earlier;        /* ... this descriptor holds the lock on the earlier file */
} table_writer;

/* Locks the file against other writers. `n` is how far the caller means to go. On failure there is
 * nothing to close, and an earlier file is as it was. */
bool table_writer_open(table_writer *w, const char *path, uint32_t rows, uint32_t n,
                       table_mode mode, error *err);

/* Starts a table in an empty scratch file, which the writer then owns, even on failure. It may
 * hold any subset of the positions, so it gets no summary. */
bool table_writer_adopt(table_writer *w, int descriptor, const char *name, uint32_t rows,
                        error *err);

consumer table_writer_consumer(table_writer *w);

/* Takes the summaries of the layers 1, 2, ... from a caller that has them anyway. Any that it is
 * not given, the writer makes at the end, by reading those layers back. */
bool table_writer_note_summary(table_writer *w, const layer_summary *layer, error *err);

/* Waits until the layers so far are on the disk. */
bool table_writer_sync(const table_writer *w, error *err);

/* If `ok`, finishes the table. If not, a table that was finished or was to be replaced is as it
 * was, and any other is left to be resumed. Returns whether all went well. */
bool table_writer_close(table_writer *w, bool ok, error *err);

#endif
