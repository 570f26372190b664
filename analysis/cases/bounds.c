/* The tightest linear inequalities between two expressions, from the hull of their values. */
#include <stdarg.h> /* first, or gmp.h leaves out gmp_vsnprintf */

#include "analysis/cases/bounds.h"
#include "analysis/cases/hull_sieve.h"
#include "common/system/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *of, *against;
    case_scope scope;
} bounds_options;

enum { EDGE_PARTS = 20 }; /* an edge of the data is one of so many parts of its layers */

typedef struct {
    uint64_t cases, undefined;
} case_counts;

typedef struct {
    hull_sieve points;
    case_counts seen;
} layer_points;

typedef struct {
    const bounds_options *options;
    const expr *x, *y;
    const expr_vocabulary *names;
    range layers; /* over columns, the values of c */
    hull growing, dated;
    case_counts seen;
} bounder;

static bool is_over_columns(const bounder *b)
{
    return b->options->scope.over == OVER_columns;
}

static bool are_exact(const expr_fractions *f, size_t count)
{
    return fractions_are_exact((fraction_run){count, f->value, f->numerator, f->denominator});
}

static bool refuse_inexact(const bounder *b, const char *text, const expr_block *cases, size_t i,
                           error *err)
{
    case_key key;
    case_key_set(&key, b->names, cases, i);
    return FAIL(err,
                "bounds needs exact fractions with parts below 2^50, and at %s '%s' is not known "
                "to be one; scale and round it, as with floor(1000*(%s))",
                case_key_text(&key).text, text, text);
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const bounder *b = context;
    layer_points *layer = state;
    expr_fractions x, y;
    if (!expr_evaluate_fractions(b->x, cases, &x, NULL, err) ||
        !expr_evaluate_fractions(b->y, cases, &y, NULL, err))
        return false;
    layer->seen.cases += cases->count;
    const bool all_exact = are_exact(&x, cases->count) && are_exact(&y, cases->count);
    for (size_t i = 0; !all_exact && i < cases->count; i++) {
        if (isnan(x.value[i]) || isnan(y.value[i]))
            layer->seen.undefined++;
        else if (y.denominator[i] == 0)
            return refuse_inexact(b, b->options->of, cases, i, err);
        else if (x.denominator[i] == 0)
            return refuse_inexact(b, b->options->against, cases, i, err);
    }
    return hull_sieve_add(&layer->points, b->names, cases, &x, &y, err);
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    bounder *b = context;
    const layer_points *layer = state;
    b->seen.cases += layer->seen.cases;
    b->seen.undefined += layer->seen.undefined;
    return hull_sieve_pour(&layer->points, &b->growing, err) &&
           hull_date(&b->dated, &b->growing, a, err);
}

static void release_layer(void *state)
{
    hull_sieve_clear(&((layer_points *)state)->points);
}

/* Room for three expressions and a line, whose numbers have at most 130 digits each. */
typedef struct {
    char text[4 * 3 * EXPR_LONGEST + 1024];
    size_t length;
} formula;

/* Takes GMP's formats. */
static void append(formula *f, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    gmp_vsnprintf(f->text + f->length, sizeof f->text - f->length, format, arguments);
    va_end(arguments);
    f->length += strlen(f->text + f->length);
}

static bool is_name(const char *text)
{
    const char *end = text;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return *end == '\0' && isalpha((unsigned char)*text);
}

static void append_premise(formula *f, const bounder *b)
{
    const case_scope *scope = &b->options->scope;
    if (scope->range.given)
        append(f, "%u <= a <= %u %s ", b->layers.first, b->layers.last,
               scope->where ? "and" : "implies");
    if (scope->where) append(f, "(%s) implies ", scope->where);
}

/* factor*x + constant */
static void append_sum(formula *f, const mpz_t factor, const char *x, const mpz_t constant)
{
    if (mpz_cmpabs_ui(factor, 1) != 0)
        append(f, "%Zd*", factor);
    else if (mpz_sgn(factor) < 0)
        append(f, "-");
    append(f, is_name(x) ? "%s" : "(%s)", x);
    if (mpz_sgn(constant) == 0) return;
    mpz_t size;
    mpz_init(size);
    mpz_abs(size, constant);
    append(f, " %c %Zd", mpz_sgn(constant) < 0 ? '-' : '+', size);
    mpz_clear(size);
}

