#include "tests/support/slow_language.h"

#include "tests/support/support.h"

#include <ctype.h>
#include <gmp.h>

/* clang-format off */
typedef enum {
    SAME, CONSTANT, ROW, EXTENDS, IF, DEFINED, NOT, AND, OR, IMPLIES, IS_P,
    ADD, SUBTRACT, MULTIPLY, DIVIDE, FLOOR_DIVIDE, MODULO, LESSER, GREATER, LESS, AT_LEAST, EQUAL,
    LAYER_COUNT, LAYER_MEDIAN, LAYER_OPENING, LAYER_HIGH, AT,
    LEAST, MOST, SUM, MEAN, MEDIAN, QUANTILE, COUNT, ALL, ANY
} meaning;

/* In a text, $N is a number, $C a condition, $L a layer, $K a constant, $R a row and $A the first
 * one. $P is the rest of a position and $Z the name of the last row. $n and $c range over the
 * layer's positions, and $y is a number over layers. The first rule of each kind ends the recursion. */
static const struct {
    char kind;
    meaning means;
    const char *text;
} grammar[] = {
    {'N', SAME, "$R"}, {'N', SAME, "$R"}, {'N', SAME, "$K"}, {'N', SAME, "$L"},
    {'N', ADD, "($N + $N)"}, {'N', SUBTRACT, "($N - $N)"}, {'N', MULTIPLY, "($N*$N)"},
    {'N', DIVIDE, "($N/$N)"}, {'N', MODULO, "($N % $N)"}, {'N', ADD, "($C + $N)"},
    {'N', LESSER, "min($N, $N)"}, {'N', GREATER, "max($N, $N)"}, {'N', IF, "if($C, $N, $N)"},
    {'N', LAYER_COUNT, "count"}, {'N', LAYER_COUNT, "count($L)"},
    {'N', LAYER_MEDIAN, "median_$Z"}, {'N', LAYER_MEDIAN, "median_$Z($L)"},
    {'N', LAYER_OPENING, "opening_b($L)"}, {'N', AT, "at($L, $y)"},
    {'N', LEAST, "min($n)"}, {'N', MOST, "max($n where $c)"}, {'N', SUM, "sum($n)"},
    {'N', SUM, "sum($n where $c)"}, {'N', MEAN, "mean($n where $c)"}, {'N', MEDIAN, "median($n)"},
    {'N', QUANTILE, "quantile($n, 2/7 where $c)"}, {'N', COUNT, "count($c)"},
    {'N', COUNT, "count($c where $c)"},
    {'C', AT_LEAST, "($R >= $K)"}, {'C', LESS, "($N < $N)"}, {'C', AT_LEAST, "($N ≥ $N)"},
    {'C', EQUAL, "($N == $N)"}, {'C', NOT, "(not $C)"}, {'C', AND, "($C and $C)"},
    {'C', OR, "($C or $C)"}, {'C', IMPLIES, "($C implies $C)"}, {'C', IMPLIES, "($C ⇒ $C)"},
    {'C', EQUAL, "($C iff $C)"}, {'C', IF, "if($C, $C, $C)"}, {'C', DEFINED, "defined($N)"},
    {'C', IS_P, "P($L$P)"}, {'C', IS_P, "P($L$P)"}, {'C', IS_P, "P($L$P)"},
    {'C', IS_P, "P($L, $N)"}, {'C', LAYER_HIGH, "high"}, {'C', LAYER_HIGH, "high($L)"},
    {'C', ALL, "all($c)"}, {'C', ALL, "all($c where $c)"}, {'C', ANY, "any($c where $c)"},
    {'C', EXTENDS, "extends"},
    {'L', ADD, "($A + $K)"}, {'L', SAME, "$A"}, {'L', SUBTRACT, "($A - $K)"},
    {'L', MULTIPLY, "($K*$A)"}, {'L', DIVIDE, "($A/$K)"}, {'L', FLOOR_DIVIDE, "floor($L/$K)"},
    {'L', ADD, "($L + $R)"}, {'L', SUBTRACT, "($L - $L)"}, {'L', LESSER, "min($L, $L)"},
    {'L', GREATER, "max($L, $L)"}, {'L', IF, "if($C, $L, $L)"}, {'L', SAME, "$N"},
    {'M', SAME, "$R"}, {'M', ADD, "($R + $K)"}, {'M', SUBTRACT, "($R - $K)"},
};
/* clang-format on */

enum { PRESENT = -1, DEPTH = 4 };

typedef struct {
    int fault; /* PRESENT or a missing_kind */
    mpq_t q;
} value;

