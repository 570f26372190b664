/* Comparisons with what is known: the formula for two rows, the oracle for three, and the sieve.
 *
 * The data may be far larger than memory, so the two sides are never held at once. Each is
 * reduced to a count and a hash for every layer. Only if those differ is the first such layer
 * read again from both sides, to name the position at fault. */
#include "analysis/game/verify/checks.h"
#include "analysis/source/fingerprints.h"
#include "solver/rules/oracle.h"

enum { ORACLE_N = 150 };

/* Gives the layers 1 .. n of one side of a comparison. */
typedef bool layer_producer(source *data, uint32_t n, const consumer *to, error *err);

static bool the_data(source *data, uint32_t n, const consumer *to, error *err)
{
    return source_scan_subset(data, n, to, err);
}

static bool two_row_formula(source *data, uint32_t n, const consumer *to, error *err)
{
    (void)data;
    bool ok = true;
    for (uint32_t a = 1; ok && a <= n; a++) {
        const uint32_t b = a - 1;
        ok = consumer_give_layer(to, a, &(chunk){2, 1, {&a, &b}}, err);
    }
    return ok;
}

static bool three_row_oracle(source *data, uint32_t n, const consumer *to, error *err)
{
    (void)data;
    return oracle_run(3, n, to, err);
}

static bool fresh_solve(source *data, uint32_t n, const consumer *to, error *err)
{
    source solver;
    const bool ok =
        source_open_solver(&solver, data, data->rows, n, err) && source_scan(&solver, n, to, err);
    source_close(&solver);
    return ok;
}

/* One layer's positions that have nothing below `rows`, cut to those rows. */
typedef struct {
    uint32_t a, rows;
    chunk_buffer kept;
} excerpt;

static bool keep_excerpt(void *context, uint32_t a, const chunk *layer, error *err)
{
    excerpt *e = context;
    for (size_t i = 0; a == e->a && i < layer->count; i++)
        if ((e->rows == layer->rows || layer->length[e->rows][i] == 0) &&
            !chunk_buffer_push(&e->kept, e->rows, position_at(layer, i).length, err))
            return false;
    return true;
}

static bool take_excerpt(source *data, layer_producer *from, excerpt *e, error *err)
{
    layer_visitor visitor = {keep_excerpt, e};
    const consumer to = consumer_of_whole_layers(&visitor);
    return from(data, e->a, &to, err);
}

/* Both layers are sorted, so at the first place where they differ, the smaller position is the
 * one that the other side lacks. If each lacks the other's, one was changed. Only the first
 * fault is kept. */
static void name_difference(const chunk *held, const chunk *wanted, check_result *result)
{
    for (size_t i = 0; i < MAX(held->count, wanted->count); i++) {
        const position ours = i < held->count ? position_at(held, i) : (position){0};
        const position theirs = i < wanted->count ? position_at(wanted, i) : (position){0};
        const int order = !ours.rows ? 1 : !theirs.rows ? -1 : position_compare(&ours, &theirs);
        if (order == 0) continue;
        if (ours.rows && theirs.rows && !position_is_among(&ours, wanted) &&
            !position_is_among(&theirs, held))
            check_fault(result, "wrong: %s stands where %s should", position_to_text(&ours).text,
                        position_to_text(&theirs).text);
        check_fault(result, "%s: %s", order < 0 ? "extra" : "missing",
                    position_to_text(order < 0 ? &ours : &theirs).text);
        return;
    }
}

static bool explain(source *data, layer_producer *reference, uint32_t rows, uint32_t a,
                    check_result *result, error *err)
{
    excerpt held = {a, rows}, wanted = held;
    const bool ok =
        take_excerpt(data, the_data, &held, err) && take_excerpt(data, reference, &wanted, err);
    if (ok) name_difference(&held.kept.view, &wanted.kept.view, result);
    chunk_buffer_clear(&held.kept);
    chunk_buffer_clear(&wanted.kept);
    return ok;
}

