#include "analysis/paper/audit.h"

#include "analysis/expr/expr.h"
#include "analysis/source/embedded.h"
#include "analysis/source/text/records.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    ID,
    SECTION,
    CLAIM,
    PUBLISHED,
    TOLERANCE,
    OURS,
    CONTROL,
    CONDITION,
    LEAST_N,
    FIELDS
} field;

typedef struct {
    double value;         /* NaN if a run was not possible, or left the cell empty */
    uint32_t needs_n;     /* if the source is too short for a run; otherwise 0 */
    const char *settings; /* of the first run */
} finding;

typedef struct {
    finding result;
    char shown[EXPR_LONGEST + 1]; /* with the numbers filled in, for people */
} outcome;

static void append(char *text, const char *more, size_t length)
{
    const size_t used = strlen(text);
    snprintf(text + used, EXPR_LONGEST + 1 - used, "%.*s", (int)length, more);
}

static bool look_up(const audit_runs *all, const char *reference, uint32_t least_n, finding *found,
                    error *err)
{
    short_text copy = text_format("%s", reference);
    char *rest = copy.text;
    const char *name = strsep(&rest, "|"), *part = strsep(&rest, "|"), *key = strsep(&rest, "|");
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
    return true;
}

static bool compute(const audit_runs *all, const char *formula, uint32_t least_n, outcome *out,
                    error *err)
{
    char exact[EXPR_LONGEST + 1] = "";
    *out = (outcome){.result = {.value = NAN}};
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
            if (!out->result.settings) out->result.settings = found.settings;
            const short_text value = isnan(found.value)
                                         ? text_format("(0/0)")
                                         : text_format("(%s)", text_of_real(found.value).text);
            append(exact, value.text, sizeof value.text);
            append(out->shown, text_format("%.6g", found.value).text, sizeof value.text);
        } else {
            append(exact, formula, length);
            append(out->shown, formula, length);
        }
        formula += length + (is_reference && formula[length]);
    }
    return !*exact || expr_constant(exact, &out->result.value, err);
}

static short_text needs(const finding *f)
{
    return f->needs_n ? text_format("needs n = %u", f->needs_n) : text_format("needs more data");
}

/* Exact is within half a unit of the last printed digit; close is within the stated tolerance. */
static short_text reproduces(char *const *claim, const finding *ours)
{
    if (isnan(ours->value)) return needs(ours);
    const double miss = fabs(ours->value - strtod(claim[PUBLISHED], NULL));
    if (miss <= text_half_unit(claim[PUBLISHED]) * (1 + 1e-9)) return text_format("exact");
    return text_format(miss <= strtod(claim[TOLERANCE], NULL) ? "close" : "differs");
}

static short_text conclusion(char *const *claim, const finding *control)
{
    if (!*claim[CONDITION]) return (short_text){""};
    if (isnan(control->value)) return needs(control);
    return text_format(control->value != 0 ? "survives" : "fails");
}

static bool add_claim(report *out, const audit_runs *all, char *const *claim, error *err)
{
    const uint32_t least_n = (uint32_t)strtoul(claim[LEAST_N], NULL, 10);
    outcome ours, control;
    if (!compute(all, claim[OURS], least_n, &ours, err) ||
        !compute(all, claim[CONDITION], least_n, &control, err))
        return FAIL_IN(err, "the claim %s", claim[ID]);
    const short_text verdict = conclusion(claim, &control.result);
    CELLS(&out->tables[0], STR(claim[ID]), STR(claim[SECTION]), STR(claim[CLAIM]),
          STR(claim[PUBLISHED]), NUM(ours.result.value), STR(reproduces(claim, &ours.result).text),
          *verdict.text ? STR(verdict.text) : BLANK, STR(ours.result.settings));
    if (*verdict.text)
        CELLS(&out->tables[1], STR(claim[ID]), STR(verdict.text), STR(claim[CONTROL]),
              isnan(control.result.value) ? BLANK : STR(control.shown),
              STR(control.result.settings));
    return true;
}

static void add_tally(report *out)
{
    static const char *const verdicts[] = {"exact",    "close", "differs",
                                           "survives", "fails", "needs"};
    report_table *t = report_add_table(out, "tally", "How many claims have each verdict");
    for (size_t i = 0; i < COUNT_OF(verdicts); i++)
        COLUMNS(t, INTEGER(i + 1 < COUNT_OF(verdicts) ? verdicts[i] : "needs_larger_n"));
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        size_t count = 0;
        for (size_t row = 0; row < report_rows(out->tables); row++) {
            const char *number = report_cell(out->tables, row, "reproduces").text;
            const char *control = report_cell(out->tables, row, "conclusion").text;
            count += (number && strstr(number, verdicts[i])) ||
                     (control && strstr(control, verdicts[i]));
        }
        CELLS(t, NUM(count));
    }
}

static bool is_claim_column(const char *name)
{
    return strcmp(name, "id") == 0 || strcmp(name, "published") == 0;
}

bool audit_claims(input *claims, const audit_runs *runs, report *out, error *err)
{
    report_table *t = report_add_table(
        out, "claims", "The paper's numbers beside ours, with data to n = %u", runs->n);
    COLUMNS(t, PROSE("id", 9), TEXT("section"), PROSE("claim", 22), TEXT("published"),
            GENERAL("ours", 6), PROSE("reproduces", 9), PROSE("conclusion", 9),
            PROSE("settings", 15));
    t = report_add_table(out, "controls", "What must hold for each conclusion to stand");
    COLUMNS(t, PROSE("id", 9), PROSE("conclusion", 9), PROSE("control", 33),
            PROSE("as_computed", 23), PROSE("settings", 20));

    record_reader *reader = records_open(claims, is_claim_column, err);
    bool ok = reader &&
              (reader->width == FIELDS || FAIL(err, "%s needs %d columns", claims->name, FIELDS));
    while (ok && !records_ended(reader))
        ok = add_claim(out, runs, reader->fields, err) && records_next(reader, err);
    records_close(reader);
    input_close(claims);
    add_tally(out);
    report_note(out,
                "The claims are from A. Garg, Structural Results for 4 x n Chomp, "
                "arXiv:2604.25952v2, and then classical results of Gale (1974), Brouwer, Horvath, "
                "Molnar-Saska and Szabo (2005) and Sheiner (2026). A "
                "number is exact if it matches to the printed digits, and close if it is within "
                "the tolerance stated beside it in paper/claims.csv. A conclusion that survives "
                "has passed its control; that is not a proof.");
    return ok;
}
