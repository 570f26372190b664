#include "cli/shell/directives.h"

#include "cli/help.h"
#include "common/text/wrap.h"

#include <inttypes.h>
#include <string.h>

enum { WIDTH = 88, HELP_INDENT = 20 };

/* Names. */

/* Puts `definition` in the place of `old`. With NULL it removes `old`. */
static bool replace_name(session *s, const expr_definition *old, const char *definition, error *err)
{
    kept_definitions next = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < s->names.list.count; i++) {
        const char *text = &s->names.list.items[i] == old ? definition : s->names.copies[i];
        ok = !text || kept_definitions_add(&next, text, err);
    }
    kept_definitions_clear(ok ? &s->names : &next);
    if (ok) s->names = next;
    return ok;
}

static bool needs_later_name(const definition_list *list, size_t i, size_t first)
{
    for (size_t other = first; other < list->count; other++)
        if (other != i && definition_is_mentioned(&list->items[other], list->items[i].text))
            return true;
    return false;
}

/* A name may use only those before it, but a person defines and changes them in any order. Names in
 * a cycle stay as they are, for the parser to refuse. Returns whether any has moved. */
static bool put_in_order_of_use(kept_definitions *names)
{
    definition_list *list = &names->list;
    bool moved = false;
    for (size_t first = 0; first < list->count; first++) {
        size_t ready = first;
        while (ready < list->count && needs_later_name(list, ready, first))
            ready++;
        if (ready == list->count) break;
        for (; ready > first; ready--, moved = true) {
            const expr_definition item = list->items[ready];
            char *copy = names->copies[ready];
            list->items[ready] = list->items[ready - 1];
            names->copies[ready] = names->copies[ready - 1];
            list->items[ready - 1] = item;
            names->copies[ready - 1] = copy;
        }
    }
    return moved;
}

bool directives_define(session *s, const char *definition, error *err)
{
    kept_definitions alone = {0};
    if (!kept_definitions_add(&alone, definition, err)) return false;
    const expr_definition *fresh = alone.list.items;
    const expr_definition *old = definition_named(&s->names.list, fresh->name);
    const short_text name = text_format("%s", (old ? old : fresh)->name);
    const bool is_as_it_was = old && strcmp(old->text, fresh->text) == 0;
    const bool ok = is_as_it_was || ((old ? replace_name(s, old, definition, err)
                                          : kept_definitions_add(&s->names, definition, err)) &&
                                     transcript_define(&s->worked, name.text, definition, err));
    kept_definitions_clear(&alone);
    if (put_in_order_of_use(&s->names)) s->worked.names_changed = true;
    return ok;
}

static bool takes_nothing(size_t count, const char *const *words, error *err)
{
    return count == 0 || FAIL(err, "unexpected argument '%.40s'", words[0]);
}

static bool run_let(session *s, size_t count, const char *const *words, error *err)
{
    (void)words;
    if (count > 0) return FAIL(err, "expected let NAME = EXPR, at the start of the line");
    for (size_t i = 0; i < s->names.list.count; i++)
        printf("let %s\n", s->names.copies[i]);
    return true;
}

/* Defaults. */

static bool run_set(session *s, size_t count, const char *const *words, error *err)
{
    if (count > 0) return defaults_set(&s->defaults, count, words, err);
    for (const default_option *d = s->defaults.items; d < s->defaults.items + s->defaults.count;
         d++) {
        printf("set --%s", d->name);
        print_argument(&(argument){.text = d->value}, stdout);
        putchar('\n');
    }
    return true;
}

static bool unset_one(session *s, const char *word, error *err)
{
    const expr_definition *name = definition_named(&s->names.list, word);
    if (name) {
        transcript_undefine(&s->worked, name->name);
        return replace_name(s, name, NULL, err);
    }
    return defaults_unset(&s->defaults, word + strspn(word, "-")) ||
           FAIL(err, "'%.40s' is neither a default nor a name; `set` and `let` list them", word);
}

static bool run_unset(session *s, size_t count, const char *const *words, error *err)
{
    if (count == 0) defaults_clear(&s->defaults);
    for (size_t i = 0; i < count; i++)
        if (!unset_one(s, words[i], err)) return false;
    return true;
}

/* The rest. */

