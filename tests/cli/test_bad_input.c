/* Every command, against every kind of trouble: a message, status 2, and nothing lost. */
#include "tests/support/support.h"

#include <unistd.h>

typedef struct {
    const char *words; /* before the source */
    bool has_range;
    const char *output;
} invocation;

static const invocation invocations[] = {{"positions", true, "x.csv"},
                                         {"verify", false, "x"},
                                         {"openings", false, "x"},
                                         {"check 'a > 0'", true, "x"},
                                         {"stats a", true, "x"},
                                         {"identify --limit L3H --max-degree 1", true, "x"},
                                         {"families", true, "x"},
                                         {"gaps", true, "x"},
                                         {"limits", true, "x"},
                                         {"fit", true, "x"},
                                         {"quadratic", true, "x"},
                                         {"predict --scan 2:3", true, "x"},
                                         {"waves", true, "x"},
                                         {"structure", false, "x"},
                                         {"autocorr", true, "x"},
                                         {"chisq", true, "x"},
                                         {"classify", true, "x"},
                                         {"cone --step 1", true, "x"},
                                         {"periods", true, "x"},
                                         {"list a", true, "x"},
                                         {"claims", false, "x"},
                                         {"plot bands", true, "x.pdf"},
                                         {"moves 3 2 1 --table", false, "x"},
                                         {"check -n 9 --file", true, "x"},
                                         {"reproduce", false, NULL}};

TEST(bad_sources_and_options)
{
    assert_run(0, "",
               "chomp solve -n 90 -o good > summary.csv && : > empty && mkdir folder && "
               "chomp plot bands good -o picture.png && echo kept > x && cp x x.csv && cp x x.pdf");
    for (const invocation *i = invocations; i < invocations + COUNT_OF(invocations); i++) {
        const char *to = i->output ? i->output : "out";
        assert_run(2, "No such file", "chomp %s missing -o %s", i->words, to);
        assert_run(2, "empty", "chomp %s empty -o %s", i->words, to);
        assert_run(2, "Is a directory", "chomp %s folder -o %s", i->words, to);
        assert_run(2, "picture.png", "chomp %s picture.png -o %s", i->words, to);
        assert_run(2, "no option --frobnicate", "chomp %s good --frobnicate -o %s", i->words, to);
        assert_run(2, i->has_range ? "reversed" : "no option", "chomp %s good --range 9:1 -o %s",
                   i->words, to);
    }
    assert_run(0, "kept\nkept\nkept\n", "cat x x.csv x.pdf && ! ls | grep partial");
    assert_run(2, "needs positions", "chomp autocorr summary.csv");
}

TEST(unwritable_outputs_and_a_full_disk)
{
    write_text("list", "x: a > 0\n");
    for (const invocation *i = invocations; i->output; i++) {
        const char *from = strstr(i->words, "--file") ? "list" : "good";
        assert_run(2, "cannot write", "chomp %s %s -o missing/%s", i->words, from, i->output);
        assert_run(2, "cannot write", "ulimit -f 0; chomp %s %s -o %s", i->words, from, i->output);
    }
    assert_run(0, "kept\nkept\nkept\n", "cat x x.csv x.pdf && ! ls | grep partial");
    assert_run(2, "cannot make the folder", "chomp reproduce -n 200 -o x/out");
    assert_run(2, "File too large", "ulimit -f 0; chomp reproduce -n 200 -o out");
    assert_run(2, "n >= 200", "chomp reproduce good -o out");
    assert_run(2, "cannot write", "chomp solve -n 9 -o folder --force");
    assert_run(2, "redirect", "chomp solve -n 9 -o s.csv");
    assert_run(2, "need -o", "chomp solve -n 9 --resume");
    assert_run(2, "TMPDIR", "chomp positions -n 9 | TMPDIR=missing chomp gaps -");
    if (access("/dev/full", W_OK) != 0) return;
    assert_run(2, "No space", "chomp solve -n 9 > /dev/full");
    assert_run(2, "No space", "chomp gaps good -o /dev/full");
    assert_run(2, "No space", "chomp --help > /dev/full");
}

TEST(an_interrupted_run_leaves_no_partial_file)
{
    assert_run(0, "kept",
               "mkfifo slow; chomp check --file slow -n 9 -o x & "
               "until ls x.*.partial > /dev/null 2>&1; do sleep 0.01; done; kill $!; wait $!; "
               "! ls | grep partial && cat x");
}

