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
    if (t->offsets && (!table_file_has_summary(&t->file) ||
                       table_file_read_summary(&t->file, t->n, t->offsets[t->n], &t->summary, err)))
        return true;
    close(descriptor);
    free(t->offsets);
    *t = (table){0};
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
    buffer_clear(&t->summary.packed);
    table_layer_clear(&t->layer);
    *t = (table){0};
}

/* A task reads one layer, and ends the unwanted ones before it too. So those cost no hand-over
 * between threads, and every thread has a layer to read. */
typedef struct {
    const table *from;
    const consumer *to;
    table_layer *layers; /* one for each thread */
    uint32_t *stops;     /* task i ends the layers after stops[i], up to stops[i + 1] */
} scan;

static bool add_block(void *context, const chunk *positions, error *err)
{
    return open_layers_add(context, positions, err);
}

static bool read_layer(const scan *s, table_layer *layer, open_layers *open, error *err)
{
    const table_file *file = &s->from->file;
    const uint32_t a = open->first_a;
    return !consumer_wants(s->to, a) ||
           (table_layer_read(layer, file, a, s->from->offsets[a - 1], err) &&
            table_layer_read_blocks(layer, file, 0, layer->blocks, add_block, open, err));
}

static bool scan_layer(void *context, const relay_task *task, error *err)
{
    const scan *s = context;
    const uint32_t a = s->stops[task->index + 1];
    open_layers open;
    bool ok = open_layers_init(&open, s->to, a, a, err) &&
              read_layer(s, &s->layers[task->thread], &open, err) &&
              relay_await(task, RELAY_FINISHED);
    for (uint32_t unwanted = s->stops[task->index] + 1; ok && unwanted < a; unwanted++)
        ok = consumer_give_layer(s->to, unwanted, &(chunk){0}, err);
    ok = ok && open_layers_end(&open, err);
    open_layers_clear(&open);
    return ok;
}

bool table_scan(const table *t, uint32_t n, uint32_t threads, const consumer *to, error *err)
{
    n = MIN(n, t->n);
    threads = relay_threads(threads);
    scan s = {t, to, memory_array(threads, sizeof(table_layer), err),
              memory_array(n + 1, sizeof(uint32_t), err)};
    uint32_t tasks = 0;
    for (uint32_t a = 1; s.stops && a <= n; a++)
        if (a == n || consumer_wants(to, a)) s.stops[++tasks] = a;
    const bool ok = s.layers && s.stops && relay_run(tasks, threads, scan_layer, &s, err);
    for (uint32_t i = 0; s.layers && i < threads; i++)
        table_layer_clear(&s.layers[i]);
    free(s.layers);
    free(s.stops);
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
