/* Invariant: when a checkpoint is saved, the table has all its layers, and they are on the disk. So
 * after a kill or a power cut the sieve goes back to the checkpoint, and the table's writer passes
 * over the layers that it has already. */
#include "solver/sieve/resumable.h"

#include "common/system/progress.h"
#include "solver/sieve/checkpoint.h"

#include <math.h>

typedef struct {
    const sieve_options *board;
    const resumable_options *how;
    const summary_visitor *visitor;
    const team *team;
    const consumer *to;
    sieve sieve;
    layer_log log;
    uint32_t taken_up; /* the layers that came from the checkpoint */
    bool may_discard;  /* whatever is in the checkpoint's place: it is damaged, or by --force */
    bool said_kept;
    progress shown;
} run;

/* Positions never travel: each rank tallies its own, and the tallies are added. The count tells all
 * ranks whether histograms are needed. If not, all but one have zeros for the lone position. */
static bool add_up_tallies(const team *t, tally *own, uint32_t rows, uint32_t a, error *err)
{
    const uint64_t count = t->total(own->count);
    t->add_up(own->opening_after, rows); /* at most one rank found each */
    if (count <= 1) {
        t->add_up(own->lone, rows);
    } else {
        if (!tally_make_histograms(own, rows, a, err)) return false;
        t->add_up(own->histograms, (size_t)(rows - 1) * (a + 1));
    }
    own->count = count;
    return true;
}

static bool hand_on(const run *r, const layer_summary *layer, error *err)
{
    return (!r->how->table || table_writer_note_summary(r->how->table, layer, err)) &&
           r->visitor->visit(r->visitor->context, layer, err);
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    run *r = context;
    const uint32_t rows = r->board->rows;
    if (r->team->ranks > 1 && !add_up_tallies(r->team, state, rows, a, err)) return false;
    if (r->team->rank > 0) return true;
    layer_summary layer;
    if (!tally_finish(state, rows, a, &layer, err) ||
        (r->how->checkpoint && !layer_log_append(&r->log, &layer, err)) || !hand_on(r, &layer, err))
        return false;
    progress_update(&r->shown, (range){r->taken_up + 1, r->board->n}, a, sieve_growth(rows));
    return true;
}

/* A checkpoint and a table each add a log of the layers, whose buffer grows by half at a time. */
static holding run_holds(const void *context, pass_size size)
{
    const run *r = context;
    holding held = summaries_hold(r->visitor, size);
    const int logs = (r->how->checkpoint != NULL) + (r->how->table != NULL);
    held.in_all += logs * 1.5 * size.n * (double)layer_log_bytes(size.rows);
    return held;
}

typedef enum { TAKEN, UNUSABLE, NO_ROOM } checkpoint_outcome;

/* A checkpoint that is beyond n has the whole summary, and its state is not needed. */
static checkpoint_outcome read_checkpoint(run *r, error *why)
{
    const resumable_options *how = r->how;
    checkpoint c;
    bool ok = checkpoint_open(&c, how->checkpoint, &r->sieve, r->board->seed, &r->log, why);
    const uint32_t layers = ok ? MIN(c.next_a - 1, r->board->n) : 0;
    if (how->table && how->table->kept < layers)
        ok = FAIL(why, "%s is ahead of the table", how->checkpoint);
    ok = ok && (layers == r->board->n || checkpoint_restore(&c, &r->sieve, why));
    if (team_tell(r->team, 0, c.is_damaged)) r->may_discard = true;
    const checkpoint_outcome outcome = ok ? TAKEN : c.lacks_room ? NO_ROOM : UNUSABLE;
    checkpoint_close(&c);
    r->taken_up = ok ? layers : 0;
    return outcome;
}

/* A new table cannot use a checkpoint. */
static bool expects_checkpoint(const run *r)
{
    const resumable_options *how = r->how;
    return how->checkpoint &&
           (!how->table || how->table->kept >= r->sieve.plan.kernel->block_planes);
}

