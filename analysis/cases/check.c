/* Tests conjectures on every case, all in one pass, and keeps the first counterexamples. */
#include "analysis/cases/conjectures.h"
#include "analysis/command/command.h"
#include "common/containers/buffer.h"
#include "common/report/quote.h"
#include "common/system/memory.h"
#include "common/vectors.h"

#include <ctype.h>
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
    buffer shown;           /* the values of the counterexamples' names, as doubles */
    optional_range failing; /* the first and the last counterexample, on the axis */
} evidence;

typedef struct {
    const check_options *options;
    char *name;
    const question *asked;
    const expr *statement;
    evidence all;
} conjecture;

typedef struct {
    const check_options *options;
    const source *data;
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
    return cases * c->asked->over->names.shown_count * sizeof(double);
}

static bool show(const conjecture *c, evidence *e, const expr_block *cases, size_t i, error *err)
{
    for (size_t v = 0; v < c->asked->over->names.shown_count; v++) {
        const double value = expr_variable_value(&c->asked->over->names.variables[v], cases, i);
        if (!buffer_append(&e->shown, &value, sizeof value, err)) return false;
    }
    return true;
}

static void extend_failing(optional_range *failing, range more)
{
    if (!failing->given) *failing = (optional_range){more, true};
    failing->value.last = more.last;
}

static bool is_counterexample(const conjecture *c, double truth)
{
    return c->options->strict ? truth != 1 : truth == 0;
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const conjecture *c = context;
    evidence *batch = state;
    VECTOR_ALIGNED double truth[EXPR_BLOCK];
    const uint64_t before = counterexamples_in(c, &batch->counts);
    if (!expr_evaluate_and_count(c->statement, cases, truth, &batch->counts, err)) return false;
    if (counterexamples_in(c, &batch->counts) == before) return true;
    size_t first = 0, last = cases->count - 1;
    while (first < last && !is_counterexample(c, truth[first]))
        first++;
    while (first < last && !is_counterexample(c, truth[last]))
        last--;
    extend_failing(&batch->failing, (range){cases->columns[0][first], cases->columns[0][last]});
    const size_t full = shown_bytes(c, c->options->shown);
    for (size_t i = first; i <= last && batch->shown.size < full; i++)
        if (is_counterexample(c, truth[i]) && !show(c, batch, cases, i, err)) return false;
    return true;
}

static bool end_batch(void *context, void *state, uint32_t last, error *err)
{
    (void)last;
    conjecture *c = context;
    const evidence *batch = state;
    truth_counts_add(&c->all.counts, &batch->counts);
    if (!batch->failing.given) return true;
    extend_failing(&c->all.failing, batch->failing.value);
    const size_t room = shown_bytes(c, c->options->shown) - c->all.shown.size;
    return buffer_append(&c->all.shown, batch->shown.bytes, MIN(room, batch->shown.size), err);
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
    const question_spec spec = {{c, sizeof(evidence), add_cases, end_batch, release_evidence},
                                {{statement, &c->statement, .is_condition = true}},
                                scope_domain(scope, all->data),
                                scope->where,
                                &scope->definitions};
    c->asked = query_ask(all->query, &spec, err);
    return c->asked != NULL;
}

static column column_of_name(const expr_variable *v)
{
    const char *title = expr_variable_title(v);
    if (v->type == EXPR_CONDITION) return FLAG(title);
    if (v->type == EXPR_WHOLE) return INTEGER(title);
    return v->kind == NAME_OF_LAYER ? FIXED(title, 1) : GENERAL(title, 15);
}

/* Conjectures from a file share a table. It has the rows, and any other name that is in a key. */
static void add_shared_columns(report_table *t, const checker *all, uint32_t rows)
{
    COLUMNS(t, TEXT("name"));
    for (uint32_t row = 0; row < rows; row++)
        COLUMNS(t, INTEGER(row_name_of(row, rows).text));
    for (const conjecture *c = all->items; c < all->items + all->count; c++) {
        const expr_vocabulary *names = &c->asked->over->names;
        for (const expr_variable *v = names->variables; v < names->variables + names->key_count;
             v++)
            if (!v->is_unlisted && !report_has_column(t, v->name)) COLUMNS(t, INTEGER(v->name));
        if (names->spell_key && !report_has_column(t, "position")) COLUMNS(t, TEXT("position"));
    }
}

/* The value of a name among the first `count`, or a blank. */
static cell value_named(const char *name, const expr_vocabulary *names, size_t count,
                        const double *values)
{
    for (size_t v = 0; v < count; v++)
        if (strcmp(expr_variable_title(&names->variables[v]), name) == 0) return NUM(values[v]);
    return BLANK;
}

static case_text spelt_case(const expr_vocabulary *names, const double *values)
{
    case_key key = {(uint32_t)names->key_count, .spell = names->spell_key};
    for (size_t v = 0; v < key.count; v++)
        key.values[v] = (uint32_t)values[v];
    return case_key_text(&key);
}

