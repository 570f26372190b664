#include "solver/grundy/layout.h"

#include "common/system/memory.h"
#include "common/system/relay.h"

#include <math.h>

enum { SETS_FOR_A_THREAD = 256, FEW_SQUARES = 256, FEW_SETS = 1 << 14 };

static const double tile_share = 1.0 / 12;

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

static double own_sets(const grundy_layout *l, const position *below)
{
    double own = l->tile_layers * shape_count(below, 1);
    for (uint32_t r = 2; r <= below->rows; r++)
        own += l->tile_layers * l->tile_planes * shape_count(below, r);
    return own;
}

/* The largest tile whose sets are few, or add little to the shared ones. */
static void choose_tile(grundy_layout *l, const position *below)
{
    const double most = fmax(shape_count(below, 0) * tile_share, FEW_SETS) / l->threads;
    l->tile_layers = MOST_TILE_LAYERS;
    l->tile_planes = MOST_TILE_PLANES;
    while (l->tile_layers > 1 && own_sets(l, below) > most) {
        l->tile_layers /= 2;
        l->tile_planes = MIN(l->tile_planes, l->tile_layers);
    }
    if (below->rows == 1) l->tile_planes = 1;
}

/* Sets all but `below`, and returns the bytes. */
static double plan(grundy_layout *l, const grundy_options *options, const position *bound,
                   vector_kind widest)
{
    const position below = rows_below(bound);
    const double squares = squares_of(&below, bound->length[0]), shared = shape_count(&below, 0);
    l->threads =
        (uint32_t)fmin(relay_threads(options->threads), fmax(shared / SETS_FOR_A_THREAD, 1));
    choose_tile(l, &below);
    const double own = own_sets(l, &below);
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

/* The largest n to which the bound can be cut so that all fits. What the caller holds is taken to
 * shrink with the number of positions. */
static uint32_t largest_that_fits(const grundy_options *options, vector_kind widest, double room)
{
    const position *bound = &options->bound;
    const double held_each = options->held / (shape_count(bound, 0) - 1);
    uint32_t fits = 0, too_large = options->n_counts_rows ? bound->rows : bound->length[0];
    while (too_large - fits > 1) {
        const uint32_t n = (fits + too_large) / 2;
        const position cut = options->n_counts_rows ? position_of_board(n, bound->length[0])
                                                    : position_cut(*bound, 0, n);
        grundy_layout unused;
        const double bytes =
            plan(&unused, options, &cut, widest) + held_each * shape_count(&cut, 0);
        *(bytes <= room ? &fits : &too_large) = n;
    }
    return fits;
}

bool layout_init(grundy_layout *l, const grundy_options *options, error *err)
{
    *l = (grundy_layout){0};
    vector_kind widest;
    if (!vector_kind_named(options->kernel, &widest, err)) return false;
    const double room = memory_available(relay_threads(options->threads));
    const double bytes = plan(l, options, &options->bound, widest);
    if (!memory_suffices(bytes + options->held, room, "these Grundy values need", err)) {
        if (bytes <= room) error_advise(err, "lower n, or narrow --range");
        error_advise_n(err, largest_that_fits(options, widest, room));
        return false;
    }
    const position below = rows_below(&options->bound);
    return shape_init(&l->below, &below, err);
}

size_t layout_pieces(const grundy_layout *l, uint32_t a)
{
    return (size_t)pieces_for(squares_of(&l->below.bound, a), l->piece_words);
}

/* How far a value can fall short of a. Let (a, b, ...) have the value v, and s squares below its
 * first row. The positions with the same lower rows and a first row from max(b, 1) to a - 1 have
 * distinct values other than v, so at most v of those values are less than v. Each of the other
 * positions has a move to the value v in a lower row. Each of the s such moves does that for at
 * most one first row. So a - max(b, 1) <= v + s. */
static double greatest_shortfall(const position *below, uint32_t a)
{
    return squares_of(below, a) - a + MAX(below->length[0], 1);
}

size_t layout_first_piece(const grundy_layout *l, uint32_t a)
{
    const double least_value = fmax(a - greatest_shortfall(&l->below.bound, a), 0);
    return (size_t)least_value / (64 * l->piece_words);
}

/* Fitted to docs/performance.md. A position searches the values that its layer can have, and runs
 * are shorter on taller boards. */
double layout_core_seconds(const position *bound)
{
    const position below = rows_below(bound);
    const uint32_t n = bound->length[0];
    const double values = squares_of(&below, n) - fmax(n - greatest_shortfall(&below, n), 0);
    return shape_count(bound, 0) * (1e-11 * values + 1e-9 * bound->rows * bound->rows);
}
