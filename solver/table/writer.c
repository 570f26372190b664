#include "solver/table/writer.h"

#include "common/system/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const table_writer *w, error *err)
{
    return FAIL(err, "cannot write %s: %s", w->file.name, strerror(errno));
}

static bool write_at(const table_writer *w, uint64_t offset, const uint8_t *bytes, size_t size,
                     error *err)
{
    return disk_write_at(w->file.descriptor, offset, bytes, size) || cannot_write(w, err);
}

static bool cut_to(const table_writer *w, uint64_t size, error *err)
{
    return ftruncate(w->file.descriptor, (off_t)size) == 0 || cannot_write(w, err);
}

bool table_writer_sync(const table_writer *w, error *err)
{
    return w->is_scratch || output_sync(w->file.descriptor) || cannot_write(w, err);
}

/* What lies beyond the kept layers goes only when there is something to put in its place.
 *
 * A finished table's summary, index and trailer must be able to come back. So they are written over
 * and not cut off, which keeps their room on a full disk; and they are not touched under a limit on
 * the size of files that would forbid writing them again. */
static bool begin_changes(const table_writer *w, error *err)
{
    struct stat status;
    struct rlimit limit;
    if (fstat(w->file.descriptor, &status) != 0 || getrlimit(RLIMIT_FSIZE, &limit) != 0)
        return cannot_write(w, err);
    if (limit.rlim_cur < (rlim_t)status.st_size) {
        errno = EFBIG;
        return cannot_write(w, err);
    }
    return w->finished_size > 0 || cut_to(w, w->file.size, err);
}

static bool append(table_writer *w, const uint8_t *bytes, size_t size, error *err)
{
    if (!w->changed && !begin_changes(w, err)) return false;
    w->changed = true;
    if (!write_at(w, w->file.size, bytes, size, err)) return false;
    w->file.size += size;
    return true;
}

static bool append_sealed(table_writer *w, uint8_t *bytes, size_t size, error *err)
{
    table_seal(bytes, size);
    return append(w, bytes, size, err);
}

/* Writes the bytes and their checksum, and leaves `part` as it was. */
static bool append_with_seal(table_writer *w, buffer *part, error *err)
{
    return buffer_room(part, CHECKSUM_BYTES, err) &&
           append_sealed(w, part->bytes, part->size + CHECKSUM_BYTES, err);
}

static uint32_t version_to_write(const table_writer *w)
{
    return w->is_scratch ? VERSION_WITHOUT_SUMMARY : TABLE_VERSION;
}

static bool write_header(const table_writer *w, error *err)
{
    uint8_t header[HEADER_BYTES] = TABLE_MAGIC;
    put_integer(put_integer(header + MAGIC_BYTES, w->file.version, 4), w->file.rows, 4);
    table_seal(header, sizeof header);
    return write_at(w, 0, header, sizeof header, err);
}

/* The file is empty, or shorter than a header. */
static bool start_afresh(table_writer *w, uint32_t rows, error *err)
{
    w->file.size = HEADER_BYTES;
    w->file.rows = rows;
    w->file.version = version_to_write(w);
    return write_header(w, err);
}

static bool note_layer(table_writer *w, uint64_t offset, error *err)
{
    return buffer_append(&w->index, &offset, sizeof offset, err);
}

/* Keeps the layers up to the first that is missing or damaged. */
static bool keep_good_layers(table_writer *w, error *err)
{
    table_layer layer = {0};
    error stop = {0};
    w->kept_size = HEADER_BYTES;
    while (table_layer_read(&layer, &w->file, w->kept + 1, w->kept_size, &stop) &&
           table_layer_read_blocks(&layer, &w->file, 0, layer.blocks, NULL, NULL, &stop) &&
           note_layer(w, w->kept_size, &stop)) {
        w->kept++;
        w->kept_size = layer.end_offset;
    }
    table_layer_clear(&layer);
    return stop.kind == ERROR_DAMAGED || FAIL(err, "%s", stop.message);
}

/* Returns the n of the trailer, or 0 if there is none. A summary is taken only along with that. */
static uint32_t read_end(table_writer *w)
{
    uint32_t n = 0;
    error absent;
    uint64_t *offsets = table_file_read_index(&w->file, &n, &absent);
    if (offsets && table_file_has_summary(&w->file))
        table_file_read_summary(&w->file, n, offsets[n], &w->summary, &absent);
    free(offsets);
    return n;
}

