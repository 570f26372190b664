/* Each claim is judged twice, and separately: whether its published number reproduces, and
 * whether its conclusion survives a control. Both are formulas over the cells of recipes'
 * reports (see audit.h), so the audit computes nothing itself, and a reader can rerun any line
 * with the command shown under "settings". */
#include "analysis/paper/audit.h"

#include "analysis/expr/expr.h"
#include "analysis/source/text/named_columns.h"
#include "common/report/quote.h"

#include <stdlib.h>
#include <string.h>

enum { ID, SECTION, CLAIM, PUBLISHED, TOLERANCE, OURS, CONTROL, CONDITION, LEAST_N, KIND, REMARK };
static const char *const claim_columns[] = {"id",        "section", "claim",   "published",
                                            "tolerance", "ours",    "control", "condition",
                                            "least_n",   "kind",    "remark",  NULL};

/* SURVIVES and FAILS are verdicts on a conclusion, and NEEDS_LARGER_N on that or on a number. */
typedef enum { EXACT, CLOSE, DIFFERS, SURVIVES, FAILS, NEEDS_LARGER_N, OPEN, VERDICTS } verdict;
static const char *const verdict_names[VERDICTS] = {
    "exact", "close", "differs", "survives", "fails", "needs_larger_n", "open"};

typedef struct {
    const audit_runs *runs;
    report_table *claims, *controls;
    report_table *for_people, *disputed; /* the claims again, with statements as yes or no */
    size_t tally[VERDICTS];              /* how many claims have each verdict */
} audit;

typedef struct {
    double value;         /* NaN if a run was not possible, or left the cell empty */
    uint32_t needs_n;     /* if the source is too short for a run; otherwise 0 */
    const char *settings; /* of the first run */
    bool is_flag;
} finding;

typedef struct {
    finding result;
    char shown[EXPR_LONGEST + 1]; /* with the numbers filled in, for people */
} outcome;

/* Appends up to `length` bytes to a buffer of EXPR_LONGEST + 1. */
static void append(char *text, const char *more, size_t length)
{
    const size_t used = strlen(text);
    snprintf(text + used, EXPR_LONGEST + 1 - used, "%.*s", (int)length, more);
}

/* Finds the cell that RECIPE|PART|ROW|COLUMN names. A recipe for which the data are too short is
 * no error: its value is missing, and the verdict says what n it needs. */
static bool look_up(const audit_runs *all, const char *reference, uint32_t least_n, finding *found,
                    error *err)
{
    short_text copy = text_format("%s", reference);
    char *rest = copy.text;
    const char *name = strsep(&rest, "|");
    const char *part = strsep(&rest, "|");
    const char *key = strsep(&rest, "|");
    audit_run run;
    if (!rest) return FAIL(err, "expected {RECIPE|PART|ROW|COLUMN}");
    if (!all->find(all->context, name, least_n, &run, err)) return false;
    *found = (finding){NAN, run.result ? 0 : run.needs_n, run.settings};
    if (!run.result) return true;
    const report_table *t = report_find(run.result, part);
    const size_t row = *key ? report_row_of(t, key) : 0;
    if (!t) return FAIL(err, "there is no part '%s'", part);
    if (!report_has_column(t, rest)) return FAIL(err, "there is no column '%s'", rest);
    if (row == report_rows(t)) return FAIL(err, "there is no row '%s'", key);
    found->value = report_number(t, row, rest);
    found->is_flag = report_column(t, rest)->type == COLUMN_FLAG;
    return true;
}

static short_text in_language(const finding *f)
{
    if (f->is_flag) return text_format("%s", f->value != 0 ? "true" : "false");
    return text_format("(%s)", text_of_real(f->value).text);
}

static short_text in_words(const finding *f)
{
    return f->is_flag ? text_format("%s", f->value != 0 ? "yes" : "no")
                      : text_format("%.6g", f->value);
}

/* Puts the value of each {reference} into the formula, and evaluates the result as a constant
 * expression. Two copies are built: one at full precision to evaluate, and one to show. */