/* Compares fingerprints, and then looks closely at the first layer that differs. */
static bool compare(source *data, layer_producer *reference, uint32_t rows, uint32_t n,
                    check_result *result, error *err)
{
    result->skipped = rows > data->rows;
    if (result->skipped) {
        result->scope = text_format("the data have fewer rows");
        return true;
    }
    fingerprints held = {0}, wanted = {0};
    const consumer to_held = fingerprints_consumer(&held),
                   to_wanted = fingerprints_consumer(&wanted);
    bool ok = fingerprints_init(&held, rows, n, err) && fingerprints_init(&wanted, rows, n, err) &&
              the_data(data, n, &to_held, err);
    if (ok) n = fingerprints_reach(&held, n);
    ok = ok && reference(data, n, &to_wanted, err);
    const uint32_t a = ok ? fingerprints_differ(&held, &wanted, n, true) : 0;
    result->scope = text_format("%s, to a = %u", result->scope.text, n);
    fingerprints_clear(&held);
    fingerprints_clear(&wanted);
    return ok && (a == 0 || explain(data, reference, rows, a, result, err));
}

bool check_two_rows(source *data, const verify_options *o, check_result *result, error *err)
{
    (void)o;
    result->scope = text_format("against the formula (a, a - 1)");
    return compare(data, two_row_formula, 2, data->n, result, err);
}

bool check_three_rows(source *data, const verify_options *o, check_result *result, error *err)
{
    (void)o;
    result->scope = text_format("against the oracle");
    return compare(data, three_row_oracle, 3, MIN(data->n, ORACLE_N), result, err);
}

uint32_t check_solvable_n(const source *data)
{
    return sieve_largest_n(&(sieve_options){data->rows, data->n, data->options.solve.threads});
}

bool check_fresh_solve(source *data, const verify_options *o, check_result *result, error *err)
{
    (void)o;
    result->scope = text_format("the count and a hash of each layer");
    return compare(data, fresh_solve, data->rows, check_solvable_n(data), result, err);
}

static bool same_layer(const layer_summary *x, const layer_summary *y, uint32_t rows)
{
    for (uint32_t r = 1; r < rows; r++)
        if (x->median[r] != y->median[r] || x->opening[r] != y->opening[r]) return false;
    return x->count == y->count;
}

typedef struct {
    const summary *kept;
    check_result *result;
} summary_audit;

static bool audit_layer(void *context, const layer_summary *made, error *err)
{
    (void)err;
    const summary_audit *audit = context;
    if (!same_layer(summary_find(audit->kept, made->a), made, audit->kept->rows))
        check_fault(audit->result, "the summary of layer %u is not that of its positions", made->a);
    return true;
}

bool check_kept_summary(source *data, const verify_options *o, check_result *result, error *err)
{
    (void)o;
    if (!table_file_has_summary(&data->store->stored.file)) return true;
    summary_audit audit = {source_summary(data, err), result};
    summary_visitor visitor = {data->rows, audit_layer, &audit};
    const consumer to = consumer_of_summaries(&visitor);
    return audit.kept && source_scan_subset(data, data->n, &to, err);
}

bool check_fresh_summary(source *data, const verify_options *o, check_result *result, error *err)
{
    (void)o;
    const summary *held = source_summary(data, err);
    if (!held) return false;
    uint32_t n = 0;
    /* Compare as far as the file has every layer. */
    for (const uint32_t most = check_solvable_n(data); n < most && held->layers[n].a == n + 1;)
        n++;
    result->scope = text_format("every column, to a = %u", n);
    source solver = {0};
    const summary *wanted = n > 0 && source_open_solver(&solver, data, data->rows, n, err)
                                ? source_summary(&solver, err)
                                : NULL;
    for (uint32_t i = 0; wanted && i < n; i++)
        if (!same_layer(&held->layers[i], &wanted->layers[i], data->rows))
            check_fault(result, "wrong: layer %u", i + 1);
    if (n < held->count && held->layers[n].a != n + 1)
        check_fault(result, "missing: layer %u", n + 1);
    source_close(&solver);
    return wanted || n == 0;
}
