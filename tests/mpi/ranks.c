/* Tests of chomp-mpi, for `make test-mpi`. The Makefile keeps the ranks on this machine. */
#include "tests/support/release.h"
#include "tests/support/support.h"

TEST(any_number_of_ranks_gives_the_same_bytes)
{
    static const char *const boards[] = {"-n 300",     "-n 301 --kernel portable --threads 2",
                                         "-k 5 -n 60", "-k 3 -n 1500",
                                         "-n 3",       "-k 2 -n 500",
                                         "-k 1 -n 40", "-k 12 -n 13 --threads 2"};
    /* Starting a job is slow, so each board gets two of these, unless the tests are scaled up. */
    static const int ranks[] = {2, 3, 5, 1};
    const size_t step = repetitions(1) > 1 ? 1 : 2;
    for (size_t i = 0; i < COUNT_OF(boards); i++)
        for (size_t r = i % step; r < COUNT_OF(ranks); r += step)
            assert_same_output(
                text_format("mpirun -np %d chomp-mpi solve %s", ranks[r], boards[i]).text,
                text_format("chomp solve %s", boards[i]).text);
}

TEST(bad_input_is_refused_by_all_ranks)
{
    assert_run(2, "largest n that fits", "mpirun -np 2 chomp-mpi solve -n 60000");
    assert_run(2, "only command is solve", "mpirun -np 2 chomp-mpi gaps");
}

TEST(tasks_that_mpi_has_not_joined_are_refused)
{
    static const char *const counts[] = {"SLURM_STEP_NUM_TASKS", "SLURM_NTASKS", "PMI_SIZE"};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_run(2, "--mpi=pmix", "%s=4 chomp-mpi solve -n 5", counts[i]);
    assert_same_output("SLURM_NTASKS=8 SLURM_STEP_NUM_TASKS=4 mpirun -np 2 chomp-mpi solve -n 5",
                       "chomp solve -n 5");
    assert_same_output("SLURM_NTASKS=8 SLURM_STEP_NUM_TASKS=1 chomp-mpi solve -n 5",
                       "chomp solve -n 5");
}

TEST(more_threads_than_cores_get_one_warning)
{
    const char *said = assert_run(0, "", "mpirun -np 2 chomp-mpi solve -n 5 --threads 1024");
    const char *warning = strstr(said, "1024 threads but only");
    REQUIRE(warning && !strstr(warning + 1, "1024 threads but only"), "got %s", said);
    assert_null(strstr(assert_run(0, "", "mpirun -np 2 chomp-mpi solve -n 5"), "warning"));
}

TEST(a_rank_that_dies_ends_the_job_and_leaves_valid_layers)
{
    assert_run(0, "Every check passed",
               ": > part.csv; mpirun -np 3 sh -c 'echo $$ > rank.pid; exec chomp-mpi solve -n "
               "3000' > part.csv 2> said &\n"
               "while [ $(wc -l < part.csv) -lt 100 ] && kill -0 $!; do sleep 0.05; done\n"
               "kill -9 $(cat rank.pid); wait $! && exit 1\n"
               "grep '^[a0-9]*,' part.csv | chomp verify -");
}

TEST(a_checkpoint_does_not_depend_on_the_ranks)
{
    static const char *const boards[] = {"-n 400", "-k 3 -n 2100", "-k 5 -n 40", "-k 2 -n 60"};
    for (size_t i = 0; i < COUNT_OF(boards); i++)
        assert_run(0, "",
                   "rm -f one three; chomp solve %s --checkpoint one > one.csv && mpirun -np 3 "
                   "chomp-mpi solve %s --checkpoint three --checkpoint-every 1e-9 | cmp - one.csv "
                   "&& cmp one three",
                   boards[i], boards[i]);
}

TEST(a_killed_job_goes_on_with_other_ranks)
{
    static const int ranks[] = {2, 5, 1, 3};
    gsl_rng *rng = seeded(1);
    for (size_t r = 0; r < COUNT_OF(ranks); r++)
        assert_run(0, r > 0 ? "taking" : "",
                   ": > part.csv; mpirun -np %d sh -c 'echo $$ > rank.pid; exec chomp-mpi solve -n "
                   "900 --checkpoint state --checkpoint-every 0.001' > part.csv &\n"
                   "while [ $(wc -l < part.csv) -lt %zu ] && kill -0 $!; do sleep 0.01; done\n"
                   "kill -9 $(cat rank.pid); wait",
                   ranks[r], 200 * (r + 1) + gsl_rng_uniform_int(rng, 60));
    assert_run(0, "taking",
               "chomp solve -n 900 > whole.csv && "
               "mpirun -np 2 chomp-mpi solve -n 900 --checkpoint state | cmp - whole.csv");
    assert_run(0, "is damaged",
               "head -c $(($(wc -c < state) / 2)) state > half && "
               "mpirun -np 3 chomp-mpi solve -n 900 --checkpoint half | cmp - whole.csv");
    assert_run(0, "keeping half: it is of another game",
               "cp half copy; mpirun -np 3 chomp-mpi solve -k 3 -n 600 --checkpoint half && "
               "cmp half copy");
    assert_run(0, "",
               "mpirun -np 3 chomp-mpi solve -k 3 -n 600 --checkpoint half --force && "
               "! cmp half copy");
    assert_run(2, "not a checkpoint", "mpirun -np 2 chomp-mpi solve -n 9 --checkpoint whole.csv");
}

static void check_accepted(char *line, void *context)
{
    (void)context;
    assert_run(0, "", "mpirun -np 2 chomp-mpi %s", line);
}

TEST(the_released_flags_are_accepted)
{
    for_each_line("mpi.txt", check_accepted, NULL);
}

RUN_TESTS(T(a_checkpoint_does_not_depend_on_the_ranks), T(a_killed_job_goes_on_with_other_ranks),
          T(any_number_of_ranks_gives_the_same_bytes), T(bad_input_is_refused_by_all_ranks),
          T(tasks_that_mpi_has_not_joined_are_refused), T(more_threads_than_cores_get_one_warning),
          T(a_rank_that_dies_ends_the_job_and_leaves_valid_layers),
          T(the_released_flags_are_accepted))