struct slow_term {
    const slow_game *game;
    meaning means;
    uint32_t number; /* a constant, or which row */
    size_t count;
    slow_term *parts[SLOW_MOST_ROWS];
    value latest;
    uint32_t layer; /* whose value `latest` is, in an aggregate or a name of a layer */
};

typedef struct {
    const slow_game *game;
    gsl_rng *rng;
    FILE *out;
    domain_id over;
    uint32_t row; /* which the next $R is, if not 0 */
} author;

static uint32_t below(const author *w, size_t limit)
{
    return (uint32_t)gsl_rng_uniform_int(w->rng, limit);
}

static void draw_leaf(const author *w, char kind, slow_term *t)
{
    static const uint32_t constants[] = {0, 1, 1, 1, 2, 2, 2, 3, 7, 20};
    t->means = kind == 'K' ? CONSTANT : ROW;
    if (kind == 'K') t->number = constants[below(w, COUNT_OF(constants))];
    if (kind == 'R' && w->over != OVER_layers)
        t->number = w->row ? w->row : below(w, w->game->rows);
    if (kind == 'K')
        fprintf(w->out, "%u", t->number);
    else
        fputc('a' + (int)t->number, w->out);
}

static size_t draw_rule(const author *w, char kind, int depth)
{
    for (size_t i = 0;; i++) {
        const size_t rule = depth > 0 ? below(w, COUNT_OF(grammar)) : i;
        if (grammar[rule].kind == kind &&
            (grammar[rule].means != EXTENDS || w->over == OVER_triples))
            return rule;
    }
}

static slow_term *draw(author w, char kind, int depth);

static void draw_part(author w, char kind, int depth, slow_term *t)
{
    if (kind == 'Z') {
        fputc('a' + (int)w.game->rows - 1, w.out);
    } else if (kind == 'P') {
        for (w.row = 1; w.row < w.game->rows; w.row++) {
            fputs(", ", w.out);
            t->parts[t->count++] = draw(w, w.over == OVER_layers ? 'K' : 'M', (int)below(&w, 2));
        }
    } else if (kind == 'y') {
        w.over = OVER_layers;
        w.row = 0;
        t->parts[t->count++] = draw(w, 'N', depth - 1);
    } else {
        if (kind == 'n' || kind == 'c') w.over = OVER_positions;
        t->parts[t->count++] = draw(w, (char)toupper(kind), depth - 1 - (int)below(&w, 2));
    }
}

static slow_term *draw(author w, char kind, int depth)
{
    slow_term *t = calloc(1, sizeof *t);
    REQUIRE(t, "out of memory");
    t->game = w.game;
    mpq_init(t->latest.q);
    if (strchr("KRA", kind)) {
        draw_leaf(&w, kind, t);
        return t;
    }
    const size_t rule = draw_rule(&w, kind, depth);
    t->means = grammar[rule].means;
    for (const char *at = grammar[rule].text; *at; at++)
        if (*at == '$')
            draw_part(w, *++at, depth, t);
        else
            fputc(*at, w.out);
    return t;
}

slow_term *slow_term_draw(const slow_game *g, domain_id over, bool is_condition, gsl_rng *rng,
                          FILE *out)
{
    return draw((author){g, rng, out, over}, is_condition ? 'C' : 'N', DEPTH);
}

void slow_term_free(slow_term *t)
{
    if (!t) return;
    for (size_t i = 0; i < t->count; i++)
        slow_term_free(t->parts[i]);
    mpq_clear(t->latest.q);
    free(t);
}

static const value *evaluate(slow_term *t, const slow_case *c);

static void set(value *z, long whole)
{
    z->fault = PRESENT;
    mpq_set_si(z->q, whole, 1);
}

static bool is(const value *x, long whole)
{
    return x->fault == PRESENT && mpq_cmp_si(x->q, whole, 1) == 0;
}

static bool is_whole(const value *x)
{
    return mpz_cmp_ui(mpq_denref(x->q), 1) == 0;
}

static void copy(value *z, const value *x)
{
    z->fault = x->fault;
    mpq_set(z->q, x->q);
}

static void round_down(mpq_t x)
{
    mpz_fdiv_q(mpq_numref(x), mpq_numref(x), mpq_denref(x));
    mpz_set_ui(mpq_denref(x), 1);
}

