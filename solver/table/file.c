#include "solver/table/file.h"

#include "common/system/disk.h"
#include "common/system/memory.h"
#include "common/text/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCKS_AT_ONCE = 32 }; /* about 100 kB, which stays in cache */

static bool damaged(const table_file *file, const char *part, error *err)
{
    error_set(err, ERROR_DAMAGED,
              "%s is damaged in %s; `chomp solve -n N -o FILE --resume` rebuilds a table from its "
              "last good layer",
              file->name, part);
    return false;
}

/* Leaves READ_SLACK spare bytes after those read. */
static bool read_part(const table_file *file, uint64_t offset, uint64_t size, const char *part,
                      buffer *into, error *err)
{
    if (offset > file->size || size > file->size - offset) return damaged(file, part, err);
    into->size = 0;
    if (!buffer_room(into, size + READ_SLACK, err)) return false;
    memset(into->bytes + size, 0, READ_SLACK);
    if (!disk_read_at(file->descriptor, offset, into->bytes, size))
        return errno == ENODATA ? damaged(file, part, err)
                                : FAIL(err, "cannot read %s: %s", file->name, strerror(errno));
    into->size = size;
    return true;
}

static bool read_sealed(const table_file *file, uint64_t offset, uint64_t size, const char *part,
                        buffer *into, error *err)
{
    return read_part(file, offset, size, part, into, err) &&
           (table_is_sealed(into->bytes, size) || damaged(file, part, err));
}

/* The size of a directory depends on the rows, so its checksum holds for the right number alone. */
static uint32_t rows_of_first_layer(table_file file)
{
    table_layer layer = {0};
    error misfit;
    file.rows = MAX_ROWS;
    while (file.rows > 0 && !table_layer_read(&layer, &file, 1, HEADER_BYTES, &misfit))
        file.rows--;
    table_layer_clear(&layer);
    return file.rows;
}

static bool damaged_header(table_file *file, error *err)
{
    file->rows = rows_of_first_layer(*file);
    const short_text advice =
        file->rows > 0
            ? text_format("`chomp solve -k %u -n N -o FILE --resume` mends it", file->rows)
            : text_format("`chomp solve -n N -o FILE --force` replaces it");
    error_set(err, ERROR_DAMAGED, "%s is damaged in its header; %s", file->name, advice.text);
    return false;
}

static bool check_header(table_file *file, const buffer *start, error *err)
{
    const uint8_t *header = start->bytes;
    if (!table_is_meant(header, start->size))
        return FAIL(err, "%s is not a chomp table", file->name);
    if (start->size < HEADER_BYTES) return damaged(file, "its header", err);
    if (memcmp(header, TABLE_MAGIC, MAGIC_BYTES) != 0 || !table_is_sealed(header, HEADER_BYTES))
        return damaged_header(file, err);
    const uint64_t version = get_integer(header + 8, 4), rows = get_integer(header + 12, 4);
    if (version > TABLE_VERSION)
        return FAIL(err,
                    "%s has format version %" PRIu64
                    ", and this chomp reads up to %d; it needs a newer chomp",
                    file->name, version, TABLE_VERSION);
    if (version < 1 || rows < 1 || rows > MAX_ROWS) return damaged_header(file, err);
    file->rows = (uint32_t)rows;
    file->version = (uint32_t)version;
    return true;
}

bool table_file_read_header(table_file *file, error *err)
{
    struct stat status;
    if (fstat(file->descriptor, &status) != 0)
        return FAIL(err, "cannot read %s: %s", file->name, strerror(errno));
    file->size = (uint64_t)status.st_size;
    file->rows = 0;
    file->version = TABLE_VERSION;
    if (file->size == 0) {
        error_set(err, ERROR_DAMAGED, "%s is empty; `chomp solve -n N -o FILE --resume` fills it",
                  file->name);
        return false;
    }
    buffer start = {0};
    const bool ok =
        read_part(file, 0, MIN(file->size, RECOGNITION_BYTES), "its header", &start, err) &&
        check_header(file, &start, err);
    buffer_clear(&start);
    return ok;
}

static bool read_trailer(const table_file *file, buffer *part, uint64_t *n, uint64_t *index_offset,
                         error *err)
{
    const uint64_t at = file->size - MIN(file->size, TRAILER_BYTES);
    if (!read_part(file, at, TRAILER_BYTES, "its trailer", part, err)) return false;
    if (memcmp(part->bytes, TABLE_END_MAGIC, MAGIC_BYTES) != 0) {
        error_set(err, ERROR_DAMAGED,
                  "%s has no trailer, so it is unfinished or truncated; `chomp solve -n N -o FILE "
                  "--resume` completes it",
                  file->name);
        return false;
    }
    *n = get_integer(part->bytes + 8, 8);
    *index_offset = get_integer(part->bytes + 16, 8);
    return (table_is_sealed(part->bytes, TRAILER_BYTES) && *n >= 1 && *n <= MAX_LENGTH &&
            *index_offset <= at && at - *index_offset == 8 * *n + CHECKSUM_BYTES) ||
           damaged(file, "its trailer", err);
}

uint64_t *table_file_read_index(const table_file *file, uint32_t *n, error *err)
{
    buffer part = {0};
    uint64_t layers = 0, index_offset = 0, *offsets = NULL;
    if (read_trailer(file, &part, &layers, &index_offset, err) &&
        read_sealed(file, index_offset, 8 * layers + CHECKSUM_BYTES, "its index", &part, err))
        offsets = memory_array(layers + 1, sizeof *offsets, err);
    if (offsets) {
        memcpy(offsets, part.bytes, 8 * layers);
        offsets[layers] = index_offset;
        *n = (uint32_t)layers;
    }
    buffer_clear(&part);
    return offsets;
}

