#include "cli/shell/transcript.h"

#include "analysis/expr/calls.h"
#include "analysis/source/text/lines.h"
#include "cli/batch.h"
#include "cli/files.h"
#include "common/containers/text_stream.h"
#include "common/system/guard.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

extern const command command_solve;

typedef enum {
    ENTRY_COMMENT,
    ENTRY_DEFINITION,
    ENTRY_TABLE,
    ENTRY_FIGURE,
    ENTRY_OMITTED
} entry_kind;

typedef struct entry {
    entry_kind kind;
    char *text;             /* of a command, what follows its name */
    short_text wanted_name; /* of a recipe, or the one that is defined */
    /* The rest is for commands. */
    const char *command;
    char *names;          /* the definitions that it used, as options */
    char *output;         /* the file that it wrote, or NULL */
    const char *omission; /* why it cannot be a recipe */
    bool is_named;        /* by the user */
    short_text name;      /* which is unique, and is chosen at each save */
} entry;

typedef struct input_file {
    char *path;
    short_text stamp; /* when it was first read */
} input_file;

static void entry_clear(entry *e)
{
    free(e->text);
    free(e->names);
    free(e->output);
}

void transcript_clear(transcript *t)
{
    for (size_t i = 0; i < t->count; i++)
        entry_clear(&t->entries[i]);
    for (size_t i = 0; i < t->input_count; i++)
        free(t->inputs[i].path);
    free(t->entries);
    free(t->inputs);
    *t = (transcript){0};
}

static bool is_recipe(const entry *e)
{
    return e->kind == ENTRY_TABLE || e->kind == ENTRY_FIGURE;
}

/* Takes over the entry, whose text is NULL if memory ran out. */
static bool append(transcript *t, entry e, error *err)
{
    const bool ok = e.text ? memory_reserve(&t->entries, &t->capacity, t->count + 1, sizeof e, err)
                           : FAIL_MEMORY(err);
    if (ok)
        t->entries[t->count++] = e;
    else
        entry_clear(&e);
    return ok;
}

bool transcript_comment(transcript *t, const char *text, error *err)
{
    const entry *last = t->count > 0 ? &t->entries[t->count - 1] : NULL;
    const bool ends_comment = last && last->kind == ENTRY_COMMENT && *last->text;
    return (!*text && !ends_comment) || append(t, (entry){ENTRY_COMMENT, strdup(text)}, err);
}

/* The index of the entry that defines the name, or the count if there is none. */
static size_t find_definition(const transcript *t, const char *name)
{
    size_t i = 0;
    while (i < t->count && (t->entries[i].kind != ENTRY_DEFINITION ||
                            !word_is_spelt(name, t->entries[i].wanted_name.text)))
        i++;
    return i;
}

static bool is_name_used(const transcript *t, const char *name)
{
    const short_text as_option = text_format(" --let %s=", name);
    for (const entry *e = t->entries; e < t->entries + t->count; e++)
        if (is_recipe(e) && strstr(e->names, as_option.text)) return true;
    return false;
}

static void remove_entry(transcript *t, size_t i)
{
    entry_clear(&t->entries[i]);
    t->count--;
    memmove(&t->entries[i], &t->entries[i + 1], (t->count - i) * sizeof(entry));
}

bool transcript_define(transcript *t, const char *name, const char *definition, error *err)
{
    const size_t i = find_definition(t, name);
    if (i == t->count)
        return append(
            t,
            (entry){ENTRY_DEFINITION, strdup(definition), .wanted_name = text_format("%s", name)},
            err);
    char *text = strdup(definition);
    if (!text) return FAIL_MEMORY(err);
    free(t->entries[i].text);
    t->entries[i].text = text;
    t->names_changed = t->names_changed || is_name_used(t, name);
    return true;
}

void transcript_undefine(transcript *t, const char *name)
{
    const size_t i = find_definition(t, name);
    if (i < t->count) remove_entry(t, i);
    t->names_changed = t->names_changed || is_name_used(t, name);
}

/* Commands. */

static bool note_input(transcript *t, const char *path, error *err)
{
    for (size_t i = 0; i < t->input_count; i++)
        if (strcmp(t->inputs[i].path, path) == 0) return true;
    if (!memory_reserve(&t->inputs, &t->input_capacity, t->input_count + 1, sizeof *t->inputs, err))
        return false;
    char *copy = strdup(path);
    if (!copy) return FAIL_MEMORY(err);
    t->inputs[t->input_count++] = (input_file){copy, files_stamp(path)};
    return true;
}

