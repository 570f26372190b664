/* A run that is taken up again gives the bytes of a run that never stopped. */
#include "solver/sieve/checkpoint.h"
#include "tests/support/support.h"

#include <unistd.h>

/* The second run must take this many layers from the first. */
static void assert_extends(const char *first, const char *second, uint32_t layers)
{
    assert_run(0, text_format("taking %u layers from state", layers).text,
               "rm -f state; chomp solve %s --checkpoint state > /dev/null && "
               "chomp solve %s --checkpoint state > taken.csv && chomp solve %s | cmp - taken.csv",
               first, second, second);
}

TEST(every_kernel_goes_on_from_its_checkpoint)
{
    assert_extends("-n 150 --kernel portable --threads 1", "-n 200 --threads 3", 143);
    assert_extends("-n 160", "-n 200 --kernel portable", 159);
    assert_extends("-n 160", "-n 160", 159);
    assert_extends("-n 160", "-n 159", 159);
    assert_extends("-n 160", "-n 20 --format json", 20);
    assert_extends("-n 40 --kernel general", "-n 50 --kernel general --format text", 39);
    assert_extends("-k 3 -n 1100", "-k 3 -n 1600", 1023);
    assert_extends("-k 1 -n 9", "-k 1 -n 20", 8);
    assert_extends("-k 2 -n 1", "-k 2 -n 99", 0);
    assert_extends("-k 9 -n 9", "-k 9 -n 12", 8);
    assert_extends("-n 130 --perturb 5", "-n 170 --perturb 5", 127);
}

TEST(the_fixtures_of_version_1_are_taken_up)
{
    static const char *const samples[][2] = {
        {"lanes-4x48", "-n 90"}, {"three-3x256", "-k 3 -n 700"}, {"general-7x10", "-k 7 -n 14"}};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_run(
            0, "taking",
            "cat $ROOT/tests/fixtures/v1-%s.checkpoint > state && chomp solve %s > straight.csv && "
            "chomp solve %s --checkpoint state | cmp - straight.csv",
            samples[i][0], samples[i][1], samples[i][1]);
}

TEST(a_leg_may_end_anywhere)
{
    static const char *const boards[] = {"-n 200", "-n 131 --kernel portable --threads 5",
                                         "-k 3 -n 1300 --threads 3", "-k 6 -n 15 --threads 2"};
    for (size_t i = 0; i < COUNT_OF(boards); i++)
        assert_run(0, "",
                   "rm -f state; chomp solve %s > straight.csv && chomp solve %s --checkpoint "
                   "state --checkpoint-every 1e-9 | cmp - straight.csv",
                   boards[i], boards[i]);
}

TEST(a_table_is_extended_from_the_checkpoint_beside_it)
{
    assert_run(0, "", "chomp solve -n 200 -o once.chomp --no-checkpoint > once.csv");
    assert_run(1, "", "test -e once.chomp.checkpoint");
    const char *const extend = "chomp solve -n 200 -o t.chomp --resume > t.csv && "
                               "cmp t.csv once.csv && cmp t.chomp once.chomp";
    assert_run(0, "taking 143 layers", "chomp solve -n 150 -o t.chomp && %s", extend);
    assert_run(0, "taking 191 layers", "%s", extend);
    assert_run(0, "ahead of the table", "head -c 99999 once.chomp > t.chomp && %s", extend);
    assert_run(0, "starts from a = 1", "rm t.chomp.checkpoint && %s", extend);
    assert_run(0, "without a checkpoint: t.chomp.checkpoint is not",
               "echo notes > t.chomp.checkpoint && %s && grep notes t.chomp.checkpoint", extend);
    assert_run(0, "taking 191 layers from other",
               "chomp solve -n 200 --checkpoint other && "
               "chomp solve -n 200 -o t.chomp --resume --checkpoint other");
    assert_run(0, "",
               "cp $ROOT/tests/fixtures/v1-4x24.chomp t.chomp; chmod u+w t.chomp; "
               "rm t.chomp.checkpoint; %s",
               extend);
}

