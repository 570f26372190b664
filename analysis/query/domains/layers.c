/* The layers, each as one case. The summary has all their names but a. */
#include "analysis/query/domain.h"

static bool open_layers_domain(domain *d, const case_scope *scope, error *err)
{
    if (!domain_open_layers(d, scope, 1, err)) return false;
    vocabulary_add_rows(&d->names, (range){0, 0}, d->data->rows, d->data->n);
    d->names.variables[0].help = "the length of the first row";
    d->names.key_count = 1;
    vocabulary_set_ordinal(&d->names, 0, d->data->n);
    d->names.shown_count = SIZE_MAX; /* all the names of a layer */
    d->names.advice = "The other rows need an aggregate, such as max(b), or --over positions.";
    d->response = text_format("median_%s", d->response.text);
    return true;
}

static bool give_layer(uint32_t a, const case_consumer *to, error *err)
{
    case_batch batch;
    const expr_block block = {.count = 1, .columns = {&a}, .a = a};
    const bool ok = case_batch_open(&batch, to, err) && case_batch_add(&batch, &block, err);
    return case_batch_close(&batch, ok, a, err);
}

static bool scan(domain *d, range layers, const case_consumer *to, error *err)
{
    if (!source_summarise_to(d->data, layers.last, err)) return false;
    const summary *all = &d->data->store->layers;
    for (uint32_t a = layers.first; a <= layers.last; a++)
        if (summary_find(all, a) && !give_layer(a, to, err)) return false;
    return true;
}

const domain_kind domain_layers = {
    .name = "layers",
    .one_case = "all the P-positions with one a",
    .axis = &axis_of_layers,
    .is_sequence = true,
    .open = open_layers_domain,
    .scan = scan,
};
