/* Tests that are made from the table of operations, so that no row can escape them. */
#include "analysis/expr/evaluate.h"
#include "analysis/expr/exact.h"
#include "analysis/expr/integers.h"
#include "analysis/expr/span.h"
#include "tests/support/support.h"

enum { LAST_LAYER = 40, CASES = 16 };
enum { FIELD_X, FIELD_W, FIELD_S, FIELD_T, FIELDS };

static const expr_vocabulary names = {
    7,
    {{"a", "", EXPR_WHOLE, LAST_LAYER, .is_layer = true},
     {"b", "", EXPR_WHOLE, LAST_LAYER, .index = 1, .is_length = true},
     {"m", "", EXPR_NUMBER, LAST_LAYER, NAME_OF_LAYER},
     {"x", "", EXPR_NUMBER, INFINITY, NAME_FIELD, FIELD_X},
     {"w", "", EXPR_WHOLE, INFINITY, NAME_FIELD, FIELD_W},
     {"s", "", EXPR_WHOLE, 9, NAME_FIELD, FIELD_S},
     {"t", "", EXPR_CONDITION, 1, NAME_FIELD, FIELD_T}}};

static double half_of_layer(const void *context, size_t index, uint32_t a)
{
    (void)context;
    (void)index;
    return a / 2.0;
}

static const expr_world world = {NULL, 2, LAST_LAYER, half_of_layer};

#define ANY_OF(rng, array) ((array)[gsl_rng_uniform_int(rng, COUNT_OF(array))])

static size_t row_count(void)
{
    size_t count = 0;
    while (operation_at(count))
        count++;
    REQUIRE(count > 0, "there are no rows");
    return count;
}

/* The empty text is a missing value. */
static expr_number number_of(const char *text)
{
    expr_number n = expr_number_missing();
    REQUIRE(!*text || expr_number_read(text, &n), "%s was not read", text);
    return n;
}

/* Valid until the next call. */
static expr_block random_cases(gsl_rng *rng)
{
    static const char *const xs[] = {"-2",
                                     "2.5",
                                     "0.1",
                                     "-0.75",
                                     "0",
                                     "3",
                                     "0.30000000000000004",
                                     "1e-300",
                                     "-1e-400",
                                     "1e200",
                                     "4503599627370496.5",
                                     ""};
    static const char *const ws[] = {"-2",
                                     "0",
                                     "7",
                                     "12",
                                     "123456789012345678901234567890",
                                     "9007199254740993",
                                     "-2251799813685249",
                                     ""};
    static const char *const ss[] = {"-9", "-2", "0", "1", "5", ""}, *const ts[] = {"0", "1", ""};
    static uint32_t a[CASES], b[CASES];
    static expr_number fields[CASES][FIELDS];
    static const expr_number *records[CASES];
    const uint32_t layer = 1 + (uint32_t)gsl_rng_uniform_int(rng, LAST_LAYER);
    for (size_t i = 0; i < CASES; i++) {
        a[i] = layer;
        b[i] = (uint32_t)gsl_rng_uniform_int(rng, layer + 1);
        fields[i][FIELD_X] = number_of(ANY_OF(rng, xs));
        fields[i][FIELD_W] = number_of(ANY_OF(rng, ws));
        fields[i][FIELD_S] = number_of(ANY_OF(rng, ss));
        fields[i][FIELD_T] = number_of(ANY_OF(rng, ts));
        records[i] = fields[i];
    }
    return (expr_block){CASES, {a, b}, layer, &world, records};
}

static void write_call(const operation *op, const char *const *operands, FILE *out)
{
    REQUIRE(op->arity.operands <= OPERATION_MOST_OPERANDS, "%s has too many operands",
            op->spelling.name);
    const bool is_infix = !op->spelling.is_function && op->arity.operands == 2;
    fprintf(out, "(%s(", is_infix ? "" : op->spelling.name);
    for (size_t k = 0; k < op->arity.operands; k++)
        fprintf(out, "%s(%s)", k == 0 ? "" : is_infix ? op->spelling.name : ",", operands[k]);
    fputs("))", out);
}

typedef struct {
    char text[EXPR_LONGEST];
} term;