TEST(a_users_text_stays_text)
{
    write_text("odd", "<`touch ran`_50%\"\\: a % 2 >= 0\n");
    assert_run(0, "\"<`touch ran`_50%\"\"\\\",holds", "chomp check --file odd -n 5 --format csv");
    assert_run(0, "\"<`touch ran`_50%\\\"\\\\\"", "chomp check --file odd -n 5 --format json");
    assert_run(0, "\\textless{}\\textasciigrave{}touch ran\\textasciigrave{}\\_50\\%",
               "chomp check --file odd -n 5 --format latex");
    assert_run(0, "a \\% 7 over", "chomp stats 'a %% 7' -n 5 --format latex");
    assert_run(0, "Verification of <a\\\"b",
               "chomp solve -n 5 > '<a\"b' && chomp verify '<a\"b' --format json && test ! -e ran");
}

TEST(each_limit_has_its_message)
{
    static const char *const refusals[][2] = {
        {"fit -n 5", "larger n"},
        {"fit -n 99 --of opening_b", "HIGH on"},
        {"fit -n 99 --of '10^200*a'", "rescale"},
        {"stats '10^-200*a' -n 9", "rescale"},
        {"stats a --by '2^60 + a' -n 3", "below 2^53"},
        {"stats a --where 'a > 9' -n 9", "no case"},
        {"plot ratios -n 5 -o f.svg", "layer to draw"},
        {"plot scatter -n 5 -o f.svg", "needs --against"},
        {"plot scatter --of a/0 --against a -n 5 -o f.svg", "no case"},
        {"plot openings -n 201 -o f.svg", "from 2 to 200"},
        {"plot layers -n 5 -o f.svg", "at least 10"},
        {"plot bands -n 5", "-o FILE"},
        {"waves -n 5", "L3H on"},
        {"predict -n 20", "are needed"},
        {"classify -n 5", "at least 10"},
        {"quadratic -n 20", "larger n"},
        {"chisq -n 9 --of 1", "one value"},
        {"limits -n 99 --threshold 0.9", "no layer in"},
        {"identify 1e7", "-1e6 to 1e6"},
        {"identify 0.5 0.6", "one decimal"},
        {"identify 0.25 --candidate 1/0", "no value"},
        {"identify 0.25 --candidate x", "Only numbers"},
        {"positions -n 5 --column a", "goes with"},
        {"positions -n 5 --format bfile --column z", "no row 'z'"},
        {"moves", "row lengths"},
        {"check", "needs an expression"},
        {"check a '>' 0 -n 5", "quote an expression"},
        {"check --file list --over layers -n 5", "each conjecture's line"},
        {"check 'x > 0' -k 9 -n 2", "The names are r1, r2"},
        {"fit -n 99 --alpha 0:1", "from 0.001"}};
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_run(2, refusals[i][1], "chomp %s", refusals[i][0]);
}

TEST(a_name_gets_the_format_that_it_promises)
{
    static const char *const formats[][2] = {{"txt", "text"},  {"csv", "csv"}, {"JSON", "json"},
                                             {"tex", "latex"}, {"npy", "npy"}, {"dat", "csv"}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *said = assert_run(
            0, "",
            "f=p.%s; chomp positions -n 9 -o $f && chomp positions -n 9 --format %s | cmp - $f",
            formats[i][0], formats[i][1]);
        assert_string_equal(said, "");
    }
    assert_run(0, "p.txt gets CSV",
               "chomp positions -n 200 -o p.txt && chomp positions -n 200 | cmp - p.txt");
    assert_string_equal(assert_run(0, "", "chomp positions -n 9 --format bfile -o b1.txt"), "");
}

TEST(a_name_that_promises_another_format_gets_a_warning)
{
    static const char *const extensions[] = {"pdf", "png", "svg", "npy", "xlsx", "chomp"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        assert_run(0, text_format("will not be a .%s file", extensions[i]).text,
                   "chomp layers -n 9 -o report.%s", extensions[i]);
    assert_run(0, "will not be a .xlsx file", "chomp positions -n 9 -o p.xlsx");
    assert_run(0, "p.json promises json", "chomp positions -n 9 --format npy -o p.json");
    assert_run(0, "r.csv promises csv", "chomp layers -n 9 --format json -o r.csv");
    assert_run(0, "writes a binary table", "chomp solve -n 9 -o table.json");
}

TEST(a_table_that_stops_short_gets_a_note)
{
    assert_run(0, "good ends at a = 90", "chomp positions good -n 100 > /dev/null");
    assert_run(0, "good ends at a = 90", "chomp positions good -n 100 -o p.npy");
}

RUN_TESTS(T(each_limit_has_its_message), T(bad_sources_and_options),
          T(unwritable_outputs_and_a_full_disk), T(an_interrupted_run_leaves_no_partial_file),
          T(a_users_text_stays_text), T(a_name_gets_the_format_that_it_promises),
          T(a_name_that_promises_another_format_gets_a_warning),
          T(a_table_that_stops_short_gets_a_note))
