/* libchomp: the P-positions, winning moves and Grundy values of Chomp.
 *
 *     cc example.c $(pkg-config --cflags --libs chomp)
 *
 * A position is non-increasing row lengths, and a layer is all P-positions with one first row. No
 * function prints, exits or handles a signal. `why` receives the cause of a failure, and may be
 * NULL, as may a `context`; any other NULL is a failure. Several threads may call at once. This
 * header stays compatible in every later release. */
#ifndef CHOMP_H
#define CHOMP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CHOMP_VERSION "1.2.0"

/* The CHOMP_VERSION of the library that was loaded. */
const char *chomp_version(void);

typedef enum {
    CHOMP_OK,
    CHOMP_STOPPED, /* by the callback */
    CHOMP_FAILED   /* see `why` */
} chomp_status;

typedef struct {
    char message[1024];
} chomp_error;

/* Row r (from 0) of the i-th position has length[r][i] squares. The positions are in lexicographic
 * order, and are valid only during the callback. */
typedef struct {
    uint32_t a, rows;
    size_t count;
    const uint32_t *const *length;
} chomp_layer;

/* Called for a = 1, 2, ... in turn, never twice at once, on any thread. Returns false to stop. */
typedef bool chomp_callback(const chomp_layer *layer, void *context);

/* Solves 1 to 32 rows up to a = n. `threads` is 0 for one on each core. A board that cannot fit in
 * memory fails at once. */
chomp_status chomp_solve(uint32_t rows, uint32_t n, uint32_t threads, chomp_callback *callback,
                         void *context, chomp_error *why);

/* The next three take one position, as 1 to 32 lengths of which the last ones may be 0, and solve
 * what it needs afresh. The first row may have 10^6 squares. For the first two functions it may
 * have 10^12, if the rows below the second are short. After a failure the results are as they were.
 */

/* Whether the player to move loses. */
chomp_status chomp_is_p_position(const uint64_t *lengths, uint32_t rows, uint32_t threads,
                                 bool *is_p_position, chomp_error *why);

/* The square that is taken, with all below it and to its right. The poison is at (1, 1). */
typedef struct {
    uint64_t row, column;
} chomp_move;

/* Gives them from the top. A row has at most one, so `moves` needs room for `rows` of them. */
chomp_status chomp_winning_moves(const uint64_t *lengths, uint32_t rows, uint32_t threads,
                                 chomp_move *moves, size_t *count, chomp_error *why);

/* The poison cannot be taken, so the value is 0 exactly for a P-position. */
chomp_status chomp_grundy_value(const uint64_t *lengths, uint32_t rows, uint32_t threads,
                                uint32_t *value, chomp_error *why);

/* A file from `chomp solve -o`. One thread may use it at a time. */
typedef struct chomp_table chomp_table;

/* NULL on failure. A damaged part is found when it is read. */
chomp_table *chomp_table_open(const char *path, chomp_error *why);
void chomp_table_close(chomp_table *t); /* takes NULL */

/* Each is 0 for NULL. */
uint32_t chomp_table_rows(const chomp_table *t);
uint32_t chomp_table_n(const chomp_table *t);

chomp_status chomp_table_iterate(const chomp_table *t, chomp_callback *callback, void *context,
                                 chomp_error *why);

/* Takes one length for each of the table's rows. Fails unless they are a position with a <= n. */
chomp_status chomp_table_look_up(chomp_table *t, const uint32_t *lengths, bool *is_p_position,
                                 chomp_error *why);

/* Like chomp_winning_moves, for a position that fits in the table's board. */
chomp_status chomp_table_winning_moves(chomp_table *t, const uint64_t *lengths, uint32_t rows,
                                       chomp_move *moves, size_t *count, chomp_error *why);

/* How many positions the layer has, for an `a` from 1 to n. It may be 0. */
chomp_status chomp_table_layer_count(chomp_table *t, uint32_t a, size_t *count, chomp_error *why);

/* Copies a layer in lexicographic order: row r of the i-th position goes to lengths[i * rows + r].
 * `capacity` counts positions, and it fails if the layer has more. After a failure, `lengths` may
 * hold a part of the layer. */
chomp_status chomp_table_read_layer(chomp_table *t, uint32_t a, uint32_t *lengths, size_t capacity,
                                    chomp_error *why);

#ifdef __cplusplus
}
#endif

#endif