static bool resume(table_writer *w, uint32_t rows, uint32_t n, error *err)
{
    const bool has_header = table_file_read_header(&w->file, err);
    if (!has_header) {
        if (err->kind != ERROR_DAMAGED) return false;
        if (w->file.size < HEADER_BYTES) return start_afresh(w, rows, err);
        if (w->file.rows == 0) return false;
    }
    if (w->file.rows != rows)
        return FAIL(err, "%s has %u rows, and not %u; give -k %u", w->file.name, w->file.rows, rows,
                    w->file.rows);
    const uint32_t finished_at = read_end(w);
    if (!keep_good_layers(w, err)) return false;
    if (finished_at > MAX(w->kept, n))
        return FAIL(err, "%s is damaged in layer %u of %u; resume it with -n %u or more",
                    w->file.name, w->kept + 1, finished_at, finished_at);
    const bool has_all_parts = !table_file_has_summary(&w->file) || w->summary.packed.size > 0;
    if (finished_at > 0 && finished_at == w->kept && has_all_parts) {
        w->finished_size = w->file.size;
        w->finished_version = w->file.version;
    } else {
        w->summary.packed.size = 0;
    }
    w->file.size = w->kept_size;
    return has_header || (write_header(w, err) && table_writer_sync(w, err));
}

