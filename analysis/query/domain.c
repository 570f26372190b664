#include "analysis/query/domain.h"

#include "analysis/query/world.h"

#define LIST(name) &domain_##name,
const domain *const domains[DOMAINS] = {EACH_DOMAIN(LIST)};

expr_variable *vocabulary_add(expr_vocabulary *names, const char *name, expr_type type,
                              double bound, const char *help)
{
    expr_variable *v = &names->variables[names->count++];
    *v = (expr_variable){.type = type, .bound = bound, .help = help, .index = names->count - 1};
    snprintf(v->name, sizeof v->name, "%.23s", name);
    return v;
}

/* Both "b" and "r2" name the second row. */
void vocabulary_add_rows(expr_vocabulary *names, range which, uint32_t rows, uint32_t n)
{
    for (uint32_t r = which.first; r <= which.last; r++) {
        expr_variable *v =
            vocabulary_add(names, row_name_of(r, rows).text, EXPR_WHOLE, n,
                           r == which.first ? "the lengths of the rows, also r1, r2, ..." : NULL);
        snprintf(v->alias, sizeof v->alias, "%s", row_name_of(r, MAX_ROWS).text);
        v->is_layer = r == 0;
        v->is_length = true;
    }
}

void domain_vocabulary(const domain *over, uint32_t rows, uint32_t n, expr_vocabulary *names)
{
    *names = (expr_vocabulary){.advice = over->advice};
    over->add_names(names, rows, n);
    if (!over->is_proved) world_add_names(names, rows, n);
}