static void append_line(formula *f, const mpq_t slope, const char *x, const mpq_t intercept)
{
    mpz_t divisor, factor, constant;
    mpz_inits(divisor, factor, constant, NULL);
    mpz_lcm(divisor, mpq_denref(slope), mpq_denref(intercept));
    mpz_divexact(factor, divisor, mpq_denref(slope));
    mpz_mul(factor, factor, mpq_numref(slope));
    mpz_divexact(constant, divisor, mpq_denref(intercept));
    mpz_mul(constant, constant, mpq_numref(intercept));
    const bool is_divided = mpz_cmp_ui(divisor, 1) != 0;
    const bool is_bracketed = is_divided && mpz_sgn(constant) != 0;
    if (is_bracketed) append(f, "(");
    append_sum(f, factor, x, constant);
    if (is_bracketed) append(f, ")");
    if (is_divided) append(f, "/%Zd", divisor);
    mpz_clears(divisor, factor, constant, NULL);
}

static void append_inequality(formula *f, const bounder *b, hull_side side, const mpq_t slope,
                              const mpq_t intercept)
{
    append_premise(f, b);
    append(f, expr_type_of(b->y) == EXPR_CONDITION ? "(%s)" : "%s", b->options->of);
    append(f, side == HULL_UPPER ? " <= " : " >= ");
    /* Otherwise 0*x stays, so that nothing is claimed of the cases in which x has no value. */
    if (mpq_sgn(slope) == 0 && b->seen.undefined == 0)
        append(f, "%Qd", intercept);
    else
        append_line(f, slope, b->options->against, intercept);
}

typedef struct {
    const hull_point *ends; /* two */
    hull_side side;
    bool is_edge;
} facet;

static int compare_facets(const void *left, const void *right)
{
    const facet *f = left, *g = right;
    if (f->is_edge != g->is_edge) return f->is_edge ? 1 : -1;
    if (f->ends->since != g->ends->since) return f->ends->since < g->ends->since ? -1 : 1;
    if (f->side != g->side) return f->side < g->side ? -1 : 1;
    return fraction_compare(&f->ends->x, &g->ends->x);
}

static uint32_t edge_width(range layers)
{
    return (layers.last - layers.first) / EDGE_PARTS + 1;
}

static bool is_at_edge(const hull_point *ends, range layers)
{
    const uint32_t earliest = MIN(ends[0].label[0], ends[1].label[0]);
    return ends->since + edge_width(layers) > layers.last ||
           (layers.first > 1 && earliest < layers.first + edge_width(layers));
}

static void add_rational(report_table *t, const mpq_t value)
{
    formula f = {0};
    append(&f, "%Qd", value);
    CELLS(t, STR(f.text));
}

static case_text case_of(const bounder *b, const hull_point *p)
{
    case_key key = {(uint32_t)b->names->key_count};
    memcpy(key.values, p->label, sizeof key.values);
    return case_key_text(&key);
}

static void add_facet(report_table *t, const bounder *b, const facet *f)
{
    mpq_t slope, intercept;
    mpq_inits(slope, intercept, NULL);
    hull_line(&f->ends[0], &f->ends[1], slope, intercept);
    CELLS(t, STR(f->side == HULL_UPPER ? "upper" : "lower"));
    add_rational(t, slope);
    add_rational(t, intercept);
    CELLS(t, NUM(f->ends->since), NUM(f->is_edge));
    for (const hull_point *p = f->ends; p < f->ends + 2; p++)
        CELLS(t, STR(case_of(b, p).text), STR(fraction_text(p->x.numerator, p->x.denominator).text),
              STR(fraction_text(p->y.numerator, p->y.denominator).text));
    formula inequality = {0};
    append_inequality(&inequality, b, f->side, slope, intercept);
    CELLS(t, STR(inequality.text));
    mpq_clears(slope, intercept, NULL);
}

static void add_notes_on_columns(report *out, const bounder *b)
{
    report_note(out, "These inequalities hold in %s cases. %s",
                text_of_count(b->seen.cases - b->seen.undefined).text, columns_caveat);
    report_note(out,
                "Each has been a facet of the hull from c = since_c on, and is marked as made by "
                "the edge of the data if that is %u or more.",
                b->layers.last - edge_width(b->layers) + 1);
}

static void add_notes_on_layers(report *out, const bounder *b)
{
    const uint32_t width = edge_width(b->layers);
    report_note(out,
                "These inequalities are observed in %s cases, not proved. Each has been a facet of "
                "the hull from n = since_n on.",
                text_of_count(b->seen.cases - b->seen.undefined).text);
    report_note(out,
                "A facet is marked as made by the edge of the data if it appeared in the last "
                "twentieth of the layers (from n = %u)%s.",
                b->layers.last - width + 1,
                b->layers.first > 1
                    ? text_format(", or rests on a case in the first twentieth (up to a = %u)",
                                  b->layers.first + width - 1)
                          .text
                    : "");
}

