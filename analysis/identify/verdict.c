#include "analysis/identify/verdict.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static report_table *add_heading(report *out, const subject *about, measurement target)
{
    if (about->interval)
        return report_add_table(out, "forms", "Closed forms for %s, %s", about->name,
                                about->interval);
    const short_text rounded = text_format("%.*g", target.decimal ? DBL_DIG : 10, target.value);
    return report_add_table(out, "forms", "Closed forms for %s%s%.110s +/- %.2g", about->name,
                            *about->name ? " = " : "",
                            target.beyond_doubles ? target.decimal : rounded.text,
                            target.uncertainty);
}

static void add_forms(report *out, const ranking *r, const subject *about, measurement target)
{
    report_table *t = add_heading(out, about, target);
    t->role = TABLE_EVIDENCE;
    COLUMNS(t, TEXT("form"), DETAIL(TEXT("kind")), IF_ROOM(GENERAL("value", 9)),
            IF_ROOM(GENERAL("error", 2)), FIXED("z", 2), DETAIL(GENERAL("chance", 2)), FLAG("fits"),
            FLAG("stands_out"), UNLESS_EMPTY(FLAG("given")), GENERAL("luck", 2));
    for (const ranked_form *f = r->forms; f < r->forms + r->count; f++)
        CELLS(t, STR(ranked_text(f)), STR(f->kind), NUM(f->value), NUM(f->miss), NUM(f->z),
              NUM(f->chance), NUM(f->fits), NUM(f->stands_out), NUM(f->given), NUM(f->luck));
}

/* The bounds are 5, 10, 20, 50, 100 and so on. A true fraction stays the nearest as they grow. */
static void add_rationals(report *out, measurement target, uint32_t most)
{
    report_table *t = report_add_table(out, "rationals",
                                       "The nearest fraction for each bound on the denominator");
    t->role = TABLE_DETAIL;
    COLUMNS(t, INTEGER("bound"), TEXT("form"), INTEGER("numerator"), INTEGER("denominator"),
            GENERAL("error", 2), FIXED("z", 2));
    for (uint32_t step = 0, bound = 0; bound < most; step++) {
        static const uint32_t mantissas[] = {5, 10, 20};
        bound = MIN(mantissas[step % 3] * (uint32_t)pow(10, floor(step / 3.0)), most);
        const form best = form_best_rational(target.value, bound);
        const double miss = form_miss(&best, &target);
        CELLS(t, NUM(bound), STR(spell_form(&best).text), NUM(best.terms[0]), NUM(best.terms[1]),
              NUM(miss), NUM(miss / target.uncertainty));
    }
}

static void add_target(report *out, const ranking *r, const subject *about, measurement target)
{
    const bool match = r->count > 0 && r->forms[0].stands_out;
    report_table *t = report_add_table(out, "target", "The value, and how many forms are near it");
    t->role = TABLE_BULK;
    COLUMNS(t, TEXT("name"), GENERAL("value", 10), GENERAL("uncertainty", 2), TEXT("match"),
            INTEGER("fitting"), INTEGER("radicals_within_one"), CONVERGENCE_COLUMN);
    CELLS(t, STR(about->name), NUM(target.value), NUM(target.uncertainty),
          match ? STR(ranked_text(&r->forms[0])) : BLANK, NUM(r->fitting),
          NUM(r->radicals_within_one), about->verdict ? CONVERGENCE_CELL(*about->verdict) : BLANK);
}

/* Only the first form can be the match. Otherwise the note names the simplest form that fits,
 * and says why that is not enough. `is_counted` if an earlier note says how many forms fit. */
