/* Every position with at most n squares, in any number of rows, by squares and then by rank.
 *
 * A block has no room for so many rows, so a case's key is its squares and its rank, and the rows
 * are worked out only if an expression has them. Likewise only the measures in use are solved for.
 * The context is the results, which are made when they are first scanned. */
#include "analysis/query/domain.h"

#include "common/system/memory.h"

#include <stdlib.h>

/* The columns of a block. The rows after the last column are fields. */
enum {
    SQUARES,
    RANK_HIGH,
    RANK_LOW,
    FIRST_MEASURE,
    ROWS = FIRST_MEASURE + MEASURES,
    FIRST_ROW,
    IS_P = FIRST_MEASURE + MEASURE_IS_P,
    ROWS_IN_COLUMNS = EXPR_MOST_COLUMNS - FIRST_ROW,
    ROWS_IN_FIELDS = MOST_SQUARES - ROWS_IN_COLUMNS,
};

enum { LOW_BITS = 31, LISTED_ROWS = 4, BLOCKS_IN_A_BATCH = 4096 };

static const domain_axis axis_of_squares = {"squares", "n", "numbers of squares"};

static void review(const request *r, const case_scope *scope, domain_use use)
{
    (void)scope;
    if (use != DOMAIN_ALONE) return;
    request_unused(r, &r->source.solve.rows, "over partitions, which have any number of rows");
    request_unused(r, &r->source.solve.kernel, "over partitions");
}

static void spell_partition(const uint32_t *key, char *text, size_t size)
{
    partition p;
    partition_init(&p, key[SQUARES]);
    partition_seek(&p, (uint64_t)key[RANK_HIGH] << LOW_BITS | key[RANK_LOW]);
    for (size_t r = 0, used = 0; r < p.rows && used < size; r++)
        used += (size_t)snprintf(text + used, size - used, "%s%u%s", r ? ", " : "(", p.length[r],
                                 r + 1 < p.rows ? "" : ")");
}

static void add_names(expr_vocabulary *names, uint32_t n)
{
    vocabulary_add(names, NAME_COLUMN, "squares", EXPR_WHOLE, n, "how many squares it has");
    for (uint32_t half = RANK_HIGH; half <= RANK_LOW; half++)
        vocabulary_add(names, NAME_COLUMN, "", EXPR_WHOLE, INT32_MAX, NULL)->is_unlisted = true;
    names->key_count = names->shown_count = names->count;
    names->spell_key = spell_partition;
    vocabulary_add(names, NAME_COLUMN, "is_p", EXPR_CONDITION, 1, "whether it is a P-position");
    vocabulary_add(names, NAME_COLUMN, "winning_moves", EXPR_WHOLE, n,
                   "how many of its moves lead to a P-position");
    vocabulary_add(names, NAME_COLUMN, "remoteness", EXPR_WHOLE, n,
                   "how many moves the game lasts if the winner hurries and the loser delays");
    vocabulary_add(names, NAME_COLUMN, "grundy", EXPR_WHOLE, n, "its Grundy value");
    vocabulary_add(names, NAME_COLUMN, "rows", EXPR_WHOLE, n, "how many rows it has");
    for (uint32_t r = 0; r < MOST_SQUARES; r++) {
        const char *help = r ? NULL : "the lengths of the rows, and so on; 0 past the last row";
        vocabulary_add(names, r < ROWS_IN_COLUMNS ? NAME_COLUMN : NAME_FIELD,
                       text_format("r%u", r + 1).text, EXPR_WHOLE, n, help)
            ->is_unlisted = r >= LISTED_ROWS;
    }
    names->advice = "The rows go on as r5, r6, ..., and a partition lies in no layer.";
}

static bool open_partitions(domain *d, const case_scope *scope, error *err)
{
    if (d->data->store->kind != SOURCE_SOLVER || scope->lacks_source)
        return FAIL(err, "partitions need -n N, the most squares, and no file");
    d->whole = (range){1, d->data->n};
    d->span = VALUE_OR(scope->range, d->whole);
    if (d->span.first > d->whole.last || d->span.last == 0)
        return FAIL_SHORT(err, "the range %u:%u holds no partition: they have from 1 to %u squares",
                          d->span.first, d->span.last, d->whole.last);
    d->span = (range){MAX(d->span.first, 1), MIN(d->span.last, d->whole.last)};
    d->extent = d->span.first > 1
                    ? text_format("from %u up to %u squares", d->span.first, d->span.last)
                    : text_format("up to %u square%s", d->span.last, d->span.last > 1 ? "s" : "");
    d->standing = "observed";
    d->worth = "This is observed, not proved.";
    add_names(&d->names, d->whole.last);
    d->context = memory_array(1, sizeof(partition_results), err);
    return d->context != NULL;
}

static void close_partitions(domain *d)
{
    if (d->context) partition_results_clear(d->context);
    free(d->context);
}

/* Makes the cases of one size. */
typedef struct {
    const expr_needs *needs;
    bool only_p;           /* the other cases would be dismissed, and are not made */
    bool has_rows;         /* an expression has `rows`, or the length of one */
    uint32_t column_count; /* up to the last that is in use */
    uint32_t field_count;
    partition_reader readers[MEASURES];
    uint64_t next, next_p, end; /* ranks; `next_p` is `end` after the last P-position */
    partition rows;
    selection room;
    expr_number fields[EXPR_BLOCK][ROWS_IN_FIELDS];
} case_maker;