static bool compute(const audit_runs *all, const char *formula, uint32_t least_n, outcome *out,
                    error *err)
{
    char exact[EXPR_LONGEST + 1] = "";
    *out = (outcome){.result = {.value = NAN}};
    bool has_value = *formula;
    while (*formula) {
        const bool is_reference = *formula == '{';
        formula += is_reference;
        const size_t length = strcspn(formula, is_reference ? "}" : "{");
        if (is_reference) {
            finding found;
            const short_text reference = text_format("%.*s", (int)length, formula);
            if (!look_up(all, reference.text, least_n, &found, err))
                return FAIL_IN(err, "{%s}", reference.text);
            out->result.needs_n = MAX(out->result.needs_n, found.needs_n);
            has_value = has_value && !isnan(found.value);
            if (!out->result.settings) out->result.settings = found.settings;
            append(exact, in_language(&found).text, sizeof(short_text));
            append(out->shown, in_words(&found).text, sizeof(short_text));
        } else {
            append(exact, formula, length);
            append(out->shown, formula, length);
        }
        formula += length + (is_reference && formula[length]);
    }
    return !has_value || expr_constant(exact, &out->result.value, err);
}

static bool is_of_kind(const named_record *claim, const char *kind)
{
    return strcmp(named_text(claim, KIND), kind) == 0;
}

/* Exact is within half a unit of the last printed digit; close is within the stated tolerance. */
static verdict judge_number(const named_record *claim, double ours)
{
    const double rounding_allowance = 1 + 1e-9; /* a miss of just half a unit is still exact */
    if (isnan(ours)) return NEEDS_LARGER_N;
    if (is_of_kind(claim, "conjecture")) return OPEN;
    const char *published = named_text(claim, PUBLISHED);
    const double miss = fabs(ours - strtod(published, NULL));
    if (miss <= text_half_unit(published) * rounding_allowance) return EXACT;
    return miss <= strtod(named_text(claim, TOLERANCE), NULL) ? CLOSE : DIFFERS;
}

static verdict judge_conclusion(double condition)
{
    if (isnan(condition)) return NEEDS_LARGER_N;
    return condition != 0 ? SURVIVES : FAILS;
}

static short_text verdict_text(verdict v, const finding *f)
{
    if (v != NEEDS_LARGER_N) return text_format("%s", verdict_names[v]);
    return f->needs_n ? text_format("needs n = %u", f->needs_n) : text_format("needs more data");
}

/* The last cell is the outcome of its control. */
static void add_for_people(report_table *t, const named_record *claim, const finding *ours,
                           cell conclusion)
{
    const verdict v = judge_number(claim, ours->value);
    const char *published = named_text(claim, PUBLISHED);
    const bool is_statement = is_of_kind(claim, "statement");
    if (strtod(published, NULL) == 0) published = "0"; /* its digits only say how near is exact */
    const bool is_answered = is_statement && v != NEEDS_LARGER_N;
    CELLS(t, STR(named_text(claim, ID)), STR(named_text(claim, CLAIM)),
          STR(is_statement ? "yes" : published),
          is_answered ? STR(v == EXACT ? "yes" : "no") : NUM(ours->value),
          STR(is_answered && v == EXACT ? "agrees" : verdict_text(v, ours).text), conclusion);
}

static bool add_claim(void *context, const named_record *claim, error *err)
{
    audit *a = context;
    const char *id = named_text(claim, ID);
    const char *condition = named_text(claim, CONDITION);
    const uint32_t least_n = (uint32_t)strtoul(named_text(claim, LEAST_N), NULL, 10);
    outcome ours, control;
    if (!compute(a->runs, named_text(claim, OURS), least_n, &ours, err) ||
        !compute(a->runs, condition, least_n, &control, err))
        return FAIL_IN(err, "the claim %s", id);

    const verdict on_number = judge_number(claim, ours.result.value);
    const verdict on_conclusion = judge_conclusion(control.result.value);
    const short_text conclusion = verdict_text(on_conclusion, &control.result);
    const cell judged = *condition ? STR(conclusion.text) : BLANK;
    a->tally[on_number]++;
    add_for_people(a->for_people, claim, &ours.result, judged);
    if (on_number == DIFFERS || on_conclusion == FAILS)
        add_for_people(a->disputed, claim, &ours.result, judged);
    CELLS(a->claims, STR(id), STR(named_text(claim, SECTION)), STR(named_text(claim, CLAIM)),
          STR(named_text(claim, PUBLISHED)), NUM(ours.result.value),
          STR(verdict_text(on_number, &ours.result).text), judged, STR(ours.result.settings),
          STR(named_text(claim, KIND)), STR(named_text(claim, REMARK)));
    if (!*condition) return true;

    /* A claim that lacks the data for both its number and its control is counted once. */
    if (on_conclusion != on_number) a->tally[on_conclusion]++;
    CELLS(a->controls, STR(id), STR(conclusion.text), STR(named_text(claim, CONTROL)),
          isnan(control.result.value) ? BLANK : STR(control.shown), STR(control.result.settings));
    return true;
}

