#include "solver/table/reader.h"

#include "common/system/memory.h"
#include "common/system/relay.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

bool table_adopt(table *t, int descriptor, const char *name, error *err)
{
    *t = (table){.file = {.descriptor = descriptor, .name = name}};
    if (table_file_read_header(&t->file, err))
        t->offsets = table_file_read_index(&t->file, &t->n, err);
    if (t->offsets) return true;
    close(descriptor);
    return false;
}

bool table_open(table *t, const char *path, error *err)
{
    *t = (table){0};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return FAIL(err, "cannot open %s: %s", path, strerror(errno));
    return table_adopt(t, descriptor, path, err);
}

void table_close(table *t)
{
    if (t->offsets) close(t->file.descriptor);
    free(t->offsets);
    table_layer_clear(&t->layer);
    *t = (table){0};
}

typedef struct {
    const table *from;
    const consumer *to;
    table_layer *layers; /* one for each thread */
} scan;

static bool add_block(void *context, const chunk *positions, error *err)
{
    return open_layers_add(context, positions, err);
}

static bool scan_layer(void *context, const relay_task *task, error *err)
{
    const scan *s = context;
    const table_file *file = &s->from->file;
    table_layer *layer = &s->layers[task->thread];
    const uint32_t a = task->index + 1;
    open_layers open;
    const bool ok = open_layers_init(&open, s->to, a, a, err) &&
                    table_layer_read(layer, file, a, s->from->offsets[a - 1], err) &&
                    table_layer_read_blocks(layer, file, 0, layer->blocks, add_block, &open, err) &&
                    relay_await(task, RELAY_FINISHED) && open_layers_end(&open, err);
    open_layers_clear(&open);
    return ok;
}

bool table_scan(const table *t, uint32_t n, uint32_t threads, const consumer *to, error *err)
{
    threads = relay_threads(threads);
    scan s = {t, to, memory_array(threads, sizeof(table_layer), err)};
    const bool ok = s.layers && relay_run(MIN(n, t->n), threads, scan_layer, &s, err);
    for (uint32_t i = 0; s.layers && i < threads; i++)
        table_layer_clear(&s.layers[i]);
    free(s.layers);
    return ok;
}

static bool keep_block(void *context, const chunk *positions, error *err)
{
    (void)err;
    *(chunk *)context = *positions;
    return true;
}

/* The last block that starts no later than `p`, or else the first. */
static uint64_t block_of(const table_layer *layer, const position *p)
{
    uint64_t low = 0;
    for (uint64_t high = layer->blocks; high - low > 1;) {
        const uint64_t middle = low + (high - low) / 2;
        const position start = table_layer_block_start(layer, p->rows, middle);
        if (position_compare(&start, p) <= 0)
            low = middle;
        else
            high = middle;
    }
    return low;
}

bool table_contains(table *t, const position *p, bool *contained, error *err)
{
    const uint32_t a = p->length[0];
    if (t->layer.a != a) {
        t->found.count = 0;
        if (!table_layer_read(&t->layer, &t->file, a, t->offsets[a - 1], err)) return false;
    }
    const uint64_t block = block_of(&t->layer, p);
    if (t->layer.blocks > 0 && (t->found.count == 0 || block != t->block)) {
        t->found.count = 0;
        t->block = block;
        if (!table_layer_read_blocks(&t->layer, &t->file, block, block + 1, keep_block, &t->found,
                                     err))
            return false;
    }
    *contained = position_is_among(p, &t->found);
    return true;
}