/* Each run is killed some milliseconds after it has printed a line further on than the last. */
static void kill_at_random(const char *command, int lines)
{
    gsl_rng *rng = seeded(1);
    const int rounds = repetitions(6);
    for (int round = 0; round < rounds; round++)
        assert_run(0, "",
                   "%s --checkpoint-every 0.001 > part.csv 2>> notes &\n"
                   "while [ $(wc -l < part.csv) -lt %d ] && kill -0 $!; do :; done\n"
                   "sleep 0.00%lu; kill -%s $!; wait; : > part.csv",
                   command, lines * round / rounds, gsl_rng_uniform_int(rng, 10),
                   round % 3 ? "KILL" : "TERM");
}

TEST(kills_at_random_moments_cost_time_only)
{
    assert_run(0, "", "chomp solve -n 330 -o whole.chomp > whole.csv; : > part.csv");
    kill_at_random("chomp solve -n 330 -o killed.chomp --resume", 300);
    kill_at_random("chomp solve -n 330 --checkpoint killed", 300);
    assert_run(1, "", "grep 'damaged\\|ahead' notes");
    assert_run(0, "taking",
               "chomp solve -n 330 -o killed.chomp --resume | cmp - whole.csv && "
               "cmp killed.chomp whole.chomp");
    assert_run(0, "taking", "chomp solve -n 330 --checkpoint killed --resume | cmp - whole.csv");
    assert_run(1, "", "ls | grep partial");
}

TEST(only_a_dead_process_has_its_leftovers_removed)
{
    assert_run(0, "",
               "sh -c ': > s.$$.partial; echo s.$$.partial' > dead; : > s.$$.partial; "
               ": > s.1x.partial; chomp solve -n 5 --checkpoint s && ! test -e $(cat dead) && "
               "rm s.$$.partial s.1x.partial");
}