bool table_file_read_summary(const table_file *file, uint32_t n, uint64_t index_offset,
                             layer_log *log, error *err)
{
    static const char part[] = "its summary";
    const uint64_t size = n * layer_log_bytes(file->rows) + CHECKSUM_BYTES;
    log->rows = file->rows;
    bool ok = (size <= index_offset || damaged(file, part, err)) &&
              read_sealed(file, index_offset - size, size, part, &log->packed, err);
    log->packed.size = ok ? size - CHECKSUM_BYTES : 0;
    ok = ok && (layer_log_is_in_bounds(log) || damaged(file, part, err));
    if (!ok) buffer_clear(&log->packed);
    return ok;
}

static uint64_t block_size(const table_layer *layer, uint32_t rows, uint64_t block)
{
    return get_integer(layer->directory.bytes + block * entry_bytes(rows), 4);
}

static uint64_t blocks_size(const table_layer *layer, uint32_t rows, uint64_t first, uint64_t end)
{
    uint64_t size = 0;
    for (uint64_t block = first; block < end; block++)
        size += block_size(layer, rows, block);
    return size;
}

bool table_layer_read(table_layer *layer, const table_file *file, uint32_t a, uint64_t offset,
                      error *err)
{
    layer->a = 0;
    short_text part = text_format("the header of layer %u", a);
    if (!read_sealed(file, offset, LAYER_HEADER_BYTES, part.text, &layer->bytes, err)) return false;
    const uint8_t *header = layer->bytes.bytes;
    const uint64_t size = get_integer(header + 16, 8);
    layer->count = get_integer(header + 8, 8);
    if (get_integer(header, 8) != a || layer->count / BLOCK_POSITIONS > file->size)
        return damaged(file, part.text, err);
    layer->blocks = blocks_for(layer->count);

    part = text_format("the directory of layer %u", a);
    const uint64_t directory_size = layer->blocks * entry_bytes(file->rows) + CHECKSUM_BYTES;
    if (!read_sealed(file, offset + LAYER_HEADER_BYTES, directory_size, part.text,
                     &layer->directory, err))
        return false;
    if (blocks_size(layer, file->rows, 0, layer->blocks) != size)
        return damaged(file, part.text, err);
    layer->blocks_offset = offset + LAYER_HEADER_BYTES + directory_size;
    layer->end_offset = layer->blocks_offset + size;
    layer->a = a;
    return true;
}

void table_layer_clear(table_layer *layer)
{
    buffer_clear(&layer->directory);
    buffer_clear(&layer->bytes);
    free(layer->columns);
    *layer = (table_layer){0};
}

position table_layer_block_start(const table_layer *layer, uint32_t rows, uint64_t block)
{
    position first = {.rows = rows, .length = {layer->a}};
    memcpy(first.length + 1,
           layer->directory.bytes + block * entry_bytes(rows) + 4 + CHECKSUM_BYTES,
           4 * (size_t)(rows - 1));
    return first;
}

static bool is_intact(const table_layer *layer, uint32_t rows, uint64_t block, const uint8_t *bytes)
{
    const uint8_t *checksum = layer->directory.bytes + block * entry_bytes(rows) + 4;
    return table_checksum_is(bytes, block_size(layer, rows, block), checksum);
}

static bool decode(table_layer *layer, uint32_t rows, uint64_t block, const uint8_t *bytes,
                   chunk *positions)
{
    const size_t size = block_size(layer, rows, block);
    const position first = table_layer_block_start(layer, rows, block);
    const size_t count = MIN(layer->count - block * BLOCK_POSITIONS, BLOCK_POSITIONS);
    if (!block_decode(bytes, size, &first, count, layer->columns, positions)) return false;
    if (block + 1 == layer->blocks) return true;
    const position last = position_at(positions, count - 1),
                   next = table_layer_block_start(layer, rows, block + 1);
    return position_compare(&last, &next) < 0;
}

bool table_layer_read_blocks(table_layer *layer, const table_file *file, uint64_t first,
                             uint64_t end, block_taker *take, void *context, error *err)
{
    const uint32_t rows = file->rows;
    if (!layer->columns) layer->columns = aligned_alloc(CACHE_LINE, rows * sizeof(block_column));
    if (!layer->columns) return FAIL_MEMORY(err);
    const short_text part = text_format("the positions of layer %u", layer->a);
    uint64_t offset = layer->blocks_offset + blocks_size(layer, rows, 0, first);
    for (uint64_t block = first; block < end; offset += layer->bytes.size) {
        const uint64_t stop = MIN(block + BLOCKS_AT_ONCE, end);
        if (!read_part(file, offset, blocks_size(layer, rows, block, stop), part.text,
                       &layer->bytes, err))
            return false;
        for (const uint8_t *bytes = layer->bytes.bytes; block < stop; block++) {
            chunk positions;
            if (!is_intact(layer, rows, block, bytes) ||
                (take && !decode(layer, rows, block, bytes, &positions)))
                return damaged(file, part.text, err);
            if (take && !take(context, &positions, err)) return false;
            bytes += block_size(layer, rows, block);
        }
    }
    return true;
}