/* Where there is no room for a checkpoint's state, a fresh start would fail on its way to the same
 * layer, and could replace the checkpoint with an earlier one first. */
static bool take_up(run *r, error *err)
{
    error why;
    const checkpoint_outcome outcome = read_checkpoint(r, &why);
    if (outcome == NO_ROOM)
        return FAIL(err, "cannot take up %s: %s", r->how->checkpoint, why.message);
    if (outcome == UNUSABLE) {
        say(r->how->messages, "note", "%s, so the sieve starts from a = 1", why.message);
        r->log.packed.size = 0;
        sieve_close(&r->sieve);
        return sieve_open(&r->sieve, r->board, r->to, err);
    }
    say(r->how->messages, "note", "taking %u layers from %s", r->taken_up, r->how->checkpoint);
    for (uint32_t a = 1; r->team->rank == 0 && a <= r->taken_up; a++) {
        const layer_summary layer = layer_log_at(&r->log, a);
        if (!hand_on(r, &layer, err)) return false;
    }
    return true;
}

/* The file is looked at before every save, since another run may have been given the same name. */
static bool may_save(run *r)
{
    const char *path = r->how->checkpoint;
    error why = {0};
    if (r->may_discard || checkpoint_is_superseded(path, &r->sieve, r->board->seed, &why))
        return true;
    if (r->said_kept) return false;
    r->said_kept = true;
    progress_hide(&r->shown);
    say(r->how->messages, "warning",
        "keeping %s: %s; choose another --checkpoint FILE, or replace it with --force", path,
        why.message);
    return false;
}

static bool save(run *r, error *err)
{
    if (r->how->table && !table_writer_sync(r->how->table, err)) return false;
    if (!may_save(r)) return true;
    error why;
    const bool saved =
        checkpoint_save(r->how->checkpoint, &r->sieve, r->board->seed, &r->log, &why);
    if (team_tell(r->team, 0, saved)) {
        r->may_discard = r->how->force;
        return true;
    }
    progress_hide(&r->shown);
    say(r->how->messages, "warning", "no checkpoint at a = %u: %s", r->sieve.next_a, why.message);
    return true;
}

/* The last save is at the last edge of a block, for a later run to a larger n. */
static bool run_legs(run *r, error *err)
{
    sieve *s = &r->sieve;
    const uint32_t n = r->board->n, last_edge = n - n % s->plan.kernel->block_planes;
    const double seconds = sieve_core_seconds(r->board, r->taken_up) / r->team->ranks;
    console_announce(r->how->terminal, "solving this board", seconds, r->board->threads);
    r->shown = progress_start(r->how->terminal);
    if (r->how->checkpoint) may_save(r); /* so that a warning comes before the work */
    while (r->how->checkpoint && s->next_a < last_edge)
        if (!sieve_advance(s, last_edge, clock_seconds() + r->how->interval, err) || !save(r, err))
            return false;
    return sieve_advance(s, n + 1, INFINITY, err);
}

bool resumable_solve(const sieve_options *board, const resumable_options *how,
                     const summary_visitor *visitor, error *err)
{
    run r = {board, how, visitor, team_or_alone(board->team), .log = {board->rows}};
    r.may_discard = how->force;
    consumer summaries = consumer_of_tallies(&r, end_layer);
    summaries.holds = run_holds;
    const consumer writer = table_writer_consumer(how->table);
    consumer_pair pair = {&writer, &summaries};
    const consumer to = how->table ? consumer_of_both(&pair) : summaries;
    r.to = &to;
    const bool ok = sieve_open(&r.sieve, board, &to, err) &&
                    (!expects_checkpoint(&r) || take_up(&r, err)) &&
                    (r.taken_up == board->n || run_legs(&r, err));
    progress_hide(&r.shown);
    sieve_close(&r.sieve);
    buffer_clear(&r.log.packed);
    return ok;
}
