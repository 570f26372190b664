/* Reading the parts of a table file, each against its checksum. */
#ifndef SOLVER_TABLE_FILE_H
#define SOLVER_TABLE_FILE_H

#include "solver/table/format.h"
#include "solver/table/layer_log.h"

typedef struct {
    int descriptor;
    const char *name;
    uint64_t size;
    uint32_t rows, version;
} table_file;

static inline bool table_file_has_summary(const table_file *file)
{
    return file->version > VERSION_WITHOUT_SUMMARY;
}

/* Each of these sets ERROR_DAMAGED, and names the part, if what it reads is not whole. */

/* Checks the header, and fills in the size, the rows and the version. If the header is damaged, the
 * rows are those that layer 1 shows, or else 0, and the version is taken to be the latest. */
bool table_file_read_header(table_file *file, error *err);

/* The offsets of the layers 1 .. n and then of the index, for free(). */
uint64_t *table_file_read_index(const table_file *file, uint32_t *n, error *err);

/* For a file that has a summary, given the n and the offset of its index. */
bool table_file_read_summary(const table_file *file, uint32_t n, uint64_t index_offset,
                             layer_log *log, error *err);

/* Zero-initialise; it may be read into again and again. */
typedef struct {
    uint32_t a;
    uint64_t count, blocks;
    uint64_t blocks_offset, end_offset;
    buffer directory;
    buffer bytes; /* of the blocks last read */
    block_column *columns;
} table_layer;

/* Reads a layer's header and directory. */
bool table_layer_read(table_layer *layer, const table_file *file, uint32_t a, uint64_t offset,
                      error *err);
void table_layer_clear(table_layer *layer);

position table_layer_block_start(const table_layer *layer, uint32_t rows, uint64_t block);

/* Reads the blocks from `first` up to `end`, and gives each to `take`. If that is NULL, they
 * are only compared with their checksums. */
typedef bool block_taker(void *context, const chunk *positions, error *err);
bool table_layer_read_blocks(table_layer *layer, const table_file *file, uint64_t first,
                             uint64_t end, block_taker *take, void *context, error *err);

#endif
