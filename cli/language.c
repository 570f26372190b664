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
    {"X == Y (mod M)", "a congruence, also written with ≡; != denies it"},
    {"+ - * / % ^", "exact, so 1/4 is a quarter; irrational values get 512 bits"},
};

/* A name without help of its own is listed with the one before. */
static void list_names(const typesetter *to, const domain *over, name_kind kind)
{
    if (!over) return;
    const expr_vocabulary *names = &over->names;
    const expr_variable *end = names->variables + names->count;
    for (const expr_variable *v = names->variables; v < end; v++) {
        if (v->kind != kind || !v->help) continue;
        short_text term = text_format(
            "%s%s", v->name, kind == NAME_OF_POSITION && !v->of_own_case ? "(W, X, Y, Z)" : "");
        for (const expr_variable *next = v + 1; next < end && !next->help; next++)
            if (!next->is_unlisted) term = text_format("%s, %s", term.text, next->name);
        to->entry(to->out, term.text, v->help);
    }
}

/* Opening a domain solves nothing. One that cannot open on a board has no names of its own. */
static void list_domains(const typesetter *to, source *board)
{
    const case_scope scope = {.max_c = {1, true}};
    error unused;
    for (domain_id id = 0; id < DOMAINS; id++) {
        const domain_kind *kind = domain_kinds[id];
        char heading[160];
        snprintf(heading, sizeof heading, "With --over %s, a case is %s", kind->name,
                 kind->one_case);
        to->heading(to->out, heading);
        domain *d = domain_open(kind, board, &scope, &unused);
        list_names(to, d, NAME_COLUMN);
        list_names(to, d, NAME_FIELD);
        domain_close(d);
    }
    domain *d = domain_open(&domain_positions, board, &scope, &unused);
    to->heading(to->out, "Of the case's layer, or with an argument, as in low(a + 1), of another");
    list_names(to, d, NAME_OF_LAYER);
    to->heading(to->out, "Of any position; with no value if it is not one, or is beyond the data");
    list_names(to, d, NAME_OF_POSITION);
    domain_close(d);
}

void language_reference(const typesetter *to)
{
    to->heading(to->out, "Operators, from the loosest binding");
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        to->entry(to->out, operators[i].signs, operators[i].help);
    to->heading(to->out, "Names of your own");
    to->entry(to->out, "--let 'NAME = EXPR'",
              "NAME then means EXPR, in brackets. Files of conjectures and of recipes take lines "
              "of let NAME = EXPR");
    to->entry(to->out, "EXPR as NAME",
              "names a column of list, or an expression or a key of stats");
    to->heading(to->out, "Functions");
    const char *usage, *help;
    for (size_t i = 0; expr_function_help(i, &usage, &help); i++)
        to->entry(to->out, usage, help);
    to->heading(to->out, "Pasted formulas; chomp shows how it read them");
    to->entry(to->out, "2a, 5√23, a ≤ b²", "as a paper prints them");
    to->entry(to->out, "\\frac{a}{2}",
              "TeX, in single quotes; a command that chomp does not know is refused");
    to->entry(to->out, "Sqrt[a]", "Mathematica's brackets");
    source board;
    error unused;
    if (!source_open(&board, &(source_options){.solve = {.rows = SHOWN_ROWS, .n = 1}}, &unused))
        return;
    list_domains(to, &board);
    source_close(&board);
}