static term call_of(const operation *op, const char *const *operands)
{
    term call = {""};
    FILE *out = fmemopen(call.text, sizeof call.text - 1, "w");
    write_call(op, operands, out);
    fclose(out);
    return call;
}

/* A call of `op` on random terms of less than this depth. */
static term random_call(gsl_rng *rng, const operation *op, unsigned long depth)
{
    /* The last of these have balls that are wide for their size. */
    static const char *const leaves[] = {
        "a", "b", "b",  "b", "m",   "m(b)", "x",    "x",  "w",   "s",      "s",
        "t", "2", "-3", "7", "0.1", "2.5",  "1e15", "pi", "b/7", "b*pi/2", "b/3 + 1e9 - 1e9"};
    term operands[OPERATION_MOST_OPERANDS] = {0};
    const char *texts[OPERATION_MOST_OPERANDS] = {0};
    for (size_t k = 0; k < op->arity.operands; k++) {
        const unsigned long below = gsl_rng_uniform_int(rng, depth);
        if (below > 0)
            operands[k] =
                random_call(rng, operation_at(gsl_rng_uniform_int(rng, row_count())), below);
        else
            snprintf(operands[k].text, sizeof operands[k].text, "%s", ANY_OF(rng, leaves));
        if (operation_needs_condition(op, k)) {
            const term compared =
                call_of(operation_spelt("<", 2),
                        (const char *[OPERATION_MOST_OPERANDS]){"1", operands[k].text});
            operands[k] = gsl_rng_uniform_int(rng, 3) ? compared : (term){"t"};
        }
        texts[k] = operands[k].text;
    }
    return call_of(op, texts);
}

/* One case of one expression, and its value from the exact evaluator. */
typedef struct {
    const expr *e;
    const expr_block *cases;
    size_t i;
    mpq_t mid;
    double radius; /* NaN if the value is missing */
} known_case;

#define CLAIM(k, holds)                                                                            \
    REQUIRE(                                                                                       \
        holds, "%s fails for %s = %.17g at a = %u, b = %u, x = %.17g, w = %.17g, s = %g, t = %g",  \
        #holds, (k)->e->text, mpq_get_d((k)->mid), (k)->cases->a, (k)->cases->columns[1][(k)->i],  \
        (k)->cases->records[(k)->i][FIELD_X].value, (k)->cases->records[(k)->i][FIELD_W].value,    \
        (k)->cases->records[(k)->i][FIELD_S].value, (k)->cases->records[(k)->i][FIELD_T].value)

/* Whether the exact value is within `radius` of numerator/denominator. */
static bool is_near(const known_case *k, double numerator, double denominator, double radius)
{
    if (isnan(numerator) || isnan(k->radius)) return isnan(numerator) && isnan(k->radius);
    mpq_t x, y;
    mpq_inits(x, y, NULL);
    mpq_set_d(x, numerator);
    mpq_set_d(y, denominator);
    mpq_div(x, x, y);
    mpq_sub(x, x, k->mid);
    mpq_abs(x, x);
    mpq_set_d(y, radius + k->radius);
    const bool near = mpq_cmp(x, y) <= 0;
    mpq_clears(x, y, NULL);
    return near;
}

static double line_at(linear f, uint32_t a)
{
    return f.at_0 + (f.at_n - f.at_0) * a / LAST_LAYER;
}

static void check_type_bound_and_span(const known_case *k)
{
    const node *n = k->e->root;
    const double value = ball_of_rational(k->mid).mid, slack = 1e-12 * (1 + fabs(value));
    CLAIM(k, n->type == EXPR_NUMBER || (k->radius == 0 && small_denominator(k->mid) == 1));
    CLAIM(k, n->type != EXPR_CONDITION || value == 0 || value == 1);
    CLAIM(k, fabs(value) <= n->bound + slack);
    const span s = span_of(n, LAST_LAYER);
    CLAIM(k, s.least.at_0 == -SPAN_FAR || value + slack >= line_at(s.least, k->cases->a));
    CLAIM(k, s.most.at_0 == SPAN_FAR || value - slack <= line_at(s.most, k->cases->a));
}

