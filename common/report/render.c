#include "common/report/render.h"

#include <string.h>

bool column_is_text(const column *c)
{
    return c->type != COLUMN_INTEGER && c->type != COLUMN_FIXED && c->type != COLUMN_GENERAL;
}

/* In a column of tiny numbers, decimals leave few digits or none. Among larger numbers, a tiny one
 * may be shown as zero only in a coarse column, such as one of z-scores. */
static bool decimals_would_hide(const column *c, double number)
{
    enum { FINE_DIGITS = 5 };
    if (c->largest > 0 && c->largest < 1e-3) return true;
    return c->digits >= FINE_DIGITS && number != 0 && fabs(number) < pow(10, -c->digits);
}

short_text number_for_people(const column *c, cell value)
{
    if (!isfinite(value.number)) return (short_text){""};
    if (c->type == COLUMN_FLAG) return text_format("%s", value.number != 0 ? "yes" : "no");
    const bool whole = value.number == floor(value.number) && c->digits > 5;
    if (c->type == COLUMN_GENERAL && whole && fabs(value.number) < 1e16)
        return text_format("%.0f", value.number);
    if (c->type == COLUMN_FIXED && decimals_would_hide(c, value.number))
        return text_format("%.*g", MAX(c->digits, 2), value.number);
    if (c->type != COLUMN_GENERAL && fabs(value.number) < 1e16)
        return text_format("%.*f", c->digits, value.number);
    return text_format("%.*g", c->digits ? c->digits : 6, value.number);
}

short_text number_for_machines(const column *c, cell value)
{
    if (!isfinite(value.number)) return (short_text){""};
    if (c->type == COLUMN_FLAG) return text_format("%s", value.number != 0 ? "true" : "false");
    return c->type == COLUMN_INTEGER ? text_format("%.0f", value.number)
                                     : text_of_real(value.number);
}

static bool no_such_part(const report *r, const char *part, error *err)
{
    char names[256] = "";
    for (size_t i = 0; i < r->table_count; i++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", r->tables[i].name);
    }
    return FAIL(err, "--part: this report has no part '%s'; choose from %s", part, names);
}

bool report_render(const report *r, report_format format, const char *part, FILE *out, error *err)
{
    static void (*const renderers[])(const report *, const report_table *, FILE *) = {
        [FORMAT_TEXT] = render_text,
        [FORMAT_CSV] = render_csv,
        [FORMAT_JSON] = render_json,
        [FORMAT_LATEX] = render_latex,
    };
    if (!report_check(r, err)) return false;
    const report_table *only = part ? report_find(r, part) : NULL;
    if (part && !only) return no_such_part(r, part, err);
    renderers[format](r, only, out);
    return true;
}
