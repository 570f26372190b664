#include "solver/grundy/layout.h"

#include "common/system/memory.h"
#include "common/system/relay.h"

#include <math.h>

enum { SETS_FOR_A_THREAD = 256, FEW_SQUARES = 256 };

static position rows_below(const position *bound)
{
    position below = {.rows = MAX(bound->rows - 1, 1)};
    for (uint32_t r = 1; r < bound->rows; r++)
        below.length[r - 1] = bound->length[r];
    return below;
}

static double squares_of(const position *below, uint32_t a)
{
    double squares = a;
    for (uint32_t r = 0; r < below->rows; r++)
        squares += MIN(below->length[r], a);
    return squares;
}

static double pieces_for(double squares, size_t piece_words)
{
    return ceil(squares / (64 * (double)piece_words));
}

/* Sets all but `below`, and returns the bytes. */
static double plan(grundy_layout *l, const grundy_options *options, const position *bound,
                   vector_kind widest)
{
    const position below = rows_below(bound);
    const double squares = squares_of(&below, bound->length[0]), shared = shape_count(&below, 0);
    double own = 0;
    for (uint32_t r = 1; r <= below.rows; r++)
        own += shape_count(&below, r);
    l->threads =
        (uint32_t)fmin(relay_threads(options->threads), fmax(shared / SETS_FOR_A_THREAD, 1));
    l->vectors = squares <= FEW_SQUARES && !options->kernel ? VECTORS_NONE : widest;
    l->piece_words = vector_words(l->vectors);
    /* Each thread's sets get cache lines of their own; and the stride is an odd number of lines, so
     * that the pieces of a set do not compete for one place in the cache. */
    const double in_a_line = CACHE_LINE / (double)(l->piece_words * sizeof(uint64_t));
    const double own_lines = ceil(own / in_a_line), shared_lines = ceil(shared / in_a_line);
    const double lines = 2 * floor((shared_lines + l->threads * own_lines) / 2) + 1;
    const double bytes = pieces_for(squares, l->piece_words) * lines * CACHE_LINE;
    if (bytes < 0x1p60) {
        l->pieces = (size_t)pieces_for(squares, l->piece_words);
        l->shared_sets = (size_t)(shared_lines * in_a_line);
        l->own_sets = (size_t)(own_lines * in_a_line);
        l->stride = (size_t)lines * (CACHE_LINE / sizeof(uint64_t));
    }
    return bytes;
}

/* The largest a to which the bound can be cut so that its sets fit. */
static uint32_t largest_that_fits(const grundy_options *options, vector_kind widest, double room)
{
    uint32_t fits = 0, too_large = options->bound.length[0];
    while (too_large - fits > 1) {
        const uint32_t a = (fits + too_large) / 2;
        const position cut = position_cut(options->bound, 0, a);
        grundy_layout unused;
        *(plan(&unused, options, &cut, widest) <= room ? &fits : &too_large) = a;
    }
    return fits;
}

bool layout_init(grundy_layout *l, const grundy_options *options, error *err)
{
    *l = (grundy_layout){0};
    vector_kind widest;
    if (!vector_kind_named(options->kernel, &widest, err)) return false;
    const double room = machine_memory(), bytes = plan(l, options, &options->bound, widest);
    if (bytes > room)
        return FAIL(err,
                    "these Grundy values need %.3g GB of memory, and there are %.1f; the largest n "
                    "that fits is %u",
                    bytes / 1e9, room / 1e9, largest_that_fits(options, widest, room));
    if (bytes + options->held > room)
        return FAIL(err,
                    "finding and keeping these Grundy values needs %.3g GB of memory, and there "
                    "are %.1f; lower n, or narrow --range",
                    (bytes + options->held) / 1e9, room / 1e9);
    const position below = rows_below(&options->bound);
    return shape_init(&l->below, &below, err);
}

size_t layout_pieces(const grundy_layout *l, uint32_t a)
{
    return (size_t)pieces_for(squares_of(&l->below.bound, a), l->piece_words);
}
