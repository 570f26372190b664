#include "tests/support/support.h"

static const char mixed[] = "x,Ratio,ok,town,max(d),half\n"
                            "−2,0.1,true,Oslo,7,1/2\n"
                            "3,0.2,FALSE,Rome,,3/2\n"
                            "100000000000000000001,0.3,true,Bern,9,-1/3\n";

TEST(cells_are_read_exactly)
{
    write_text("t.csv", mixed);
    assert_run(0, "holds for all 3 cases", "chomp check 'ratio == record/10' t.csv");
    assert_run(0, "holds for all", "chomp check 'sum(Ratio) == 0.6 and sum(half) == 5/3' t.csv");
    assert_run(0, "100000000000000000002", "chomp list 'x + 1' --where ok t.csv");
    assert_row(report_of("stats '\"max(d)\"' t.csv"), "stats", 0, {"count", NUM(2)},
               {"undefined", NUM(1)}, {"max_at", STR("3")});
    assert_row(report_of("check 'x > 0' t.csv"), "counterexamples", 0, {"record", NUM(1)},
               {"x", NUM(-2)}, {"max(d)", NUM(7)});
}

TEST(aggregates_of_long_numbers_are_exact)
{
    write_text("t.csv", "x\n0.30000000000000004\n0.3\n0.29999999999999996\n1e30\n-2\n");
    assert_run(
        0, "holds for all 5",
        "chomp check 'sum(x) == 10^30 - 1.1 and max(x) == 10^30 and min(x) == -2 and "
        "max(x where x < 1) == 0.30000000000000004 and median(x) == 0.3 and "
        "quantile(x, 1/4) == 0.29999999999999996 and quantile(x, 5/8) == 0.30000000000000002 "
        "and sd(x where 0 < x and x < 1) == 0.00000000000000004' t.csv");
    assert_run(
        0, "holds for all",
        "chomp list 'sqrt(a)/b as x' --where 'b > 0' -n 30 | chomp check '"
        "sum(x - mean(x)) == 0 and min(x) <= x and cumsum(x) <= sum(x) and "
        "2*count(x < median(x)) <= count(x > 0) and 2*count(x > median(x)) <= count(x > 0)' -");
    assert_run(2, "too close to call",
               "chomp check 'sum(sqrt(abs(x))) == sum(sqrt(abs(x)))' t.csv");
}

TEST(a_line_of_empty_cells_is_a_record)
{
    assert_run(
        0, "record,x\n1,\n2,1\n3,2\n",
        "chomp list 'prev(a) as x, prev(count)' --over layers -n 3 | chomp list 'record, x' -");
    assert_run(0, "28,2\n",
               "chomp list 'prev(count) + next(count) as x' --over layers -n 30 | "
               "chomp stats x - --format csv --keep count,undefined");
    assert_run(0, "holds for all 2", "printf 'x,y\n1,2\n3,4\n,\n' | chomp check 'sum(x) == 4' -");
}

TEST(a_listing_is_not_taken_for_positions_by_chance)
{
    assert_run(0, "holds for all 9",
               "chomp list 'a %% 2 as x' --over layers -n 9 | chomp check 'sum(x) == 5' -");
    assert_run(0, "holds for all",
               "chomp list 'a as x, b as y, floor(c/2) as z' -n 9 | chomp check 'x >= z' -");
}

TEST(a_table_that_cannot_be_read_says_why)
{
    static const char *const tables[] = {"name,v\n\"a\nb\",1\nc,2\n", "name,v\nc,2\n\"a\nb\",1\n",
                                         "v,w,name\n1,5,\"a\nb\"\n2,6,4\n3,7,8\n"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        write_text("t.csv", tables[i]);
        assert_run(2, "cannot hold a line break", "chomp stats v t.csv");
    }
    assert_run(2, "the table is empty", "echo x,y | chomp stats x -");
    assert_run(2, "add --over columns", "chomp check ends results/runs/columns-4x300.csv");
}

