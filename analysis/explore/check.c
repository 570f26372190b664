/* Tests conjectures on every case, all in one pass, and keeps the first counterexamples. */
#include "analysis/command/command.h"
#include "analysis/explore/conjectures.h"
#include "common/buffer.h"

#include <string.h>

typedef struct {
    const char *statement, *file;
    case_scope scope;
    uint32_t shown;
} check_options;

typedef struct {
    uint64_t cases, undefined, counterexamples;
    uint32_t first_a, last_a; /* of the counterexamples */
    buffer shown;             /* the values of their variables, as doubles */
} evidence;

typedef struct {
    size_t count;
    evidence of[MOST_CONJECTURES];
} all_evidence;

typedef struct {
    conjecture_list list;
    size_t variables[DOMAINS];
    size_t most_shown;
    all_evidence all;
} checker;

static size_t shown_bytes(const checker *c, domain over, size_t cases)
{
    return cases * c->variables[over] * sizeof(double);
}

static bool show(const checker *c, evidence *e, domain over, const expr_block *cases, size_t i,
                 error *err)
{
    for (size_t v = 0; v < c->variables[over]; v++) {
        const double value = expr_case_value(cases, v, i);
        if (!buffer_append(&e->shown, &value, sizeof value, err)) return false;
    }
    return true;
}

static bool weigh(const checker *c, const conjecture *claim, evidence *e, const expr_block *cases,
                  error *err)
{
    selection room;
    double truth[EXPR_BLOCK];
    cases = cases_select(claim->where, cases, &room, err);
    if (!cases || !expr_evaluate(claim->statement, cases, truth, err)) return false;
    const truth_counts counts = expr_count_truths(truth, cases->count);
    e->cases += counts.holds + counts.fails;
    e->counterexamples += counts.fails;
    e->undefined += cases->count - counts.holds - counts.fails;
    const size_t full = shown_bytes(c, claim->over, c->most_shown);
    for (size_t i = 0; counts.fails && i < cases->count && e->shown.size < full; i++)
        if (truth[i] == 0 && !show(c, e, claim->over, cases, i, err)) return false;
    return true;
}

static bool add_cases(const void *context, void *state, domain over, const expr_block *cases,
                      error *err)
{
    const checker *c = context;
    all_evidence *layer = state;
    layer->count = c->list.count;
    for (size_t i = 0; i < c->list.count; i++)
        if (c->list.items[i].over == over &&
            !weigh(c, &c->list.items[i], &layer->of[i], cases, err))
            return false;
    return true;
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    checker *c = context;
    const all_evidence *layer = state;
    for (size_t i = 0; i < layer->count; i++) {
        const evidence *part = &layer->of[i];
        evidence *total = &c->all.of[i];
        total->cases += part->cases;
        total->undefined += part->undefined;
        if (part->counterexamples == 0) continue;
        total->counterexamples += part->counterexamples;
        if (total->first_a == 0) total->first_a = a;
        total->last_a = a;
        const size_t room =
            shown_bytes(c, c->list.items[i].over, c->most_shown) - total->shown.size;
        if (!buffer_append(&total->shown, part->shown.bytes, MIN(room, part->shown.size), err))
            return false;
    }
    return true;
}

static void release_evidence(void *state)
{
    all_evidence *all = state;
    for (size_t i = 0; i < all->count; i++)
        buffer_clear(&all->of[i].shown);
}

/* Conjectures over different domains share a table, whose columns are then just the rows. */
static void add_counterexamples(report *out, const checker *c, const source *data, bool named)
{
    const expr_vocabulary names =
        cases_vocabulary(named ? OVER_POSITIONS : c->list.items[0].over, data);
    const size_t lengths[DOMAINS] = {data->rows, data->rows - 1, 1};
    report_table *t = report_add_table(out, "counterexamples", "The smallest counterexamples");
    if (named) COLUMNS(t, TEXT("name"));
    for (const expr_variable *v = names.variables; v < names.variables + names.count; v++)
        COLUMNS(t, v->type == EXPR_CONDITION ? FLAG(v->name)
                   : v->type == EXPR_WHOLE   ? INTEGER(v->name)
                                             : FIXED(v->name, 1));
    for (size_t i = 0; i < c->list.count; i++) {
        const conjecture *claim = &c->list.items[i];
        const buffer *shown = &c->all.of[i].shown;
        for (size_t at = 0; at < shown->size; at += shown_bytes(c, claim->over, 1)) {
            double values[EXPR_MOST_VARIABLES];
            memcpy(values, shown->bytes + at, shown_bytes(c, claim->over, 1));
            if (named) CELLS(t, STR(claim->name));
            for (size_t v = 0; v < names.count; v++)
                CELLS(t, !named || v < lengths[claim->over] ? NUM(values[v]) : BLANK);
        }
    }
}

