/* The engine over a domain that it has never heard of, whose cases are the lines of a small table;
 * and the names that every layered domain shares. */
#include "analysis/query/query.h"
#include "analysis/query/world.h"
#include "tests/support/support.h"

enum { WHOLE, DECIMAL, FLAG_FIELD, FIELDS, LINES = 4 };

static const expr_number lines[LINES][FIELDS] = {
    {{-2, 1}, {2.5, 10}, {1, 1}},
    {{5e9, 1}, {0.1, 10}, {0, 1}},
    {{NAN, 1}, {0.2, 10}, {1, 1}},
    {{7, 1}, {-0.30000000000000004, 0, "-0.30000000000000004"}, {NAN, 1}},
};

static const domain_axis by_line = {"line", "line", "lines"};
static int contexts_open;

static bool open_table(domain *d, const case_scope *scope, error *err)
{
    d->context = &contexts_open;
    contexts_open++;
    if (scope->range.given) return FAIL(err, "this table takes no range");
    vocabulary_add(&d->names, NAME_COLUMN, "line", EXPR_WHOLE, LINES, NULL);
    vocabulary_add(&d->names, NAME_FIELD, "w", EXPR_WHOLE, 5e9, NULL);
    vocabulary_add(&d->names, NAME_FIELD, "x", EXPR_NUMBER, 2.5, NULL);
    vocabulary_add(&d->names, NAME_FIELD, "flag", EXPR_CONDITION, 1, NULL);
    d->names.key_count = 1;
    d->span = (range){1, LINES};
    d->extent = text_format("in the table");
    d->standing = "seen";
    d->worth = "This is only a test.";
    return true;
}

static void close_table(domain *d)
{
    --*(int *)d->context;
}

/* Two lines to a batch, so that an aggregate has to span batches. */
static bool scan_table(domain *d, range part, const case_consumer *to, error *err)
{
    (void)d;
    bool ok = true;
    for (uint32_t first = part.first; ok && first < part.last; first += 2) {
        const uint32_t numbers[] = {first, first + 1};
        const expr_number *records[] = {lines[first - 1], lines[first]};
        const expr_block block = {2, {numbers}, first, .records = records};
        case_batch batch;
        ok = case_batch_open(&batch, to, err) && case_batch_add(&batch, &block, err);
        ok = case_batch_close(&batch, ok, first + 1, err);
    }
    return ok;
}

static const domain_kind table_kind = {.name = "table",
                                       .axis = &by_line,
                                       .open = open_table,
                                       .close = close_table,
                                       .scan = scan_table};

typedef struct {
    const expr *asked;
    double *values; /* by line, from 0 */
} recorder;

static bool record(const void *context, void *state, const expr_block *cases, error *err)
{
    (void)state;
    const recorder *r = context;
    double values[EXPR_BLOCK];
    if (!expr_evaluate(r->asked, cases, values, err)) return false;
    for (size_t i = 0; i < cases->count; i++)
        r->values[cases->columns[0][i] - 1] = values[i];
    return true;
}

static bool do_nothing(void *context, void *state, uint32_t last, error *err)
{
    (void)context, (void)state, (void)last, (void)err;
    return true;
}

#define LEFT_OUT 999

static bool answer(const char *text, const char *where, const case_scope *scope, double *values)
{
    source nothing = {0};
    recorder r = {.values = values};
    for (size_t i = 0; i < LINES; i++)
        values[i] = LEFT_OUT;
    const question_spec spec = {
        {&r, 0, record, do_nothing}, {{text, &r.asked}}, &table_kind, where};
    query *q = query_of(NULL, &nothing, scope, &spec, &problem);
    const bool ok = q && query_run(q, &problem);
    query_close(q);
    assert_int_equal(contexts_open, 0);
    return ok;
}

static void expect(const char *text, const char *where, const double wanted[LINES])
{
    double values[LINES];
    assert_ok(answer(text, where, &(case_scope){0}, values));
    for (size_t i = 0; i < LINES; i++)
        REQUIRE(values[i] == wanted[i] || (isnan(values[i]) && isnan(wanted[i])),
                "%s on line %zu is %.17g", text, i + 1, values[i]);
}

TEST(fields_keep_their_signs_decimals_and_gaps)
{
    expect("w", NULL, (double[]){-2, 5e9, NAN, 7});
    expect("w^41 < 0", NULL, (double[]){1, 0, NAN, 0});
    expect("3*x == 0.3 or 2*x == 5", NULL, (double[]){1, 1, 0, 0});
    expect("x + 0.3 == -4e-17", NULL, (double[]){0, 0, 0, 1});
    expect("not flag", NULL, (double[]){0, 1, 0, NAN});
}

TEST(where_keeps_each_record_with_its_case)
{
    expect("x", "line % 2 == 0 and w > 7", (double[]){LEFT_OUT, 0.1, LEFT_OUT, LEFT_OUT});
    expect("x", "flag", (double[]){2.5, LEFT_OUT, 0.2, LEFT_OUT});
}

TEST(aggregates_range_over_all_its_cases)
{
    expect("sum(x where line < 4) == 2.8", NULL, (double[]){1, 1, 1, 1});
    expect("w - median(w where defined(w))", NULL, (double[]){-9, 5e9 - 7, NAN, 0});
    expect("count(x > min(x where flag))", "line == 3",
           (double[]){LEFT_OUT, LEFT_OUT, 1, LEFT_OUT});
}

TEST(opening_may_fail)
{
    double values[LINES];
    assert_refused(answer("w", NULL, &(case_scope){.range.given = true}, values), "takes no range");
    assert_refused(answer("high", NULL, &(case_scope){0}, values), "unknown name");
}

/* The evaluators would round any other value in silence. */
TEST(each_name_of_a_layer_keeps_to_its_type_and_bound)
{
    source data;
    assert_ok(source_open(&data, &(source_options){.solve.n = 60}, &problem));
    assert_ok(source_summary(&data, &problem));
    world facts;
    world_init(&facts, &data);
    expr_vocabulary names = {0};
    world_add_names(&names, data.rows, data.n);
    size_t checked = 0;
    for (const expr_variable *v = names.variables; v < names.variables + names.count; v++) {
        for (uint32_t a = 1; v->kind == NAME_OF_LAYER && a <= data.n; a++) {
            const double value = facts.answers.of_layer(&facts, v->index, a);
            if (isnan(value)) continue;
            const double unit = v->type == EXPR_NUMBER ? 0.5 : 1;
            REQUIRE(fmod(value, unit) == 0, "%s(%u) is no multiple of %g", v->name, a, unit);
            REQUIRE(fabs(value) <= v->bound, "%s(%u) is beyond its bound", v->name, a);
            checked++;
        }
    }
    assert_true(checked > data.n);
    source_close(&data);
}

RUN_TESTS(T(fields_keep_their_signs_decimals_and_gaps), T(where_keeps_each_record_with_its_case),
          T(aggregates_range_over_all_its_cases), T(opening_may_fail),
          T(each_name_of_a_layer_keeps_to_its_type_and_bound))
