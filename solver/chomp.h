/* libchomp: the P-positions of Chomp, from the solver or from a table.
 *
 *     cc example.c $(pkg-config --cflags --libs chomp)
 *
 * A position is non-increasing row lengths, and a layer is all P-positions with one first row. No
 * function prints or exits. `why` receives the cause of a failure, and may be NULL. This header
 * stays compatible in every later release. */
#ifndef CHOMP_H
#define CHOMP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CHOMP_VERSION "1.0.0"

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

/* A file from `chomp solve -o`. One thread may use it at a time. */
typedef struct chomp_table chomp_table;

/* NULL on failure. A damaged part is found when it is read. */
chomp_table *chomp_table_open(const char *path, chomp_error *why);
void chomp_table_close(chomp_table *t); /* takes NULL */

uint32_t chomp_table_rows(const chomp_table *t);
uint32_t chomp_table_n(const chomp_table *t);

chomp_status chomp_table_iterate(const chomp_table *t, chomp_callback *callback, void *context,
                                 chomp_error *why);

/* Takes one length for each of the table's rows. Fails unless they are a position with a <= n. */
chomp_status chomp_table_look_up(chomp_table *t, const uint32_t *lengths, bool *is_p_position,
                                 chomp_error *why);

#ifdef __cplusplus
}
#endif

#endif
