/* chomp-mpi: `chomp solve` on several machines. */
#include "cli/command.h"
#include "solver/mpi/ring.h"

#include <mpi.h>

static const command solve = {
    "solve",
    "-n N",
    "",
    "Run under mpirun, as chomp-mpi. Prints the same summary as chomp solve, with the sieve's "
    "memory and work divided among the ranks. Each layer is printed as soon as it is complete.",
    "mpirun -np 2 chomp-mpi solve -n 500",
    .options = {
        {OPTION_N, "the longest first row"},
        {OPTION_ROWS},
        {OPTION_THREADS, "threads in each rank (default: its share of its machine's cores)"},
        {OPTION_KERNEL}}};

static bool parse(int argc, char **argv, request *r, error *err)
{
    if (argc < 2 || strcmp(argv[1], solve.name) != 0)
        return FAIL(err, "the only command is solve, as in: %s", solve.example);
    if (!command_parse(&solve, argc - 2, argv + 2, r, err)) return false;
    r->source.solve.rows = OR_DEFAULT(r->source.solve.rows, DEFAULT_ROWS);
    return (r->operand_count == 0 && r->seen[OPTION_N]) ||
           FAIL(err, "solve takes its size as -n N");
}

static exit_status run(int argc, char **argv, bool speaks)
{
    request r = {0};
    error err = {0};
    if (argc > 1 && strcmp(argv[argc - 1], "--help") == 0) {
        if (speaks) help_command(&solve, stdout);
        return EXIT_OK;
    }
    if (!parse(argc, argv, &r, &err) || !ring_check(&r.source.solve, &err)) {
        if (speaks) fprintf(stderr, "chomp-mpi: %s\n", err.message);
        return EXIT_TROUBLE;
    }
    summary_printer printer;
    const summary_visitor visitor = summary_printer_init(&printer, r.source.solve.rows, speaks);
    if (ring_run(&r.source.solve, &visitor, &err)) return EXIT_OK;
    fprintf(stderr, "chomp-mpi: %s\n", err.message);
    MPI_Abort(MPI_COMM_WORLD, EXIT_TROUBLE);
    return EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
    int provided, rank;
    memory_keep_freed();
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    exit_status status = run(argc, argv, rank == 0);
    if (provided < MPI_THREAD_FUNNELED && rank == 0)
        fputs("chomp-mpi: note: this MPI does not promise that threads are safe\n", stderr);
    MPI_Finalize();
    return (int)status;
}