TEST(a_column_that_cannot_be_used_is_an_error_only_if_it_is)
{
    write_text("t.csv", mixed);
    assert_run(2, "line 2, has 'Oslo'", "chomp stats town t.csv");
    write_text("late.csv", "x,y,y\n1,2,3\n1x,2,3\n");
    assert_run(2, "line 3, has '1x'", "chomp stats x late.csv");
    assert_run(2, "several columns", "chomp stats y late.csv");
    assert_run(0, "", "chomp stats record late.csv");
    assert_run(2, "ambiguous", "printf 'x,y\\n\"1,234\",2\\n' | chomp stats x -");
    assert_run(2, "not closed", "chomp stats '\"x' t.csv");
    assert_run(2, "\"max(d)\"", "chomp stats d t.csv");
}

TEST(the_header_hides_built_in_names_but_not_calls)
{
    write_text("t.csv", "pi;max;mean;record;X;x\n3;4;2,5;9;1;2\n3;6;0,5;9;1;2\n");
    assert_run(0, "3,2.5,10,9,1,-1\n",
               "chomp list 'pi, max(mean), sum(max), record, record_number, X - x' t.csv");
}

TEST(a_b_file_has_the_names_n_and_value)
{
    assert_run(0, "holds for all 4",
               "printf '# squares\\n0 0\\n1 1\\n2 4\\n3 9\\n' | "
               "chomp check 'value == n^2' -");
    assert_run(0, "holds for all 2",
               "printf '2 1\\n3 2\\n' | chomp check 'value == n - 1' --over records -");
    assert_run(2, "no header", "printf '1,2,3\\n' | chomp stats x --over records -");
}

TEST(what_needs_positions_lists_the_names)
{
    write_text("t.csv", mixed);
    static const char *const commands[] = {"stats x --over positions",
                                           "stats x --over layers",
                                           "gaps",
                                           "positions",
                                           "verify",
                                           "openings",
                                           "cone"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_run(2, "table of records with the names x, Ratio", "chomp %s t.csv", commands[i]);
    assert_run(2, "needs a file", "chomp stats a --over records -n 5");
    assert_run(2, "add --over records", "chomp list 'a, b, a - b' -k 2 -n 5 | chomp stats gap -");
}

TEST(a_range_chooses_records_across_batches)
{
    assert_run(0, "", "chomp list 'd, a*d' -n 130 > long.csv");
    assert_row(report_of("stats record long.csv --range 65000:66000"), "stats", 0,
               {"count", NUM(1001)}, {"min", NUM(65000)}, {"max", NUM(66000)});
    assert_run(0, "holds", "chomp check 'min(record) == 1' long.csv --range 65537:65537");
    assert_run(2, "TMPDIR", "TMPDIR=absent chomp stats d long.csv");
    assert_run(0, "", "head -n 1000 long.csv | TMPDIR=absent chomp stats d -");
    assert_run(0, "holds", "chomp check \"count(true) == $(sed 1d long.csv | wc -l)\" long.csv");
    assert_run(2, "holds no record", "chomp stats d long.csv --range 900000:900001");
}

/* The mean and the deviation are sums in floating point, whose last digits depend on the batches.
 */
static void assert_same_statistics(const char *direct, const char *listed)
{
    static const char *const names[] = {"count", "undefined", "mean", "sd", "min",
                                        "q05",   "median",    "q75",  "max"};
    double wanted[COUNT_OF(names)];
    const report *r = report_of("%s", direct);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        wanted[i] = NUMBER_AT(r, "stats", "", names[i]);
    r = report_of("%s", listed);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const double rounding = i == 2 || i == 3 ? 1e-12 * (1 + fabs(wanted[i])) : 0;
        assert_close(NUMBER_AT(r, "stats", "", names[i]), wanted[i], rounding);
    }
}