/* Locks the file, and notes its size. */
static bool claim(table_writer *w, error *err)
{
    /* Some network file systems have no locks, which is no reason to refuse. */
    if (flock(w->file.descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return FAIL(err, "%s is being written by another process", w->file.name);
    struct stat status;
    if (fstat(w->file.descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return FAIL(err, "cannot write %s: a table must be an ordinary file", w->file.name);
    w->file.size = (uint64_t)status.st_size;
    return true;
}

/* Turns the writer to a new file, which will take the place of the one that it has claimed. */
static bool begin_replacement(table_writer *w, error *err)
{
    output out;
    if (!output_open_replacement(&out, w->file.name, err)) return false;
    w->replacement = out;
    w->earlier = w->file.descriptor;
    w->file.descriptor = fileno(out.file);
    return true;
}

/* Closes all that the writer holds. If `ok`, a replacement takes its place. */
static bool release(table_writer *w, bool ok, error *err)
{
    buffer_clear(&w->index);
    buffer_clear(&w->summary.packed);
    if (w->replacement.replaces) {
        ok = output_close(&w->replacement, ok, err);
        close(w->earlier);
    } else if (close(w->file.descriptor) != 0 && ok) {
        ok = cannot_write(w, err);
    }
    return ok;
}

static bool start(table_writer *w, uint32_t rows, uint32_t n, table_mode mode, error *err)
{
    if (!claim(w, err)) return false;
    if (mode == TABLE_RESUME) return resume(w, rows, n, err);
    return (w->file.size == 0 || begin_replacement(w, err)) && start_afresh(w, rows, err);
}

bool table_writer_open(table_writer *w, const char *path, uint32_t rows, uint32_t n,
                       table_mode mode, error *err)
{
    const int flags = O_RDWR | O_CREAT | O_CLOEXEC | (mode == TABLE_CREATE ? O_EXCL : 0);
    *w = (table_writer){.file = {.descriptor = open(path, flags, 0666), .name = path},
                        .summary = {rows}};
    if (w->file.descriptor < 0)
        return errno == EEXIST ? FAIL(err,
                                      "%s exists; add --resume to continue or extend it, or "
                                      "--force to replace it",
                                      path)
                               : cannot_write(w, err);
    return start(w, rows, n, mode, err) || release(w, false, err);
}

bool table_writer_adopt(table_writer *w, int descriptor, const char *name, uint32_t rows,
                        error *err)
{
    *w = (table_writer){
        .file = {.descriptor = descriptor, .name = name}, .summary = {rows}, .is_scratch = true};
    return start_afresh(w, rows, err) || release(w, false, err);
}

typedef struct {
    uint64_t count;
    chunk_buffer pending; /* less than a block */
    buffer directory, blocks;
} layer_draft;

static bool close_block(layer_draft *draft, error *err)
{
    chunk *block = &draft->pending.view;
    const size_t start = draft->blocks.size;
    uint8_t *entry = buffer_room(&draft->directory, entry_bytes(block->rows), err);
    if (!entry || !block_encode(block, &draft->blocks, err)) return false;
    const size_t size = draft->blocks.size - start;
    entry = put_integer(entry, size, 4);
    entry = put_integer(entry, table_checksum(draft->blocks.bytes + start, size), CHECKSUM_BYTES);
    for (uint32_t r = 1; r < block->rows; r++)
        entry = put_integer(entry, block->length[r][0], 4);
    draft->directory.size += entry_bytes(block->rows);
    block->count = 0;
    return true;
}

static bool add_chunk(const void *context, void *state, const chunk *positions, error *err)
{
    const table_writer *w = context;
    layer_draft *draft = state;
    if (positions->length[0][0] <= w->kept) return true;
    draft->count += positions->count;
    chunk part = {.rows = positions->rows};
    for (size_t used = 0; used < positions->count; used += part.count) {
        part.count = MIN(positions->count - used, BLOCK_POSITIONS - draft->pending.view.count);
        for (uint32_t r = 0; r < part.rows; r++)
            part.length[r] = positions->length[r] + used;
        if (!chunk_buffer_append(&draft->pending, &part, err) ||
            (draft->pending.view.count == BLOCK_POSITIONS && !close_block(draft, err)))
            return false;
    }
    return true;
}

static bool write_layer(void *context, void *state, uint32_t a, error *err)
{
    table_writer *w = context;
    layer_draft *draft = state;
    if (a <= w->kept) return true;
    if (draft->pending.view.count > 0 && !close_block(draft, err)) return false;
    uint8_t header[LAYER_HEADER_BYTES];
    put_integer(put_integer(put_integer(header, a, 8), draft->count, 8), draft->blocks.size, 8);
    return note_layer(w, w->file.size, err) && append_sealed(w, header, sizeof header, err) &&
           append_with_seal(w, &draft->directory, err) &&
           append(w, draft->blocks.bytes, draft->blocks.size, err);
}

static void release_draft(void *state)
{
    layer_draft *draft = state;
    chunk_buffer_clear(&draft->pending);
    buffer_clear(&draft->directory);
    buffer_clear(&draft->blocks);
}

/* A layer is encoded in memory, at about 1 + rows / 4 bytes for each position. Its buffer leaves up
 * to as much again behind it as it grows. */
static holding drafts_hold(const void *context, pass_size size)
{
    (void)context;
    const double pending = (double)sizeof(block_column) * size.rows;
    return (holding){.per_layer = 1.6 * (1 + size.rows / 4.0) * size.layer_positions + pending};
}

consumer table_writer_consumer(table_writer *w)
{
    return (consumer){w, sizeof(layer_draft), add_chunk, write_layer, release_draft, drafts_hold};
}

bool table_writer_note_summary(table_writer *w, const layer_summary *layer, error *err)
{
    return layer->a != layer_log_count(&w->summary) + 1 ||
           layer_log_append(&w->summary, layer, err);
}

static bool add_to_tally(void *context, const chunk *positions, error *err)
{
    return tally_add(context, positions, err);
}

static bool complete_summary(table_writer *w, error *err)
{
    table_layer layer = {0};
    bool ok = true;
    for (uint32_t a = layer_log_count(&w->summary) + 1; ok && a <= w->index.size / 8; a++) {
        const uint64_t offset = get_integer(w->index.bytes + 8 * (size_t)(a - 1), 8);
        tally counts = {0};
        layer_summary made;
        ok = table_layer_read(&layer, &w->file, a, offset, err) &&
             table_layer_read_blocks(&layer, &w->file, 0, layer.blocks, add_to_tally, &counts,
                                     err) &&
             tally_finish(&counts, w->file.rows, a, &made, err) &&
             layer_log_append(&w->summary, &made, err);
        tally_clear(&counts);
    }
    table_layer_clear(&layer);
    return ok;
}

/* The trailer vouches for all before it, so that must reach the disk first. The header changes its
 * version only once the earlier index has been written over. */
static bool finish(table_writer *w, uint32_t version, error *err)
{
    if (version != VERSION_WITHOUT_SUMMARY &&
        !(complete_summary(w, err) && append_with_seal(w, &w->summary.packed, err)))
        return false;
    uint8_t trailer[TRAILER_BYTES] = TABLE_END_MAGIC;
    put_integer(put_integer(trailer + MAGIC_BYTES, w->index.size / 8, 8), w->file.size, 8);
    if (!append_with_seal(w, &w->index, err)) return false;
    const bool has_header = w->file.version == version;
    w->file.version = version;
    return (has_header || write_header(w, err)) && table_writer_sync(w, err) &&
           append_sealed(w, trailer, sizeof trailer, err);
}

static void put_back(table_writer *w)
{
    error ignored;
    w->file.size = w->kept_size;
    w->index.size = 8 * (size_t)w->kept;
    w->summary.packed.size = MIN(w->summary.packed.size, w->kept * layer_log_bytes(w->file.rows));
    if (cut_to(w, w->finished_size, &ignored)) finish(w, w->finished_version, &ignored);
}

bool table_writer_close(table_writer *w, bool ok, error *err)
{
    const bool was_finished = w->finished_size > 0;
    const uint32_t version = version_to_write(w);
    if (ok && (w->changed || w->finished_version != version)) ok = finish(w, version, err);
    if (!ok && was_finished && w->changed) put_back(w);
    return release(w, ok, err);
}
