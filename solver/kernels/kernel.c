/* The one place where a kernel is chosen, and the one where it is called. */
#include "solver/kernels/kernel.h"

#include "common/invariant.h"
#include "solver/bits/vector_kind.h"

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
    /* Only four rows have a kernel for each kind of vector. With other rows such a name is for the
     * Grundy values of the same run, and the sieve takes its fastest kernel. */
    const bool has_vectors = rows == kernel_portable.rows;
    vector_kind vectors;
    error other_name;
    if (!has_vectors && vector_kind_named(name, &vectors, &other_name)) name = NULL;
    char names[128] = "";
    for (size_t i = 0; kernel_at(rows, i); i++) {
        const kernel *candidate = kernel_at(rows, i);
        if (!name || strcmp(name, candidate->name) == 0) return candidate;
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", candidate->name);
    }
    (void)FAIL(err, "no kernel '%s' for %u rows%s; choose from %s", name, rows,
               has_vectors ? " on this processor" : " in the sieve", names);
    return NULL;
}

/* Every schedule passes through here, so this is where its order is checked: a live block meets
 * each batch in turn, starting with the one whose first layer is its first plane. */
bool kernel_sweep_block(const kernel *k, sweep *work, row1_block *blocks, uint32_t index,
                        error *err)
{
    row1_block *block = &blocks[index];
    work->row1 = block;
    work->first_b = index * k->block_planes;
    INVARIANT(work->first_a % k->batch_layers == 0 && work->first_b <= work->first_a);
    if (!block->bits.bytes) {
        const bool is_spared = k->spares_last_block && work->is_last;
        const size_t size = is_spared ? 1 : kernel_block_bytes(k, work->rows, index);
        if (!pages_init(&block->bits, size, err)) return false;
        block->next_a = work->first_b;
    }
    if (work->row2_is_new && row1_block_is_dead(block)) return true;
    INVARIANT(row1_block_is_dead(block) || block->next_a == work->first_a);
    if (!k->sweep(work, err)) return false;
    INVARIANT(block->bits.released <= block->dead_bytes && block->dead_bytes <= block->bits.size);
    block->next_a = work->last_a + 1;
    work->row2_is_new = false;
    pages_release_prefix(&block->bits, block->dead_bytes);
    return true;
}
