#include "analysis/cases/leaders.h"

#include "analysis/expr/exact.h"
#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>

/* The value is within `radius` of `mid`, and the radius is 0 for a rational. */
typedef struct long_key {
    mpq_t mid;
    double radius;
} long_key;

static void leader_clear(leader *x)
{
    if (x->digits) mpq_clear(x->digits->mid);
    free(x->digits);
    buffer_clear(&x->bytes);
}

static void list_clear(void *state)
{
    leader_list *list = state;
    for (size_t i = 0; i < list->count; i++)
        leader_clear(&list->items[i]);
    free(list->items);
    *list = (leader_list){0};
}

/* The evaluator's doubles have at least 12 digits. False if either is NaN. */
static bool is_clearly_below(double x, double y)
{
    return y - x > 1e-10 * (fabs(x) + fabs(y));
}

/* Returns the radius. */
static double key_to_mpq(const leader *x, mpq_t into)
{
    if (!x->digits) {
        fraction_to_mpq(&x->key, into);
        return 0;
    }
    mpq_set(into, x->digits->mid);
    return x->digits->radius;
}

/* As in the language, two values whose balls meet are a tie. */
static int compare_closely(const leader *x, const leader *y)
{
    mpq_t difference, other;
    mpq_inits(difference, other, NULL);
    const double radius = key_to_mpq(x, difference) + key_to_mpq(y, other);
    mpq_sub(difference, difference, other);
    const int sign = mpq_sgn(difference);
    mpq_abs(difference, difference);
    mpq_set_d(other, radius);
    const bool is_tie = mpq_cmp(difference, other) <= 0;
    mpq_clears(difference, other, NULL);
    return is_tie ? 0 : sign;
}

/* Like strcmp. A missing key is the least. */
static int compare_keys(const leader *x, const leader *y)
{
    const double p = x->key.value, q = y->key.value;
    if (isnan(p) || isnan(q)) return (isnan(q) != 0) - (isnan(p) != 0);
    if (!x->digits && !y->digits) return fraction_compare(&x->key, &y->key);
    if (is_clearly_below(p, q)) return -1;
    return is_clearly_below(q, p) ? 1 : compare_closely(x, y);
}

static int by_rank(const void *left, const void *right)
{
    const leader *x = left, *y = right;
    const int order = compare_keys(y, x);
    return order ? order : (x->place > y->place) - (x->place < y->place);
}

/* Sorts the list, and drops all but the leaders. */
static void settle(leader_list *list, size_t wanted)
{
    if (list->count > 0) qsort(list->items, list->count, sizeof(leader), by_rank);
    while (wanted > 0 && list->count > wanted)
        leader_clear(&list->items[--list->count]);
    list->has_bar = wanted > 0 && list->count == wanted;
}

/* Waiting until the list has doubled makes the cost of sorting logarithmic for each newcomer. */
static bool is_crowded(const leader_list *list, size_t wanted)
{
    return wanted > 0 && list->count >= 2 * wanted;
}

/* The list takes over the newcomer, even after a failure. It is later than all that the list has
 * seen, so it loses a tie. */
static bool offer(leader_list *list, size_t wanted, leader *newcomer, error *err)
{
    const bool loses = list->has_bar && compare_keys(newcomer, &list->items[wanted - 1]) <= 0;
    if (loses ||
        !memory_reserve(&list->items, &list->capacity, list->count + 1, sizeof(leader), err)) {
        leader_clear(newcomer);
        return loses;
    }
    newcomer->place = list->places++;
    list->items[list->count++] = *newcomer;
    return wanted > 0 || list->count <= MOST_LEADERS ||
           FAIL(err,
                "--sort alone takes at most %s cases; add --top N, or narrow them with --where",
                text_of_count(MOST_LEADERS).text);
}

static bool find_digits(leader *x, const expr *key, const expr_block *cases, size_t i, error *err)
{
    if (x->key.denominator > 0 || isnan(x->key.value)) return true;
    x->digits = memory_array(1, sizeof *x->digits, err);
    if (!x->digits) return false;
    mpq_init(x->digits->mid);
    if (exact_midpoint(key, key->root, cases, i, x->digits->mid, &x->digits->radius, err) &&
        (isfinite(x->digits->radius) || FAIL(err, "--sort: a value is too uncertain to compare")))
        return true;
    leader_clear(x);
    return false;
}

