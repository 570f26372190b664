#include "cli/language.h"

#include "analysis/query/domain.h"

#include <string.h>

enum { SHOWN_ROWS = 4 };

/* From the loosest binding. */
static const struct {
    const char *signs, *help;
} operators[] = {
    {"iff <=>", "both or neither"},
    {"implies =>", "true if the left is false, whatever the right"},
    {"or, and, not", "also || && !. A condition counts as 0 or 1 in arithmetic"},
    {"< <= > >= == !=", "they chain, as in 1 < a <= 9"},
    {"+ - * / % ^", "exact, so 1/4 is a quarter; irrational values get 512 bits"},
};

/* A name without help of its own is listed with the one before. */
static void list_names(const typesetter *to, const expr_vocabulary *names, name_kind kind)
{
    const expr_variable *end = names->variables + names->count;
    for (const expr_variable *v = names->variables; v < end; v++) {
        if (v->kind != kind || !v->help) continue;
        short_text term = text_format(
            "%s%s", v->name, kind == NAME_OF_POSITION && !v->of_own_case ? "(W, X, Y, Z)" : "");
        for (const expr_variable *next = v + 1; next < end && !next->help; next++)
            term = text_format("%s, %s", term.text, next->name);
        to->entry(to->out, term.text, v->help);
    }
}

void language_reference(const typesetter *to)
{
    to->heading(to->out, "Operators, from the loosest binding");
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        to->entry(to->out, operators[i].signs, operators[i].help);
    to->heading(to->out, "Functions");
    const char *usage, *help;
    for (size_t i = 0; expr_function_help(i, &usage, &help); i++)
        to->entry(to->out, usage, help);
    expr_vocabulary names;
    for (domain_id id = 0; id < DOMAINS; id++) {
        char heading[160];
        snprintf(heading, sizeof heading, "With --over %s, a case is %s", domains[id]->name,
                 domains[id]->one_case);
        to->heading(to->out, heading);
        domain_vocabulary(domains[id], SHOWN_ROWS, 1, &names);
        list_names(to, &names, NAME_COLUMN);
    }
    domain_vocabulary(domains[OVER_positions], SHOWN_ROWS, 1, &names);
    to->heading(to->out, "Of the case's layer, or with an argument, as in low(a + 1), of another");
    list_names(to, &names, NAME_OF_LAYER);
    to->heading(to->out, "Of any position; with no value if it is not one, or is beyond the data");
    list_names(to, &names, NAME_OF_POSITION);
}
