/* The one place where a kernel is chosen, and the one where it is called. */
#include "solver/kernel.h"

#include <stdio.h>
#include <string.h>

const kernel *kernel_at(uint32_t rows, size_t i)
{
    const kernel *const runnable[] = {
#ifdef __x86_64__
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("bmi") ? &kernel_avx512 : NULL,
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") ? &kernel_avx2 : NULL,
#endif
        &kernel_portable,
        &kernel_three,
        &kernel_general,
    };
    for (size_t j = 0; j < COUNT_OF(runnable); j++) {
        const kernel *candidate = runnable[j];
        if (!candidate || (candidate->rows != 0 && candidate->rows != rows)) continue;
        if (i == 0) return candidate;
        i--;
    }
    return NULL;
}

const kernel *kernel_choose(uint32_t rows, const char *name, error *err)
{
    char names[128] = "";
    for (size_t i = 0; kernel_at(rows, i); i++) {
        const kernel *candidate = kernel_at(rows, i);
        if (!name || strcmp(name, candidate->name) == 0) return candidate;
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", candidate->name);
    }
    (void)FAIL(err, "no kernel '%s' for %u rows on this processor; choose from %s", name, rows,
               names);
    return NULL;
}

bool kernel_sweep_block(const kernel *k, sweep *work, row1_block *blocks, uint32_t index,
                        error *err)
{
    row1_block *block = &blocks[index];
    work->row1 = block;
    work->first_b = index * k->block_planes;
    if (!block->bits.bytes &&
        !pages_init(&block->bits, (size_t)k->bytes(work->rows, work->first_b).row1, err))
        return false;
    if (work->row2_is_new && block->dead_bytes == block->bits.size) return true;
    if (!k->sweep(work, err)) return false;
    work->row2_is_new = false;
    pages_release_prefix(&block->bits, block->dead_bytes);
    return true;
}
