/* Prints each layer's summary as soon as the layer is complete, and with -o keeps the positions in
 * a table. */
#include "analysis/command/command.h"
#include "solver/table/writer.h"

#include <signal.h>
#include <string.h>

typedef struct {
    const char *table;
    bool resume, force;
    uint32_t seed;
} solve_options;

extern const command command_layers;

/* `also`, which may be NULL, gets each layer first: a line that is printed is then in the table. */
static bool print_summary(source *data, const consumer *also, error *err)
{
    summary_printer printer;
    summary_visitor visitor = summary_printer_of_game(&printer, data->rows, source_seed(data));
    const consumer summaries = consumer_of_summaries(&visitor);
    consumer_pair pair = {also, &summaries};
    const consumer to = also ? consumer_of_both(&pair) : summaries;
    return source_scan(data, data->n, &to, err);
}

static bool solve_into_table(const request *r, source *data, error *err)
{
    const solve_options *o = r->options;
    const table_mode mode = o->resume ? TABLE_RESUME : o->force ? TABLE_REPLACE : TABLE_CREATE;
    table_writer writer;
    if (!table_writer_open(&writer, o->table, data->rows, data->n, mode, err)) return false;
    if (o->resume) say(r->messages, "note", "keeping %u layers of %s", writer.kept, o->table);
    /* A closed pipe must not end the run without a word, when that leaves a table unfinished. */
    signal(SIGPIPE, SIG_IGN);
    const consumer to = table_writer_consumer(&writer);
    const bool ok = r->streams ? print_summary(data, &to, err)
                               : source_scan_and_summarise(data, data->n, &to, err);
    if (table_writer_close(&writer, ok, err)) return true;
    return FAIL_IN(err, "the table did not reach n = %u (%s)", data->n,
                   writer.replacement.replaces ? "the earlier file is kept"
                                               : "--resume continues it");
}

/* It has a source of its own, since `data` may be shared with other requests. */
static bool print_perturbed(const source *data, uint32_t seed, error *err)
{
    source perturbed;
    const bool ok =
        source_open_perturbed(&perturbed, data, seed, err) && print_summary(&perturbed, NULL, err);
    source_close(&perturbed);
    return ok;
}

static bool stream(const request *r, source *data, output *out, error *err)
{
    (void)out; /* always standard output, since -o names the table */
    const solve_options *o = r->options;
    if (o->seed) return print_perturbed(data, o->seed, err);
    return o->table ? solve_into_table(r, data, err) : print_summary(data, NULL, err);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const solve_options *o = r->options;
    if (o->seed) return FAIL(err, "--perturb prints only the CSV summary, which is marked as such");
    if (o->table && !solve_into_table(r, data, err)) return false;
    return command_layers.analyse(r, data, out, err);
}

static bool prepare(request *r, error *err)
{
    const solve_options *o = r->options;
    if (r->operand_count > 0 || !request_gave(r, &r->source.solve.n))
        return FAIL(err, "solve takes its size as -n N, and reads no file");
    if (o->resume && o->force) return FAIL(err, "choose one of --resume and --force");
    if (o->seed && o->table)
        return FAIL(err, "a table holds only the true game: with --perturb, redirect the summary "
                         "with > FILE.csv");
    r->streams = output_format(&r->output, FORMAT_CSV) == FORMAT_CSV;
    if (!o->table)
        return !(o->resume || o->force) || FAIL(err, "--resume and --force need -o TABLE");
    const char *extension = strrchr(o->table, '.');
    if (strcmp(o->table, "-") == 0 || (extension && strcmp(extension, ".csv") == 0))
        return FAIL(err, "-o writes a binary table, such as FILE.chomp; for the summary, redirect "
                         "with > FILE.csv");
    output_review_table_name(o->table, r->messages);
    return true;
}

static const option options[] = {
    OPTION_N("the longest first row"),
    SOLVER_OPTIONS,
    {"output", "FILE", "also keep every position, in a table such as FILE.chomp",
     FIELD(solve_options, table), .file = WRITES_FILE, .letter = 'o'},
    {"resume", NULL,
     "continue an unfinished table, repair a damaged one, or extend one to a larger n",
     FIELD(solve_options, resume)},
    {"force", NULL, "replace the table if it exists", FIELD(solve_options, force)},
    {"perturb", "SEED", "solve another game, in which a few small positions are declared losing",
     FIELD(solve_options, seed), .least = 1, .most = UINT32_MAX},
    OPTION_FORMAT("", "the form of the summary (default csv)"),
    {0},
};

const command command_solve = {
    .name = "solve",
    .operands = "-n N",
    .summary = "find the P-positions, and summarise each layer",
    .description = "Prints one CSV line for each a: how many P-positions the layer has, the "
                   "medians of its other rows, and the length to which the winning opening on the "
                   "board with a columns cuts each row.",
    .example = "chomp solve -n 10",
    .options = options,
    .options_size = sizeof(solve_options),
    .needs = NEEDS_POSITIONS,
    .prepare = prepare,
    .stream = stream,
    .analyse = analyse,
};
