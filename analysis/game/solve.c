/* Prints each layer's summary as soon as the layer is complete. With -o it keeps the positions in
 * a table, and with a checkpoint it can be taken up again. */
#include "analysis/command/command.h"
#include "solver/sieve/checkpoint.h"

#include <math.h>
#include <signal.h>
#include <string.h>

typedef struct {
    const char *table, *checkpoint, *scratch;
    byte_size memory;
    double interval;
    bool resume, force, no_checkpoint;
    uint32_t seed;
} solve_options;

extern const command command_layers;

/* A summary that does not stream is left in the source. */
static bool solve(const request *r, source *data, const char *checkpoint_path, table_writer *writer,
                  error *err)
{
    const solve_options *o = r->options;
    /* A replacement cannot be resumed, so only its last save is of use. */
    const bool replaces = writer && writer->replacement.replaces;
    const resumable_options keeping = {checkpoint_path,
                                       replaces ? INFINITY : o->interval,
                                       writer,
                                       r->messages,
                                       data->options.terminal,
                                       o->force};
    if (!r->streams) return store_solve(data->store, &data->options, &keeping, NULL, err);
    summary_printer printer;
    const summary_visitor visitor = summary_printer_of_game(&printer, data->rows, o->seed);
    return store_solve(data->store, &data->options, &keeping, &visitor, err);
}

/* A table has a checkpoint beside it, unless the user has chosen otherwise. Since that one was not
 * asked for, trouble with it does not stop the run. */
static bool solve_with_writer(const request *r, source *data, table_writer *writer, error *err)
{
    const solve_options *o = r->options;
    if (o->checkpoint || o->no_checkpoint) return solve(r, data, o->checkpoint, writer, err);
    char beside[PATH_BYTES + sizeof CHECKPOINT_EXTENSION];
    snprintf(beside, sizeof beside, "%s" CHECKPOINT_EXTENSION, o->table);
    error why;
    const bool is_usable = checkpoint_claim(beside, &why);
    if (!is_usable) say(r->messages, "warning", "going on without a checkpoint: %s", why.message);
    return solve(r, data, is_usable ? beside : NULL, writer, err);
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
    if (table_writer_close(&writer, solve_with_writer(r, data, &writer, err), err)) return true;
    return FAIL_IN(err, "the table did not reach n = %u (%s)", data->n,
                   writer.replacement.replaces ? "the earlier file is kept"
                                               : "--resume continues it");
}

/* It has a source of its own, since `data` is of the true game. */
static bool solve_perturbed(const request *r, const source *data, error *err)
{
    const solve_options *o = r->options;
    source perturbed;
    const bool ok = source_open_perturbed(&perturbed, data, o->seed, err) &&
                    solve(r, &perturbed, o->checkpoint, NULL, err);
    source_close(&perturbed);
    return ok;
}

/* A board that cannot fit is refused before a header is printed or a file is made. */
static bool board_fits(const solve_options *o, const source *data, error *err)
{
    const consumer tallies = consumer_of_tallies(NULL, NULL), writer = table_writer_consumer(NULL);
    consumer_pair pair = {&writer, &tallies};
    const consumer to = o->table ? consumer_of_both(&pair) : tallies;
    return store_check(data->store, &data->options, data->n, &to, err);
}

static bool solve_as_asked(const request *r, source *data, error *err)
{
    const solve_options *o = r->options;
    if (!board_fits(o, data, err)) return false;
    if (o->checkpoint && !checkpoint_claim(o->checkpoint, err)) return false;
    if (o->seed) return solve_perturbed(r, data, err);
    return o->table ? solve_into_table(r, data, err) : solve(r, data, o->checkpoint, NULL, err);
}

/* The CSV summary is printed layer by layer, so a long run shows its results as it goes. Any
 * other format needs the whole report, and goes through `analyse`. */
static bool stream(const request *r, source *data, output *out, error *err)
{
    (void)out; /* always standard output, since -o names the table */
    return solve_as_asked(r, data, err);
}