static bool note_inputs(transcript *t, const invocation *call, error *err)
{
    const argument_list *list = &call->arguments;
    for (const argument *a = list->items; a < list->items + list->count; a++)
        if (a->option && a->option->file == READS_FILE && !note_input(t, a->text, err))
            return false;
    return !call->request.source.path || note_input(t, call->request.source.path, err);
}

/* NULL if it can be a recipe. */
static const char *omission_of(const invocation *call)
{
    if (!call->figure && !call->command->analyse) return "it cannot be a recipe";
    if (request_streamed(&call->request) > MOST_IN_A_REPORT) return "it lists too many cases";
    const argument_list *list = &call->arguments;
    for (const argument *a = list->items; a < list->items + list->count; a++)
        if (call->command == &command_solve && a->option && a->option->home == HOME_OWN)
            return "a recipe makes no table, checkpoint or perturbed game";
    return NULL;
}

static bool suits_recipe(const invocation *call, const argument *a)
{
    return !batch_drops(a->option) || batch_asks_for_latex(call, a);
}

/* If an operand looks like an option, the operands go last, after "--". */
static char *arguments_text(const invocation *call, bool as_recipe, error *err)
{
    const argument_list *list = &call->arguments;
    const argument *end = list->items + list->count;
    bool operands_last = false;
    for (const argument *a = list->items; a < end; a++)
        operands_last = operands_last || (!a->option && looks_like_option(a->text));
    text_stream text;
    if (!text_stream_open(&text, err)) return NULL;
    for (const argument *a = list->items; a < end; a++)
        if (a->option ? !as_recipe || suits_recipe(call, a) : !operands_last)
            print_argument(a, text.file);
    if (operands_last) fputs(" --", text.file);
    for (const argument *a = list->items; operands_last && a < end; a++)
        if (!a->option) print_argument(a, text.file);
    return text_stream_close(&text, err);
}

static char *names_text(const request *r, error *err)
{
    text_stream text;
    if (!text_stream_open(&text, err)) return NULL;
    print_inherited(r, text.file);
    return text_stream_close(&text, err);
}

/* After the file that it wrote, if that makes a name, and otherwise after its figure or command. */
static short_text usual_name(const invocation *call, const char *path)
{
    const char *slash = path ? strrchr(path, '/') : NULL, *file = slash ? slash + 1 : path;
    const char *dot = file ? strrchr(file, '.') : NULL;
    const short_text stem = text_format("%.*s", dot ? (int)(dot - file) : 0, dot ? file : "");
    error unfit;
    if (recipe_name_check(stem.text, &unfit)) return stem;
    return text_format("%s", call->figure ? call->figure->name : call->command->name);
}

static bool supersedes(const entry *later, const entry *e)
{
    if (later->kind != e->kind || !is_recipe(e)) return false;
    if (e->is_named)
        return later->is_named && strcmp(later->wanted_name.text, e->wanted_name.text) == 0;
    return later->output && e->output && strcmp(later->output, e->output) == 0;
}

static bool is_description(const entry *e)
{
    return e->kind == ENTRY_COMMENT && e->text[0] == '#' && e->text[1] != '#';
}

/* The comment above a recipe moves down to its successor, or it would describe another. */
static void remove_superseded(transcript *t)
{
    size_t i = 0;
    while (i + 1 < t->count && !supersedes(&t->entries[t->count - 1], &t->entries[i]))
        i++;
    if (i + 1 == t->count) return;
    remove_entry(t, i);
    for (size_t to = t->count - 1; i > 0 && is_description(&t->entries[i - 1]); i--, to--) {
        const entry comment = t->entries[i - 1];
        memmove(&t->entries[i - 1], &t->entries[i], (to - i) * sizeof comment);
        t->entries[to - 1] = comment;
    }
}

bool transcript_add(transcript *t, const char *name, const invocation *call, error *err)
{
    const char *path = call->request.output.path, *omission = omission_of(call);
    if (path && strcmp(path, "-") == 0) path = NULL;
    entry e = {.kind = omission       ? ENTRY_OMITTED
                       : call->figure ? ENTRY_FIGURE
                                      : ENTRY_TABLE,
               .text = arguments_text(call, !omission, err),
               .command = call->command->name,
               .names = names_text(&call->request, err),
               .output = path ? strdup(path) : NULL,
               .omission = omission,
               .is_named = *name != '\0',
               .wanted_name = *name ? text_format("%s", name) : usual_name(call, path)};
    if (!e.names || !note_inputs(t, call, err)) {
        entry_clear(&e);
        return false;
    }
    if (!append(t, e, err)) return false;
    remove_superseded(t);
    return true;
}

