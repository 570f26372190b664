/* The list of commands. A new one needs one entry here. */
#include "cli/commands.h"

#include "plots/figure.h"

#include <assert.h>
#include <string.h>

/* clang-format off */
#define EACH_COMMAND(F)                                                                            \
    F(solve) F(positions) F(layers) F(moves) F(grundy) F(openings) F(verify)                                 \
    F(check) F(stats) F(list) F(bounds) F(identify) F(limits) F(fit) F(waves) F(periods)           \
    F(replicas)                                                                                    \
    F(families) F(gaps) F(quadratic) F(predict) F(structure) F(autocorr) F(chisq) F(classify)      \
    F(cone) F(claims) F(plot) F(reproduce)

#define DECLARE(name) extern const command command_##name;
#define LIST(name) &command_##name,
EACH_COMMAND(DECLARE) /* NOLINT(readability-redundant-declaration) */
const command *const commands[] = {EACH_COMMAND(LIST) NULL};
/* clang-format on */

const command *command_named(const char *name, error *err)
{
    suggestion similar = {.word = name};
    for (const command *const *c = commands; *c; c++) {
        if (strcmp((*c)->name, name) == 0) return *c;
        suggestion_offer(&similar, (*c)->name);
    }
    (void)FAIL(err, "no command '%.40s'%s (`chomp --help` lists them)", name, similar.hint.text);
    return NULL;
}

static void add_if_new(option_list *list, const option *o)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i]->name, o->name) == 0) return;
    assert(list->count < MOST_KNOWN_OPTIONS);
    list->items[list->count++] = o;
}

option_list command_options(const command *c)
{
    option_list list = {0};
    for (const option *o = c->options; o->name; o++)
        add_if_new(&list, o);
    for (const figure *const *f = figures; c == &command_plot && *f; f++)
        for (const option *o = (*f)->analysis->options; o->name; o++)
            if (figure_takes(*f, o)) add_if_new(&list, o);
    return list;
}