typedef struct {
    uint64_t tried, compared, trusted, fractions;
} coverage;

/* A case at a time, since one that is refused fails its whole block. */
static void check_results(const known_case *k, coverage *count)
{
    expr_block one = *k->cases;
    one.count = 1;
    one.columns[1] += k->i;
    one.records += k->i;
    double value;
    expr_fractions f;
    if (!expr_evaluate(k->e, &one, &value, &problem)) {
        CLAIM(k, isinf(ball_of_rational(k->mid).mid));
        return;
    }
    const double promised = 1e-11 * fabs(value) + BALL_LEAST_RADIUS;
    CLAIM(k, is_near(k, value, 1, promised));
    assert_ok(expr_evaluate_fractions(k->e, &one, &f, NULL, &problem));
    CLAIM(k, is_near(k, f.value[0], 1, promised));
    if (f.denominator[0] == 0) return;
    CLAIM(k, f.denominator[0] < FRACTIONS_BELOW && fabs(f.numerator[0]) < FRACTIONS_BELOW);
    CLAIM(k, k->radius == 0 && is_near(k, f.numerator[0], f.denominator[0], 0));
    CLAIM(k, f.value[0] == f.numerator[0] / f.denominator[0]);
    count->fractions++;
}

static void check_block(const expr *e, const expr_block *cases, coverage *count)
{
    balls z;
    double doubts[EXPR_BLOCK] = {0};
    evaluate_node((evaluation){e, cases, cases->count}, e->root, &z, doubts);
    expr_fractions f;
    const bool has_fractions = expr_evaluate_fractions(e, cases, &f, NULL, &problem);
    known_case k = {e, cases};
    mpq_init(k.mid);
    for (k.i = 0; k.i < cases->count; k.i++) {
        const size_t i = k.i;
        if (!exact_midpoint(e, e->root, cases, i, k.mid, &k.radius, &problem)) continue;
        CLAIM(&k, doubts[i] > 0 || is_near(&k, z.mid[i], 1, isnan(z.mid[i]) ? 0 : z.radius[i]));
        CLAIM(&k, !has_fractions || f.denominator[i] == 0 ||
                      is_near(&k, f.numerator[i], f.denominator[i], 0));
        check_results(&k, count);
        count->compared++;
        if (isnan(k.radius)) continue;
        check_type_bound_and_span(&k);
        count->trusted += doubts[i] == 0 && !e->root->constant;
    }
    mpq_clear(k.mid);
}

TEST(every_row_keeps_its_claims_in_random_expressions)
{
    gsl_rng *rng = seeded(1);
    coverage all = {0};
    for (size_t row = 0; operation_at(row); row++) {
        const operation *op = operation_at(row);
        coverage own = {0};
        for (int trial = 0; trial < repetitions(120); trial++) {
            const term call = random_call(rng, op, 1 + (unsigned long)trial % 4);
            const expr_block cases = random_cases(rng);
            expr *e = expr_parse(call.text, &names, &problem);
            REQUIRE(e ? e->root->op == op : strstr(problem.message, "too large") != NULL, "%s: %s",
                    call.text, problem.message);
            own.tried += cases.count;
            if (e) check_block(e, &cases, &own);
            expr_free(e);
        }
        /* The cases that are not compared are refused, for a value out of range or a long tie. */
        REQUIRE(own.compared > own.tried * 3 / 4 && own.trusted > own.tried / 20,
                "%s was hardly tested", op->spelling.name);
        all.tried += own.tried;
        all.compared += own.compared;
        all.fractions += own.fractions;
    }
    assert_between((double)all.compared / (double)all.tried, 0.95, 1);
    assert_between((double)all.fractions / (double)all.tried, 0.3, 1);
}

