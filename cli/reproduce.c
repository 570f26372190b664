/* `chomp reproduce`: the tables and figures of a file of recipes, with their data, in one folder.
 */
#include "cli/files.h"
#include "cli/gallery.h"
#include "common/system/relay.h"

#include <flint/flint.h>
#include <string.h>

typedef struct {
    const char *folder, *recipes, *only;
} reproduce_options;

enum { PAPER_ROWS = 4, PAPER_LEAST_N = 200 };

static bool no_such_recipe(const exhibition *all, const char *name, size_t length, error *err)
{
    const short_text typed = text_format("%.*s", (int)length, name);
    suggestion similar = {.word = typed.text};
    for (size_t i = 0; i < all->count; i++)
        suggestion_offer(&similar, all->items[i].name);
    return FAIL(err, "--only: no recipe '%s'%s", typed.text, similar.hint.text);
}

static bool choose(exhibition *all, const char *names, error *err)
{
    for (size_t i = 0; i < all->count; i++)
        all->items[i].wanted = false;
    while (*names) {
        const size_t length = strcspn(names, ", ");
        exhibit *e = exhibit_named(all, names, length);
        if (!e) return no_such_recipe(all, names, length, err);
        e->wanted = true;
        names += length + strspn(names + length, ", ");
    }
    return true;
}

/* A recipe that --only leaves out still needs its inputs another day. */
static bool guard_inputs(const batch *b, error *err)
{
    for (const job *j = b->jobs; j < b->jobs + b->count; j++)
        if (!files_guard(&j->call, !j->uses_given, err)) return false;
    return true;
}

static bool rehearse(const exhibition *all, batch *b, error *err)
{
    bool uses_given = false;
    error refusal = {0};
    for (job *j = b->jobs; j < b->jobs + b->count; j++) {
        if (!exhibit_named(all, j->recipe->name, strlen(j->recipe->name))->wanted) continue;
        if (!batch_rehearse(b, j, err)) {
            if (err->kind != ERROR_TOO_LARGE) return false;
            error_keep_tightest(&refusal, err);
        }
        uses_given = uses_given || j->uses_given;
    }
    if (refusal.kind == ERROR_TOO_LARGE) {
        *err = refusal;
        return false;
    }
    if (b->given && !uses_given)
        say(b->parent->messages, "note", "none of these recipes reads SOURCE");
    return true;
}

static bool spares_inputs(const exhibition *all, error *err)
{
    for (const exhibit *e = all->items; e < all->items + all->count; e++)
        if (e->wanted && !exhibit_is_allowed(all, e, err)) return false;
    return gallery_is_allowed(all, err);
}

typedef struct {
    exhibition *all;
    FILE *log;
} workshop;

enum { ANALYSED, EXHIBITS_UNDER_WAY = 6 };

static bool save(const workshop *w, exhibit *e, error *err)
{
    if (!exhibit_save(w->all, e, err) || !gallery_describe(w->all, e, err)) return false;
    fprintf(w->log, "wrote %s/%s.*%s\n", w->all->folder, e->name,
            exhibit_report(e)->refuted ? " (its check fails)" : "");
    if (e->table) report_clear(&e->table->result);
    if (e->figure) report_clear(&e->figure->result);
    return true;
}

/* Exhibits are analysed one at a time, since they share their sources, and are saved one at a time,
 * in the same order. But gnuplot draws one while the next few are analysed. */
static bool make_one(void *context, const relay_task *task, error *err)
{
    const workshop *w = context;
    exhibit *e = &w->all->items[task->index];
    bool ok = relay_await(task, ANALYSED) && (!e->wanted || exhibit_analyse(e, err));
    if (ok) relay_pass(task, ANALYSED);
    ok = ok && relay_await(task, RELAY_FINISHED) && (!e->wanted || save(w, e, err));
    flint_cleanup(); /* FLINT and MPFR keep a cache for each thread */
    return ok;
}

static bool make_all(exhibition *all, const request *r, error *err)
{
    FILE *log = r->messages.stream;
    const uint32_t threads = relay_threads(r->source.solve.threads) > 1 ? EXHIBITS_UNDER_WAY : 1;
    if (!relay_run((uint32_t)all->count, threads, make_one, &(workshop){all, log}, err))
        return false;
    if (!gallery_save(all, err)) return false;
    fprintf(log, "Open %s to see them all.\n", exhibition_path(all, GALLERY_FILE).text);
    return true;
}

static bool open_recipes(const reproduce_options *o, const source *data, input *in, error *err)
{
    if (o->recipes) return input_open(in, o->recipes, err);
    return source_require_rows(data, PAPER_ROWS, PAPER_ROWS, err) &&
           (data->n >= PAPER_LEAST_N || FAIL(err, "reproduce needs n >= %d", PAPER_LEAST_N)) &&
           input_open_built_in(in, "paper/recipes.txt", err);
}

static bool stream(const request *r, source *data, output *out, error *err)
{
    (void)out;
    const reproduce_options *o = r->options;
    input in;
    if (!open_recipes(o, data, &in, err)) return false;
    batch b;
    exhibition all = {0};
    bool ok = batch_open(&b, &in, r, data, err) && exhibition_init(&all, &b, o->folder, err) &&
              (!o->only || choose(&all, o->only, err)) && guard_inputs(&b, err) &&
              rehearse(&all, &b, err) && output_make_folder(o->folder, err) &&
              spares_inputs(&all, err);
    if (ok) batch_share_solves(&b);
    ok = ok && make_all(&all, r, err);
    exhibition_clear(&all);
    batch_close(&b);
    return ok;
}

static bool prepare(request *r, error *err)
{
    const reproduce_options *o = r->options;
    r->streams = true;
    r->output.path = "-"; /* nothing goes there, so progress may show */
    r->wants_source = !o->recipes || r->operand_count > 0 || r->source.solve.n > 0;
    return o->folder || FAIL(err, "reproduce needs -o DIR, as in: %s", r->command->example);
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"output", "DIR", "the folder to write in", FIELD(reproduce_options, folder), .letter = 'o'},
    {"recipes", "FILE",
     "build the recipes in FILE in place of the built-in ones; each line is `NAME: COMMAND`",
     FIELD(reproduce_options, recipes), .file = READS_FILE},
    {"only", "NAME,...", "build only the recipes with these names", FIELD(reproduce_options, only)},
    {0},
};

const command command_reproduce = {
    .name = "reproduce",
    .operands = "SOURCE -o DIR",
    .summary = "write every figure and table, or a set of your own, with a gallery",
    .description =
        "Builds all the figures and tables of the paper and of our own findings, or those in a "
        "file of recipes. A recipe is a named command, such as `table2: gaps SOURCE`, in which the "
        "word SOURCE stands for the source given here. Each figure is written as PDF, PNG and SVG, "
        "each table as LaTeX and text, and the data of both as CSV. Open DIR/index.html to see "
        "them all. For that page, a file of recipes may have the lines `> introduction`, in which "
        "[NAME.pdf] links to a file, `## heading`, and above a recipe `### title` and `# "
        "description`. A summary is enough as the source, since any positions that are needed are "
        "solved on the spot. The built-in recipes need four rows and n >= 200.",
    .example = "chomp reproduce -n 200 -o out --only table2,figure1",
    .options = options,
    .options_size = sizeof(reproduce_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .stream = stream,
};
