/* The list of commands, by the job that they do. A new one needs one entry here. */
#include "cli/commands.h"

#include "plots/figures/figure.h"

#include <assert.h>
#include <string.h>

/* clang-format off */
#define EACH_JOB(JOB, F)                                                                           \
    JOB("solve the game",                                                                          \
        F(solve) F(positions) F(layers) F(moves) F(openings) F(grundy) F(verify))                  \
    JOB("test a conjecture",                                                                       \
        F(check) F(stats) F(shape) F(list) F(bounds) F(regress) F(periods) F(shell))                                 \
    JOB("estimate a limit, and compare candidates",                                                \
        F(limits) F(identify) F(relations) F(fit) F(waves) F(replicas))                            \
    JOB("make figures and tables",                                                                 \
        F(plot) F(reproduce))                                                                      \
    JOB("audit the paper",                                                                         \
        F(claims) F(families) F(gaps) F(quadratic) F(predict) F(structure) F(autocorr) F(chisq)    \
        F(classify) F(cone))

#define DECLARE(name) extern const command command_##name;
#define LIST(name) &command_##name,
#define UNGROUPED(aim, members) members
#define GROUPED(aim, members) {aim, (const command *const[]){members NULL}},

EACH_JOB(UNGROUPED, DECLARE) /* NOLINT(readability-redundant-declaration) */
const command *const commands[] = {EACH_JOB(UNGROUPED, LIST) NULL};
const command_group command_groups[] = {EACH_JOB(GROUPED, LIST) {0}};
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

const option *command_option(const command *c, const char *name)
{
    const option_list known = command_options(c);
    for (size_t i = 0; i < known.count; i++)
        if (strcmp(known.items[i]->name, name) == 0) return known.items[i];
    return NULL;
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
