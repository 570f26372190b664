#include "cli/batch.h"

#include "cli/files.h"
#include "common/containers/text_stream.h"
#include "plots/gnuplot/picture.h"

#include <stdlib.h>
#include <string.h>

static bool is(const char *text, const char *word)
{
    return text && strcmp(text, word) == 0;
}

bool batch_drops(const option *o)
{
    return o && (o->file == WRITES_FILE || is(o->name, "format"));
}

bool batch_asks_for_latex(const invocation *call, const argument *a)
{
    picture_kind kind;
    error unknown;
    return call->figure && a->option && a->option->letter == 'o' &&
           picture_kind_of(a->text, &kind, &unknown) && kind == PICTURE_LATEX;
}

static void drop_output_options(job *j, messenger messages)
{
    argument_list *list = &j->call.arguments;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const option *o = list->items[i].option;
        if (batch_asks_for_latex(&j->call, &list->items[i]))
            j->wants_latex = true;
        else if (batch_drops(o))
            say(messages, "warning", "%s has no effect in a recipe", option_spelling(o).text);
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

static bool parse(const batch *b, job *j, error *err)
{
    const messenger messages = {b->parent->messages.stream, j->recipe->place};
    invocation *call = &j->call;
    if (!invocation_split(call, j->recipe->words.count, j->recipe->words.items, err)) return false;
    if (!call->figure && !call->command->analyse)
        return FAIL(err, "%s cannot be a recipe", call->command->name);
    drop_output_options(j, messages);
    definition_list above = b->recipes.definitions.list;
    above.count = j->recipe->definition_count;
    const char *given_path = b->given ? b->given->options.path : NULL;
    if (!files_name_inputs(&call->arguments, given_path, "a recipe", err) ||
        !invocation_bind(call, &above, messages, err))
        return false;
    request *r = &call->request;
    r->streams = false;
    r->source.terminal = b->parent->source.terminal;
    if (r->source.solve.threads == 0) r->source.solve.threads = b->parent->source.solve.threads;
    j->uses_given = is(r->source.path, GIVEN_SOURCE);
    return true;
}

bool batch_open(batch *b, input *recipes, const request *parent, source *given, error *err)
{
    *b = (batch){.parent = parent, .given = given};
    if (!recipes_read(&b->recipes, recipes, err)) return false;
    b->jobs = memory_array(b->recipes.count, sizeof *b->jobs, err);
    if (!b->jobs) return false;
    b->count = b->recipes.count;
    for (size_t i = 0; i < b->count; i++) {
        job *j = &b->jobs[i];
        j->recipe = &b->recipes.items[i];
        if (!parse(b, j, err)) return FAIL_IN(err, "%s", j->recipe->place);
    }
    return true;
}

void batch_close(batch *b)
{
    for (size_t i = 0; i < b->count; i++) {
        invocation_clear(&b->jobs[i].call);
        source_close(&b->jobs[i].own);
        report_clear(&b->jobs[i].result);
    }
    free(b->jobs);
    recipes_clear(&b->recipes);
    *b = (batch){0};
}

static const source *find_shared(const batch *b, const source_options *wanted)
{
    if (source_can_serve(b->given, wanted)) return b->given;
    for (const job *other = b->jobs; other < b->jobs + b->count; other++)
        if (source_can_serve(&other->own, wanted)) return &other->own;
    return NULL;
}

static bool view_given(const batch *b, job *j, error *err)
{
    const sieve_options *wanted = &j->call.request.source.solve;
    if (!b->given) return FAIL(err, "this uses SOURCE, so give a file, or -n N");
    if (wanted->rows && wanted->rows != b->given->rows)
        return FAIL(err, "SOURCE has %u rows, but -k asks for %u", b->given->rows, wanted->rows);
    j->data = source_view(b->given, wanted->n ? MIN(wanted->n, b->given->n) : b->given->n);
    return true;
}

static bool view_own(const batch *b, job *j, error *err)
{
    const source_options *wanted = &j->call.request.source;
    const source *shared = find_shared(b, wanted);
    if (shared && wanted->path) {
        j->data = source_view(shared, shared->n);
        return true;
    }
    /* Opening the solver does no work, and checks this board's options. */
    if (!source_open(&j->own, wanted, err)) return false;
    j->data = source_view(shared ? shared : &j->own, j->own.n);
    if (shared) source_close(&j->own);
    return true;
}

static bool open_source(const batch *b, job *j, error *err)
{
    const sieve_options *wanted = &j->call.request.source.solve;
    if (!(j->uses_given ? view_given(b, j, err) : view_own(b, j, err))) return false;
    sieve_options *how = &j->data.options.solve;
    how->threads = wanted->threads;
    if (j->data.store->kind != SOURCE_SOLVER) return true;
    if (wanted->kernel || !j->uses_given) how->kernel = wanted->kernel;
    return kernel_choose(j->data.rows, how->kernel, err) != NULL;
}

static bool rehearse(const batch *b, job *j, error *err)
{
    if (!j->call.request.wants_source) return true;
    return open_source(b, j, err) && invocation_rehearse(&j->call, &j->data, err);
}

bool batch_rehearse(batch *b, job *j, error *err)
{
    return rehearse(b, j, err) || FAIL_IN(err, "%s", j->recipe->place);
}

static bool is_first_on_its_store(const batch *b, const job *j)
{
    for (const job *earlier = b->jobs; earlier < j; earlier++)
        if (earlier->data.store == j->data.store) return false;
    return j->data.store != NULL;
}

/* Many passes can add up to a long job, though no single one is announced. */
static void announce(const batch *b)
{
    double seconds = 0;
    for (const job *j = b->jobs; j < b->jobs + b->count; j++)
        if (is_first_on_its_store(b, j))
            seconds += store_demand_seconds(j->data.store, &j->data.options);
    const source_options *how = &b->parent->source;
    console_announce(how->terminal, "running all the recipes", seconds, how->solve.threads);
}

void batch_share_solves(batch *b)
{
    announce(b);
    for (const job *j = b->jobs; j < b->jobs + b->count; j++)
        if (j->data.store) store_meet_demand(j->data.store, &j->data.options);
}

bool job_run(job *j, error *err)
{
    if (j->has_run) return true;
    source *data = j->call.request.wants_source ? &j->data : NULL;
    j->has_run = invocation_analyse(&j->call, data, &j->result, err);
    if (!j->has_run) return FAIL_IN(err, "%s", j->recipe->place);
    request_review_definitions(&j->call.request);
    if (data && !j->uses_given) invocation_review_source(&j->call, data);
    return true;
}

static void print_given_source(const batch *b, const job *j, FILE *out)
{
    const source_options *given = &b->given->options;
    const bool is_file = given->path && !is(given->path, "-") && !j->data.solved;
    if (is_file) {
        fputc(' ', out);
        print_quoted(given->path, out);
    }
    if (!is_file && j->data.rows != DEFAULT_ROWS) fprintf(out, " -k %u", j->data.rows);
    if (!is_file || given->solve.n || j->call.request.source.solve.n)
        fprintf(out, " -n %u", j->data.n);
}

/* With `b`, SOURCE is spelt out, and takes the place of the job's own -n and -k. */
static char *command_line(const batch *b, const job *j, error *err)
{
    text_stream line;
    if (!text_stream_open(&line, err)) return NULL;
    const argument_list *list = &j->call.arguments;
    const bool spells_out = b && j->uses_given;
    fputs(j->call.command->name, line.file);
    print_inherited(&j->call.request, line.file);
    for (const argument *a = list->items; a < list->items + list->count; a++) {
        if (j->uses_given && a->text == j->call.request.source.path) {
            if (spells_out) print_given_source(b, j, line.file);
            continue;
        }
        if (spells_out && a->option && a->option->letter) continue;
        print_argument(a, line.file);
    }
    return text_stream_close(&line, err);
}

char *job_arguments(const job *j, error *err)
{
    return command_line(NULL, j, err);
}

char *job_remake(const batch *b, const job *j, error *err)
{
    return command_line(b, j, err);
}
