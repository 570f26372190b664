#include "cli/shell/candidates.h"

#include "analysis/limits/limit_list.h"
#include "analysis/query/domain.h"
#include "cli/shell/directives.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    session *s;
    const char *word;
    size_t lead; /* so much of the word stays in front, as "a-" does in "a-cou" */
    candidate_list found;
} search;

static void offer(search *in, const char *name)
{
    const char *typed = in->word + in->lead;
    char *whole;
    if (!*name || strncmp(name, typed, strlen(typed)) != 0 ||
        asprintf(&whole, "%.*s%s", (int)in->lead, in->word, name) < 0)
        return;
    candidate_list *list = &in->found;
    bool is_new = true;
    for (size_t i = 0; i < list->count; i++)
        is_new = is_new && strcmp(list->items[i], whole) != 0;
    error no_memory;
    if (is_new &&
        memory_reserve(&list->items, &list->capacity, list->count + 1, sizeof whole, &no_memory))
        list->items[list->count++] = whole;
    else
        free(whole);
}

void candidates_clear(candidate_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (candidate_list){0};
}

static void offer_commands(search *in)
{
    for (const command *const *c = commands; *c; c++)
        if (!(*c)->converse) offer(in, (*c)->name);
    for (const directive *d = directives; d->name; d++)
        offer(in, d->name);
}

/* Names. */

static void offer_vocabulary(search *in, const expr_vocabulary *names)
{
    for (size_t i = 0; i < names->count; i++)
        if (!names->variables[i].fault && !names->variables[i].is_unlisted)
            offer(in, names->variables[i].name);
}

/* Opening a domain solves nothing. */
static void offer_names_of(search *in, source *data)
{
    const case_scope scope = {.max_c = {1, true}};
    error unfit;
    for (domain_id id = 0; id < DOMAINS; id++) {
        domain *d = domain_open(domain_kinds[id], data, &scope, &unfit);
        if (d) offer_vocabulary(in, &d->names);
        domain_close(d);
    }
    limit_list *limits = data->rows > 1 ? limit_list_read("L1H", data->rows, NULL, &unfit) : NULL;
    if (limits) offer_vocabulary(in, &limits->names);
    limit_list_free(limits);
}

static void offer_own_names(search *in)
{
    for (size_t i = 0; i < in->s->names.list.count; i++)
        offer(in, in->s->names.list.items[i].name);
}

static void offer_names(search *in)
{
    in->lead = strlen(in->word);
    while (in->lead > 0 &&
           (isalnum((uint8_t)in->word[in->lead - 1]) || in->word[in->lead - 1] == '_'))
        in->lead--;
    offer_own_names(in);
    const char *usage, *help;
    for (size_t i = 0; expr_function_help(i, &usage, &help); i++)
        offer(in, text_format("%.*s", (int)strcspn(usage, "(, "), usage).text);
    source data;
    error none;
    if (session_view(in->s, &data, &none)) offer_names_of(in, &data);
}

/* Options. */

/* With no command, those that `set` takes. */
static option_list options_of(const command *c, const figure *f, size_t holder)
{
    const option_list all = command_options(c ? c : option_holder(holder));
    option_list taken = {0};
    for (size_t i = 0; i < all.count; i++) {
        const argument a = {all.items[i], ""};
        const bool is_frame = f && a.option->home != HOME_OWN;
        if (!c         ? may_be_default(a.option)
            : is_frame ? frame_offers(f->form, a.option)
                       : invocation_takes(&(invocation){c, f}, &a))
            taken.items[taken.count++] = a.option;
    }
    return taken;
}

static void offer_value(search *in, const option *o)
{
    for (const char *choice = o->choices; choice && *choice; choice += *choice == '|') {
        const size_t length = strcspn(choice, "|");
        offer(in, text_format("%.*s", (int)length, choice).text);
        choice += length;
    }
    in->found.wants_file = o->file != NO_FILE || o->letter == 'o';
    if (!o->choices && !in->found.wants_file && o->kind >= VALUE_TEXT) offer_names(in);
}

/* Offers an option, or the value of the previous word. False if the word is an operand. */
static bool offer_option(search *in, const command *c, const figure *f, const char *previous)
{
    for (size_t holder = 0; c ? holder == 0 : option_holder(holder) != NULL; holder++) {
        const option_list known = options_of(c, f, holder);
        for (const option *const *o = known.items; o < known.items + known.count; o++) {
            if (*in->word == '-') {
                offer(in, text_format("--%s", (*o)->name).text);
            } else if ((*o)->kind != VALUE_FLAG && option_is_typed_as(*o, previous) &&
                       !strchr(previous, '=')) {
                offer_value(in, *o);
                return true;
            }
        }
    }
    return *in->word == '-';
}

static void offer_after_command(search *in, const command *c, size_t count,
                                const char *const *words)
{
    error unknown;
    const figure *f = c == &command_plot && count > 1 ? figure_named(words[1], &unknown) : NULL;
    if (offer_option(in, c, f, words[count - 1])) return;
    if (c == &command_plot && count == 1) {
        for (const figure *const *each = figures; *each; each++)
            offer(in, (*each)->name);
        return;
    }
    offer_names(in);
    in->found.wants_file = true;
}

static void offer_after(search *in, size_t count, const char *const *words)
{
    error unknown;
    const command *c = count > 0 ? command_named(words[0], &unknown) : NULL;
    if (c) {
        offer_after_command(in, c, count, words);
    } else if (count == 0 || strcmp(words[0], "help") == 0) {
        offer_commands(in);
        if (count > 0) offer(in, "expressions");
    } else if (strcmp(words[0], "set") == 0) {
        offer_option(in, NULL, NULL, words[count - 1]);
    } else if (strcmp(words[0], "unset") == 0) {
        offer_own_names(in);
        for (size_t i = 0; i < in->s->defaults.count; i++)
            offer(in, text_format("--%s", in->s->defaults.items[i].name).text);
    } else {
        in->found.wants_file = true;
    }
}

candidate_list candidates_find(session *s, const char *before, const char *word)
{
    search in = {s, word};
    word_list words = {0};
    error unfinished; /* an open quote or bracket, so the word is within a formula */
    if (definition_in_line(before) || !words_split(&words, before, &unfinished)) {
        in.found.is_in_formula = true;
        offer_names(&in);
    } else {
        const size_t named = words.count > 0 && strchr(words.items[0], ':');
        offer_after(&in, words.count - named, words.items + named);
    }
    words_clear(&words);
    return in.found;
}
