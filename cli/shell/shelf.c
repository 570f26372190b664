#include "cli/shell/shelf.h"

#include "cli/files.h"
#include "cli/recipes.h"
#include "common/containers/text_stream.h"
#include "common/text/items.h"

#include <stdlib.h>
#include <string.h>

extern const command command_solve;

/* To solve into a file, or to verify, is the very work that was asked for. */
static bool starts_afresh(const command *c)
{
    return c == &command_solve || c->verifies;
}

/* Sources. */

static void close_source(shelf *s, shelved_source *place)
{
    if (place->data.store) keeper_drop(&s->kept, place->data.store);
    source_close(&place->data);
    free(place->path);
    *place = (shelved_source){0};
}

/* Unlike a file of text, a table that is open as a whole has each first part ready. */
static bool can_serve(const source *open, const source_options *wanted)
{
    source_options whole = *wanted;
    whole.solve.n = 0;
    return source_can_serve(open, wanted) ||
           (source_can_serve(open, &whole) && open->store->kind == SOURCE_TABLE);
}

static shelved_source *find_source(shelf *s, const source_options *wanted)
{
    for (shelved_source *place = s->sources; place < s->sources + MOST_OPEN_SOURCES; place++) {
        if (!can_serve(&place->data, wanted)) continue;
        if (strcmp(place->stamp.text, files_stamp(place->path).text) == 0) return place;
        close_source(s, place);
    }
    return NULL;
}

/* It takes the place of the one that has gone unused the longest. */
static shelved_source *add_source(shelf *s, const source_options *wanted, error *err)
{
    shelved_source fresh = {.path = wanted->path ? strdup(wanted->path) : NULL};
    source_options options = *wanted;
    options.path = fresh.path;
    if ((wanted->path && !fresh.path && !FAIL_MEMORY(err)) ||
        !source_open(&fresh.data, &options, err)) {
        free(fresh.path);
        return NULL;
    }
    fresh.stamp = files_stamp(fresh.path);
    shelved_source *oldest = s->sources;
    for (shelved_source *place = s->sources; place < s->sources + MOST_OPEN_SOURCES; place++)
        if (place->last_request < oldest->last_request) oldest = place;
    close_source(s, oldest);
    *oldest = fresh;
    return oldest;
}

/* Opening the solver does no work, and checks this board's options. */
static bool check_board(const source_options *wanted, error *err)
{
    source board;
    if (!source_open(&board, wanted, err)) return false;
    source_close(&board);
    return true;
}

bool shelf_view(shelf *s, const source_options *wanted, source *view, error *err)
{
    if (!wanted->path && !check_board(wanted, err)) return false;
    shelved_source *place = find_source(s, wanted);
    if (!place) place = add_source(s, wanted, err);
    if (!place) return false;
    place->last_request = s->kept.request;
    *view = source_view(&place->data, wanted->solve.n ? wanted->solve.n : place->data.n);
    view->options = *wanted;
    view->options.keeper = &s->kept;
    if (wanted->path) view->options.solve.kernel = NULL;
    return true;
}

static bool supply_source(void *context, const request *r, source *into, error *err)
{
    return starts_afresh(r->command) ? source_open(into, &r->source, err)
                                     : shelf_view(context, &r->source, into, err);
}

/* Reports. */

typedef struct shelved_report {
    report result;
    char *question;      /* the command line, without what leaves the report as it is */
    definition_set used; /* the names that the question used */
    char *meanings;      /* and what those stood for */
} shelved_report;

static void drop_report(void *thing)
{
    shelved_report *kept = thing;
    if (!kept) return;
    report_clear(&kept->result);
    free(kept->question);
    free(kept->meanings);
    free(kept);
}

/* Of a figure's frame only the ends of the axes reach its analysis, which bins between them. */
static bool changes_report(const invocation *call, const option *o)
{
    if (!o || o->home != HOME_OUTPUT) return true;
    return call->figure ? word_is_listed(o->name, "xrange yrange") : o->file != WRITES_FILE;
}

