/* The table's writer is a consumer, which expects layers 1, 2, ... in chunks, as the sieve gives
 * them. A spool plays the sieve's part for positions that arrive one at a time: it gathers them
 * into chunks, and ends a layer when a longer first row comes. */
#include "analysis/source/spool.h"

#include "common/invariant.h"
#include "common/system/disk.h"
#include "common/system/output.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char temporary_name[] = "a temporary file (TMPDIR chooses its folder)";

int open_temporary(error *err)
{
    const int descriptor = disk_open_unnamed(output_temporary_folder());
    if (descriptor < 0) (void)FAIL(err, "cannot make %s: %s", temporary_name, strerror(errno));
    return descriptor;
}

bool spool_open(spool *s, const char *name, uint32_t rows, error *err)
{
    *s = (spool){.name = name};
    const int descriptor = open_temporary(err);
    s->to = table_writer_consumer(&s->writer);
    return descriptor >= 0 && table_writer_adopt(&s->writer, descriptor, temporary_name, rows, err);
}

static bool flush_chunk(spool *s, error *err)
{
    const bool ok = open_layers_add(&s->layer, &s->held.view, err);
    s->held.view.count = 0;
    return ok;
}

static bool end_layer(spool *s, error *err)
{
    const bool ok = !s->layer.states || (flush_chunk(s, err) && open_layers_end(&s->layer, err));
    open_layers_clear(&s->layer);
    return ok;
}

bool spool_add(spool *s, const uint32_t *lengths, error *err)
{
    INVARIANT(lengths[0] >= s->layer.last_a);
    /* A file may skip layers, but a table has every one, so those between are written empty. */
    for (uint32_t a = s->layer.last_a + 1; a <= lengths[0]; a++)
        if (!end_layer(s, err) || !open_layers_init(&s->layer, &s->to, a, a, err)) return false;
    return chunk_buffer_push(&s->held, s->writer.file.rows, lengths, err) &&
           (s->held.view.count < BLOCK_POSITIONS || flush_chunk(s, err));
}

bool spool_close(spool *s, bool ok, table *into, error *err)
{
    ok = ok && end_layer(s, err);
    open_layers_clear(&s->layer);
    chunk_buffer_clear(&s->held);
    /* Closing the writer would remove the file, so a second descriptor keeps it for reading. */
    const int descriptor = dup(s->writer.file.descriptor);
    if (table_writer_close(&s->writer, ok, err)) return table_adopt(into, descriptor, s->name, err);
    close(descriptor);
    return false;
}

static bool copy_input(input *in, int descriptor, error *err)
{
    while (in->size > 0) {
        for (size_t done = 0; done < in->size;) {
            const ssize_t written = write(descriptor, in->bytes + done, in->size - done);
            if (written < 0)
                return FAIL(err, "cannot write %s: %s", temporary_name, strerror(errno));
            done += (size_t)written;
        }
        if (!input_advance(in, err)) return false;
    }
    return true;
}

/* A table is read by seeking, which a pipe cannot do. */
bool table_of_input(table *t, input *in, error *err)
{
    struct stat status;
    if (fstat(fileno(in->file), &status) == 0 && S_ISREG(status.st_mode))
        return table_adopt(t, dup(fileno(in->file)), in->name, err);
    const int descriptor = open_temporary(err);
    if (descriptor < 0) return false;
    if (copy_input(in, descriptor, err)) return table_adopt(t, descriptor, in->name, err);
    close(descriptor);
    return false;
}