static void add_verdict(report *out, const ranking *r, note_role role, bool is_counted)
{
    const ranked_form *simplest = NULL; /* of those that fit */
    size_t given_fitting = 0;
    for (const ranked_form *f = r->forms; f < r->forms + r->count; f++) {
        given_fitting += f->given && f->fits;
        if (f->fits && (!simplest || f->luck < simplest->luck)) simplest = f;
    }
    if (r->count > 0 && r->forms[0].stands_out)
        report_add_note(
            out, role,
            "%s stands out: it fits, and its luck of %.2g is below %g. That is evidence, "
            "not proof.",
            ranked_text(&r->forms[0]), r->forms[0].luck, STANDS_OUT_BELOW);
    else if (simplest && simplest->stands_out)
        report_add_note(
            out, role,
            "No form stands out as the match: %s fits with a luck of %.2g, but %s ranks above it.",
            ranked_text(simplest), simplest->luck, ranked_text(&r->forms[0]));
    else if (simplest)
        report_add_note(out, role,
                        "No form stands out: %s fits, but its luck of %.2g is not below %g.",
                        ranked_text(simplest), simplest->luck, STANDS_OUT_BELOW);
    else
        report_add_note(out, role, "No form stands out: none %s fits.",
                        r->fitting ? "of those shown" : "within the bounds");
    if (r->fitting > 1)
        report_add_note(
            out, is_counted ? NOTE_EXPLANATION : role,
            "The data cannot tell apart the %s forms that fit; only their simplicity ranks them.",
            text_of_count(r->fitting).text);
    if (given_fitting > 1)
        report_add_note(out, role, "The data cannot tell apart %zu of your candidates.",
                        given_fitting);
}

static void add_rule(report *out, const form_census *census, measurement target)
{
    report_note(out,
                "z is the error in units of the uncertainty, and a form fits if %s. luck is how "
                "many forms as simple would fit a random value, and a form that fits stands out "
                "if that is below %g. chance counts only those that would land as close as this "
                "one did, which can be an accident, so it decides nothing.",
                target.by_digits ? "rounding or cutting it gives the value's digits"
                                 : text_format("|z| <= %g", FITS_WITHIN).text,
                STANDS_OUT_BELOW);
    if (census->reach.constants.count > 0)
        report_note(out, "A form with your constants is shown only if it stands out. They take "
                         "half of the allowance, so every luck and chance is doubled.");
}

/* Names the user's candidates that fit, or those that do not, in one sentence. */
static void lead_with_candidates(report *out, const ranking *r, bool fitting, const char *against)
{
    char names[MOST_ITEMS * sizeof(short_text)] = "";
    size_t count = 0;
    for (const ranked_form *f = r->forms; f < r->forms + r->count; f++) {
        if (!f->given || f->fits != fitting) continue;
        const size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s%.80s (z = %.2f)",
                 count++ ? " and " : "", ranked_text(f), f->z);
    }
    if (count > 0)
        report_finding(out, "%s %s %s %s.", names, count > 1 ? "are" : "is",
                       fitting ? "consistent with" : "outside", against);
}

void verdict_report(report *out, const ranking *r, const form_census *census, const subject *about,
                    measurement target)
{
    add_forms(out, r, about, target);
    add_rationals(out, target, census->bounds.denominator);
    add_target(out, r, about, target);
    const bool has_lead = report_has_answer(out);
    if (!has_lead && about->interval)
        report_summary(out, "%s is %s.", about->name, about->interval);
    add_verdict(out, r, about->is_secondary ? NOTE_CAUTION : NOTE_FINDING, has_lead);
    if (!has_lead) {
        lead_with_candidates(out, r, true, "the value's uncertainty");
        lead_with_candidates(out, r, false, "the value's uncertainty");
    }
    add_rule(out, census, target);
}

void verdict_report_none(report *out, const subject *about)
{
    const ranking none = {0};
    const measurement unknown = {.value = NAN, .uncertainty = NAN};
    add_forms(out, &none, about, unknown);
    add_rationals(out, unknown, 0);
    add_target(out, &none, about, unknown);
}

void verdict_lead(report *out, const ranking *r, const char *name, const char *interval)
{
    report_finding(out, "The limit of %s is %s.", name, interval);
    lead_with_candidates(out, r, true, "that interval");
    lead_with_candidates(out, r, false, "that interval");
    if (r->count > 0 && r->forms[0].stands_out)
        report_finding(out, "Of the forms in that interval, %s stands out.",
                       ranked_text(&r->forms[0]));
    else if (r->fitting > 1)
        report_finding(out, "The interval holds %s simple forms, and the data single out none.",
                       text_of_count(r->fitting).text);
}
