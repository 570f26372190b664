/* The records of any table. The axis is a record's number, and the header gives the other names. */
#include "analysis/query/domain.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Long enough that ending a batch costs little beside its cases. */
enum { RECORDS_IN_A_BATCH = 256 * EXPR_BLOCK };

static const domain_axis axis_of_records = {"record", "record", "records"};

/* Unless --over names another domain, a file that holds no positions is taken for records. */
static bool prepare(request *r, case_scope *scope, error *err)
{
    (void)err;
    const bool is_chosen = scope->over == OVER_records;
    if (is_chosen || !request_gave(r, &scope->over))
        r->source.other_tables = (table_reading){SOURCE_RECORDS, .is_forced = is_chosen};
    return true;
}

/* Whether an expression can have it without quotes. */
static bool is_identifier(const char *name)
{
    if (isdigit((uint8_t)*name)) return false;
    while (isalnum((uint8_t)*name) || *name == '_')
        name++;
    return *name == '\0';
}

static size_t columns_named(const record_table *t, const char *name)
{
    size_t count = 0;
    for (size_t i = 0; i < t->width; i++)
        count += strcmp(t->columns[i].name, name) == 0;
    return count;
}

static const char *fault_of(const record_table *t, const record_column *c)
{
    return columns_named(t, c->name) > 1 ? "is the name of several columns" : c->fault;
}

static void add_column(expr_vocabulary *names, const record_table *t, size_t i)
{
    const record_column *c = &t->columns[i];
    const expr_type type = c->has_condition  ? EXPR_CONDITION
                           : c->has_fraction ? EXPR_NUMBER
                                             : EXPR_WHOLE;
    expr_variable *v = vocabulary_add(names, NAME_FIELD, "", type, c->bound, NULL);
    v->index = i;
    v->heading = c->name;
    v->fault = fault_of(t, c);
    if (is_identifier(c->name) && strlen(c->name) < sizeof v->name)
        snprintf(v->name, sizeof v->name, "%s", c->name);
}

/* The columns that can be used come first, since they are the ones that show a case. */
static void add_names(expr_vocabulary *names, const record_table *t)
{
    const char *number = columns_named(t, "record") ? "record_number" : "record";
    vocabulary_add(names, NAME_COLUMN, number, EXPR_WHOLE, t->count, NULL);
    names->key_count = 1;
    vocabulary_set_ordinal(names, 0, t->count);
    for (size_t i = 0; i < t->width; i++)
        if (*t->columns[i].name && !fault_of(t, &t->columns[i])) add_column(names, t, i);
    names->shown_count = names->count;
    for (size_t i = 0; i < t->width; i++)
        if (*t->columns[i].name && fault_of(t, &t->columns[i])) add_column(names, t, i);
    const bool may_be_columns = columns_named(t, "period") && columns_named(t, "start_b");
    names->advice = may_be_columns
                        ? "For the names of proved columns, such as ends, add --over columns."
                        : "They come from the header of the table.";
}

static bool open_records(domain *d, const case_scope *scope, error *err)
{
    const record_table *t = d->data->store->records;
    if (!t) return FAIL(err, "--over records needs a file: a table with a header, or a b-file");
    d->whole = (range){1, t->count};
    d->span = VALUE_OR(scope->range, d->whole);
    if (d->span.first > t->count || d->span.last == 0)
        return FAIL_SHORT(err, "the range %u:%u holds no record: %s has %u", d->span.first,
                          d->span.last, d->data->name, t->count);
    d->span = (range){MAX(d->span.first, 1), MIN(d->span.last, t->count)};
    d->extent = d->span.first > 1 ? text_format("from record %u to %u", d->span.first, d->span.last)
                                  : text_format("up to record %u", d->span.last);
    d->standing = "observed";
    d->worth = "This is observed in the table, not proved.";
    add_names(&d->names, t);
    return true;
}

typedef struct {
    size_t width;
    range part;
    const case_consumer *to;
    case_batch batch; /* has no state between batches */
} record_scan;

static bool close_batch(record_scan *s, bool ok, uint32_t last, error *err)
{
    ok = case_batch_close(&s->batch, ok, last, err);
    s->batch.state = NULL;
    return ok;
}

static bool give_block(void *context, uint32_t first, size_t count, const expr_number *cells,
                       error *err)
{
    record_scan *s = context;
    const uint32_t last = first + (uint32_t)count - 1;
    if (last < s->part.first) return true;
    uint32_t numbers[EXPR_BLOCK];
    const expr_number *records[EXPR_BLOCK];
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = first + i;
        records[i] = cells + i * s->width;
    }
    const expr_block block = {count, {numbers}, first / RECORDS_IN_A_BATCH, .records = records};
    const bool ok = (s->batch.state || case_batch_open(&s->batch, s->to, err)) &&
                    case_batch_add(&s->batch, &block, err);
    const bool goes_on = ok && last < s->part.last && last % RECORDS_IN_A_BATCH != 0;
    return goes_on || close_batch(s, ok, last, err);
}

static bool scan(domain *d, range part, const case_consumer *to, error *err)
{
    record_scan s = {d->data->store->records->width, part, to};
    const bool ok = source_scan_records(d->data, part.last, give_block, &s, err);
    return s.batch.state ? close_batch(&s, ok, part.last, err) : ok;
}

const domain_kind domain_records = {
    .name = "records",
    .one_case = "a line of any table: its header gives the names, and record counts from 1",
    .axis = &axis_of_records,
    .is_sequence = true,
    .prepare = prepare,
    .open = open_records,
    .scan = scan,
};
