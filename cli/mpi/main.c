/* chomp-mpi: `chomp solve` on several machines. */
#include "cli/help.h"
#include "cli/run.h"
#include "solver/mpi/world.h"
#include "solver/sieve/checkpoint.h"

#include <mpi.h>
#include <signal.h>
#include <stdlib.h>

typedef struct {
    const char *checkpoint;
    double interval;
    bool resume, force;
} own_options;

static const option options[] = {
    OPTION_N("the longest first row"),
    SOLVER_OPTIONS,
    CHECKPOINT_OPTIONS(own_options),
    {"resume", NULL, "go on from the checkpoint, as is done in any case",
     FIELD(own_options, resume)},
    {"force", NULL, "replace a checkpoint of another game or kernel", FIELD(own_options, force)},
    {0},
};

static const command solve = {
    .name = "solve",
    .operands = "-n N",
    .description =
        "Run under mpirun, as chomp-mpi. Prints the same summary as chomp solve, with the "
        "sieve's memory and work divided among the ranks. Each layer is printed as soon as "
        "it is complete. --threads is for each rank, and by default is its share of its "
        "machine's cores.",
    .example = "mpirun -np 2 chomp-mpi solve -n 500",
    .options = options,
    .options_size = sizeof(own_options),
};

static bool parse(int argc, char **argv, sieve_options *board, resumable_options *keeping,
                  error *err)
{
    if (argc < 2 || strcmp(argv[1], solve.name) != 0)
        return FAIL(err, "the only command is solve, as in: %s", solve.example);
    request r;
    argument_list list;
    bool ok = request_init(&r, &solve, keeping->messages, err) &&
              arguments_split(&solve, (size_t)argc - 2, (const char *const *)argv + 2, &list, err);
    for (size_t i = 0; ok && i < list.count; i++)
        ok = argument_give(&list.items[i], &r, err);
    const own_options *o = r.options;
    if (ok && !o->checkpoint) {
        request_unused(&r, &o->interval, "without a checkpoint");
        if (o->resume || o->force)
            ok = FAIL(err, "--%s needs --checkpoint FILE", o->resume ? "resume" : "force");
    }
    if (ok)
        *keeping = (resumable_options){o->checkpoint, o->interval, .messages = r.messages,
                                       .force = o->force};
    request_clear(&r);
    *board = r.source.solve;
    if (board->rows == 0) board->rows = DEFAULT_ROWS;
    return ok &&
           ((r.operand_count == 0 && board->n > 0) || FAIL(err, "solve takes its size as -n N"));
}

/* How many tasks were started, and the variable that says so. */
typedef struct {
    const char *variable;
    long tasks;
} launch;

/* The innermost launcher counts, so that mpirun may use a part of a Slurm allocation. */
static launch launch_of_environment(void)
{
    static const char *const variables[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE",
                                            "MV2_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS",
                                            "SLURM_NTASKS"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && *value) return (launch){variables[i], strtol(value, NULL, 10)};
    }
    return (launch){0};
}

/* Tasks that MPI has not joined would each solve the whole board, and all print it. */
static bool check_launch(const team *world, launch started, error *err)
{
    return started.tasks <= world->ranks ||
           FAIL(err,
                "%s says that there are %ld tasks, but MPI has joined only %u; start them with "
                "`srun --mpi=pmix`, or with the mpirun of the MPI that built chomp-mpi",
                started.variable, started.tasks, world->ranks);
}

static void warn_of_crowding(uint32_t threads, bool speaks)
{
    const uint32_t cores = world_cores();
    if (speaks && threads > cores)
        fprintf(stderr,
                "chomp-mpi: warning: a rank has %u threads but only %u core%s; use fewer "
                "--threads, `srun --cpus-per-task=%u` or `mpirun --bind-to none`\n",
                threads, cores, cores == 1 ? "" : "s", threads);
}

/* Every rank reaches the same verdict, and rank 0 knows why. */
static bool accepts(const team *world, launch started, sieve_options *board,
                    const char *checkpoint_path, error *err)
{
    board->team = world;
    return check_launch(world, started, err) && world_check(board, err) &&
           (!checkpoint_path ||
            team_tell(world, 0, world->rank == 0 && checkpoint_claim(checkpoint_path, err)));
}

static exit_status run(int argc, char **argv, const team *world, launch started)
{
    const bool speaks = world->rank == 0;
    if (argc > 1 && strcmp(argv[argc - 1], "--help") == 0) {
        if (speaks) help_command(&solve, stdout);
        return EXIT_OK;
    }
    sieve_options board;
    resumable_options keeping = {.messages = {speaks ? stderr : NULL}};
    error err = {0};
    if (!parse(argc, argv, &board, &keeping, &err) ||
        !accepts(world, started, &board, keeping.checkpoint, &err)) {
        if (speaks) fprintf(stderr, "chomp-mpi: %s\n", err.message);
        return EXIT_TROUBLE;
    }
    warn_of_crowding(board.threads, speaks);
    const console terminal = {.notes = {speaks ? stderr : NULL}};
    keeping.terminal = &terminal;
    summary_printer printer;
    const summary_visitor visitor = summary_printer_init(&printer, board.rows, speaks);
    if (resumable_solve(&board, &keeping, &visitor, &err)) return EXIT_OK;
    fprintf(stderr, "chomp-mpi: %s\n", err.message);
    MPI_Abort(MPI_COMM_WORLD, EXIT_TROUBLE);
    return EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
    if (!output_hold_standard_streams()) return EXIT_TROUBLE;
    int provided;
    memory_keep_freed();
    const launch started = launch_of_environment(); /* before MPI adds variables of its own */
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    signal(SIGXFSZ, SIG_IGN); /* so that a file-size limit costs only the checkpoint */
    output_tidy_on_signals();
    const team world = world_team();
    const exit_status status = run(argc, argv, &world, started);
    if (provided < MPI_THREAD_FUNNELED && world.rank == 0)
        fputs("chomp-mpi: note: this MPI does not promise that threads are safe\n", stderr);
    MPI_Finalize();
    return (int)status;
}
