/* Each try_ function chooses the terms of one relation, and lattice reduction (relation.h)
 * proposes their coefficients. Lattice reduction always proposes something, so a proposal counts
 * only if it is simpler than the best so far, is no simpler form in disguise, and has a root
 * that fits. */
#include "analysis/identify/search.h"

#include "analysis/expr/precise.h"
#include "common/text/items.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* The squarefree numbers up to 30, for sums of two square roots. */
static const uint32_t radicands[] = {2,  3,  5,  6,  7,  10, 11, 13, 14,
                                     15, 17, 19, 21, 22, 23, 26, 29, 30};

typedef struct {
    const measurement *target;
    mpfr_srcptr x;
    found_form *best; /* whose complexity is the one to beat */
} relation_search;

/* Finds a relation, and makes it the best if it fits and is simpler. The caller names it. */
static bool improves(const relation_search *s, relation *r, double trials,
                     bool (*is_new)(const relation *), mpfr_t root)
{
    if (trials >= s->best->complexity || !relation_find(r, s->x, s->target->uncertainty))
        return false;
    const double complexity = trials * relation_complexity(r, s->target->value);
    mpfr_set(root, s->x, MPFR_RNDN);
    if (!(complexity < s->best->complexity) || !is_new(r) || !relation_solve(r, root)) return false;
    const double value = mpfr_get_d(root, MPFR_RNDN), miss = measurement_miss(s->target, root);
    if (!measurement_admits(s->target, value, miss)) return false;
    *s->best = (found_form){.value = value, .miss = miss, .complexity = complexity};
    return true;
}

/* A polynomial that factors, or that has a lower degree, is found by another trial. */
static bool is_minimal(const relation *r)
{
    return r->terms[r->count - 1].coefficient != 0 && relation_is_irreducible(r);
}

/* A sum that leaves out a constant belongs to the trial without that constant. */
static bool uses_every_constant(const relation *r)
{
    for (size_t i = 0; i < r->count; i++)
        if (r->terms[i].factor && r->terms[i].coefficient == 0) return false;
    return true;
}

/* (a + b*K)/(c + d*L) must have L in it, and must not cancel to a fraction or lack K. */
static bool is_true_quotient(const relation *r)
{
    const relation_term *t = r->terms;
    if (t[3].coefficient == 0) return false;
    if (t[1].factor != t[3].factor) return t[1].coefficient != 0;
    return (double)t[0].coefficient * (double)t[3].coefficient !=
           (double)t[1].coefficient * (double)t[2].coefficient;
}

/* A polynomial in x^step. */
static void try_powers(const relation_search *s, uint32_t degree, uint32_t step, double trials)
{
    MPFR_DECL_INIT(root, PRECISE_BITS);
    relation r = {0};
    for (uint32_t power = 0; power <= degree; power += step)
        relation_add(&r, NULL, power);
    if (improves(s, &r, trials, is_minimal, root))
        s->best->kind = spell_algebraic(&s->best->name, &r, root);
}

/* A rational combination of 1 and the constants whose bits are set in `chosen`. */
static void try_sum(const relation_search *s, const named_constant *constants, uint32_t chosen,
                    double trials, const char *kind)
{
    MPFR_DECL_INIT(root, PRECISE_BITS);
    relation r = {0};
    relation_add(&r, NULL, 0);
    for (uint32_t i = 0; chosen >> i; i++)
        if (chosen >> i & 1) relation_add(&r, &constants[i], 0);
    relation_add(&r, NULL, 1);
    if (!improves(s, &r, trials, uses_every_constant, root)) return;
    spell_linear(&s->best->name, &r);
    s->best->kind = kind;
}

static void try_quotient(const relation_search *s, const named_constant *above,
                         const named_constant *below, double trials)
{
    MPFR_DECL_INIT(root, PRECISE_BITS);
    relation r = {4, {{NULL, 0}, {above, 0}, {NULL, 1}, {below, 1}}};
    if (!improves(s, &r, trials, is_true_quotient, root)) return;
    spell_linear(&s->best->name, &r);
    s->best->kind = "quotient";
}

static void try_two_radicals(const relation_search *s, double trials)
{
    const size_t count = COUNT_OF(radicands), pairs = count * (count - 1) / 2;
    named_constant roots[COUNT_OF(radicands)];
    for (size_t i = 0; i < count; i++) {
        roots[i].name = text_format("sqrt(%u)", radicands[i]);
        mpfr_init2(roots[i].value, PRECISE_BITS);
        mpfr_sqrt_ui(roots[i].value, radicands[i], MPFR_RNDN);
        for (size_t j = 0; j < i; j++)
            try_sum(s, roots, 1U << i | 1U << j, trials * (double)pairs, "radicals");
    }
    for (size_t i = 0; i < count; i++)
        mpfr_clear(roots[i].value);
}

