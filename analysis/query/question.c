#include "analysis/query/question.h"

/* A layer's state is this, the domain's cursor, and then a question_state for each question. */
typedef struct {
    _Alignas(16) const panel *owner; /* for `release`, which gets no context */
} panel_state;

/* The consumer's own state follows. */
typedef struct {
    _Alignas(16) truth_counts selected;
} question_state;

static size_t aligned(size_t size)
{
    return (size + 15) / 16 * 16;
}

/* The first of the panel's questions from `q` on. */
static question *first_from(const panel *p, question *q)
{
    while (q && !(q->over == p->over && (p->over->scan || q->level == p->level)))
        q = q->next;
    return q;
}

static question_state *state_of(void *state, const question *q)
{
    return (question_state *)((char *)state + q->state_offset);
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const panel *p = ((panel_state *)state)->owner = context;
    expr_block in_world = *cases;
    in_world.world = p->world;
    for (const question *q = first_from(p, p->questions); q; q = first_from(p, q->next)) {
        question_state *own = state_of(state, q);
        selection room;
        const expr_block *chosen = cases_select(q->where, &in_world, &room, &own->selected, err);
        if (!chosen || (chosen->count > 0 && !q->to.add(q->to.context, own + 1, chosen, err)))
            return false;
    }
    return true;
}

static bool end_cases(void *context, void *state, uint32_t a, error *err)
{
    const panel *p = ((panel_state *)state)->owner = context;
    for (question *q = first_from(p, p->questions); q; q = first_from(p, q->next)) {
        question_state *own = state_of(state, q);
        truth_counts_add(&q->selected, &own->selected);
        if (!q->to.end(q->to.context, own + 1, a, err)) return false;
    }
    return true;
}

static void release_cases(void *state)
{
    const panel *p = ((panel_state *)state)->owner;
    for (const question *q = p ? first_from(p, p->questions) : NULL; q; q = first_from(p, q->next))
        if (q->to.release) q->to.release(state_of(state, q) + 1);
}

static holding panel_holds(const void *context, pass_size size)
{
    const panel *p = context;
    holding sum = {0};
    for (const question *q = first_from(p, p->questions); q; q = first_from(p, q->next)) {
        const holding own = q->to.holds ? q->to.holds(q->to.context, size) : (holding){0};
        sum.per_layer += own.per_layer;
        sum.in_all += own.in_all;
    }
    return sum;
}

void panel_init(panel *p, const domain *over, uint32_t level, question *questions, range layers,
                const expr_world *answers)
{
    *p = (panel){over, answers, layers, questions, level};
    size_t size = sizeof(panel_state) + aligned(over->cursor_size);
    for (question *q = first_from(p, questions); q; q = first_from(p, q->next)) {
        q->state_offset = size;
        size += sizeof(question_state) + aligned(q->to.state_size);
        p->count++;
    }
    p->cases = (case_consumer){p, size, add_cases, end_cases, release_cases, panel_holds};
}

static bool make_cases(const panel *p, void *state, uint32_t a, const chunk *positions, error *err)
{
    void *cursor = (panel_state *)state + 1;
    return p->over->from_positions(cursor, p->world->rows, a, positions, &p->cases, state, err);
}

static bool add_positions(const void *context, void *state, const chunk *positions, error *err)
{
    const panel *p = context;
    const uint32_t a = positions->length[0][0];
    return !range_holds(p->layers, a) || make_cases(p, state, a, positions, err);
}

static bool end_positions(void *context, void *state, uint32_t a, error *err)
{
    const panel *p = context;
    if (!range_holds(p->layers, a)) return true;
    return make_cases(p, state, a, NULL, err) && end_cases(context, state, a, err);
}

consumer panel_consumer(panel *p)
{
    return (consumer){p,          p->cases.state_size, add_positions, end_positions, release_cases,
                      panel_holds};
}