/* Large constants and fine fractions take the products and the common scales past 32 bits. */
static term random_integer_call(gsl_rng *rng, const operation *op, unsigned long depth)
{
    static const char *const leaves[] = {"a",   "b",   "b",       "b",     "2",       "-3",
                                         "1.3", "1/7", "0.00001", "30011", "26843545"};
    term operands[OPERATION_MOST_OPERANDS] = {0};
    for (size_t k = 0; k < op->arity.operands; k++) {
        const bool needs_condition = operation_needs_condition(op, k);
        const operation *inner;
        do
            inner = operation_at(gsl_rng_uniform_int(rng, row_count()));
        while (!inner->fast.integers.loop);
        if (needs_condition) inner = operation_spelt("<=", 2);
        if (needs_condition || gsl_rng_uniform_int(rng, depth) > 0)
            operands[k] = random_integer_call(rng, inner, MAX(depth, 2) - 1);
        else
            snprintf(operands[k].text, sizeof operands[k].text, "%s", ANY_OF(rng, leaves));
    }
    return call_of(op, (const char *[]){operands[0].text, operands[1].text, operands[2].text});
}

TEST(integer_loops_agree_with_exact_arithmetic)
{
    gsl_rng *rng = seeded(2);
    for (size_t row = 0; operation_at(row); row++) {
        const operation *op = operation_at(row);
        int in_integers = 0, too_large = 0;
        if (!op->fast.integers.loop) continue;
        for (int trial = 0; trial < repetitions(300); trial++) {
            const term call = random_integer_call(rng, op, 1 + (unsigned long)trial % 4);
            const expr_block cases = random_cases(rng);
            expr *e = expr_parse(call.text, &names, &problem);
            assert_ok(e);
            check_block(e, &cases, &(coverage){0});
            in_integers += has_integer_values(e->root);
            too_large += e->root->scale == 0;
            expr_free(e);
        }
        REQUIRE(in_integers > 30 && too_large > 0, "%s was hardly tested", op->spelling.name);
    }
}

/* Definitions that share nothing with the rows, for small operands. */

static double by_search(double x, double y, bool is_multiple)
{
    if (x != trunc(x) || y != trunc(y)) return NAN;
    if (x == 0 || y == 0) return is_multiple ? 0 : fabs(x + y);
    double found = is_multiple ? 1 : fabs(x);
    while (is_multiple ? fmod(found, x) != 0 || fmod(found, y) != 0
                       : fmod(x, found) != 0 || fmod(y, found) != 0)
        found += is_multiple ? 1 : -1;
    return found;
}

static double by_trial_division(double x)
{
    for (int divisor = 2; x == trunc(x) && divisor < x; divisor++)
        if (fmod(x, divisor) == 0) return 0;
    return x == trunc(x) ? (double)(x >= 2) : NAN;
}

static double by_definition(const operation *op, double x, double y, double z)
{
    const double below = trunc(x) - (x < trunc(x)), rest = fmod(x, y);
    const struct {
        const char *name;
        double value;
    } definitions[] = {{"-", op->arity.operands == 1 ? -x : x - y},
                       {"+", x + y},
                       {"*", x * y},
                       {"/", x / y},
                       {"^", pow(x, y)},
                       {"abs", x < 0 ? -x : x},
                       {"min", fmin(x, y)},
                       {"max", fmax(x, y)},
                       {"floor", below},
                       {"ceil", below + (x > below)},
                       {"round", trunc(x + copysign(0.5, x))},
                       {"frac", x - below},
                       {"sign", x == 0 ? 0 : x / fabs(x)},
                       {"mod", rest < 0 ? rest + fabs(y) : rest},
                       {"sqrt", pow(x, 0.5)},
                       {"cbrt", copysign(pow(fabs(x), 1.0 / 3), x)},
                       {"log", log2(x) * M_LN2},
                       {"exp", pow(M_E, x)},
                       {"cos", sin(M_PI / 2 - x)},
                       {"sin", cos(M_PI / 2 - x)},
                       {"tan", sin(x) / cos(x)},
                       {"atan", asin(x / hypot(1, x))},
                       {"gcd", by_search(x, y, false)},
                       {"lcm", by_search(x, y, true)},
                       {"isprime", by_trial_division(x)},
                       {"<", x < y},
                       {"<=", x <= y},
                       {"==", x == y},
                       {"!=", x != y},
                       {"not", x == 0},
                       {"and", x != 0 && y != 0},
                       {"or", x != 0 || y != 0},
                       {"defined", 1},
                       {"if", x != 0 ? y : z}};
    for (size_t i = 0; i < COUNT_OF(definitions); i++)
        if (strcmp(definitions[i].name, op->spelling.name) == 0)
            return isinf(definitions[i].value) ? NAN : definitions[i].value;
    support_fail(__FILE__, __LINE__, "give by_definition a line for %s", op->spelling.name);
}

