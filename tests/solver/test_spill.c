/* A run that keeps row1 on disk gives the bytes of one that keeps it in memory. */
#include "solver/sieve/sieve.h"
#include "tests/support/support.h"

/* With the least memory that is not refused, and `spare` times what row2 takes for a block's
 * layers. */
static sieve_options confined(sieve_options options, const consumer *to, double spare)
{
    options.scratch = ".";
    options.memory = 1e9;
    for (uint32_t step = 500000000; step > 100; step /= 2) {
        options.memory -= step;
        if (!sieve_check_for(&options, to, &problem)) options.memory += step;
    }
    const kernel *k = kernel_choose(options.rows, options.kernel, &problem);
    options.memory +=
        spare * k->bytes(options.rows, options.n).row2 * k->block_planes / k->batch_layers;
    return options;
}

static bool keep_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a;
    for (uint32_t r = 0; r < layer->rows && layer->count > 0; r++)
        if (!buffer_append(context, layer->length[r], layer->count * sizeof(uint32_t), err))
            return false;
    return true;
}

/* What the test itself holds is left out of the plan. */
static buffer positions_of(const sieve_options *options, schedule *plan)
{
    buffer all = {0};
    layer_visitor visitor = {keep_layer, &all};
    consumer to = consumer_of_whole_layers(&visitor);
    to.holds = NULL;
    assert_ok(sieve_plan(plan, options, &to, &problem) && sieve_run(options, &to, &problem));
    return all;
}

/* Returns the threads that swept. */
static uint32_t assert_same_on_disk(sieve_options options, double spare)
{
    schedule plan;
    buffer in_memory = positions_of(&options, &plan);
    assert_null(plan.scratch);
    layer_visitor nobody = {0};
    consumer to = consumer_of_whole_layers(&nobody);
    to.holds = NULL;
    options = confined(options, &to, spare);
    buffer on_disk = positions_of(&options, &plan);
    REQUIRE(plan.scratch, "%u x %u fits in memory", options.rows, options.n);
    assert_int_equal(on_disk.size, in_memory.size);
    assert_memory_equal(on_disk.bytes, in_memory.bytes, in_memory.size);
    buffer_clear(&in_memory);
    buffer_clear(&on_disk);
    return plan.threads;
}

TEST(every_kernel_gives_the_same_positions)
{
    for (size_t k = 0; kernel_at(4, k) != &kernel_general; k++) {
        assert_same_on_disk((sieve_options){4, 250, 3, kernel_at(4, k)->name}, 0);
        assert_same_on_disk((sieve_options){4, 384, 3, kernel_at(4, k)->name, .seed = 2}, 2);
    }
    assert_same_on_disk((sieve_options){3, 6000, 3}, 1);
    assert_same_on_disk((sieve_options){5, 50, 3}, 3);
    assert_same_on_disk((sieve_options){4, 900, 3, .longest_b = 350}, 1);
    assert_true(assert_same_on_disk((sieve_options){4, 700, 4}, 8) > 1);
}

#define ON_DISK "chomp solve -n 500 --threads 2 --memory 15.5M --scratch disk"

TEST(checkpoints_pass_between_memory_and_disk)
{
    assert_run(0, "", "mkdir -p disk; chomp solve -n 500 > straight.csv");
    assert_run(0, "taking 319 layers",
               "chomp solve -n 330 --checkpoint state && " ON_DISK
               " --checkpoint state --checkpoint-every 1e-9 | cmp - straight.csv");
    assert_run(0, "taking 495 layers",
               "chomp solve -n 520 --checkpoint state | head -n $(wc -l < straight.csv) | "
               "cmp - straight.csv");
}

TEST(a_table_is_the_same)
{
    const char *const solve = "chomp solve -n 300 --threads 4 --memory 17M -o";
    assert_run(2, "cannot make the scratch file", ": > file; %s none.chomp --scratch file", solve);
    assert_run(0, "", "test ! -e none.chomp");
    assert_run(0, "",
               "chomp solve -n 300 -o once.chomp && %s twice.chomp --scratch . && "
               "cmp once.chomp twice.chomp && cmp once.chomp.checkpoint twice.chomp.checkpoint",
               solve);
}

TEST(a_full_disk_or_a_kill_loses_nothing_and_leaves_nothing)
{
    assert_run(0, "", "mkdir -p disk; chomp solve -n 100 --checkpoint early; cp early kept");
    assert_run(2, "cannot write the scratch file in disk",
               "ulimit -f 500; " ON_DISK " --checkpoint early > /dev/null");
    assert_run(0, "", "cmp early kept");
    assert_run(0, "",
               ": > part.csv; " ON_DISK " > part.csv &\n"
               "while [ $(wc -l < part.csv) -lt 200 ] && kill -0 $!; do :; done\n"
               "kill -KILL $!; wait; rmdir disk");
}

TEST(a_checkpoint_that_the_disk_cannot_hold_is_not_started_again)
{
    assert_run(0, "", "mkdir -p disk; chomp solve -n 490 --checkpoint late; cp late kept");
    assert_run(2, "cannot take up late: cannot write the scratch file",
               "ulimit -f 1000; " ON_DISK
               " --checkpoint late --force --checkpoint-every 1e-9 > /dev/null");
    assert_run(0, "", "cmp late kept");
}

TEST(what_cannot_fit_is_refused_at_once)
{
    assert_refused(sieve_check(&(sieve_options){4, 9000, 2, .memory = 4e9}, &problem),
                   "'solve --memory SIZE --scratch DIR'");
    assert_refused(
        sieve_check(&(sieve_options){4, 9000, 2, .memory = 4e9, .longest_b = 9000}, &problem),
        "is available; the largest n");
    assert_run(2, "1 MB is available\n", "chomp solve -n 5 --memory 1M");
    assert_run(2, "20 MB is available; the largest n", "chomp solve -n 3000 --memory 20M");
    assert_run(2, "21 MB is available", "chomp solve -n 3000 --memory 20MiB");
    assert_run(2, "cannot use absent for scratch", "chomp solve -n 9 --scratch absent");
    static const char *const sizes[] = {"200", "0M", "-1G", "1.2.3G", "G", "5Gx", "5X", "''"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_run(2, "--memory", "chomp solve -n 9 --memory %s", sizes[i]);
    const sieve_options vast = {5, 20000, 1, .memory = 1e13, .scratch = "."};
    assert_refused(sieve_check(&vast, &problem), "of scratch space");
}

RUN_TESTS(T(every_kernel_gives_the_same_positions), T(checkpoints_pass_between_memory_and_disk),
          T(a_table_is_the_same), T(a_full_disk_or_a_kill_loses_nothing_and_leaves_nothing),
          T(a_checkpoint_that_the_disk_cannot_hold_is_not_started_again),
          T(what_cannot_fit_is_refused_at_once))