/* sqrt(5 + 2*sqrt(6)) is sqrt(2) + sqrt(3). A number found twice takes the shorter name. */
static void merge(found_form *best, const found_form *sum)
{
    if (!sum->kind) return;
    const double complexity = fmin(best->complexity, sum->complexity);
    const bool is_same = best->kind && fabs(best->miss - sum->miss) <= 1e-9 * fabs(sum->miss);
    const bool is_shorter = strlen(sum->name.text) <= strlen(best->name.text);
    if (is_same ? is_shorter : sum->complexity == complexity) *best = *sum;
    best->complexity = complexity;
}

void search_algebraic(found_form *best, const measurement *target, uint32_t degree,
                      double most_complexity)
{
    MPFR_DECL_INIT(x, PRECISE_BITS);
    measurement_precise(target, x);
    *best = (found_form){.complexity = most_complexity};
    const relation_search s = {target, x, best};
    /* One kind for each degree, and from degree 4 on, the nested radicals and the sums of two. */
    const double kinds = degree >= 4 ? degree + 2 : degree;
    for (uint32_t d = 1; d <= degree; d++)
        try_powers(&s, d, 1, kinds);
    if (degree < 4) return;
    try_powers(&s, 4, 2, kinds); /* sqrt(u + v*sqrt(r)), which then needs fewer digits */
    found_form sum = {.complexity = most_complexity};
    try_two_radicals(&(relation_search){target, x, &sum}, kinds);
    merge(best, &sum);
}

bool search_constants(found_form *best, const measurement *target, const constant_list *constants,
                      double most_complexity, error *err)
{
    MPFR_DECL_INIT(x, PRECISE_BITS);
    measurement_precise(target, x);
    *best = (found_form){.complexity = most_complexity};
    const relation_search s = {target, x, best};
    const size_t count = constants->count;
    named_constant known[MOST_CONSTANTS];
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        known[i].name = constants->names[i];
        mpfr_init2(known[i].value, PRECISE_BITS);
        ok = ok && precise_constant(known[i].name.text, known[i].value, NULL, err);
    }
    const uint32_t sums = (1U << count) - 1;
    /* The sums, one for each subset of the constants, and the quotients, one for each pair. */
    const double kinds = 2;
    for (uint32_t chosen = 1; ok && chosen <= sums; chosen++)
        try_sum(&s, known, chosen, kinds * sums, "combination");
    for (size_t i = 0; ok && i < count * count; i++)
        try_quotient(&s, &known[i / count], &known[i % count], kinds * (double)(count * count));
    for (size_t i = 0; i < count; i++)
        mpfr_clear(known[i].value);
    return ok;
}

/* A name, or a function's call, binds tighter than * and /. */
static bool needs_brackets(const char *text)
{
    const char *after = text;
    while (isalpha((uint8_t)*after))
        after++;
    if (*after != '(') return *after != '\0';
    do /* over the arguments, to the bracket that closes the call */
        after += 1 + item_length(after + 1);
    while (*after == ',');
    return strcmp(after, ")") != 0;
}

static bool add_constant(constant_list *constants, const char *text, size_t length, error *err)
{
    while (length > 0 && text[length - 1] == ' ')
        length--;
    if (constants->count == MOST_CONSTANTS)
        return FAIL(err, "at most %d constants may be given", MOST_CONSTANTS);
    if (length > LONGEST_CONSTANT)
        return FAIL(err, "a constant may have at most %d characters", LONGEST_CONSTANT);
    const short_text name = text_format("%.*s", (int)length, text);
    MPFR_DECL_INIT(value, PRECISE_BITS);
    bool is_rational;
    if (!precise_constant(name.text, value, &is_rational, err)) return false;
    if (is_rational) return FAIL(err, "'%s' is rational, and so adds no forms", name.text);
    const double size = fabs(mpfr_get_d(value, MPFR_RNDN));
    if (size < 1e-9 || size > 1e9)
        return FAIL(err, "the size of '%s' must be from 1e-9 to 1e9", name.text);
    constants->names[constants->count++] =
        needs_brackets(name.text) ? text_format("(%s)", name.text) : name;
    return true;
}

bool constant_list_read(constant_list *constants, const text_list *lists, error *err)
{
    constants->count = 0;
    for (size_t i = 0; i < lists->count; i++) {
        const char *rest = lists->items[i];
        do {
            rest += strspn(rest, " '");
            const size_t length = item_length(rest);
            if (rest[length] != ',' && rest[length] != '\0')
                return FAIL(err, "'%.100s' has a '%c' that closes nothing", rest, rest[length]);
            if (!add_constant(constants, rest, length, err)) return false;
            rest += length;
        } while (*rest++ == ',');
    }
    return true;
}