static bool run_source(session *s, size_t count, const char *const *words, error *err)
{
    static const option options[] = {OPTION_N(""), OPTION_ROWS("", MAX_ROWS), {0}};
    static const command as_command = {.name = "source", .options = options, .needs = NEEDS_LAYERS};
    if (count == 0) {
        session_print_source(s, stdout);
        return true;
    }
    invocation call = {&as_command};
    const source_options *wanted = &call.request.source;
    const bool ok = arguments_split(&as_command, count, words, &call.arguments, err) &&
                    invocation_bind(&call, NULL, s->messages, err) &&
                    (wanted->path || wanted->solve.n > 0 ||
                     FAIL(err, "give a file to read, or -n N to solve")) &&
                    session_choose_source(s, wanted, err);
    invocation_clear(&call);
    if (ok && s->is_interactive) session_print_source(s, stderr);
    return ok;
}

static bool run_save(session *s, size_t count, const char *const *words, error *err)
{
    if (count != 1) return FAIL(err, "save takes the name of one file, as in: save afternoon.txt");
    return transcript_save(&s->worked, words[0], s->messages, err);
}

static bool run_kept(session *s, size_t count, const char *const *words, error *err)
{
    if (!takes_nothing(count, words, err)) return false;
    const keeper *k = &s->kept.kept;
    printf("Keeping %.1f MB, of at most %.0f MB.\n", keeper_bytes(k) / 1e6, k->limit / 1e6);
    for (const kept_item *item = k->items; item < k->items + k->count; item++)
        printf("%9.1f MB  %s, used by %" PRIu64 " line%s\n", item->bytes / 1e6,
               item->description.text, item->requests, item->requests == 1 ? "" : "s");
    return true;
}

static void print_directive(const directive *d)
{
    printf("  %-*s", HELP_INDENT - 2, text_format("%s %s", d->name, d->operands).text);
    print_wrapped(stdout, d->help, HELP_INDENT, WIDTH);
}

static bool run_help(session *s, size_t count, const char *const *words, error *err)
{
    (void)s;
    if (!takes_nothing(count, words, err)) return false;
    puts("Type a command without the word chomp and without the source, as in: stats d/a\n");
    for (const command_group *group = command_groups; group->aim; group++) {
        printf("To %s:\n ", group->aim);
        for (const command *const *c = group->members; *c; c++)
            if (!(*c)->converse) printf(" %s", (*c)->name);
        putchar('\n');
    }
    puts("\nThe shell's own words:");
    for (const directive *d = directives; d->name; d++)
        if (d->help) print_directive(d);
    return true;
}

static bool run_quit(session *s, size_t count, const char *const *words, error *err)
{
    s->has_ended = takes_nothing(count, words, err);
    return s->has_ended;
}

const directive directives[] = {
    {"let", "NAME = EXPR", "define a name, or change it; alone, list the names", run_let},
    {"set", "OPTION...",
     "give a default, such as --over layers, to the commands that take it; alone, list the "
     "defaults",
     run_set},
    {"unset", "WORD...", "remove a default, such as --over, or a name; alone, remove all defaults",
     run_unset},
    {"source", "SOURCE", "change the data to a file, or to -n N [-k K]; alone, show the source",
     run_source},
    {"save", "FILE",
     "write the lines that worked as recipes, which `chomp reproduce --recipes FILE -o DIR` builds",
     run_save},
    {"kept", "", "show what is kept for later lines", run_kept},
    {"help", "COMMAND", "explain a command; `help expressions` explains the language", run_help},
    {"quit", "", "leave, as Ctrl-D does; Ctrl-C only stops the current line", run_quit},
    {"exit", "", NULL, run_quit},
    {0},
};

const directive *directive_named(const char *name)
{
    for (const directive *d = directives; d->name; d++)
        if (strcmp(d->name, name) == 0) return d;
    return NULL;
}

bool directives_help(size_t count, const char *const *words, error *err)
{
    const directive *d = directive_named(words[strcmp(words[0], "help") == 0]);
    if (!d) return help_as_wanted(count, words, err);
    print_directive(d->help ? d : d - 1);
    return true;
}

bool directives_refuse_word(const char *word, error *err)
{
    suggestion similar = {.word = word};
    for (const command *const *c = commands; *c; c++)
        suggestion_offer(&similar, (*c)->name);
    for (const directive *d = directives; d->name; d++)
        suggestion_offer(&similar, d->name);
    return FAIL(err, "no command '%.40s'%s (`help` lists them)", word, similar.hint.text);
}