static void calculate(meaning means, const value *x, const value *y, value *z)
{
    z->fault = MAX(x->fault, y->fault);
    if (means >= DIVIDE && means <= MODULO && is(y, 0)) z->fault = MAX(z->fault, MISSING_OTHERWISE);
    if (z->fault != PRESENT) return;
    const int order = mpq_cmp(x->q, y->q);
    switch (means) {
    case ADD: mpq_add(z->q, x->q, y->q); break;
    case SUBTRACT: mpq_sub(z->q, x->q, y->q); break;
    case MULTIPLY: mpq_mul(z->q, x->q, y->q); break;
    case LESSER: copy(z, order < 0 ? x : y); break;
    case GREATER: copy(z, order > 0 ? x : y); break;
    case LESS: set(z, order < 0); break;
    case AT_LEAST: set(z, order >= 0); break;
    case EQUAL: set(z, order == 0); break;
    default: mpq_div(z->q, x->q, y->q); break;
    }
    if (means == FLOOR_DIVIDE) round_down(z->q);
    if (means != MODULO) return;
    if (mpq_sgn(y->q) < 0) mpq_neg(z->q, z->q);
    round_down(z->q);
    mpq_mul(z->q, z->q, y->q);
    if (mpq_sgn(y->q) < 0) mpq_neg(z->q, z->q);
    mpq_sub(z->q, x->q, z->q);
}

static void connect_truths(meaning means, const value *x, const value *y, value *z)
{
    const long decisive = means != AND;
    const bool decided = is(x, means == OR) || is(y, decisive);
    set(z, decided ? decisive : !decisive);
    if (!decided) z->fault = MAX(x->fault, y->fault);
}

static void look_up_position(slow_term *t, const slow_case *c, value *z)
{
    slow_case wanted = {0};
    const value *above = NULL;
    int fault = PRESENT;
    for (size_t r = 0; r < t->count; r++) {
        const value *x = evaluate(t->parts[r], c);
        if (x->fault != PRESENT)
            fault = MAX(fault, x->fault);
        else if (!is_whole(x) || mpq_sgn(x->q) < (r == 0) || (above && mpq_cmp(x->q, above->q) > 0))
            fault = MISSING_NO_POSITION;
        else if (mpq_get_d(x->q) > t->game->n)
            fault = MAX(fault, MISSING_BEYOND_DATA);
        else
            wanted.length[r] = (uint32_t)mpq_get_d(x->q);
        above = x->fault == PRESENT ? x : NULL;
    }
    set(z, fault == PRESENT && slow_is_p(t->game, &wanted));
    z->fault = fault;
}

enum { FULLEST_LAYER = 1000 };

typedef struct {
    size_t count;
    mpq_t items[FULLEST_LAYER];
} rational_list;

static mpq_ptr append(rational_list *l)
{
    REQUIRE(l->count < FULLEST_LAYER, "a layer is too full");
    mpq_init(l->items[l->count]);
    return l->items[l->count++];
}

static int compare_rationals(const void *x, const void *y)
{
    return mpq_cmp(x, y);
}

/* Of a list that is not empty, at the share top/bottom. */
static void find_quantile(rational_list *l, size_t top, size_t bottom, mpq_t z)
{
    qsort(l->items, l->count, sizeof *l->items, compare_rationals);
    const size_t k = (l->count - 1) * top / bottom, rest = (l->count - 1) * top % bottom;
    mpq_sub(z, l->items[k + (rest > 0)], l->items[k]);
    mpz_mul_ui(mpq_numref(z), mpq_numref(z), rest);
    mpz_mul_ui(mpq_denref(z), mpq_denref(z), bottom);
    mpq_canonicalize(z);
    mpq_add(z, z, l->items[k]);
}

static void reduce(meaning means, rational_list *l, value *z)
{
    set(z, 0);
    for (size_t i = 0; i < l->count; i++)
        mpq_add(z->q, z->q, l->items[i]);
    if (means == ALL || means == ANY)
        set(z, means == ALL ? is(z, (long)l->count) : !is(z, 0));
    else if (means != SUM && means != COUNT && l->count == 0)
        z->fault = MISSING_OTHERWISE;
    else if (means == MEAN)
        mpz_mul_ui(mpq_denref(z->q), mpq_denref(z->q), l->count);
    else if (means == LEAST || means == MOST)
        find_quantile(l, means == MOST, 1, z->q);
    else if (means == MEDIAN || means == QUANTILE)
        find_quantile(l, means == MEDIAN ? 1 : 2, means == MEDIAN ? 2 : 7, z->q);
    mpq_canonicalize(z->q);
    for (size_t i = 0; i < l->count; i++)
        mpq_clear(l->items[i]);
}

