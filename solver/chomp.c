/* The public interface, over the sieve, the search for moves and the table reader. Nothing below
 * it expects a bad argument, so each is checked here. */
#include "solver/chomp.h"

#include "solver/moves/thin_moves.h"
#include "solver/sieve/sieve.h"
#include "solver/table/reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define GIVEN(argument, err) ((argument) || FAIL(err, "the argument `" #argument "` is NULL"))

struct chomp_table {
    table stored;
    table_layer copied; /* apart from the layer that `stored` keeps for look-ups */
    char path[];
};

typedef struct {
    chomp_callback *callback;
    void *context;
    uint32_t rows;
    bool stopped;
} caller;

static bool call_back(void *context, uint32_t a, const chunk *layer, error *err)
{
    caller *c = context;
    c->stopped = !c->callback(&(chomp_layer){a, c->rows, layer->count, layer->length}, c->context);
    return !c->stopped || FAIL(err, "stopped by the callback");
}

static chomp_status status_of(bool ok, bool stopped, const error *err, chomp_error *why)
{
    if (why) snprintf(why->message, sizeof why->message, "%s", ok ? "" : err->message);
    return ok ? CHOMP_OK : stopped ? CHOMP_STOPPED : CHOMP_FAILED;
}

const char *chomp_version(void)
{
    return CHOMP_VERSION;
}

chomp_status chomp_solve(uint32_t rows, uint32_t n, uint32_t threads, chomp_callback *callback,
                         void *context, chomp_error *why)
{
    caller c = {callback, context, rows};
    layer_visitor visitor = {call_back, &c};
    const consumer to = consumer_of_whole_layers(&visitor);
    error err;
    const bool ok =
        GIVEN(callback, &err) && sieve_run(&(sieve_options){rows, n, threads}, &to, &err);
    return status_of(ok, c.stopped, &err, why);
}

static bool take_position(const uint64_t *lengths, uint32_t rows, uint64_t most, long_position *p,
                          error *err)
{
    if (!GIVEN(lengths, err)) return false;
    if (rows < 1 || rows > MAX_ROWS)
        return FAIL(err, "the number of rows must be from 1 to %d", MAX_ROWS);
    *p = (long_position){.rows = rows};
    memcpy(p->length, lengths, rows * sizeof *lengths);
    if (p->length[0] > most)
        return FAIL(err, "the first row has %" PRIu64 " squares, and the limit is %" PRIu64,
                    p->length[0], most);
    return long_position_check(p, err);
}

static bool take_short_position(const uint64_t *lengths, uint32_t rows, position *p, error *err)
{
    long_position given;
    if (!take_position(lengths, rows, MAX_LENGTH, &given, err)) return false;
    *p = position_of_long(&given);
    return true;
}

static bool solve_moves(const uint64_t *lengths, uint32_t rows, uint32_t threads,
                        winning_moves *found, error *err)
{
    long_position p;
    return take_position(lengths, rows, MOST_THIN_LENGTH, &p, err) &&
           moves_by_cheapest(&p, &(solving_options){.threads = threads}, found, err);
}

static void give_moves(const winning_moves *found, chomp_move *moves, size_t *count)
{
    for (size_t i = 0; i < found->count; i++)
        moves[i] = (chomp_move){found->moves[i].row, found->moves[i].column};
    *count = found->count;
}

chomp_status chomp_is_p_position(const uint64_t *lengths, uint32_t rows, uint32_t threads,
                                 bool *is_p_position, chomp_error *why)
{
    error err;
    winning_moves found;
    const bool ok = GIVEN(is_p_position, &err) && solve_moves(lengths, rows, threads, &found, &err);
    if (ok) *is_p_position = found.count == 0;
    return status_of(ok, false, &err, why);
}

chomp_status chomp_winning_moves(const uint64_t *lengths, uint32_t rows, uint32_t threads,
                                 chomp_move *moves, size_t *count, chomp_error *why)
{
    error err;
    winning_moves found;
    const bool ok = GIVEN(moves, &err) && GIVEN(count, &err) &&
                    solve_moves(lengths, rows, threads, &found, &err);
    if (ok) give_moves(&found, moves, count);
    return status_of(ok, false, &err, why);
}

chomp_status chomp_grundy_value(const uint64_t *lengths, uint32_t rows, uint32_t threads,
                                uint32_t *value, chomp_error *why)
{
    error err;
    position p;
    const bool ok = GIVEN(value, &err) && take_short_position(lengths, rows, &p, &err) &&
                    grundy_value_of(&p, &(solving_options){.threads = threads}, value, &err);
    return status_of(ok, false, &err, why);
}

static chomp_table *open_table(const char *path, error *err)
{
    const size_t size = strlen(path) + 1;
    chomp_table *t = memory_array(1, sizeof *t + size, err);
    if (t && table_open(&t->stored, memcpy(t->path, path, size), err)) return t;
    free(t);
    return NULL;
}