/* Saving. */

/* Only a table and a figure that the user has named alike share a name. */
static bool is_taken(const transcript *t, const entry *asking, const char *name)
{
    for (const entry *e = t->entries; e < t->entries + t->count; e++) {
        const bool may_share =
            asking->is_named && e->kind != asking->kind && strcmp(e->name.text, name) == 0;
        if (!may_share && strcasecmp(e->name.text, name) == 0) return true;
    }
    return strcasecmp(name, "numbers") == 0; /* reproduce writes numbers.tex itself */
}

static void choose_name(const transcript *t, entry *e)
{
    enum { ROOM_FOR_A_NUMBER = 8 };
    short_text name = e->wanted_name;
    for (unsigned number = 2; is_taken(t, e, name.text); number++)
        name = text_format("%.*s-%u", LONGEST_RECIPE_NAME - ROOM_FOR_A_NUMBER, e->wanted_name.text,
                           number);
    e->name = name;
}

/* The user's own names come first, and then those of the files that were written. Returns how many
 * recipes there are. */
static size_t choose_names(transcript *t)
{
    entry *end = t->entries + t->count;
    size_t recipes = 0;
    for (entry *e = t->entries; e < end; e++) {
        e->name = (short_text){""};
        recipes += is_recipe(e);
    }
    for (entry *e = t->entries; e < end; e++)
        if (is_recipe(e) && e->is_named) choose_name(t, e);
    for (entry *e = t->entries; e < end; e++)
        if (is_recipe(e) && !e->is_named && e->output) choose_name(t, e);
    for (entry *e = t->entries; e < end; e++)
        if (is_recipe(e) && !e->is_named && !e->output) choose_name(t, e);
    return recipes;
}

static void print_entry(const transcript *t, const entry *e, messenger messages, FILE *out)
{
    if (e->kind == ENTRY_COMMENT) {
        fprintf(out, "%s\n", e->text);
    } else if (e->kind == ENTRY_DEFINITION) {
        if (!t->names_changed) fprintf(out, "let %s\n", e->text);
    } else if (e->kind == ENTRY_OMITTED) {
        /* The blank line keeps this from describing the next recipe. */
        fprintf(out, "# Left out, since %s: %s%s%s\n\n", e->omission, e->command, e->names,
                e->text);
        say(messages, "note", "leaving out `%s%s`, since %s", e->command, e->text, e->omission);
    } else if (fprintf(out, "%s: %s%s%s\n", e->name.text, e->command,
                       t->names_changed ? e->names : "", e->text) > LONGEST_LINE) {
        say(messages, "warning", "the recipe %s is too long for one line; break it with \\",
            e->name.text);
    }
}

static bool spares_inputs(const transcript *t, const char *path, error *err)
{
    for (size_t i = 0; i < t->input_count; i++)
        if (!guard_file(t->inputs[i].path, "input of an earlier line", err)) return false;
    return files_allow_output(path, err);
}

static void warn_of_changed_inputs(const transcript *t, messenger messages)
{
    for (const input_file *f = t->inputs; f < t->inputs + t->input_count; f++)
        if (strcmp(f->stamp.text, files_stamp(f->path).text) != 0)
            say(messages, "warning",
                "%s has changed since a line read it, so that line's recipe may give another "
                "result",
                f->path);
}

bool transcript_save(transcript *t, const char *path, messenger messages, error *err)
{
    const size_t recipes = choose_names(t);
    if (recipes == 0) return FAIL(err, "no line that could be a recipe has worked yet");
    output out;
    if (!spares_inputs(t, path, err) || !output_open(&out, path, err)) return false;
    fputs("# Saved by `chomp shell`. Build it with: chomp reproduce --recipes FILE -o DIR\n\n",
          out.file);
    for (const entry *e = t->entries; e < t->entries + t->count; e++)
        print_entry(t, e, messages, out.file);
    if (!output_close(&out, true, err)) return false;
    say(messages, "note", "saved %zu recipe%s in %s", recipes, recipes == 1 ? "" : "s", out.path);
    warn_of_changed_inputs(t, messages);
    if (recipes > MOST_RECIPES)
        say(messages, "warning", "reproduce takes %d recipes at a time; split the file",
            MOST_RECIPES);
    return true;
}