static void note_verdict(report *out, const evidence *e, const check_options *o, uint32_t n)
{
    const uint32_t first = o->scope.range.given ? o->scope.range.value.first : 1;
    const short_text from = first > 1 ? text_format(" from a = %u", first) : (short_text){""};
    const char *with = o->scope.where ? ", where " : "",
               *where = o->scope.where ? o->scope.where : "";
    if (e->counterexamples)
        report_note(
            out,
            "%s fails for %s of %s cases%s up to n = %u%s%s. The last counterexample has a = %u.",
            o->statement, text_of_count(e->counterexamples).text, text_of_count(e->cases).text,
            from.text, n, with, where, e->last_a);
    else
        report_note(out,
                    "%s holds for all %s cases%s up to n = %u%s%s. This is observed, not proved.",
                    o->statement, text_of_count(e->cases).text, from.text, n, with, where);
    if (e->undefined)
        report_note(out,
                    "It has no value in %s more cases (a division by zero or a missing value), "
                    "which count neither way.",
                    text_of_count(e->undefined).text);
}

static bool add_verdicts(report *out, const checker *c, uint32_t n, error *err)
{
    report_table *t = report_add_table(out, "verdicts", "Observed up to n = %u", n);
    COLUMNS(t, TEXT("name"), TEXT("verdict"), TEXT("over"), INTEGER("cases"), INTEGER("undefined"),
            INTEGER("counterexamples"), INTEGER("first_a"), INTEGER("last_a"));
    size_t empty = c->list.count;
    for (size_t i = 0; i < c->list.count; i++) {
        const evidence *e = &c->all.of[i];
        CELLS(t, STR(c->list.items[i].name),
              STR(e->counterexamples ? "fails"
                  : e->cases         ? "holds"
                                     : "no cases"),
              STR(domain_name(c->list.items[i].over)), NUM(e->cases), NUM(e->undefined),
              NUM(e->counterexamples), e->first_a ? NUM(e->first_a) : BLANK,
              e->last_a ? NUM(e->last_a) : BLANK);
        out->refuted = out->refuted || e->counterexamples;
        if (e->cases == 0) empty = i;
    }
    if (out->refuted || empty == c->list.count) return true;
    return FAIL_SHORT(err, "%s: no case up to n = %u is %s, so nothing was tested",
                      c->list.items[empty].name, n,
                      c->all.of[empty].undefined ? "defined" : "selected");
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const check_options *o = r->options;
    checker c = {.most_shown = o->shown};
    bool ok = o->file ? conjectures_read(&c.list, data, o->file, err)
                      : conjectures_add(&c.list, data, "conjecture", o->statement, &o->scope, err);
    c.all.count = c.list.count;
    unsigned domains = 0;
    for (size_t i = 0; i < c.list.count; i++)
        domains |= DOMAIN_BIT(c.list.items[i].over);
    for (domain over = 0; over < DOMAINS; over++)
        c.variables[over] = cases_vocabulary(over, data).count;
    const case_consumer to = {&c, sizeof(all_evidence), add_cases, end_layer, release_evidence};
    const uint32_t n = cases_last_layer(&o->scope, data);
    if (ok) cases_check_threshold(r, &o->scope, domains & DOMAIN_BIT(OVER_LAYERS));
    ok = ok && cases_scan(data, &o->scope, domains, &to, err) && add_verdicts(out, &c, n, err);
    if (ok) add_counterexamples(out, &c, data, o->file);
    if (ok && !o->file) note_verdict(out, c.all.of, o, n);
    release_evidence(&c.all);
    conjectures_clear(&c.list);
    return ok;
}

static bool prepare(request *r, error *err)
{
    check_options *o = r->options;
    if (o->file)
        return (!o->scope.where && o->scope.over == OVER_POSITIONS) ||
               FAIL(err, "with --file, put 'where' and 'over' on each conjecture's line");
    o->statement = request_take_operand(r);
    return o->statement || FAIL(err, "check needs an expression, as in: %s", r->command->example);
}

static const option options[] = {
    SOURCE_OPTIONS,
    SCOPE_OPTIONS(check_options),
    {"file", "FILE",
     "check these in place of EXPR, one on each line as NAME: EXPR [; over layers] [; where EXPR]",
     FIELD(check_options, file), .file = READS_FILE},
    {"show", "COUNT", "how many counterexamples to show", FIELD(check_options, shown),
     .initial = "5", .least = 1, .most = 100},
    REPORT_OPTIONS,
    {0},
};

const command command_check = {
    .name = "check",
    .operands = "EXPR SOURCE",
    .summary = "test a conjecture",
    .description = "Says that a condition holds in every case, or gives the smallest "
                   "counterexamples, their number and the last a that has one. The exit status is "
                   "0 if it holds, 1 if it fails, and 2 if no case was selected.",
    .example = "chomp check 'a - b <= 1.3*c + 3' -n 300",
    .options = options,
    .options_size = sizeof(check_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
