/* What a job says of its time and memory before it starts. Nothing here is timed. */
#include "common/system/memory.h"
#include "common/system/progress.h"
#include "tests/support/support.h"

/* Starts a job on one thread, reads its first message, and stops it. The limit on processor time
 * only ends a job that says nothing. */
static void assert_announced(const char *words, const char *line)
{
    assert_run(0, words,
               "rm -f notes; mkfifo notes; "
               "(ulimit -t 30; exec chomp %s --threads 1 > /dev/null 2> notes) & "
               "head -n 1 notes; kill $!; wait; true",
               line);
}

TEST(a_long_job_is_announced_without_a_terminal)
{
    assert_announced("proving these columns will take roughly 40 hours on 1 core",
                     "periods --max-c 1000");
    assert_announced("proving these columns", "check 'period < 9' --over columns --max-c 1000");
    assert_announced("proving these columns", "periods -k 6 --max-c 50");
    assert_announced("columns will take roughly", "moves 1000000000000 1000000000000 400 400");
    assert_announced("solving this board will take roughly", "solve -k 3 -n 150000");
    assert_announced("a pass over 4 rows to n = 1000", "check 'a > 0' --over all -n 1000");
    assert_announced("a pass over 4 rows", "check 'P(a, b, c, d) == is_p' --over all -n 1000");
    assert_announced("finding these Grundy values", "grundy -k 2 -n 40000");
    assert_announced("positions of up to 115 squares will", "stats is_p --over partitions -n 115");
}

TEST(many_short_passes_are_announced_as_one_job)
{
    assert_announced("solving 101 games will take roughly", "replicas -n 1500 --replicas 100");
    assert_announced("running all the checks will take roughly", "verify -n 3000");
    write_text("recipes.txt", "x: stats a SOURCE --over all\ny: stats b SOURCE --over all\n"
                              "z: stats c SOURCE --over all\n");
    assert_announced("running all the recipes will take roughly",
                     "reproduce --recipes recipes.txt -n 520 -o out");
}

TEST(a_short_job_says_nothing)
{
    static const char *const lines[] = {"solve -n 200", "periods --max-c 20", "grundy -n 20",
                                        "moves 1000000000000 1000000000000 9 9"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_string_equal(assert_run(0, "", "chomp %s > /dev/null", lines[i]), "");
}

static void assert_duration(double seconds, const char *wanted)
{
    char text[200] = "";
    const console to = {.notes = {fmemopen(text, sizeof text, "w")}};
    console_announce(&to, "this", seconds, 1);
    fclose(to.notes.stream);
    const short_text note =
        text_format("chomp: note: this will take roughly %s on 1 core\n", wanted);
    assert_string_equal(text, wanted[0] ? note.text : "");
}

TEST(a_duration_is_rounded)
{
    assert_duration(30, "");
    assert_duration(61, "a minute");
    assert_duration(100, "2 minutes");
    assert_duration(37 * 60, "40 minutes");
    assert_duration(19 * 3600, "19 hours");
    assert_duration(3.2 * 86400, "3 days");
}

TEST(the_time_left_is_that_of_all_the_parts)
{
    char text[200] = "";
    FILE *terminal = fmemopen(text, sizeof text, "w");
    console games = console_of_parts(&(console){{terminal}, terminal}, 4);
    games.start -= 3e6; /* long enough that the test's own time is lost in it */
    games.part = 2;
    console_announce(&games, "one game", 1e6, 1);
    progress shown = progress_start(&games);
    progress_update(&shown, (range){1, 10}, 10, 2);
    fclose(terminal);
    assert_string_equal(
        text, "\r\033[Kpart 3 of 4, layer 10 of 10, 75% of the work, about 16666:40 left");
}

TEST(a_refusal_shows_two_sizes_that_differ)
{
    assert_refused(memory_suffices(181e6, 162e6, "it needs", &problem),
                   "it needs 181 MB of memory, and 162 MB is available");
    assert_refused(memory_suffices(2.0004e9, 2e9, "it needs", &problem),
                   "it needs 2.0004 GB of memory, and 2 GB is available");
    assert_refused(memory_suffices(552832.4e9, 53.14e6, "it needs", &problem),
                   "it needs 552832 GB of memory, and 53.1 MB is available");
    assert_ok(memory_suffices(2e9, 2e9, "it needs", &problem));
}

TEST(a_board_that_cannot_fit_leaves_nothing_behind)
{
    assert_run(2, "that fits", "chomp solve -n 60000 -o vast.chomp > printed.csv");
    assert_run(0, "", "test ! -e vast.chomp && test ! -s printed.csv");
}

TEST(out_of_memory_says_how_much_and_what_to_do)
{
    assert_refused(FAIL_MEMORY(&problem), text_format("%.0f MB", machine_memory() / 1e6).text);
    assert_refused(FAIL_MEMORY(&problem), "lower n");
}

#define WITHIN_60_MB "ulimit -v 60000 && "

TEST(the_suggested_n_finishes)
{
    /* macOS has no such limit, and a sanitizer cannot start under it. */
    const char *probe = "(" WITHIN_60_MB "chomp solve -n 9000) 2>&1 | grep -c 'that fits'; true";
    if (!strstr(assert_run(0, "", "%s", probe), "1\n")) skip();
    static const char *const lines[] = {"solve",
                                        "solve --threads 16",
                                        "solve -k 5",
                                        "check 'P(2*a, b, c, d) || true'",
                                        "grundy -k 4",
                                        "stats d/a --by high",
                                        "cone",
                                        "stats grundy --over all -k 3",
                                        "stats remoteness --over all -k 3",
                                        "stats is_p --over partitions --where is_p",
                                        "stats 'grundy, remoteness' --over partitions",
                                        "check 'b <= median_b(2*a) || true'",
                                        "check 'P(2*a, b, c, d) || max(d) >= 0'",
                                        "reproduce --recipes two.txt -o two"};
    write_text("two.txt", "light: stats d SOURCE\nheavy: stats 'P(2*a, b, c, d)' SOURCE\n");
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        static const char advice[] = "the largest n that fits is ";
        const char *refusal = assert_run(2, advice, WITHIN_60_MB "chomp %s -n 9000", lines[i]);
        const long n = strtol(strstr(refusal, advice) + strlen(advice), NULL, 10);
        assert_run(0, "", WITHIN_60_MB "chomp %s -n %ld > /dev/null", lines[i], n);
    }
}

RUN_TESTS(T(a_long_job_is_announced_without_a_terminal),
          T(many_short_passes_are_announced_as_one_job), T(a_short_job_says_nothing),
          T(a_duration_is_rounded), T(the_time_left_is_that_of_all_the_parts),
          T(a_refusal_shows_two_sizes_that_differ), T(out_of_memory_says_how_much_and_what_to_do),
          T(a_board_that_cannot_fit_leaves_nothing_behind), T(the_suggested_n_finishes))
