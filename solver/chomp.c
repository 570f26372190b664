/* The public interface, over the sieve and the table reader. */
#include "solver/chomp.h"

#include "solver/sieve.h"
#include "solver/table/reader.h"

#include <stdio.h>
#include <stdlib.h>

struct chomp_table {
    table stored;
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

chomp_status chomp_solve(uint32_t rows, uint32_t n, uint32_t threads, chomp_callback *callback,
                         void *context, chomp_error *why)
{
    caller c = {callback, context, rows};
    layer_visitor visitor = {call_back, &c};
    const consumer to = consumer_of_whole_layers(&visitor);
    error err;
    const bool ok = sieve_run(&(sieve_options){rows, n, threads}, &to, &err);
    return status_of(ok, c.stopped, &err, why);
}

chomp_table *chomp_table_open(const char *path, chomp_error *why)
{
    error err;
    const size_t size = strlen(path) + 1;
    chomp_table *t = memory_array(1, sizeof *t + size, &err);
    const bool ok = t && table_open(&t->stored, memcpy(t->path, path, size), &err);
    if (status_of(ok, false, &err, why) == CHOMP_OK) return t;
    free(t);
    return NULL;
}

void chomp_table_close(chomp_table *t)
{
    if (t) table_close(&t->stored);
    free(t);
}

uint32_t chomp_table_rows(const chomp_table *t)
{
    return t->stored.file.rows;
}

uint32_t chomp_table_n(const chomp_table *t)
{
    return t->stored.n;
}

chomp_status chomp_table_iterate(const chomp_table *t, chomp_callback *callback, void *context,
                                 chomp_error *why)
{
    caller c = {callback, context, chomp_table_rows(t)};
    layer_visitor visitor = {call_back, &c};
    const consumer to = consumer_of_whole_layers(&visitor);
    error err;
    const bool ok = table_scan(&t->stored, t->stored.n, 0, &to, &err);
    return status_of(ok, c.stopped, &err, why);
}

chomp_status chomp_table_look_up(chomp_table *t, const uint32_t *lengths, bool *is_p_position,
                                 chomp_error *why)
{
    position p = {.rows = chomp_table_rows(t)};
    bool valid = lengths[0] >= 1 && lengths[0] <= t->stored.n;
    for (uint32_t r = 0; r < p.rows; r++) {
        p.length[r] = lengths[r];
        valid = valid && (r == 0 || lengths[r] <= lengths[r - 1]);
    }
    error err;
    const bool ok = (valid || FAIL(&err, "%s is not a position with a from 1 to %u",
                                   position_to_text(&p).text, t->stored.n)) &&
                    table_contains(&t->stored, &p, is_p_position, &err);
    return status_of(ok, false, &err, why);
}