static char *question_of(const invocation *call, error *err)
{
    text_stream text;
    if (!text_stream_open(&text, err)) return NULL;
    const request *r = &call->request;
    fprintf(text.file, "%s %s", call->command->name, files_stamp(r->source.path).text);
    if (!call->figure) fprintf(text.file, " %d", (int)output_format(&r->output, FORMAT_TEXT));
    const argument_list *list = &call->arguments;
    for (const argument *a = list->items; a < list->items + list->count; a++) {
        if (changes_report(call, a->option)) print_argument(a, text.file);
        if (a->option && a->option->file == READS_FILE)
            fprintf(text.file, " %s", files_stamp(a->text).text);
    }
    return text_stream_close(&text, err);
}

/* What the names that the question used now stand for. Those that it only mentions count too, since
 * a name that has been defined since may clash with one of its words. */
static char *meanings_of(const definition_list *list, const shelved_report *r, error *err)
{
    text_stream text;
    if (!text_stream_open(&text, err)) return NULL;
    for (size_t i = 0; list && i < list->count; i++) {
        const expr_definition *d = &list->items[i];
        bool matters = (r->used >> i & 1) || definition_is_mentioned(d, r->question);
        for (size_t user = 0; !matters && user < list->count; user++)
            matters = (r->used >> user & 1) && definition_is_mentioned(d, list->items[user].text);
        if (matters) fprintf(text.file, "%s=%s\n", d->name, d->text);
    }
    return text_stream_close(&text, err);
}

typedef struct {
    const char *question;
    const definition_list *definitions;
} wanted_report;

static bool answers(const void *thing, const void *wanted)
{
    const shelved_report *kept = thing;
    const wanted_report *w = wanted;
    if (strcmp(kept->question, w->question) != 0) return false;
    error no_memory;
    char *meanings = meanings_of(w->definitions, kept, &no_memory);
    const bool same = meanings && strcmp(meanings, kept->meanings) == 0;
    free(meanings);
    return same;
}

/* An analysis that writes a file of its own, such as a certificate, must run each time. */
static bool may_be_kept(const invocation *call)
{
    const argument_list *list = &call->arguments;
    for (const argument *a = list->items; a < list->items + list->count; a++)
        if (a->option && a->option->home == HOME_OWN && a->option->file == WRITES_FILE)
            return false;
    return !starts_afresh(call->command);
}

static double report_bytes(const report *r)
{
    size_t bytes = sizeof *r + r->text_capacity * sizeof *r->texts;
    for (const report_table *t = r->tables; t < r->tables + r->table_count; t++)
        bytes += t->cell_capacity * sizeof *t->cells + t->column_capacity * sizeof *t->columns;
    for (size_t i = 0; i < r->text_count; i++)
        bytes += strlen(r->texts[i]) + 1;
    return (double)bytes;
}

static bool keep_report(shelf *s, shelved_report *made, const invocation *call)
{
    const definition_list *definitions = call->request.definitions;
    error no_memory;
    made->used = definitions ? *definitions->used : 0;
    made->meanings = meanings_of(definitions, made, &no_memory);
    const short_text description = call->figure
                                       ? text_format("the data of plot %s", call->figure->name)
                                       : text_format("the answer of %s", call->command->name);
    return made->meanings &&
           keeper_add(&s->kept,
                      (kept_item){made, drop_report, report_bytes(&made->result), description});
}

static const report *supply_report(void *context, invocation *call, source *data, error *err)
{
    shelf *s = context;
    shelved_report *made = s->passing = memory_array(1, sizeof *made, err);
    if (made) made->question = question_of(call, err);
    if (!made || !made->question) return NULL;
    definition_list *definitions = call->request.definitions;
    const shelved_report *kept =
        keeper_find(&s->kept, drop_report, answers, &(wanted_report){made->question, definitions});
    if (kept && definitions) *definitions->used |= kept->used;
    if (kept) return &kept->result;
    made->result.name = call->request.command->name;
    if (!invocation_analyse(call, data, &made->result, err)) return NULL;
    if (may_be_kept(call) && keep_report(s, made, call)) s->passing = NULL;
    return &made->result;
}

supplier shelf_supplier(shelf *s)
{
    return (supplier){s, supply_source, supply_report};
}

void shelf_begin_line(shelf *s)
{
    drop_report(s->passing);
    s->passing = NULL;
    keeper_begin_request(&s->kept);
}

void shelf_clear(shelf *s)
{
    drop_report(s->passing);
    for (size_t i = 0; i < MOST_OPEN_SOURCES; i++)
        close_source(s, &s->sources[i]);
    keeper_clear(&s->kept);
    *s = (shelf){0};
}