/* The row's value on fields, whose denominator is a power of 2. */
static double value_at(const expr *e, const double *operands)
{
    static const double denominator = 0x1p20;
    const expr_number fields[] = {
        {operands[0], denominator}, {operands[1], denominator}, {operands[2], denominator}};
    const expr_number *record = fields;
    double value;
    assert_ok(expr_evaluate(e, &(expr_block){1, .records = &record}, &value, &problem));
    return value;
}

/* A step that is small beside the spacing of the operands crosses a jump only if it starts at one,
 * and then the opposite step does not. */
static void check_spread(const operation *op, const expr *e, const double *at, size_t moved)
{
    static const double step = 0x1p-16;
    const double z = value_at(e, at);
    double least_change = INFINITY, most_change = 0;
    for (int side = -1; side <= 1; side += 2) {
        double near[] = {at[0], at[1], at[2]};
        near[moved] += side * step;
        const double change = fabs(value_at(e, near) - z);
        if (isnan(change)) return;
        least_change = fmin(least_change, change);
        most_change = fmax(most_change, change);
    }
    const double spread =
        op->spread((ball){at[0], moved == 0 ? step : 0}, (ball){at[1], moved == 1 ? step : 0}, z);
    const bool is_isolated = expr_type_of(e) != EXPR_NUMBER && least_change >= 1; /* as x == y is */
    const bool jumps = most_change > 10 * least_change;
    REQUIRE(is_isolated || (jumps ? least_change : most_change) <= spread + 1e-11 * fabs(z),
            "%s at %g, %g moves by more than its spread", op->spelling.name, at[0], at[1]);
}

TEST(every_row_has_the_values_and_the_slope_of_its_definition)
{
    static const expr_vocabulary fields = {3,
                                           {{"x", "", EXPR_NUMBER, 12, NAME_FIELD, 0},
                                            {"y", "", EXPR_NUMBER, 12, NAME_FIELD, 1},
                                            {"z", "", EXPR_NUMBER, 12, NAME_FIELD, 2}}};
    static const double points[] = {-6, -2.5, -1, -0.25, 0, 0.125, 0.5, 1, 1.5, 2, 4, 7, 9, 11};
    for (size_t row = 0; operation_at(row); row++) {
        const operation *op = operation_at(row);
        const term call =
            call_of(op, (const char *[]){operation_needs_condition(op, 0) ? "x != 0" : "x",
                                         operation_needs_condition(op, 1) ? "y != 0" : "y", "z"});
        expr *e = expr_parse(call.text, &fields, &problem);
        assert_ok(e);
        for (size_t i = 0; i < COUNT_OF(points) * COUNT_OF(points); i++) {
            const double at[] = {points[i / COUNT_OF(points)], points[i % COUNT_OF(points)], 3};
            const double value = value_at(e, at), wanted = by_definition(op, at[0], at[1], at[2]);
            REQUIRE(isnan(wanted) ? isnan(value)
                                  : fabs(value - wanted) <= 1e-12 * (1 + fabs(wanted)),
                    "%s at %g, %g is %.17g, not %.17g", call.text, at[0], at[1], value, wanted);
            for (size_t k = 0; k < MIN(op->arity.operands, 2); k++)
                if (!operation_needs_condition(op, k)) check_spread(op, e, at, k);
        }
        expr_free(e);
    }
}

TEST(the_help_has_every_function)
{
    const char *help = assert_run(0, "", "chomp help expressions");
    for (size_t row = 0; operation_at(row); row++) {
        const spelling *s = &operation_at(row)->spelling;
        REQUIRE(strstr(help, s->is_function ? s->usage : s->name), "%s has no help", s->name);
    }
}

RUN_TESTS(T(every_row_keeps_its_claims_in_random_expressions),
          T(integer_loops_agree_with_exact_arithmetic),
          T(every_row_has_the_values_and_the_slope_of_its_definition),
          T(the_help_has_every_function))