static void add_notes(report *out, const bounder *b)
{
    if (is_over_columns(b))
        add_notes_on_columns(out, b);
    else
        add_notes_on_layers(out, b);
    if (b->seen.undefined)
        report_note(out, "Cases left out because one of the expressions has no value: %s.",
                    text_of_count(b->seen.undefined).text);
}

static bool add_facets(report *out, const bounder *b, const query *q, error *err)
{
    const bounds_options *o = b->options;
    const hull_chain *sides = b->dated.sides;
    facet *facets =
        memory_array(sides[HULL_UPPER].count + sides[HULL_LOWER].count, sizeof *facets, err);
    if (!facets) return false;
    size_t count = 0;
    for (hull_side side = 0; side < HULL_SIDES; side++) {
        for (size_t i = 0; i + 1 < sides[side].count; i++) {
            const hull_point *ends = &sides[side].vertices[i];
            facets[count++] = (facet){ends, side, is_at_edge(ends, b->layers)};
        }
    }
    qsort(facets, count, sizeof *facets, compare_facets);
    report_table *t = report_add_table(out, "bounds", "Linear bounds on %s against %s over %s%s",
                                       o->of, o->against, domains[o->scope.over]->name,
                                       query_describe(q, &o->scope).text);
    COLUMNS(t, TEXT("side"), TEXT("slope"), TEXT("intercept"),
            INTEGER(is_over_columns(b) ? "since_c" : "since_n"), FLAG("edge"), TEXT("first_case"),
            TEXT("first_x"), TEXT("first_y"), TEXT("second_case"), TEXT("second_x"),
            TEXT("second_y"), TEXT("inequality"));
    for (size_t i = 0; i < count; i++)
        add_facet(t, b, &facets[i]);
    free(facets);
    add_notes(out, b);
    return true;
}

static bool has_facets(const bounder *b, error *err)
{
    const hull_chain *upper = &b->dated.sides[HULL_UPPER];
    if (upper->count == 0)
        return FAIL_SHORT(err, "no case %s is both selected and defined",
                          scope_extent(&b->options->scope, b->layers.last).text);
    const fraction *x = &upper->vertices->x;
    return upper->count > 1 ||
           FAIL_SHORT(err,
                      "--against has only one value, %s, so no line is determined; stats gives "
                      "the extremes",
                      fraction_text(x->numerator, x->denominator).text);
}

static bool ask(bounder *b, query *q, error *err)
{
    const case_consumer to = {b, sizeof(layer_points), add_cases, end_layer, release_layer};
    question *asked = query_ask(q, &b->options->scope, to, err);
    if (!asked) return false;
    b->names = asked->names;
    b->layers = is_over_columns(b) ? (range){0, b->options->scope.max_c.value} : query_layers(q);
    b->y = query_compile(q, asked, b->options->of, err);
    if (!b->y) return false;
    b->x = query_compile(q, asked, b->options->against, err);
    return b->x || FAIL_IN(err, "--against");
}

bool bounds_find(query *q, const char *of, const char *against, const case_scope *scope,
                 report *out, error *err)
{
    const bounds_options wanted = {of, against, *scope};
    bounder b = {&wanted};
    const bool ok =
        ask(&b, q, err) && query_run(q, err) && has_facets(&b, err) && add_facets(out, &b, q, err);
    hull_clear(&b.growing);
    hull_clear(&b.dated);
    return ok;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const bounds_options *o = r->options;
    query *q = query_open(r, data, &o->scope, err);
    const bool ok = q && bounds_find(q, o->of, o->against, &o->scope, out, err);
    query_close(q);
    return ok;
}

static bool prepare(request *r, error *err)
{
    bounds_options *o = r->options;
    o->of = request_take_operand(r);
    if (!o->of || !o->against)
        return FAIL(err, "bounds needs an expression and --against, as in: %s",
                    r->command->example);
    return scope_prepare(r, &o->scope, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"against", "EXPR", "the quantity in which the bounds are linear",
     FIELD(bounds_options, against)},
    SCOPE_OPTIONS_WITH_COLUMNS(bounds_options),
    REPORT_OPTIONS,
    {0},
};

const command command_bounds = {
    .name = "bounds",
    .operands = "EXPR --against EXPR SOURCE",
    .summary = "find the tightest linear inequalities",
    .description = "Gives the facets of the exact convex hull of one quantity against another, as "
                   "inequalities that check takes. Those that have stood longest come first, and "
                   "those made by the edge of the data last.",
    .example = "chomp bounds 'a - b' --against c -n 200",
    .options = options,
    .options_size = sizeof(bounds_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
