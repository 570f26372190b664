#include "analysis/query/question.h"

/* A batch's state is this, the domain's cursor, and then a question_state for each question. */
typedef struct {
    _Alignas(16) const fan_out *owner; /* for `release`, which gets no context */
} fan_out_state;

/* The consumer's own state follows. */
typedef struct {
    _Alignas(16) truth_counts selected;
} question_state;

static size_t aligned(size_t size)
{
    return (size + 15) / 16 * 16;
}

/* The first of the fan-out's questions from `q` on. */
static question *first_from(const fan_out *f, question *q)
{
    while (q && !(q->over == f->over && q->level == f->level))
        q = q->next;
    return q;
}

static question_state *state_of(void *state, const question *q)
{
    return (question_state *)((char *)state + q->state_offset);
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const fan_out *f = ((fan_out_state *)state)->owner = context;
    expr_block in_world = *cases;
    in_world.world = f->world;
    in_world.names = &f->over->names;
    for (const question *q = first_from(f, f->questions); q; q = first_from(f, q->next)) {
        question_state *own = state_of(state, q);
        expr_block part;
        selection room;
        const expr_block *chosen = cases_within(q->span, &in_world, &part);
        chosen = cases_select(q->where, chosen, &room, &own->selected, err);
        if (!chosen || (chosen->count > 0 && !q->to.add(q->to.context, own + 1, chosen, err)))
            return false;
    }
    return true;
}

/* A batch that is not a layer may run on past the end of the span. */
static bool has_part_in_batch(const question *q, uint32_t last)
{
    return domain_is_layered(q->over->kind) ? range_holds(q->span, last) : last >= q->span.first;
}

static bool end_cases(void *context, void *state, uint32_t a, error *err)
{
    const fan_out *f = ((fan_out_state *)state)->owner = context;
    for (question *q = first_from(f, f->questions); q; q = first_from(f, q->next)) {
        question_state *own = state_of(state, q);
        truth_counts_add(&q->selected, &own->selected);
        if (!q->to.end || !has_part_in_batch(q, a)) continue;
        if (!q->to.end(q->to.context, own + 1, MIN(a, q->span.last), err)) return false;
    }
    return true;
}

static void release_cases(void *state)
{
    const fan_out *f = ((fan_out_state *)state)->owner;
    for (const question *q = f ? first_from(f, f->questions) : NULL; q; q = first_from(f, q->next))
        if (q->to.release) q->to.release(state_of(state, q) + 1);
}

static holding fan_out_holds(const void *context, pass_size size)
{
    const fan_out *f = context;
    holding sum = {0};
    for (const question *q = first_from(f, f->questions); q; q = first_from(f, q->next)) {
        const holding own = q->to.holds ? q->to.holds(q->to.context, size) : (holding){0};
        sum.per_layer += own.per_layer;
        sum.in_all += own.in_all;
    }
    return sum;
}

void fan_out_init(fan_out *f, const domain *over, uint32_t level, question *questions,
                  const expr_world *answers)
{
    *f = (fan_out){over, answers, questions, level};
    size_t size = sizeof(fan_out_state) + aligned(over->kind->cursor_size);
    for (question *q = first_from(f, questions); q; q = first_from(f, q->next)) {
        q->state_offset = size;
        size += sizeof(question_state) + aligned(q->to.state_size);
        f->span = f->count++ ? range_union(f->span, q->span) : q->span;
    }
    f->cases = (case_consumer){f, size, add_cases, end_cases, release_cases, fan_out_holds};
}

static bool make_cases(const fan_out *f, void *state, uint32_t a, const chunk *positions,
                       error *err)
{
    void *cursor = (fan_out_state *)state + 1;
    return f->over->kind->from_positions(cursor, f->world->rows, a, positions, &f->cases, state,
                                         err);
}

static bool wants_layer(const fan_out *f, uint32_t a)
{
    return range_holds(f->span, a) && f->wanted[a];
}

static bool add_positions(const void *context, void *state, const chunk *positions, error *err)
{
    const fan_out *f = context;
    const uint32_t a = positions->length[0][0];
    return !wants_layer(f, a) || make_cases(f, state, a, positions, err);
}

static bool end_positions(void *context, void *state, uint32_t a, error *err)
{
    const fan_out *f = context;
    if (!wants_layer(f, a)) return true;
    return make_cases(f, state, a, NULL, err) && end_cases(context, state, a, err);
}

/* A simple expression takes about 7 ns for a case. */
static double fan_out_seconds(const fan_out *f)
{
    const domain *d = f->over;
    if (!d->kind->count_to) return 0;
    const double cases = d->kind->count_to(d->data->rows, d->span.last) -
                         d->kind->count_to(d->data->rows, MAX(d->span.first, 1) - 1);
    return 7e-9 * cases * (double)f->count;
}

consumer fan_out_consumer(fan_out *f, const bool *wanted)
{
    f->wanted = wanted;
    return (consumer){f,
                      f->cases.state_size,
                      add_positions,
                      end_positions,
                      release_cases,
                      fan_out_holds,
                      .seconds = fan_out_seconds(f),
                      .wanted = wanted};
}

bool fan_out_finish(const fan_out *f, error *err)
{
    for (const question *q = first_from(f, f->questions); q; q = first_from(f, q->next))
        if (q->to.finish && !q->to.finish(q->to.context, err)) return false;
    return true;
}
