/* The list of figures. A new one needs one entry here. */
#include "plots/figures/figure.h"

#include "common/text/items.h"

#include <string.h>

/* clang-format off */
#define EACH_FIGURE(F)                                                                             \
    F(scatter) F(histogram) F(map) F(bounds) F(regress) F(board)                                          \
    F(bands) F(ratios) F(link) F(layers) F(fit) F(predict) F(lags) F(autocorr) F(chisq) F(cone)    \
    F(slices) F(candidates) F(openings) F(replicas) F(grundy) F(values) F(periods) F(starts)

#define DECLARE(name) extern const figure figure_##name;
#define LIST(name) &figure_##name,
EACH_FIGURE(DECLARE)
const figure *const figures[] = {EACH_FIGURE(LIST) NULL};
/* clang-format on */

const figure *figure_named(const char *name, error *err)
{
    suggestion similar = {.word = name};
    for (const figure *const *f = figures; *f; f++) {
        if (strcmp((*f)->name, name) == 0) return *f;
        suggestion_offer(&similar, (*f)->name);
    }
    (void)FAIL(err, "no figure '%s'%s (`chomp plot --help` lists them)", name, similar.hint.text);
    return NULL;
}

bool figure_takes(const figure *f, const option *o)
{
    return o->home == HOME_OWN && !word_is_listed(o->name, f->undrawn);
}

bool figure_requires(const figure *f, const option *o)
{
    return word_is_listed(o->name, f->required);
}

static const void *value_of(const figure *f, const request *r, const char *name)
{
    const option *o = option_named(f->analysis->options, name);
    return o ? (const char *)r->options + o->offset : NULL;
}

bool figure_chart(const figure *f, const request *r, const report *data, uint32_t rows, chart *c,
                  error *err)
{
    if (!chart_init(c, PAGE_WIDTH, f->height, err)) return false;
    const double *level = value_of(f, r, "level");
    const bool *drift = value_of(f, r, "drift");
    c->level = level ? 100 * *level : NAN;
    c->allows_for_drift = drift && *drift;
    f->draw(c, data, rows);
    return frame_apply(&r->output.frame, f->form, c, r->messages, err);
}

bool figure_settled_layers(request *r, const source *data, error *err)
{
    const range settled = families_settled(data->n);
    return request_preset(r, "range", text_format("%u:%u", settled.first, settled.last).text, err);
}
