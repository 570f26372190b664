#include "analysis/query/packed_layer.h"

#include "common/system/memory.h"
#include "common/vectors.h"

#include <stdlib.h>

/* SLACK lets a whole word be read or written at the last position. */
enum { PIECE = 1024, SLACK = 16 };

static uint32_t prefix_rows(uint32_t rows)
{
    return MAX(rows, 2) - 2;
}

static uint32_t width_of(uint32_t a)
{
    return 32 - (uint32_t)__builtin_clz(a);
}

bool prefix_ranks_init(position_ranks *ranks, uint32_t rows, uint32_t n, error *err)
{
    return position_ranks_init(ranks, prefix_rows(rows), n, err);
}

double packed_layer_bytes(uint32_t rows, uint32_t a, double positions)
{
    enum { MALLOC_OVERHEAD = 128 };
    const double prefixes = rules_count_positions(prefix_rows(rows), a);
    return prefixes / 8 * 1.25 + positions * width_of(a) / 8 + MALLOC_OVERHEAD;
}

static bool start(packed_layer *layer, const chunk *positions, error *err)
{
    const uint32_t a = positions->length[0][0];
    const size_t prefixes = (size_t)rules_count_positions(prefix_rows(positions->rows), a);
    *layer = (packed_layer){positions->rows, a, width_of(a), prefixes / 128 * 2 + 2};
    layer->prefixes = memory_array(layer->words, sizeof *layer->prefixes, err);
    return layer->prefixes != NULL;
}

/* Returns whether the ranks rise. */
static bool mark_prefixes(packed_layer *layer, const position_ranks *ranks, const chunk *positions,
                          size_t first, size_t count)
{
    size_t rank[PIECE];
    memset(rank, 0, count * sizeof *rank);
    for (uint32_t r = 0; r < ranks->rows; r++)
        for (size_t i = 0; i < count; i++)
            rank[i] += position_rank_term(ranks, r, positions->length[r + 1][first + i]);
    /* The word stays in a register, since reading it back would wait for the store before. */
    uint64_t *prefixes = layer->prefixes, word = prefixes[rank[0] / 64];
    size_t at = rank[0] / 64, next = layer->next_rank;
    bool rising = true;
    for (size_t i = 0; i < count; i++) {
        word = (rank[i] / 64 == at ? word : 0) | UINT64_C(1) << rank[i] % 64;
        at = rank[i] / 64;
        prefixes[at] = word;
        rising &= rank[i] >= next;
        next = rank[i] + 1;
    }
    layer->next_rank = next;
    return rising;
}

/* The buffer's size counts whole bytes, and the byte after them holds the bits left over. */
static bool append_last_rows(packed_layer *layer, const uint32_t *lengths, size_t count, error *err)
{
    const uint32_t width = layer->width;
    uint8_t *end = buffer_room(&layer->last_rows, count * width / 8 + SLACK, err);
    if (!end) return false;
    uint32_t bits = layer->count * width % 8;
    uint64_t pending = bits > 0 ? *end : 0;
    for (size_t i = 0; i < count; i++) {
        pending |= (uint64_t)lengths[i] << bits;
        bits += width;
        memcpy(end, &pending, sizeof pending);
        end += bits / 8;
        pending >>= bits / 8 * 8;
        bits %= 8;
    }
    layer->last_rows.size = (size_t)(end - layer->last_rows.bytes);
    layer->count += count;
    return true;
}

bool packed_layer_add(packed_layer *layer, const position_ranks *ranks, const chunk *positions,
                      error *err)
{
    if (!layer->prefixes && !start(layer, positions, err)) return false;
    for (size_t first = 0; first < positions->count; first += PIECE)
        if (!mark_prefixes(layer, ranks, positions, first, MIN(positions->count - first, PIECE)))
            return FAIL(err,
                        "two positions of layer %u differ only in their last row, so they are "
                        "not all P-positions; see `chomp verify`",
                        layer->a);
    return append_last_rows(layer, positions->length[positions->rows - 1], positions->count, err);
}

