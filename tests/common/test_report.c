#include "common/report/latex_text.h"
#include "common/report/render.h"
#include "common/system/progress.h"
#include "tests/support/support.h"

static void assert_rendered(report_format format, const char *wanted)
{
    report r = {0};
    report_table *t = report_add_table(&r, "main", "50%% of a_b");
    COLUMNS(t, INTEGER("n"), FIXED("third", 2), GENERAL("tiny", 2), FLAG("ok"), TEXT("name"));
    CELLS(t, NUM(961619972), NUM(1.0 / 3), NUM(2.25e-7), NUM(true), STR("<x,\"y\"\\_\xff"));
    CELLS(t, BLANK, NUM(NAN), NUM(INFINITY), NUM(false), BLANK);
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    assert_refused(report_render(&r, format, "other", out, &problem), "choose from main");
    assert_ok(report_render(&r, format, NULL, out, &problem));
    fclose(out);
    REQUIRE(strstr(text, wanted), "wanted\n%s\nin\n%s", wanted, text);
    free(text);
    report_clear(&r);
}

TEST(csv_has_full_precision_and_quotes)
{
    assert_rendered(FORMAT_CSV, "n,third,tiny,ok,name\n961619972,0.3333333333333333,2.25e-07,true,"
                                "\"<x,\"\"y\"\"\\_\xff\"\n,,,false,\n");
}

TEST(json_has_null_and_valid_strings)
{
    assert_rendered(FORMAT_JSON, "\"ok\": true, \"name\": \"<x,\\\"y\\\"\\\\_\\ufffd\"}");
    assert_rendered(FORMAT_JSON, "{\"n\": null, \"third\": null, \"tiny\": null, \"ok\": false");
}

TEST(latex_escapes_text)
{
    assert_rendered(FORMAT_LATEX, "\\caption{50\\% of a\\_b}");
    assert_rendered(FORMAT_LATEX, "$0.33$ & $2.2\\cdot10^{-7}$ & yes & \\textless{}x,");
    assert_rendered(FORMAT_LATEX, "\\textbackslash{}\\_{[}U+FFFD] \\tabularnewline");
}

TEST(text_is_aligned)
{
    assert_rendered(FORMAT_TEXT, "\n          -      -        -  no   -\n");
}

TEST(numbers_are_read_strictly)
{
    uint64_t whole;
    double real;
    assert_refused(text_to_whole("12x", 0, 99, &whole, &problem), "not a whole number");
    assert_refused(text_to_whole("18446744073709551617", 0, 99, &whole, &problem), "too large");
    assert_refused(text_to_real("nan", &real, &problem), "not a number");
    assert_refused(text_to_real("0x10", &real, &problem), "not a number");
    assert_refused(text_to_real("1e999", &real, &problem), "too large");
    assert_string_equal(text_of_count(4016097).text, "4,016,097");
}

TEST(progress_shows_the_time_left)
{
    char text[200] = "";
    FILE *terminal = fmemopen(text, sizeof text, "w");
    const console to = {.live = terminal};
    progress shown = progress_start(&to);
    shown.start = shown.last_shown =
        shown.start - 1e6; /* long enough that the test's own time is lost in it */
    progress_update(&shown, (range){2, 10}, 9, 2); /* 80 of the 99 parts that are not layer 1 */
    progress_hide(&shown);
    fclose(terminal);
    assert_string_equal(text, "\r\033[Klayer 9 of 10, 81% of the work, about 3958:20 left\r\033[K");
}

static void assert_printed(void (*print)(const char *, FILE *), const char *text,
                           const char *wanted)
{
    char printed[200] = "";
    FILE *out = fmemopen(printed, sizeof printed, "w");
    print(text, out);
    fclose(out);
    assert_string_equal(printed, wanted);
}

TEST(a_spreadsheet_runs_no_cell)
{
    static const char *const cells[][2] = {
        {"=1+1", "'=1+1"}, {"@x", "'@x"}, {"-pi/4+1", "'-pi/4+1"}, {"+a,b", "\"'+a,b\""},
        {"-2+3", "'-2+3"}, {"-", "'-"},   {"-3/7", "-3/7"},        {"-2.5e-07", "-2.5e-07"},
        {"a-b", "a-b"}};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        assert_printed(csv_print_field, cells[i][0], cells[i][1]);
    assert_run(
        0, "\n'-pi/4+1,other,0.2146",
        "form=$(chomp identify 0.21460184 --candidate -pi/4+1 --format csv | sed -n '2s/,.*//p')\n"
        "chomp identify 0.21460184 --candidate \"$form\" --format csv");
}

TEST(latex_sets_names_and_signs)
{
    assert_printed(latex_escape, "Erdős, Szabo\u0301, Łoś", "Erd\\H{o}s, Szab\\'{o}, \\L{}o\\'{s}");
    assert_printed(latex_escape, "α ≤ π²", "$\\alpha$ $\\le$ $\\pi$$^{2}$");
    assert_printed(latex_escape, "é中", "é{[}U+4E2D]");
}

TEST(a_column_of_tiny_numbers_shows_significant_digits)
{
    report r = {0};
    report_table *t = report_add_table(&r, "t", "t");
    COLUMNS(t, FIXED("tiny", 4), FIXED("coarse", 4), FIXED("fine", 5));
    CELLS(t, NUM(2.0034e-12), NUM(2.0034e-12), NUM(2.0034e-12), NUM(0), NUM(0.25), NUM(0.25));
    assert_string_equal(number_for_people(&t->columns[0], t->cells[0]).text, "2.003e-12");
    assert_string_equal(number_for_people(&t->columns[1], t->cells[1]).text, "0.0000");
    assert_string_equal(number_for_people(&t->columns[2], t->cells[2]).text, "2.0034e-12");
    report_clear(&r);
    assert_run(0, "\\cdot10^{-12}",
               "chomp limits --of '1e-12*(2+3/a)' -n 300 --drift --format latex");
}

RUN_TESTS(T(a_column_of_tiny_numbers_shows_significant_digits), T(a_spreadsheet_runs_no_cell),
          T(latex_sets_names_and_signs), T(progress_shows_the_time_left),
          T(csv_has_full_precision_and_quotes), T(json_has_null_and_valid_strings),
          T(latex_escapes_text), T(text_is_aligned), T(numbers_are_read_strictly))