TEST(a_checkpoint_of_something_else_is_noticed)
{
    static const char *const others[][2] = {{"-k 3 -n 300", "another game"},
                                            {"-n 130 --perturb 1", "another game"},
                                            {"-n 20 --kernel general", "another kernel"}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_run(0, others[i][1],
                   "rm -f state; chomp solve %s --checkpoint state > /dev/null && "
                   "chomp solve -n 200 --checkpoint state --force | cmp - once.csv",
                   others[i][0]);
    assert_run(0, "is damaged",
               "head -c 20000 state > cut && chomp solve -n 200 --checkpoint cut | cmp - once.csv");
}

TEST(saved_work_is_replaced_by_less_only_with_force)
{
    static const char *const lesser[][2] = {
        {"-n 50 -o less.chomp", "keeping work: it holds 95 layers"},
        {"-n 20 --kernel general", "keeping work: it holds 95 layers"},
        {"-k 3 -n 600", "keeping work: it is of another game"},
        {"-n 130 --perturb 1", "keeping work: it is of another game"}};
    assert_run(0, "", "chomp solve -n 100 --checkpoint precious");
    for (size_t i = 0; i < COUNT_OF(lesser); i++) {
        assert_run(0, lesser[i][1],
                   "cp precious work; chomp solve %s --checkpoint work --checkpoint-every 1e-9 > "
                   "kept.csv && cmp work precious",
                   lesser[i][0]);
        assert_run(0, "",
                   "chomp solve %s --checkpoint work --force | cmp - kept.csv && "
                   "! cmp work precious",
                   lesser[i][0]);
    }
    assert_run(0, "keeping b.chomp.checkpoint",
               "cp precious b.chomp.checkpoint; chomp solve -n 50 -o b.chomp && "
               "chomp solve -n 70 -o b.chomp --resume && cmp precious b.chomp.checkpoint");
    assert_run(0, "taking 127 layers",
               "chomp solve -n 130 -o b.chomp --resume && chomp solve -n 140 -o b.chomp --resume");
    assert_run(2, "precious is a checkpoint", "chomp layers -n 9 -o precious");
}

TEST(a_damaged_checkpoint_gives_way_to_less)
{
    assert_run(0, "taking 95 layers",
               "chomp solve -n 200 --checkpoint torn && "
               "printf damage | dd of=torn bs=1 seek=100 conv=notrunc && "
               "chomp solve -n 100 --checkpoint torn && chomp solve -n 120 --checkpoint torn");
}

static bool is_restored(const uint8_t *bytes, size_t size)
{
    unlink("hurt"); /* since replacing it would wait for the disk */
    write_file("hurt", bytes, size);
    assert_ok(checkpoint_claim("hurt", &problem));
    const consumer nobody = consumer_of_tallies(NULL, NULL);
    sieve s;
    checkpoint c;
    layer_log log = {.rows = 5};
    assert_ok(sieve_open(&s, &(sieve_options){.rows = 5, .n = 9, .threads = 1}, &nobody, &problem));
    const bool restored =
        checkpoint_open(&c, "hurt", &s, 0, &log, &problem) && checkpoint_restore(&c, &s, &problem);
    checkpoint_close(&c);
    sieve_close(&s);
    buffer_clear(&log.packed);
    return restored;
}

/* The last eight bytes only mark the file as a checkpoint. */
TEST(every_flipped_or_cut_byte_is_noticed)
{
    assert_run(0, "", "chomp solve -k 5 -n 3 --checkpoint small");
    buffer whole = read_file("small");
    assert_ok(is_restored(whole.bytes, whole.size));
    for (size_t at = 0; at + 8 < whole.size; at++) {
        assert_refused(is_restored(whole.bytes, at), "damaged");
        whole.bytes[at] ^= (uint8_t)(1U << at % 8);
        assert_refused(is_restored(whole.bytes, whole.size), "damaged");
        whole.bytes[at] ^= (uint8_t)(1U << at % 8);
    }
    buffer_clear(&whole);
}

TEST(a_checkpoint_replaces_nothing_else)
{
    assert_run(2, "not a checkpoint",
               "cksum once.* > sums; chomp solve -n 20 --checkpoint once.chomp");
    assert_run(2, "not a checkpoint", "chomp solve -n 20 --checkpoint once.csv -o new.chomp");
    assert_run(2, "two files", "chomp solve -n 20 --checkpoint ./new.chomp -o new.chomp");
    assert_run(1, "", "test -e new.chomp");
    assert_run(2, "checkpoint", "cp small copy; chomp solve -n 20 --checkpoint copy >> copy");
    assert_run(0, "", "cmp small copy && cksum once.* | cmp - sums");
    static const char *const no_files[] = {"-", "''", ".", "/dev/null"};
    for (size_t i = 0; i < COUNT_OF(no_files); i++)
        assert_run(2, "", "chomp solve -n 20 --checkpoint %s", no_files[i]);
    assert_run(2, "cannot write", "chomp solve -n 20 --checkpoint no/such/folder");
    assert_run(2, "choose one", "chomp solve -n 20 --checkpoint state --no-checkpoint");
}

TEST(a_save_that_fails_keeps_the_one_before)
{
    assert_run(0, "", "chomp solve -n 20 --checkpoint early && cp early copy");
    assert_run(0, "no checkpoint at a = 192",
               "(ulimit -f 40; chomp solve -n 200 --checkpoint early) | cmp - once.csv && "
               "cmp early copy");
}

RUN_TESTS(T(every_kernel_goes_on_from_its_checkpoint), T(the_fixtures_of_version_1_are_taken_up),
          T(a_leg_may_end_anywhere), T(a_table_is_extended_from_the_checkpoint_beside_it),
          T(kills_at_random_moments_cost_time_only),
          T(only_a_dead_process_has_its_leftovers_removed),
          T(a_checkpoint_of_something_else_is_noticed),
          T(saved_work_is_replaced_by_less_only_with_force),
          T(a_damaged_checkpoint_gives_way_to_less), T(every_flipped_or_cut_byte_is_noticed),
          T(a_checkpoint_replaces_nothing_else), T(a_save_that_fails_keeps_the_one_before))
