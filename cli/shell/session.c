#include "cli/shell/session.h"

#include "analysis/source/text/lines.h"
#include "cli/files.h"
#include "cli/help.h"
#include "cli/shell/directives.h"
#include "cli/shell/expansion.h"
#include "common/system/guard.h"
#include "common/system/interrupt.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

void session_clear(session *s)
{
    free(s->data.path);
    kept_definitions_clear(&s->names);
    defaults_clear(&s->defaults);
    shelf_clear(&s->kept);
    transcript_clear(&s->worked);
}

/* The source. */

static bool view_of(session *s, const char *path, uint32_t rows, uint32_t n, source *view,
                    error *err)
{
    const source_options wanted = {.path = path,
                                   .solve = {.rows = rows, .n = n, .threads = s->threads},
                                   .other_tables = {SOURCE_RECORDS}};
    return shelf_view(&s->kept, &wanted, view, err);
}

bool session_view(session *s, source *view, error *err)
{
    return view_of(s, s->data.path, s->data.rows, s->data.n, view, err);
}

bool session_choose_source(session *s, const source_options *wanted, error *err)
{
    const char *path = wanted->path;
    const uint32_t rows = wanted->solve.rows, n = wanted->solve.n;
    if (path && strcmp(path, "-") == 0)
        return FAIL(err, "standard input has the shell's lines, so it cannot be the source too");
    session_source chosen = {.n = n, .rows = rows, .stamp = files_stamp(path)};
    if (path || n > 0) {
        source view;
        if (!view_of(s, path, rows, n, &view, err)) return false;
        /* The solver's store is shared by all n, and its own n says how far to solve at once. */
        if (!path) view.store->n = n;
        chosen.rows = view.rows;
        chosen.has_layers = store_has_layers(view.store);
        chosen.extent = chosen.has_layers ? text_format("%u rows, up to a = %u", view.rows, view.n)
                                          : text_format("a table of records");
    }
    chosen.path = path ? strdup(path) : NULL;
    if (path && !chosen.path) return FAIL_MEMORY(err);
    free(s->data.path);
    s->data = chosen;
    return true;
}

/* A file that has changed may have other rows or layers. If it no longer opens, the line that reads
 * it says why. */
static void refresh_source(session *s)
{
    if (strcmp(s->data.stamp.text, files_stamp(s->data.path).text) == 0) return;
    error unreadable;
    (void)session_choose_source(s, &(source_options){.path = s->data.path, .solve.n = s->data.n},
                                &unreadable);
}

void session_print_source(const session *s, FILE *out)
{
    if (*s->data.extent.text)
        fprintf(out, "The source is %s: %s.\n", s->data.path ? s->data.path : "the solver",
                s->data.extent.text);
    else
        fputs("There is no source yet. Choose one with `source FILE` or `source -n N`.\n", out);
}

/* A line. */

static bool run_command(session *s, const char *name, const word_list *words, exit_status *status,
                        error *err)
{
    expansion line = {0};
    const supplier from = shelf_supplier(&s->kept);
    const bool ok = expansion_init(&line, s, words, err) &&
                    run_invocation(&line.call, &from, status, err) &&
                    transcript_add(&s->worked, name, &line.call, err);
    invocation_clear(&line.call);
    return ok;
}

static bool run_words(session *s, const char *name, const word_list *words, exit_status *status,
                      error *err)
{
    if (words->count == 0) return !*name || FAIL(err, "expected a command after the name");
    const directive *own = directive_named(words->items[0]);
    if (words->count > 1 && help_is_wanted(words->count, words->items))
        return directives_help(words->count, words->items, err);
    if (own) return own->run(s, words->count - 1, words->items + 1, err);
    *status = EXIT_TROUBLE;
    return run_command(s, name, words, status, err);
}

/* A line may start with NAME:, as a recipe does. Moves `*text` past that. */
static bool take_name(const char **text, short_text *name, error *err)
{
    const size_t length = strcspn(*text, ":" BLANKS);
    const char *colon = *text + length + strspn(*text + length, BLANKS);
    if (*colon != ':') return true;
    *name = text_format("%.*s", (int)length, *text);
    *text = colon + 1;
    return recipe_name_check(name->text, err);
}

/* `status` is left as it is by all but a command. */
static bool run_text(session *s, const char *text, exit_status *status, error *err)
{
    text += strspn(text, BLANKS);
    if (line_is_fence(text)) return true;
    if (*text == '#' || !*text) return transcript_comment(&s->worked, text, err);
    if (definition_in_line(text)) return directives_define(s, definition_in_line(text), err);
    short_text name = {""};
    word_list words = {0};
    const bool ok = take_name(&text, &name, err) && words_split(&words, text, err) &&
                    run_words(s, name.text, &words, status, err);
    words_clear(&words);
    return ok;
}

/* Each line is a run of its own, but none may replace the shell's own input or its source. */
static bool guard_own_files(const session *s, error *err)
{
    guard_forget_all();
    return guard_file("-", "input", err) &&
           (!s->data.path || guard_file(s->data.path, "source", err));
}

exit_status session_run(session *s, const char *line)
{
    shelf_begin_line(&s->kept);
    refresh_source(s);
    exit_status status = EXIT_OK;
    error err = {0};
    const output out = output_standard();
    if (guard_own_files(s, &err) && run_text(s, line, &status, &err) && output_check(&out, &err))
        return status;
    fflush(stdout);
    clearerr(stdout);
    /* Ctrl-C also stops gnuplot and cuts writes short, and their errors would mislead. */
    if (!strstr(err.message, "interrupted")) (void)interrupt_check(&err);
    if (interrupt_is_pending()) fputc('\n', stderr); /* after the terminal's ^C */
    if (s->messages.place) error_prefix(&err, "%s", s->messages.place);
    run_print_error(&err);
    return status == EXIT_REFUTED ? status : EXIT_TROUBLE;
}