/* `scratch` grows in large steps, and the leader gets a copy of just the right size. */
static bool encode_leader(const leaders *l, leader *x, const expr_block *one, buffer *scratch,
                          error *err)
{
    error refusal;
    scratch->size = 0;
    x->is_refused = !l->encode(l->values, one, scratch, &refusal);
    const void *bytes = x->is_refused ? (void *)refusal.message : scratch->bytes;
    const size_t size = x->is_refused ? strlen(refusal.message) + 1 : scratch->size;
    x->bytes = (buffer){memory_array(size, 1, err), size, size};
    if (x->bytes.bytes) memcpy(x->bytes.bytes, bytes, size);
    return x->bytes.bytes != NULL;
}

/* The newcomers from one block. The one with the place `first_place + j` is the case `cases[j]`. */
typedef struct {
    uint64_t first_place;
    uint16_t cases[EXPR_BLOCK];
} newcomers;

/* Encodes the newcomers that the list still has, all of which stand at `from` or later. */
static bool encode_newcomers(const leaders *l, leader_list *list, size_t from,
                             const newcomers *latest, const expr_block *cases, error *err)
{
    buffer scratch = {0};
    bool ok = true;
    for (size_t at = from; ok && at < list->count; at++) {
        leader *x = &list->items[at];
        if (x->place < latest->first_place) continue;
        const size_t i = latest->cases[x->place - latest->first_place];
        expr_block room;
        ok = encode_leader(l, x, cases_part(cases, i, i + 1, &room), &scratch, err);
    }
    buffer_clear(&scratch);
    return ok;
}

static bool evaluate_keys(const expr *key, const expr_block *cases, expr_fractions *keys,
                          error *err)
{
    if (key) return expr_evaluate_fractions(key, cases, keys, NULL, err);
    for (size_t i = 0; i < cases->count; i++) {
        keys->value[i] = NAN;
        keys->numerator[i] = keys->denominator[i] = 0;
    }
    return true;
}

/* NaN if there is none. */
static double bar_of(const leader_list *list, size_t wanted)
{
    return list->has_bar ? list->items[wanted - 1].key.value : NAN;
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const leaders *l = context;
    leader_list *batch = state;
    expr_fractions keys;
    if (!evaluate_keys(l->key, cases, &keys, err)) return false;
    const double bar = fmax(l->bar, bar_of(batch, l->wanted));
    newcomers latest = {batch->places};
    size_t from = batch->count;
    for (size_t i = 0; i < cases->count; i++) {
        if (is_clearly_below(keys.value[i], bar)) continue;
        leader x = {{keys.value[i], keys.numerator[i], keys.denominator[i]}};
        latest.cases[batch->places - latest.first_place] = (uint16_t)i;
        if (!find_digits(&x, l->key, cases, i, err) || !offer(batch, l->wanted, &x, err))
            return false;
    }
    if (is_crowded(batch, l->wanted)) {
        settle(batch, l->wanted);
        from = 0;
    }
    return !l->encode || encode_newcomers(l, batch, from, &latest, cases, err);
}

/* Ties stand in their own order in the batch, sorted or not, and so get their new places in order.
 */
static bool end_batch(void *context, void *state, uint32_t last, error *err)
{
    (void)last;
    leaders *l = context;
    leader_list *batch = state;
    for (size_t i = 0; i < batch->count; i++) {
        leader x = batch->items[i];
        batch->items[i] = (leader){0};
        if (!offer(&l->all, l->wanted, &x, err)) return false;
        if (is_crowded(&l->all, l->wanted)) settle(&l->all, l->wanted);
    }
    l->bar = bar_of(&l->all, l->wanted);
    l->is_complete = !l->key && l->all.count >= l->wanted;
    return !l->is_complete || FAIL(err, "no more cases are needed");
}

/* A consumer can end a pass early only by failing, so `is_complete` tells that from a real failure.
 */
bool leaders_find(leaders *l, query *q, error *err)
{
    if (!query_run(q, err) && !l->is_complete) return false;
    settle(&l->all, l->wanted);
    for (size_t i = 0; i < l->all.count; i++)
        if (l->all.items[i].is_refused)
            return FAIL(err, "%s", (const char *)l->all.items[i].bytes.bytes);
    return true;
}

case_consumer leaders_consumer(leaders *l)
{
    l->bar = NAN;
    return (case_consumer){l, sizeof(leader_list), add_cases, end_batch, list_clear};
}

void leaders_clear(leaders *l)
{
    list_clear(&l->all);
}
