/* `make test-exhibits`: all the recipes at a small n, which is too slow for `make test`. Every file
 * that a release wrote must still be written. */
#include "tests/support/release.h"
#include "tests/support/support.h"

TEST(reproduce_writes_figures_tables_and_data)
{
    assert_run(0, "4,3,0,0",
               "chomp reproduce -n 200 -k 4 --threads 2 --kernel portable -o out && "
               "cat out/table1.csv");
    assert_run(0, "\\toprule", "cat out/table2.tex");
    for_each_line("files-200.txt", check_file, NULL);
}

RUN_TESTS(T(reproduce_writes_figures_tables_and_data))