static void add_counterexample(report_table *t, const conjecture *c, const double *values,
                               bool is_shared)
{
    const expr_vocabulary *names = &c->asked->over->names;
    if (is_shared) CELLS(t, STR(c->name));
    for (size_t i = is_shared; i < t->column_count; i++) {
        const char *name = t->columns[i].name;
        if (names->spell_key && strcmp(name, "position") == 0)
            CELLS(t, STR(spelt_case(names, values).text));
        else
            CELLS(t,
                  is_shared ? value_named(name, names, names->key_count, values) : NUM(values[i]));
    }
}

static void add_counterexamples(report *out, const checker *all, uint32_t rows)
{
    const bool is_shared = all->options->file;
    const expr_vocabulary *own = &all->items->asked->over->names;
    report_table *t = report_add_table(out, "counterexamples", "The smallest counterexamples");
    if (is_shared) t->role = TABLE_EVIDENCE;
    if (is_shared) add_shared_columns(t, all, rows);
    for (size_t v = 0; !is_shared && v < own->shown_count; v++)
        if (!own->variables[v].is_unlisted) COLUMNS(t, column_of_name(&own->variables[v]));
    if (!is_shared && own->spell_key) COLUMNS(t, TEXT("position"));
    for (const conjecture *c = all->items; c < all->items + all->count; c++) {
        for (size_t at = 0; at < c->all.shown.size; at += shown_bytes(c, 1)) {
            double values[EXPR_MOST_VARIABLES];
            memcpy(values, c->all.shown.bytes + at, shown_bytes(c, 1));
            add_counterexample(t, c, values, is_shared);
        }
    }
}

static void note_verdict(report *out, const checker *all)
{
    const conjecture *c = all->items;
    const char *statement = all->options->statement;
    const scope_text scope = query_describe(all->query);
    const short_text cases = text_of_count(cases_of(c));
    const char *worth = c->asked->over->worth;
    if (c->all.failing.given)
        report_finding(out, "%s fails for %s of %s cases %s. The last counterexample has %s = %u.",
                       statement, text_of_count(counterexamples_in(c, &c->all.counts)).text,
                       cases.text, scope.text, c->asked->over->kind->axis->name,
                       c->all.failing.value.last);
    else if (truth_counts_missing(&c->all.counts))
        report_finding(out, "%s holds ONLY WHERE IT HAS A VALUE: in %s of the %s cases %s. %s",
                       statement, cases.text,
                       text_of_count(cases_of(c) + truth_counts_missing(&c->all.counts)).text,
                       scope.text, worth);
    else
        report_finding(out, "%s holds for all %s cases %s. %s", statement, cases.text, scope.text,
                       worth);
}

