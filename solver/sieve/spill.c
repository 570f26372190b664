#include "solver/sieve/spill.h"

#include "common/invariant.h"
#include "common/system/disk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool cannot(const schedule *plan, const char *verb, error *err)
{
    return FAIL(err, "cannot %s the scratch file in %s: %s", verb, plan->scratch, strerror(errno));
}

bool spill_check(const schedule *plan, error *err)
{
    const int trial = disk_open_unnamed(plan->scratch);
    if (trial < 0) return cannot(plan, "make", err);
    close(trial);
    return true;
}

bool spill_open(spill *s, const schedule *plan, row1_block *blocks, error *err)
{
    *s = (spill){plan, blocks, disk_open_unnamed(plan->scratch)};
    if (s->descriptor < 0) return cannot(plan, "make", err);
    s->starts = memory_array(plan->blocks, sizeof *s->starts, err);
    s->frames = memory_array(plan->hands, sizeof *s->frames, err);
    bool ok = s->starts && s->frames;
    for (uint32_t i = 0; ok && i < plan->hands; i++)
        ok = pages_init(&s->frames[i], (size_t)schedule_bytes(plan, 0).row1, err);
    return ok;
}

void spill_close(spill *s)
{
    if (s->plan && s->descriptor >= 0) close(s->descriptor);
    for (uint32_t i = 0; s->plan && s->frames && i < s->plan->hands; i++)
        pages_clear(&s->frames[i]);
    free(s->frames);
    free(s->starts);
    *s = (spill){0};
}

static size_t live_bytes(const row1_block *block)
{
    return block->bits.size - block->dead_bytes;
}

bool spill_fetch(const spill *s, uint32_t block, uint32_t frame, error *err)
{
    const kernel *k = s->plan->kernel;
    row1_block *own = &s->blocks[block];
    const bool is_new = !own->bits.bytes;
    own->bits = pages_lend(&s->frames[frame], kernel_block_bytes(k, s->plan->rows, block));
    if (is_new) {
        own->next_a = block * k->block_planes;
        memset(own->bits.bytes, 0, own->bits.size);
        return true;
    }
    return disk_read_at(s->descriptor, s->starts[block], own->bits.bytes + own->dead_bytes,
                        live_bytes(own)) ||
           cannot(s->plan, "read", err);
}

void spill_start_round(spill *s)
{
    s->end = 0;
}

void spill_place(spill *s, uint32_t block)
{
    s->starts[block] = s->end;
    s->end += live_bytes(&s->blocks[block]);
}

bool spill_store(const spill *s, uint32_t block, error *err)
{
    const row1_block *own = &s->blocks[block];
    INVARIANT(own->bits.is_lent);
    return disk_write_at(s->descriptor, s->starts[block], own->bits.bytes + own->dead_bytes,
                         live_bytes(own)) ||
           cannot(s->plan, "write", err);
}