static report_table *add_table_for_people(report *out, const char *name, const char *caption,
                                          table_role role)
{
    report_table *t = report_add_table(out, name, "%s", caption);
    t->role = role;
    COLUMNS(t, TEXT("id"), PROSE("claim", 36), TEXT("published"), GENERAL("ours", 6),
            TEXT("reproduces"), TEXT("conclusion"));
    return t;
}

static void add_tally(report *out, const audit *a)
{
    report_table *t = report_add_table(out, "tally", "How many claims have each verdict");
    t->role = TABLE_DETAIL;
    for (size_t v = 0; v < VERDICTS; v++)
        COLUMNS(t, INTEGER(verdict_names[v]));
    for (size_t v = 0; v < VERDICTS; v++)
        CELLS(t, NUM(a->tally[v]));
}

static void sum_up(report *out, const audit *a)
{
    const size_t *tally = a->tally;
    report_summary(out,
                   "With data to n = %u, %zu of the published numbers and statements are "
                   "reproduced exactly, %zu closely, and %zu not. "
                   "Of the conclusions, %zu survive their controls and %zu fail.",
                   a->runs->n, tally[EXACT], tally[CLOSE], tally[DIFFERS], tally[SURVIVES],
                   tally[FAILS]);
    if (tally[NEEDS_LARGER_N] > 0)
        report_summary(out, "A larger n is needed for %zu of the %zu claims.",
                       tally[NEEDS_LARGER_N], report_rows(a->claims));
}

bool audit_claims(input *claims, const audit_runs *runs, report *out, error *err)
{
    audit a = {.runs = runs};
    a.claims = report_add_table(out, "claims",
                                "The paper's numbers beside ours, with data to n = %u", runs->n);
    a.claims->role = TABLE_DETAIL;
    COLUMNS(a.claims, PROSE("id", 9), TEXT("section"), PROSE("claim", 22), TEXT("published"),
            GENERAL("ours", 6), PROSE("reproduces", 9), PROSE("conclusion", 9),
            PROSE("settings", 15), TEXT("kind"), PROSE("remark", 20));
    a.for_people = add_table_for_people(out, "audit", "What the paper says, beside what we find",
                                        TABLE_DETAIL);
    a.for_people->for_print = true;
    a.disputed = add_table_for_people(
        out, "disputed", "The claims that differ, or whose conclusion fails", TABLE_EVIDENCE);
    a.controls = report_add_table(
        out, "controls", "Our test of each conclusion, which survives if the answer is yes");
    a.controls->role = TABLE_DETAIL;
    COLUMNS(a.controls, PROSE("id", 9), PROSE("conclusion", 9), PROSE("control", 33),
            PROSE("as_computed", 23), PROSE("settings", 20));

    const named_columns wanted = {claim_columns, "the audit needs", add_claim, &a};
    const bool ok = named_columns_read(claims, &wanted, err);
    add_tally(out, &a);
    sum_up(out, &a);
    report_note(out,
                "The claims are from A. Garg, Structural Results for 4 x n Chomp, "
                "arXiv:2604.25952v2, and then classical results of Gale (1974), Brouwer, Horvath, "
                "Molnar-Saska and Szabo (2005) and Sheiner (2026). A "
                "number is exact if it matches to the printed digits, and close if it is within "
                "the tolerance stated beside it in paper/claims.csv. A conjectured limit is open. "
                "A conclusion that survives has passed its control; that is not a proof.");
    return ok;
}