TEST(a_listing_gives_the_answers_of_its_source)
{
    static const char *const terms[] = {"a", "b", "c", "d", "2", "7", "max(c, 3)", "(a % 5)"};
    static const char *const signs[] = {"+", "-", "*", "/"};
    gsl_rng *rng = seeded(24);
    assert_run(0, "", "chomp list 'd, c, b, a' -n 25 > listed.csv");
    for (int round = 0; round < repetitions(12); round++) {
        const char *t[4], *s[2];
        for (size_t i = 0; i < COUNT_OF(t); i++) {
            t[i] = terms[gsl_rng_uniform_int(rng, COUNT_OF(terms))];
            s[i / 2] = signs[gsl_rng_uniform_int(rng, COUNT_OF(signs))];
        }
        char question[200], direct[300], listed[300];
        snprintf(question, sizeof question, "stats '%s %s %s %s (%s + 1)' --where 'a + 1 > %s'",
                 t[0], s[0], t[1], s[1], t[2], t[3]);
        snprintf(direct, sizeof direct, "%s -n 25", question);
        snprintf(listed, sizeof listed, "%s --over records listed.csv", question);
        assert_same_statistics(direct, listed);

        snprintf(question, sizeof question, "list 'a, %s %s %s' --where '%s %s %s > 3'", t[0], s[0],
                 t[1], t[2], s[1], t[3]);
        snprintf(direct, sizeof direct, "chomp %s -n 25", question);
        snprintf(listed, sizeof listed, "chomp list 'd, c, b, a' -n 25 | chomp %s --over records -",
                 question);
        assert_same_output(direct, listed);
    }
    assert_run(0, "", "chomp list 'a, max(d)' --over layers -n 40 > tops.csv");
    assert_same_statistics("stats 'max(d)/a' --over layers -n 40", "stats '\"max(d)\"/a' tops.csv");
}

TEST(saved_columns_answer_as_proved_ones_do)
{
    assert_run(0, "", "chomp periods --max-c 14 -o saved.csv");
    assert_same_output("chomp list 'c, d, ends, period, start_b, last_b' --over columns --max-c 14",
                       "chomp list 'c, d, ends, period, start_b, last_b' --over columns saved.csv");
    assert_same_output("chomp periods --max-c 9 --max-block 0 --format csv",
                       "chomp periods saved.csv --max-c 9 --format csv");
    assert_run(0, "read from the file", "chomp check 'c >= d' --over columns saved.csv");
    assert_run(2, "up to c = 14 only", "chomp check 'c >= d' --over columns saved.csv --max-c 15");
    assert_run(2, "lacks some of the columns", "sed 9d saved.csv | chomp stats c --over columns -");
    assert_run(2, "not a table of proved columns",
               "chomp periods -n 60 --max-c 3 --format csv | chomp stats c --over columns -");
}

TEST(the_shipped_runs_are_sources_in_any_folder)
{
    assert_row(report_of("stats period --over columns --where 'period %% 27 == 0' "
                         "results/runs/columns-4x300.csv"),
               "stats", 0, {"count", NUM(3284)});
    assert_int_equal(trace_at(chart_of("periods results/runs/columns-4x300.csv"), 0, 2)->count,
                     17466);
    assert_int_equal(trace_at(chart_of("grundy results/runs/grundy-4x640.csv"), 0, 0)->count, 640);
    assert_run(0, "",
               "for run in \"$ROOT\"/results/runs/*.csv; do "
               "chomp stats record --over records results/runs/${run##*/} || exit; done");
}

RUN_TESTS(T(cells_are_read_exactly), T(aggregates_of_long_numbers_are_exact),
          T(a_line_of_empty_cells_is_a_record), T(a_listing_is_not_taken_for_positions_by_chance),
          T(a_table_that_cannot_be_read_says_why),
          T(a_column_that_cannot_be_used_is_an_error_only_if_it_is),
          T(the_header_hides_built_in_names_but_not_calls), T(a_b_file_has_the_names_n_and_value),
          T(what_needs_positions_lists_the_names), T(a_range_chooses_records_across_batches),
          T(a_listing_gives_the_answers_of_its_source), T(saved_columns_answer_as_proved_ones_do),
          T(the_shipped_runs_are_sources_in_any_folder))