static void maker_init(case_maker *m, const domain *d)
{
    m->needs = &d->demand.needs;
    m->only_p = d->demand.is_required[IS_P];
    m->column_count = FIRST_MEASURE;
    for (uint32_t v = FIRST_MEASURE; v < EXPR_MOST_COLUMNS; v++)
        if (m->needs->columns[v]) m->column_count = v + 1;
    for (uint32_t v = 0; v < ROWS_IN_FIELDS; v++)
        if (m->needs->fields[v]) m->field_count = v + 1;
    m->has_rows = m->column_count > ROWS || m->field_count > 0;
    for (uint32_t v = 0; v < m->column_count; v++)
        m->room.kept.columns[v] = m->room.storage[v];
    for (size_t i = 0; i < EXPR_BLOCK; i++)
        m->room.records[i] = m->fields[i];
    if (m->field_count > 0) m->room.kept.records = m->room.records;
}

static void find_next_p(case_maker *m)
{
    if (!m->needs->columns[IS_P] || !partition_read(&m->readers[MEASURE_IS_P], &m->next_p))
        m->next_p = m->end;
}

static void start_size(case_maker *m, const partition_results *results, uint32_t squares)
{
    for (partition_measure measure = 0; measure < MEASURES; measure++)
        if (m->needs->columns[FIRST_MEASURE + measure])
            m->readers[measure] = partition_reader_of(results, measure, squares);
    partition_init(&m->rows, squares);
    m->room.kept.a = squares;
    m->next = 0;
    m->end = m->rows.counts->ways[squares][squares];
    find_next_p(m);
}

static void add_rows(case_maker *m, size_t i, uint64_t rank)
{
    partition *p = &m->rows;
    partition_seek(p, rank);
    m->room.storage[ROWS][i] = p->rows;
    for (uint32_t r = 0; FIRST_ROW + r < m->column_count; r++)
        m->room.storage[FIRST_ROW + r][i] = r < p->rows ? p->length[r] : 0;
    for (uint32_t r = ROWS_IN_COLUMNS; r < ROWS_IN_COLUMNS + m->field_count; r++)
        m->fields[i][r - ROWS_IN_COLUMNS] = expr_number_whole(r < p->rows ? p->length[r] : 0);
}

/* The values of the cases that were passed over are read too. */
static void add_case(case_maker *m, size_t i, uint64_t rank)
{
    m->room.storage[SQUARES][i] = m->room.kept.a;
    m->room.storage[RANK_HIGH][i] = (uint32_t)(rank >> LOW_BITS);
    m->room.storage[RANK_LOW][i] = (uint32_t)(rank & INT32_MAX);
    m->room.storage[IS_P][i] = rank == m->next_p;
    if (rank == m->next_p) find_next_p(m);
    for (partition_measure measure = MEASURE_IS_P + 1; measure < MEASURES; measure++) {
        if (!m->needs->columns[FIRST_MEASURE + measure]) continue;
        uint64_t value = 0;
        for (uint64_t read = m->next; read <= rank; read++)
            partition_read(&m->readers[measure], &value);
        m->room.storage[FIRST_MEASURE + measure][i] = (uint32_t)value;
    }
    if (m->has_rows) add_rows(m, i, rank);
    m->next = rank + 1;
}

static uint64_t next_rank(const case_maker *m)
{
    return m->only_p ? m->next_p : m->next;
}

static bool give_batch(case_maker *m, const case_consumer *to, error *err)
{
    expr_block *block = &m->room.kept;
    case_batch batch;
    bool ok = case_batch_open(&batch, to, err);
    for (size_t blocks = 0; ok && blocks < BLOCKS_IN_A_BATCH && next_rank(m) < m->end; blocks++) {
        for (block->count = 0; block->count < EXPR_BLOCK && next_rank(m) < m->end; block->count++)
            add_case(m, block->count, next_rank(m));
        ok = case_batch_add(&batch, block, err);
    }
    return case_batch_close(&batch, ok, block->a, err);
}

/* A simple expression takes about 30 ns for a case, and the rows as much again. About one case in
 * seventy is a P-position. */
static double seconds_for_cases(const case_maker *m, range part)
{
    if (part.last > MOST_SQUARES) return 0; /* which will be refused */
    const double cases = partitions_up_to(part.last) - partitions_up_to(part.first - 1);
    return (m->has_rows ? 60e-9 : 30e-9) * (m->only_p ? cases / 70 : cases);
}

static bool solve(domain *d, double later_seconds, error *err)
{
    partition_options wanted = {d->demand.last, .later_seconds = later_seconds};
    for (partition_measure measure = 0; measure < MEASURES; measure++)
        wanted.wanted[measure] = d->demand.needs.columns[FIRST_MEASURE + measure];
    return source_partitions(d->data, wanted, d->context, err);
}

static bool scan(domain *d, range part, const case_consumer *to, error *err)
{
    const partition_results *results = d->context;
    case_maker *m = memory_array(1, sizeof *m, err);
    if (!m) return false;
    maker_init(m, d);
    bool ok = results->n > 0 || solve(d, seconds_for_cases(m, part), err);
    progress shown = progress_start(d->data->options.terminal);
    for (uint32_t squares = part.first; ok && squares <= part.last; squares++) {
        start_size(m, results, squares);
        do {
            progress_say(&shown, "positions of %u squares, of %u", squares, part.last);
            ok = give_batch(m, to, err);
        } while (ok && next_rank(m) < m->end);
    }
    progress_hide(&shown);
    free(m);
    return ok;
}

const domain_kind domain_partitions = {
    .name = "partitions",
    .one_case = "any position of at most n squares, in any number of rows",
    .axis = &axis_of_squares,
    .review = review,
    .open = open_partitions,
    .close = close_partitions,
    .scan = scan,
};
