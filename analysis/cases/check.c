/* Tests conjectures on every case, all in one pass, and keeps the first counterexamples. */
#include "analysis/cases/conjectures.h"
#include "analysis/command/command.h"
#include "common/containers/buffer.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *statement, *file;
    case_scope scope;
    uint32_t shown;
    bool strict;
} check_options;

enum { MOST_CONJECTURES = 100 };

typedef struct {
    truth_counts counts;
    buffer shown; /* the values of the counterexamples' names, as doubles */
} evidence;

typedef struct {
    const check_options *options;
    char *name;
    const question *asked;
    const expr *statement;
    evidence all;
    optional_range failing; /* the first and last a, or over columns c, with a counterexample */
    short_text extent;
} conjecture;

typedef struct {
    const check_options *options;
    query *query;
    size_t count;
    conjecture items[MOST_CONJECTURES];
} checker;

static uint64_t counterexamples_in(const conjecture *c, const truth_counts *counts)
{
    return counts->fails + (c->options->strict ? truth_counts_missing(counts) : 0);
}

static uint64_t cases_of(const conjecture *c)
{
    return c->all.counts.holds + counterexamples_in(c, &c->all.counts);
}

static size_t shown_bytes(const conjecture *c, size_t cases)
{
    return cases * c->asked->names->shown_count * sizeof(double);
}

static bool show(const conjecture *c, evidence *e, const expr_block *cases, size_t i, error *err)
{
    for (size_t v = 0; v < c->asked->names->shown_count; v++) {
        const double value = expr_variable_value(&c->asked->names->variables[v], cases, i);
        if (!buffer_append(&e->shown, &value, sizeof value, err)) return false;
    }
    return true;
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const conjecture *c = context;
    evidence *layer = state;
    double truth[EXPR_BLOCK];
    const uint64_t before = counterexamples_in(c, &layer->counts);
    if (!expr_evaluate_and_count(c->statement, cases, truth, &layer->counts, err)) return false;
    if (counterexamples_in(c, &layer->counts) == before) return true;
    const size_t full = shown_bytes(c, c->options->shown);
    for (size_t i = 0; i < cases->count && layer->shown.size < full; i++) {
        const bool fails = c->options->strict ? truth[i] != 1 : truth[i] == 0;
        if (fails && !show(c, layer, cases, i, err)) return false;
    }
    return true;
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    conjecture *c = context;
    const evidence *layer = state;
    truth_counts_add(&c->all.counts, &layer->counts);
    if (counterexamples_in(c, &layer->counts) == 0) return true;
    c->failing = (optional_range){.given = true,
                                  .value = {c->failing.given ? c->failing.value.first : a, a}};
    const size_t room = shown_bytes(c, c->options->shown) - c->all.shown.size;
    return buffer_append(&c->all.shown, layer->shown.bytes, MIN(room, layer->shown.size), err);
}

static void release_evidence(void *state)
{
    buffer_clear(&((evidence *)state)->shown);
}

static bool add_conjecture(void *context, const char *name, const char *statement,
                           const case_scope *scope, error *err)
{
    checker *all = context;
    if (all->count == MOST_CONJECTURES)
        return FAIL(err, "a file may have at most %d conjectures", MOST_CONJECTURES);
    for (size_t i = 0; i < all->count; i++)
        if (strcmp(all->items[i].name, name) == 0)
            return FAIL(err, "the name '%s' is used twice", name);
    conjecture *c = &all->items[all->count];
    *c = (conjecture){all->options, strdup(name)};
    if (!c->name) return FAIL_MEMORY(err);
    all->count++;
    const case_scope reach = {scope->over, .max_c = all->options->scope.max_c};
    c->extent = scope_extent(&reach, query_layers(all->query).last);
    const case_consumer to = {c, sizeof(evidence), add_cases, end_layer, release_evidence};
    question *asked = query_ask(all->query, scope, to, err);
    c->asked = asked;
    c->statement = asked ? query_compile_condition(all->query, asked, statement, err) : NULL;
    return c->statement != NULL;
}