/* With nothing to keep, the summary is the source's affair, and a recipe's may be shared. */
static bool analyse(const request *r, source *data, report *out, error *err)
{
    const solve_options *o = r->options;
    if (o->seed) return FAIL(err, "--perturb prints only the CSV summary, which is marked as such");
    if ((o->table || o->checkpoint) && !solve_as_asked(r, data, err)) return false;
    return command_layers.analyse(r, data, out, err);
}

static bool check_checkpoint_options(const request *r, error *err)
{
    const solve_options *o = r->options;
    if (o->checkpoint && o->no_checkpoint)
        return FAIL(err, "choose one of --checkpoint and --no-checkpoint");
    if (o->checkpoint && o->table && output_same_place(o->checkpoint, o->table))
        return FAIL(err, "the table and its checkpoint must be two files");
    if (!o->table) request_unused(r, &o->no_checkpoint, "without -o TABLE");
    if (!o->checkpoint && (!o->table || o->no_checkpoint))
        request_unused(r, &o->interval, "without a checkpoint");
    return true;
}

/* Either option lets the sieve use the disk. Unless told otherwise it leaves a quarter of the
 * memory to the system, which needs some to write behind. */
static void allow_disk(const solve_options *o, sieve_options *board)
{
    if (!o->scratch && o->memory.bytes == 0) return;
    const double available = memory_available(2 * relay_threads(board->threads));
    board->memory = o->memory.bytes > 0 ? fmin(o->memory.bytes, available) : 0.75 * available;
    memory_return_freed();
    board->scratch = o->scratch ? o->scratch : output_temporary_folder();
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
    if (!check_checkpoint_options(r, err)) return false;
    allow_disk(o, &r->source.solve);
    r->streams = output_format(&r->output, FORMAT_CSV) == FORMAT_CSV;
    if (!o->table)
        return o->checkpoint || !(o->force || o->resume) ||
               FAIL(err, "--resume and --force need -o TABLE or --checkpoint FILE");
    /* Elsewhere -o names the report, so a user may expect the summary to go there. */
    const char *extension = strrchr(o->table, '.');
    if (strcmp(o->table, "-") == 0 || (extension && strcmp(extension, ".csv") == 0))
        return FAIL(err, "-o writes a binary table, such as FILE.chomp; for the summary, redirect "
                         "with > FILE.csv");
    output_review_table_name(o->table, r->messages);
    return true;
}

static const option options[] = {
    OPTION_N("the greatest length of the first row"),
    SOLVER_OPTIONS,
    {"output", "FILE", "also keep every position, in a table such as FILE.chomp",
     FIELD(solve_options, table), .file = WRITES_FILE, .letter = 'o'},
    {"resume", NULL,
     "continue an unfinished table, repair a damaged one, or extend one to a larger n",
     FIELD(solve_options, resume)},
    {"force", NULL,
     "replace the table if it exists, and a checkpoint that is for a larger board or another game",
     FIELD(solve_options, force)},
    CHECKPOINT_OPTIONS(solve_options),
    {"no-checkpoint", NULL, "with -o, do not keep the sieve's state in FILE" CHECKPOINT_EXTENSION,
     FIELD(solve_options, no_checkpoint)},
    {"memory", "SIZE", "keep within this much memory, such as 6G, and hold the rest on disk",
     FIELD(solve_options, memory)},
    {"scratch", "DIR", "the folder for what memory cannot hold (default TMPDIR, or /tmp)",
     FIELD(solve_options, scratch)},
    {"perturb", "SEED", "solve a replica in place of Chomp; SEED chooses which",
     FIELD(solve_options, seed), .least = 1, .most = UINT32_MAX},
    OPTION_FORMAT("", "the form of the summary (default csv)"),
    {0},
};

const command command_solve = {
    .name = "solve",
    .operands = "-n N",
    .summary = "find the P-positions, and summarise each layer",
    .description = "Finds every P-position whose first row has at most N squares, and prints their "
                   "summary. The line for each a has the number of P-positions in that layer, the "
                   "median length of each other row, and the length to which the layer's opening "
                   "cuts each row. The positions themselves are kept only with -o.",
    .example = "chomp solve -n 10",
    .options = options,
    .options_size = sizeof(solve_options),
    .needs = NEEDS_POSITIONS,
    .prepare = prepare,
    .stream = stream,
    .analyse = analyse,
};
