#include "analysis/game/layer_period.h"

#include "analysis/stats/period.h"
#include "common/memory.h"

#include <stdlib.h>

typedef struct {
    const expr *of;
    alphabet values;
    size_t count;
    uint32_t *letters, *layers;
} sequence;

typedef struct {
    bool selected;
    double value;
} term;

static bool add_case(const void *context, void *state, const expr_block *cases, error *err)
{
    expr_fractions f;
    if (!expr_evaluate_fractions(((const sequence *)context)->of, cases, &f, NULL, err))
        return false;
    *(term *)state = (term){true, f.value[0]};
    return true;
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    sequence *s = context;
    const term *t = state;
    if (!t->selected) return true;
    s->layers[s->count] = a;
    return alphabet_letter(&s->values, t->value, &s->letters[s->count++], err);
}

static bool add_period(report_table *t, const sequence *s, uint32_t min_repeats, error *err)
{
    period p;
    if (s->count == 0) return FAIL_SHORT(err, "no layer is selected");
    if (!eventual_period(s->letters, s->count, min_repeats, &p, err)) return false;
    COLUMNS(t, TEXT("status"), INTEGER("terms"), INTEGER("period"), INTEGER("start_a"),
            INTEGER("repeats"), GENERAL("value", 12));
    CELLS(t, STR(p.length ? "observed" : "not settled"), NUM(s->count));
    const size_t repeats = p.length ? (s->count - p.start) / p.length : 0;
    if (p.length)
        CELLS(t, NUM(p.length), NUM(s->layers[p.start]), NUM(repeats),
              NUM(alphabet_value(&s->values, s->letters[p.start])));
    else
        CELLS(t, BLANK, BLANK, BLANK, BLANK);
    return true;
}

bool layer_period(const request *r, source *data, const case_scope *scope, const char *of,
                  uint32_t min_repeats, report *out, error *err)
{
    sequence s = {.letters = memory_array(2 * (size_t)data->n, sizeof(uint32_t), err)};
    if (!s.letters) return false;
    s.layers = s.letters + data->n;
    const case_consumer to = {&s, sizeof(term), add_case, end_layer};
    query *q = query_open(r, data, scope, err);
    question *asked = q ? query_ask(q, scope, to, err) : NULL;
    s.of = asked ? query_compile(q, asked, of, err) : NULL;
    const bool ok = s.of && query_run(q, err) &&
                    add_period(report_add_table(out, "sequence", "The period of %s over layers%s",
                                                of, query_describe(q, scope).text),
                               &s, min_repeats, err);
    report_note(out,
                "A period is only observed: it holds at least %u times over the last two thirds of "
                "the terms, and may yet break. value is that at its start.",
                min_repeats);
    query_close(q);
    alphabet_clear(&s.values);
    free(s.letters);
    return ok;
}