static void aggregate(slow_term *t, uint32_t a, value *z)
{
    const slow_case *all = t->game->cases[OVER_positions];
    rational_list l;
    l.count = 0;
    int fault = PRESENT;
    bool lacks_selection = false, lacks_values = false; /* for want of data */
    for (const slow_case *c = all; c < all + t->game->count[OVER_positions]; c++) {
        if (c->length[0] != a) continue;
        const value *chosen = t->count > 1 ? evaluate(t->parts[1], c) : NULL;
        if (chosen && chosen->fault == MISSING_BEYOND_DATA) lacks_selection = true;
        if (chosen && !is(chosen, 1)) continue;
        const value *x = evaluate(t->parts[0], c);
        if (x->fault == PRESENT) mpq_set(append(&l), x->q);
        if (x->fault == MISSING_BEYOND_DATA) lacks_values = true;
        fault = MAX(fault, x->fault);
    }
    reduce(t->means, &l, z);
    if ((t->means == ALL && is(z, 0)) || (t->means == ANY && is(z, 1))) return;
    if (lacks_selection || (t->means == COUNT && lacks_values))
        z->fault = MISSING_BEYOND_DATA;
    else if (t->means != COUNT && fault != PRESENT)
        z->fault = fault;
}

static void describe_layer(const slow_term *t, uint32_t a, value *z)
{
    const slow_case *all = t->game->cases[OVER_positions];
    rational_list l;
    l.count = 0;
    long opening = -1;
    for (const slow_case *c = all; c < all + t->game->count[OVER_positions]; c++) {
        const uint32_t last = c->length[t->game->rows - 1];
        if (c->length[0] != a) continue;
        mpq_set_ui(append(&l), last, 1);
        if (c->length[1] == last) opening = last;
    }
    reduce(MEDIAN, &l, z);
    if (t->means == LAYER_HIGH) set(z, mpq_get_d(z->q) / a > SLOW_THRESHOLD);
    if (t->means == LAYER_COUNT) set(z, (long)l.count);
    if (t->means == LAYER_OPENING) set(z, opening);
    if (is(z, -1)) z->fault = MISSING_OTHERWISE;
}

static void look_up_layer(slow_term *t, const slow_case *c, value *z)
{
    const value *x = t->count > 0 && t->means < LEAST ? evaluate(t->parts[0], c) : NULL;
    const double a = x ? mpq_get_d(x->q) : c->length[0];
    const uint32_t known = t->layer;
    t->layer = 0;
    if (x && (x->fault != PRESENT || !is_whole(x))) {
        z->fault = MAX(x->fault, MISSING_OTHERWISE);
    } else if (a < 1 || a > t->game->n) {
        z->fault = MISSING_BEYOND_DATA;
    } else {
        t->layer = (uint32_t)a;
        if (t->layer == known) return;
        if (t->means >= LEAST)
            aggregate(t, t->layer, z);
        else if (t->means == AT)
            copy(z, evaluate(t->parts[1], &(slow_case){{t->layer}}));
        else
            describe_layer(t, t->layer, z);
    }
}

static void operate(slow_term *t, const slow_case *c, value *z)
{
    const value *x = evaluate(t->parts[0], c);
    if (t->means == DEFINED) {
        set(z, x->fault == PRESENT);
    } else if (t->means == SAME || (t->means <= NOT && x->fault != PRESENT)) {
        copy(z, x);
    } else if (t->means == NOT) {
        set(z, is(x, 0));
    } else if (t->means == IF) {
        copy(z, evaluate(t->parts[is(x, 1) ? 1 : 2], c));
    } else if (t->means <= IMPLIES) {
        connect_truths(t->means, x, evaluate(t->parts[1], c), z);
    } else {
        calculate(t->means, x, evaluate(t->parts[1], c), z);
    }
}

static const value *evaluate(slow_term *t, const slow_case *c)
{
    value *z = &t->latest;
    switch (t->means) {
    case CONSTANT: set(z, t->number); break;
    case ROW:
        set(z, c->length[t->number]);
        if (c->length[t->number] == EXPR_MISSING) z->fault = MISSING_OTHERWISE;
        break;
    case EXTENDS: set(z, c->length[t->game->rows - 1] != EXPR_MISSING); break;
    case IS_P: look_up_position(t, c, z); break;
    default: (t->means >= LAYER_COUNT ? look_up_layer : operate)(t, c, z); break;
    }
    return z;
}

double slow_term_value(slow_term *t, const slow_case *c, missing_kind *reason)
{
    const value *z = evaluate(t, c);
    *reason = (missing_kind)MAX(z->fault, MISSING_OTHERWISE);
    return z->fault == PRESENT ? mpq_get_d(z->q) : NAN;
}
