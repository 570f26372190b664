/* The columns of the game, as the prover finds them. Those with one c make a batch. The context is
 * the proof, which is made when it is first scanned and kept for any later pass. */
#include "analysis/query/domain.h"

#include "common/system/memory.h"

#include <stdlib.h>

enum { FIRST_ROW = 2 };

/* The fields, which follow the rows. */
enum { ENDS, PERIOD, START_B, LAST_B, FACTS };

static const domain_axis axis_of_columns = {"c", "c", "values of c"};

/* With --max-c and no source, a file of conjectures may still ask about columns. */
static bool prepare(request *r, case_scope *scope, error *err)
{
    const bool is_chosen = scope->over == OVER_columns;
    if (is_chosen && scope->range.given)
        return FAIL(err,
                    "--range chooses layers, and columns lie in none; select them with --where");
    if (is_chosen) r->source.other_tables = (table_reading){SOURCE_COLUMNS, .is_forced = true};
    if (request_names_source(r)) return true;
    scope->lacks_source = is_chosen || scope->max_c.given;
    if (!scope->lacks_source) return true;
    request_columns_suffice(r);
    r->only_proves = is_chosen && scope->max_c.given;
    return !scope->range.given ||
           FAIL(err, "--range chooses layers, and columns lie in none; select them with --where");
}

static void review(const request *r, const case_scope *scope, domain_use use)
{
    if (use == DOMAIN_UNUSED) request_unused(r, &scope->max_c, "except over columns");
    if (use != DOMAIN_ALONE) return;
    request_unused(r, &scope->range, "over columns");
    request_unused(r, &r->source.solve.n, "over columns");
}

static void add_fact(expr_vocabulary *names, const char *name, const char *help)
{
    vocabulary_add(names, NAME_FIELD, name, EXPR_WHOLE, INT32_MAX, help);
}

static void add_names(expr_vocabulary *names, uint32_t rows, uint32_t max_c)
{
    vocabulary_add_rows(names, (range){FIRST_ROW, rows - 1}, rows, max_c);
    names->variables[0].help = "the lengths of the rows below the second, also r3, r4, ...";
    names->key_count = names->count;
    vocabulary_add(names, NAME_FIELD, "ends", EXPR_CONDITION, 1,
                   "whether it has finitely many positions");
    add_fact(names, "period", "the least period of a - b in b, if it does not end");
    add_fact(names, "start_b", "the first b from which that period holds");
    add_fact(names, "last_b", "the b of its last position, if it ends and has one");
    names->shown_count = names->count;
    names->advice = "A column spans all a and b, so it has neither of them, and no layer.";
}

/* As many as there are ways to give non-increasing lengths to the rows below the second. */
static double columns_up_to(uint32_t rows, uint32_t max_c)
{
    double count = 1;
    for (uint32_t r = 1; r <= rows - FIRST_ROW; r++)
        count = count * ((double)max_c + r) / r;
    return count;
}

static bool open_columns(domain *d, const case_scope *scope, error *err)
{
    const column_proof *saved = source_saved_columns(d->data);
    if (!saved && scope->over == OVER_columns && !scope->lacks_source)
        return FAIL(err, "--over columns takes --max-c C and -k K, or a table that `chomp periods` "
                         "has saved, and no other source");
    if (!saved && !scope->max_c.given)
        return FAIL(err, "columns need --max-c C, the longest third row to prove");
    const uint32_t max_c = scope->max_c.given ? scope->max_c.value : saved->max_c;
    if (!source_require_rows(d->data, FIRST_ROW + 1, MAX_ROWS, err)) return false;
    add_names(&d->names, d->data->rows, max_c);
    vocabulary_set_ordinal(&d->names, d->names.key_count,
                           saved ? (double)saved->count : columns_up_to(d->data->rows, max_c));
    d->span = (range){0, max_c};
    d->extent = text_format("for c <= %u", d->span.last);
    if (saved && saved->max_d < max_c)
        d->extent = text_format("for c <= %u and d <= %u", max_c, saved->max_d);
    d->standing = "decided";
    d->worth = saved ? "These columns were read from the file, and were not proved again. Nothing "
                       "is known of a larger c."
                     : "These columns are proved for all b, but nothing is known of a larger c.";
    d->caveat = d->worth;
    d->context = memory_array(1, sizeof(column_proof), err);
    return d->context != NULL;
}

static void close_columns(domain *d)
{
    if (d->context) proof_clear(d->context);
    free(d->context);
}

static bool set_facts(expr_number *record, const proved_column *c, error *err)
{
    const uint64_t facts[FACTS] = {[ENDS] = c->ends,
                                   [PERIOD] = c->ends ? NEVER : c->period,
                                   [START_B] = c->ends ? NEVER : c->start_b,
                                   [LAST_B] = c->ends ? c->last_b : NEVER};
    for (size_t f = 0; f < FACTS; f++) {
        if (facts[f] != NEVER && facts[f] > INT32_MAX)
            return FAIL(err, "at c = %u, b passes 2^31, which is more than a name can hold",
                        c->lower.length[0]);
        record[f] =
            facts[f] == NEVER ? expr_number_missing() : expr_number_whole((int64_t)facts[f]);
    }
    return true;
}

/* After the rows comes a column with no name, which holds the ordinal. */
static bool give_block(const column_proof *p, size_t first, size_t count, const case_batch *batch,
                       error *err)
{
    const proved_column *columns = p->columns + first;
    const uint32_t lower_rows = p->rows - FIRST_ROW;
    expr_number facts[EXPR_BLOCK][FACTS];
    selection room;
    room.kept = (expr_block){count, .a = columns->lower.length[0], .records = room.records};
    for (uint32_t r = 0; r <= lower_rows; r++)
        room.kept.columns[r] = room.storage[r];
    for (size_t i = 0; i < count; i++) {
        for (uint32_t r = 0; r < lower_rows; r++)
            room.storage[r][i] = columns[i].lower.length[r];
        room.storage[lower_rows][i] = (uint32_t)(first + i + 1);
        room.records[i] = facts[i];
        if (!set_facts(facts[i], &columns[i], err)) return false;
    }
    return case_batch_add(batch, &room.kept, err);
}

/* The columns from `first` up to `end` share their c. */
static bool give_batch(const column_proof *p, size_t first, size_t end, const case_consumer *to,
                       error *err)
{
    case_batch batch;
    bool ok = case_batch_open(&batch, to, err);
    for (size_t i = first; ok && i < end; i += EXPR_BLOCK)
        ok = give_block(p, i, MIN(end - i, EXPR_BLOCK), &batch, err);
    return case_batch_close(&batch, ok, p->columns[first].lower.length[0], err);
}

static bool scan(domain *d, range part, const case_consumer *to, error *err)
{
    column_proof *p = d->context;
    if (p->count == 0 && !source_prove(d->data, d->span.last, d->span.last, p, err)) return false;
    for (size_t first = 0, end = 0; first < p->count; first = end) {
        const uint32_t c = p->columns[first].lower.length[0];
        while (end < p->count && p->columns[end].lower.length[0] == c)
            end++;
        if (range_holds(part, c) && !give_batch(p, first, end, to, err)) return false;
    }
    return true;
}

const domain_kind domain_columns = {
    .name = "columns",
    .one_case = "all the P-positions that share the rows below the second",
    .axis = &axis_of_columns,
    .prepare = prepare,
    .review = review,
    .open = open_columns,
    .close = close_columns,
    .scan = scan,
};
