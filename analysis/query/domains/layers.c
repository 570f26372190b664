#include "analysis/query/domain.h"

static void add_names(expr_vocabulary *names, uint32_t rows, uint32_t n)
{
    vocabulary_add_rows(names, (range){0, 0}, rows, n);
    names->variables[0].help = "the length of the first row";
    names->key_count = 1;
    names->shown_count = SIZE_MAX; /* all the names of a layer */
}

static bool scan(source *data, range layers, const case_consumer *to, error *err)
{
    const summary *all = source_summary(data, err);
    for (uint32_t a = layers.first; all && a <= layers.last; a++)
        if (summary_find(all, a) && !cases_give_layer(to, &(expr_block){1, {&a}, a}, err))
            return false;
    return all != NULL;
}

const domain domain_layers = {
    .name = "layers",
    .one_case = "all the P-positions with one a",
    .advice = "The other rows need an aggregate, such as max(b), or --over positions.",
    .least_rows = 1,
    .add_names = add_names,
    .scan = scan,
};