/* Conjectures from a file share a table, whose columns are then just the rows. */
static void add_counterexamples(report *out, const checker *all, uint32_t rows)
{
    const bool shared = all->options->file;
    const expr_vocabulary *names = all->items[0].asked->names;
    const size_t width = shared ? rows : names->shown_count;
    report_table *t = report_add_table(out, "counterexamples", "The smallest counterexamples");
    if (shared) COLUMNS(t, TEXT("name"));
    for (uint32_t i = 0; i < width; i++) {
        const expr_variable *v = &names->variables[i];
        COLUMNS(t, shared                      ? INTEGER(row_name_of(i, rows).text)
                   : v->type == EXPR_CONDITION ? FLAG(v->name)
                   : v->type == EXPR_WHOLE     ? INTEGER(v->name)
                                               : FIXED(v->name, 1));
    }
    for (const conjecture *c = all->items; c < all->items + all->count; c++) {
        for (size_t at = 0; at < c->all.shown.size; at += shown_bytes(c, 1)) {
            double values[EXPR_MOST_VARIABLES];
            memcpy(values, c->all.shown.bytes + at, shown_bytes(c, 1));
            if (shared) CELLS(t, STR(c->name));
            const size_t first = shared ? c->asked->over->first_row : 0;
            const size_t end = shared ? first + c->asked->names->key_count : width;
            for (size_t v = 0; v < width; v++)
                CELLS(t, first <= v && v < end ? NUM(values[v - first]) : BLANK);
        }
    }
}

static void note_verdict(report *out, const checker *all)
{
    const conjecture *c = all->items;
    const char *statement = all->options->statement;
    const scope_text scope = query_describe(all->query, &all->options->scope);
    const short_text cases = text_of_count(cases_of(c));
    const bool is_proved = c->asked->over->is_proved;
    const char *worth = is_proved ? columns_caveat : "This is observed, not proved.";
    if (c->failing.given)
        report_note(out, "%s fails for %s of %s cases%s. The last counterexample has %s = %u.",
                    statement, text_of_count(counterexamples_in(c, &c->all.counts)).text,
                    cases.text, scope.text, is_proved ? "c" : "a", c->failing.value.last);
    else if (truth_counts_missing(&c->all.counts))
        report_note(out, "%s holds ONLY WHERE IT HAS A VALUE: in %s of the %s cases%s. %s",
                    statement, cases.text,
                    text_of_count(cases_of(c) + truth_counts_missing(&c->all.counts)).text,
                    scope.text, worth);
    else
        report_note(out, "%s holds for all %s cases%s. %s", statement, cases.text, scope.text,
                    worth);
}

/* On standard error, so that it is seen whatever the format, and wherever the report goes. */
static void warn_of_missing(const request *r, const conjecture *c, const char *what,
                            const truth_counts *counts, const char *outcome)
{
    if (truth_counts_missing(counts) == 0) return;
    say(r->messages, "warning",
        "%s: %s has no value in %s of the cases (%s beyond the data, %s not a position, %s "
        "otherwise), %s",
        c->name, what, text_of_count(truth_counts_missing(counts)).text,
        text_of_count(counts->missing[MISSING_BEYOND_DATA]).text,
        text_of_count(counts->missing[MISSING_NO_POSITION]).text,
        text_of_count(counts->missing[MISSING_OTHERWISE]).text, outcome);
}

/* The first conjecture over columns, or the first over anything else; NULL if there is none. */
static const conjecture *first_of_kind(const checker *all, bool is_proved)
{
    for (const conjecture *c = all->items; c < all->items + all->count; c++)
        if (c->asked->over->is_proved == is_proved) return c;
    return NULL;
}

static report_table *add_verdict_table(report *out, const checker *all)
{
    const conjecture *proved = first_of_kind(all, true), *observed = first_of_kind(all, false);
    if (proved && observed)
        return report_add_table(out, "verdicts", "Observed %s, and over columns decided %s",
                                observed->extent.text, proved->extent.text);
    return report_add_table(out, "verdicts", "%s %s", proved ? "Decided" : "Observed",
                            all->items->extent.text);
}