chomp_table *chomp_table_open(const char *path, chomp_error *why)
{
    error err;
    chomp_table *t = GIVEN(path, &err) ? open_table(path, &err) : NULL;
    status_of(t != NULL, false, &err, why);
    return t;
}

void chomp_table_close(chomp_table *t)
{
    if (!t) return;
    table_close(&t->stored);
    table_layer_clear(&t->copied);
    free(t);
}

uint32_t chomp_table_rows(const chomp_table *t)
{
    return t ? t->stored.file.rows : 0;
}

uint32_t chomp_table_n(const chomp_table *t)
{
    return t ? t->stored.n : 0;
}

chomp_status chomp_table_iterate(const chomp_table *t, chomp_callback *callback, void *context,
                                 chomp_error *why)
{
    caller c = {callback, context, chomp_table_rows(t)};
    layer_visitor visitor = {call_back, &c};
    const consumer to = consumer_of_whole_layers(&visitor);
    error err;
    const bool ok = GIVEN(t, &err) && GIVEN(callback, &err) &&
                    table_scan(&t->stored, t->stored.n, 0, &to, &err);
    return status_of(ok, c.stopped, &err, why);
}

static bool look_up(table *stored, const uint32_t *lengths, bool *is_p_position, error *err)
{
    position p = {.rows = stored->file.rows};
    bool valid = lengths[0] >= 1 && lengths[0] <= stored->n;
    for (uint32_t r = 0; r < p.rows; r++) {
        p.length[r] = lengths[r];
        valid = valid && (r == 0 || lengths[r] <= lengths[r - 1]);
    }
    if (valid) return table_contains(stored, &p, is_p_position, err);
    return FAIL(err, "%s is not a position with a from 1 to %u", position_to_text(&p).text,
                stored->n);
}

chomp_status chomp_table_look_up(chomp_table *t, const uint32_t *lengths, bool *is_p_position,
                                 chomp_error *why)
{
    error err;
    const bool ok = GIVEN(t, &err) && GIVEN(lengths, &err) && GIVEN(is_p_position, &err) &&
                    look_up(&t->stored, lengths, is_p_position, &err);
    return status_of(ok, false, &err, why);
}

chomp_status chomp_table_winning_moves(chomp_table *t, const uint64_t *lengths, uint32_t rows,
                                       chomp_move *moves, size_t *count, chomp_error *why)
{
    error err;
    position p;
    winning_moves found;
    const bool ok = GIVEN(t, &err) && GIVEN(moves, &err) && GIVEN(count, &err) &&
                    take_short_position(lengths, rows, &p, &err) &&
                    moves_by_table(&p, &t->stored, &found, &err);
    if (ok) give_moves(&found, moves, count);
    return status_of(ok, false, &err, why);
}

/* Reads the layer's header and directory into t->copied. */
static bool find_layer(chomp_table *t, uint32_t a, error *err)
{
    if (!GIVEN(t, err)) return false;
    if (a < 1 || a > t->stored.n)
        return FAIL(err, "%s has the layers 1 to %u, and not %u", t->path, t->stored.n, a);
    return table_layer_read(&t->copied, &t->stored.file, a, t->stored.offsets[a - 1], err);
}

chomp_status chomp_table_layer_count(chomp_table *t, uint32_t a, size_t *count, chomp_error *why)
{
    error err;
    const bool ok = GIVEN(count, &err) && find_layer(t, a, &err);
    if (ok) *count = t->copied.count;
    return status_of(ok, false, &err, why);
}

static bool copy_block(void *context, const chunk *positions, error *err)
{
    (void)err;
    uint32_t **next = context;
    const uint32_t rows = positions->rows;
    for (uint32_t r = 0; r < rows; r++)
        for (size_t i = 0; i < positions->count; i++)
            (*next)[i * rows + r] = positions->length[r][i];
    *next += positions->count * rows;
    return true;
}

static bool copy_layer(chomp_table *t, uint32_t *lengths, size_t capacity, error *err)
{
    table_layer *layer = &t->copied;
    if (layer->count > capacity)
        return FAIL(err, "layer %u has %" PRIu64 " positions, and there is room for %zu", layer->a,
                    layer->count, capacity);
    /* An empty array may well have no address. */
    return layer->count == 0 ||
           (GIVEN(lengths, err) && table_layer_read_blocks(layer, &t->stored.file, 0, layer->blocks,
                                                           copy_block, &lengths, err));
}

chomp_status chomp_table_read_layer(chomp_table *t, uint32_t a, uint32_t *lengths, size_t capacity,
                                    chomp_error *why)
{
    error err;
    const bool ok = find_layer(t, a, &err) && copy_layer(t, lengths, capacity, &err);
    return status_of(ok, false, &err, why);
}