WIDEST_VECTORS bool packed_layer_finish(packed_layer *layer, error *err)
{
    if (!layer->prefixes) return true;
    if (layer->count > UINT32_MAX) return FAIL(err, "layer %u has too many positions", layer->a);
    layer->before = memory_array(layer->words / 2, sizeof *layer->before, err);
    if (!layer->before) return false;
    for (size_t i = 1; i < layer->words / 2; i++)
        layer->before[i] = layer->before[i - 1] +
                           (uint32_t)__builtin_popcountll(layer->prefixes[2 * i - 2]) +
                           (uint32_t)__builtin_popcountll(layer->prefixes[2 * i - 1]);
    buffer *rows = &layer->last_rows;
    const size_t needed = rows->size + SLACK / 2;
    uint8_t *fitted = realloc(rows->bytes, needed);
    if (fitted) *rows = (buffer){fitted, rows->size, needed};
    return true;
}

void packed_layer_clear(packed_layer *layer)
{
    free(layer->prefixes);
    free(layer->before);
    buffer_clear(&layer->last_rows);
    *layer = (packed_layer){0};
}

/* A *run* is the prefixes that differ only in their own last row. Their ranks are consecutive. */
typedef struct {
    size_t first, end;
    uint32_t length[MAX_ROWS]; /* of the rows above that one */
} run;

static void find_run(run *found, const packed_layer *layer, const position_ranks *ranks,
                     size_t rank)
{
    uint32_t longest = found->length[0] = layer->a;
    found->first = 0;
    for (uint32_t r = 0; r + 1 < ranks->rows; r++) {
        uint32_t least = 0;
        while (least < longest) {
            const uint32_t middle = (least + longest + 1) / 2;
            if (found->first + position_rank_term(ranks, r, middle) <= rank)
                least = middle;
            else
                longest = middle - 1;
        }
        found->length[r + 1] = longest;
        found->first += position_rank_term(ranks, r, longest);
    }
    found->end = found->first + longest + 1;
}

/* Turns the ranks of the positions from the `first` on into their rows. */
WIDEST_VECTORS static void unpack(const packed_layer *layer, const position_ranks *ranks,
                                  const size_t *restrict rank, size_t first, size_t count,
                                  uint32_t (*restrict columns)[PIECE])
{
    run current;
    for (size_t i = 0, end = 0; i < count; i = end) {
        find_run(&current, layer, ranks, rank[i]);
        while (end < count && rank[end] < current.end)
            end++;
        for (uint32_t r = 0; r < MAX(ranks->rows, 1); r++)
            for (size_t j = i; j < end; j++)
                columns[r][j] = current.length[r];
        for (size_t j = i; ranks->rows > 0 && j < end; j++)
            columns[ranks->rows][j] = (uint32_t)(rank[j] - current.first);
    }
    const packed_layer local = *layer; /* which the stores below cannot touch */
    for (size_t i = 0; i < count; i++)
        columns[local.rows - 1][i] = packed_layer_last_row(&local, first + i);
}

bool packed_layer_list(const packed_layer *layer, const position_ranks *ranks,
                       const open_layers *to, error *err)
{
    uint32_t columns[MAX_ROWS][PIECE];
    size_t rank[PIECE];
    chunk piece = {.rows = layer->rows};
    for (uint32_t r = 0; r < layer->rows; r++)
        piece.length[r] = columns[r];
    for (size_t listed = 0, at = 0; listed < layer->count; listed += piece.count) {
        size_t count = 0;
        for (; at < layer->words && count + 64 <= PIECE; at++)
            for (uint64_t word = layer->prefixes[at]; word; word &= word - 1)
                rank[count++] = 64 * at + (size_t)__builtin_ctzll(word);
        unpack(layer, ranks, rank, listed, count, columns);
        piece.count = count;
        if (!open_layers_add(to, &piece, err)) return false;
    }
    return true;
}