static void add_failing(report_table *t, const conjecture *c, bool is_proved)
{
    const bool shown = c->failing.given && c->asked->over->is_proved == is_proved;
    CELLS(t, shown ? NUM(c->failing.value.first) : BLANK,
          shown ? NUM(c->failing.value.last) : BLANK);
}

static bool add_verdicts(const request *r, report *out, const checker *all, error *err)
{
    const bool has_columns = first_of_kind(all, true) != NULL;
    report_table *t = add_verdict_table(out, all);
    COLUMNS(t, TEXT("name"), TEXT("verdict"), TEXT("over"), INTEGER("cases"), INTEGER("undefined"),
            INTEGER("counterexamples"), INTEGER("first_a"), INTEGER("last_a"),
            INTEGER("not_a_position"), INTEGER("beyond_data"));
    if (has_columns) COLUMNS(t, INTEGER("first_c"), INTEGER("last_c"));
    const conjecture *untested = NULL;
    for (const conjecture *c = all->items; c < all->items + all->count; c++) {
        const truth_counts *counts = &c->all.counts;
        const bool fails = c->failing.given;
        CELLS(t, STR(c->name),
              STR(fails         ? "fails"
                  : cases_of(c) ? "holds"
                                : "no cases"),
              STR(c->asked->over->name), NUM(cases_of(c)), NUM(truth_counts_missing(counts)),
              NUM(counterexamples_in(c, counts)));
        add_failing(t, c, false);
        CELLS(t, NUM(counts->missing[MISSING_NO_POSITION]),
              NUM(counts->missing[MISSING_BEYOND_DATA]));
        if (has_columns) add_failing(t, c, true);
        warn_of_missing(r, c, "the statement", counts,
                        all->options->strict ? "which count against it"
                                             : "which count neither way; see --strict");
        warn_of_missing(r, c, "'where'", &c->asked->selected, "which are left out");
        out->refuted = out->refuted || fails;
        if (cases_of(c) == 0) untested = c;
    }
    if (out->refuted || !untested) return true;
    return FAIL_SHORT(err, "%s: no case %s is %s, so nothing was tested", untested->name,
                      untested->extent.text,
                      truth_counts_missing(&untested->all.counts) ? "defined" : "selected");
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const check_options *o = r->options;
    checker all = {o, query_open(r, data, &o->scope, err)};
    if (!all.query) return false;
    bool ok = o->file ? conjectures_read(o->file, add_conjecture, &all, err)
                      : add_conjecture(&all, "conjecture", o->statement, &o->scope, err);
    ok = ok && query_run(all.query, err) && add_verdicts(r, out, &all, err);
    if (ok) add_counterexamples(out, &all, data->rows);
    if (ok && !o->file) note_verdict(out, &all);
    if (ok && o->file && first_of_kind(&all, true)) report_note(out, "%s", columns_caveat);
    for (conjecture *c = all.items; c < all.items + all.count; c++) {
        free(c->name);
        release_evidence(&c->all);
    }
    query_close(all.query);
    return ok;
}

static bool prepare(request *r, error *err)
{
    check_options *o = r->options;
    if (o->file && (o->scope.where || o->scope.over != OVER_positions))
        return FAIL(err, "with --file, put 'where' and 'over' on each conjecture's line");
    if (!o->file) o->statement = request_take_operand(r);
    if (!o->file && !o->statement)
        return FAIL(err, "check needs an expression, as in: %s", r->command->example);
    return scope_prepare(r, &o->scope, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    SCOPE_OPTIONS_WITH_COLUMNS(check_options),
    {"file", "FILE",
     "check these in place of EXPR, one on each line as NAME: EXPR [; over DOMAIN] [; where EXPR]",
     FIELD(check_options, file), .file = READS_FILE},
    {"show", "COUNT", "how many counterexamples to show", FIELD(check_options, shown),
     .initial = "5", .least = 1, .most = 100},
    {"strict", NULL, "a case in which it has no value is a counterexample",
     FIELD(check_options, strict)},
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
