/* Checks at the paper's full size, for `make test-full`. */
#include "tests/support/release.h"
#include "tests/support/support.h"

TEST(every_kernel_gives_the_summary_to_3000)
{
    /* The digest is that of the baseline solver's output. */
    for (size_t k = 0; strcmp(kernel_at(4, k)->name, "general") != 0; k++)
        assert_run(0, "57802d8091bed7028347373e1c5b24593f38ddd83c98c6dca79dd5f5ed95022b",
                   "chomp solve -n 3000 --kernel %s | tee s.csv | " SHA256, kernel_at(4, k)->name);
}

TEST(the_published_count_and_tables)
{
    /* A. Garg, arXiv:2604.25952. */
    const report *r = report_of("layers s.csv");
    assert_close(NUMBER_AT(r, "total", "", "positions"), 961619972, 0);
    r = report_of("gaps s.csv");
    assert_close(NUMBER_AT(r, "gaps", "2500/3000", "gap"), 0.0623, 5e-5);
    r = report_of("limits s.csv --range 2750:3000");
    assert_close(NUMBER_AT(r, "limits", "L3H", "estimate"), 0.25065, 3e-5);
    assert_between(NUMBER_AT(r, "agreement", "8", "rate"), 0.9, 0.99);
}

/* The ids of the claims with one verdict in one column of claims.csv, each after a space. */
static void assert_claims(const report *r, const char *column_name, const char *verdict,
                          const char *wanted)
{
    char found[1024] = "";
    for (size_t row = 0; row < report_rows(r->tables); row++) {
        const char *text = report_cell(r->tables, row, column_name).text;
        if (!text || strcmp(text, verdict) != 0) continue;
        snprintf(found + strlen(found), sizeof found - strlen(found), " %s",
                 report_cell(r->tables, row, "id").text);
    }
    assert_string_equal(found, wanted);
}

TEST(the_verdicts_of_the_audit)
{
    const report *r = report_of("claims s.csv");
    assert_claims(r, "reproduces", "close",
                  " density mixture L1H-2000 L1H-3000 L2H-3000 L3H-2000 L3H-3000 L2L-500 L2L-3000 "
                  "L3L-500 L3L-2000 L3L-3000 distance-2000 plateau sum-H product-H sum-L product-L "
                  "density-L 3/16-at-500 9/49-error chi2-112");
    assert_claims(r, "reproduces", "differs",
                  " remark1 radical 20/109 20/109-error peak period-112 period-7 cone-slope "
                  "cone-period cone-band at-10000");
    assert_claims(r, "reproduces", "open", " quarter converge");
    assert_claims(r, "conclusion", "survives",
                  " unique band-low thresholds gap-grows density mixture radical radical-near "
                  "quarter not-3/16 9/49 20/109 "
                  "period-8 fit-L-L at-10000");
    assert_claims(r, "conclusion", "fails",
                  " remark1 plateau residual fit-H-L fit-H-alpha converge "
                  "predictor peak period-112 period-7 chi2-112 classifier cone-slope "
                  "cone-period cone-band fit-L-alpha");
}

TEST(reproduce_writes_the_released_files)
{
    assert_run(0, "out/index.html", "chomp reproduce s.csv -o out");
    for_each_line("files-3000.txt", check_file, NULL);
}

RUN_TESTS(T(every_kernel_gives_the_summary_to_3000), T(the_published_count_and_tables),
          T(the_verdicts_of_the_audit), T(reproduce_writes_the_released_files))