static void sum_up_file(report *out)
{
    const report_table *t = report_find(out, "verdicts");
    const quoted_list failing = quote_rows_where(t, "name", "verdict", "fails");
    const short_text all = quote_count(report_rows(t), "conjecture");
    if (failing.count > 0)
        report_summary(out, "%zu of %s %s: %s.", failing.count, all.text,
                       failing.count == 1 ? "fails" : "fail", failing.text);
    else
        report_summary(out, "No counterexample was found to the %s.", all.text);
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

static const domain_axis *axis_of(const conjecture *c)
{
    return c->asked->over->kind->axis;
}

/* Whether no earlier conjecture has its axis. Those that share one go equally far. */
static bool is_first_on_its_axis(const checker *all, const conjecture *c)
{
    for (const conjecture *earlier = all->items; earlier < c; earlier++)
        if (axis_of(earlier) == axis_of(c)) return false;
    return true;
}

/* The table always has columns for a, and gains two for each other axis. */
static bool adds_an_axis(const checker *all, const conjecture *c)
{
    return axis_of(c) != &axis_of_layers && is_first_on_its_axis(all, c);
}

static report_table *add_verdict_table(report *out, const checker *all)
{
    char caption[DOMAINS * 2 * sizeof(short_text)] = "";
    for (const conjecture *c = all->items; c < all->items + all->count; c++) {
        const size_t used = strlen(caption);
        if (!is_first_on_its_axis(all, c)) continue;
        snprintf(caption + used, sizeof caption - used, "%s%s %s", used ? ", and " : "",
                 c->asked->over->standing, c->asked->over->extent.text);
    }
    report_table *t = report_add_table(out, "verdicts", "%c%s", toupper(*caption), caption + 1);
    if (!all->options->file) t->role = TABLE_DETAIL;
    COLUMNS(t, TEXT("name"), TEXT("verdict"), TEXT("over"), INTEGER("cases"),
            UNLESS_EMPTY(INTEGER("undefined")), INTEGER("counterexamples"),
            UNLESS_EMPTY(INTEGER("first_a")), UNLESS_EMPTY(INTEGER("last_a")),
            DETAIL(INTEGER("not_a_position")), DETAIL(INTEGER("beyond_data")));
    for (const conjecture *c = all->items; c < all->items + all->count; c++) {
        if (is_first_on_its_axis(all, c) && all->options->file && c->asked->over->caveat)
            report_caution(out, "%s", c->asked->over->caveat);
        if (adds_an_axis(all, c))
            COLUMNS(t, IF_ROOM(INTEGER(text_format("first_%s", axis_of(c)->name).text)),
                    IF_ROOM(INTEGER(text_format("last_%s", axis_of(c)->name).text)));
    }
    COLUMNS(t, UNLESS_EMPTY(INTEGER("dropped_terms")));
    return t;
}

static void add_failing(report_table *t, const conjecture *c, const domain_axis *axis)
{
    const bool shown = c->all.failing.given && axis_of(c) == axis;
    CELLS(t, shown ? NUM(c->all.failing.value.first) : BLANK,
          shown ? NUM(c->all.failing.value.last) : BLANK);
}

static bool add_verdicts(const request *r, report *out, const checker *all, error *err)
{
    report_table *t = add_verdict_table(out, all);
    const conjecture *untested = NULL;
    for (const conjecture *c = all->items; c < all->items + all->count; c++) {
        const truth_counts *counts = &c->all.counts;
        const bool fails = c->all.failing.given;
        CELLS(t, STR(c->name),
              STR(fails         ? "fails"
                  : cases_of(c) ? "holds"
                                : "no cases"),
              STR(c->asked->over->kind->name), NUM(cases_of(c)), NUM(truth_counts_missing(counts)),
              NUM(counterexamples_in(c, counts)));
        add_failing(t, c, &axis_of_layers);
        CELLS(t, NUM(counts->missing[MISSING_NO_POSITION]),
              NUM(counts->missing[MISSING_BEYOND_DATA]));
        for (const conjecture *other = all->items; other < all->items + all->count; other++)
            if (adds_an_axis(all, other)) add_failing(t, c, axis_of(other));
        CELLS(t, NUM(c->asked->dropped_terms));
        if (c->asked->dropped_terms > 0)
            say(r->messages, "warning",
                "%s: its aggregates passed over %s terms whose condition has no value; test for "
                "them with defined(...)",
                c->name, text_of_count(c->asked->dropped_terms).text);
        warn_of_missing(r, c, "the statement", counts,
                        all->options->strict ? "which count against it"
                                             : "which count neither way; see --strict");
        warn_of_missing(r, c, "'where'", &c->asked->selected, "which are left out");
        out->refuted = out->refuted || fails;
        if (cases_of(c) == 0) untested = c;
    }
    if (out->refuted || !untested) return true;
    return FAIL_SHORT(err, "%s: no case %s is %s, so nothing was tested", untested->name,
                      untested->asked->over->extent.text,
                      truth_counts_missing(&untested->all.counts) ? "defined" : "selected");
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const check_options *o = r->options;
    checker all = {o, data, query_open(r, data, &o->scope, err)};
    if (!all.query) return false;
    bool ok = o->file ? conjectures_read(o->file, &o->scope.definitions, add_conjecture, &all, err)
                      : add_conjecture(&all, "conjecture", o->statement, &o->scope, err);
    ok = ok && query_run(all.query, err) && add_verdicts(r, out, &all, err);
    if (ok) add_counterexamples(out, &all, data->rows);
    if (ok && !o->file) note_verdict(out, &all);
    if (ok && o->file) sum_up_file(out);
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
    if (o->file && (o->scope.where || !scope_has_usual_domain(&o->scope)))
        return FAIL(err, "with --file, put 'where' and 'over' on each conjecture's line");
    if (!o->file) o->statement = request_take_operand(r);
    if (!o->file && !o->statement)
        return FAIL(err, "check needs an expression, as in: %s", r->command->example);
    return scope_prepare(r, &o->scope, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    SCOPE_OPTIONS(check_options),
    {"file", "FILE",
     "check the conjectures in FILE in place of EXPR. Each line is `NAME: EXPR`, perhaps followed "
     "by `; over layers` or `; where EXPR`; or it is `let NAME = EXPR`",
     FIELD(check_options, file), .file = READS_FILE},
    {"show", "COUNT", "how many counterexamples to show", FIELD(check_options, shown),
     .initial = "5", .least = 1, .most = 100},
    {"strict", NULL, "count a case in which EXPR has no value as a counterexample",
     FIELD(check_options, strict)},
    REPORT_OPTIONS,
    {0},
};

const command command_check = {
    .name = "check",
    .operands = "EXPR SOURCE",
    .summary = "test a conjecture",
    .description =
        "Tests the condition EXPR in every case. It says that the condition holds, or else gives "
        "the smallest counterexamples, their number, and the last a that has one. The exit status "
        "is 0 if the condition holds, 1 if it fails, and 2 if no case was selected.",
    .example = "chomp check 'a - b <= 1.3*c + 3' -n 300",
    .options = options,
    .options_size = sizeof(check_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
