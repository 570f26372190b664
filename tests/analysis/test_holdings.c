/* What a consumer holds is counted before a pass, from the solver or from a file. */
#include "cli/arguments.h"
#include "tests/support/support.h"

static bool count_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a;
    (void)layer;
    (void)err;
    *(uint32_t *)context += 1;
    return true;
}

static holding a_gigabyte_for_each_n(const void *context, pass_size size)
{
    (void)context;
    return (holding){.in_all = 1e9 * size.n};
}

TEST(a_pass_is_refused_before_its_first_layer)
{
    assert_run(0, "", "chomp solve -n 30 -o t.chomp && chomp positions -n 30 > t.csv");
    static const char *const paths[] = {NULL, "t.chomp", "t.csv"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        uint32_t visited = 0;
        layer_visitor visitor = {count_layer, &visited, a_gigabyte_for_each_n};
        const consumer to = consumer_of_whole_layers(&visitor);
        const source_options options = {paths[i], {.n = 30, .memory = 20.5e9}};
        source data;
        assert_ok(source_open(&data, &options, &problem));
        assert_refused(source_scan(&data, 30, &to, &problem), "largest n that fits is 20");
        assert_refused(source_scan_and_summarise(&data, 30, &to, &problem), "that fits is 20");
        assert_int_equal(visited, 0);
        assert_ok(source_scan(&data, 20, &to, &problem));
        assert_int_equal(visited, 20);
        source_close(&data);
    }
}

TEST(a_file_is_judged_by_the_layers_that_it_has)
{
    write_text("few.csv", "a,b,c,d\n1,0,0,0\n3000,2999,0,0\n");
    uint32_t visited = 0;
    layer_visitor visitor = {count_layer, &visited};
    const consumer to = consumer_of_whole_layers(&visitor);
    source data;
    assert_ok(
        source_open(&data, &(source_options){"few.csv", {.threads = 1, .memory = 1e4}}, &problem));
    assert_ok(source_scan_subset(&data, 3000, &to, &problem));
    assert_int_equal(visited, 3000);
    source_close(&data);
}

/* Runs a command on a table of 200 layers, with this much memory. */
static bool fits_in(double memory, const command *c, const char *const *words, size_t count)
{
    request r;
    argument_list list;
    assert_ok(request_init(&r, c, (messenger){0}, &problem) &&
              arguments_split(c, count, words, &list, &problem));
    for (size_t i = 0; i < list.count; i++)
        assert_ok(argument_give(&list.items[i], &r, &problem));
    source data;
    report out = {0};
    assert_ok(source_open(&data, &(source_options){"200.chomp", {.threads = 1, .memory = memory}},
                          &problem));
    const bool ok = c->analyse(&r, &data, &out, &problem);
    report_clear(&out);
    source_close(&data);
    request_clear(&r);
    return ok;
}

extern const command command_limits, command_periods, command_cone, command_classify;

/* A whole layer takes under 150 kB here, the summary 120 kB, and the cone's census 81 kB. */
TEST(analyses_state_their_arrays)
{
    assert_run(0, "", "chomp solve -n 200 -o 200.chomp");
    static const char *const pooled[] = {"--pooled"};
    assert_refused(fits_in(2.5e5, &command_limits, pooled, 1), "largest n that fits");
    assert_refused(fits_in(2.5e5, &command_periods, NULL, 0), "largest n that fits");
    assert_refused(fits_in(1.9e5, &command_cone, NULL, 0), "largest n that fits");
    static const char *const few_slices[] = {"--range", "1:60", "--step", "1"};
    assert_ok(fits_in(1.9e5, &command_cone, few_slices, COUNT_OF(few_slices)));
    assert_refused(fits_in(2.5e5, &command_classify, NULL, 0), "largest n that fits");
    assert_ok(fits_in(2.5e5, &command_cone, NULL, 0));
}

RUN_TESTS(T(a_pass_is_refused_before_its_first_layer),
          T(a_file_is_judged_by_the_layers_that_it_has), T(analyses_state_their_arrays))
