#include "tests/support/support.h"

#include <stdio.h>

TEST(a_planted_wave_is_measured)
{
    FILE *file = fopen("wave.csv", "w");
    REQUIRE(file, "cannot write");
    fputs("a,count,median_b,median_c,median_d,opening_b,opening_c,opening_d\n", file);
    for (int a = 1; a <= 8000; a++)
        fprintf(file, "%d,1,%d,%d,%.0f,,,\n", a, a, a,
                a * (a % 2 ? 0.1 : 0.5 + 0.1 * sin(2 * M_PI * a / 100)));
    fclose(file);
    const report *r = report_of("waves wave.csv");
    assert_close(NUMBER_AT(r, "octaves", "L3H/4001/8000", "wave_height"), 0.1 / M_SQRT2, 0.001);
    assert_close(NUMBER_AT(r, "octaves", "L3H/4001/8000", "wave_length"), 100, 5);
    assert_close(NUMBER_AT(r, "exponents", "L3H wave_height", "estimate"), 0, 0.03);
    assert_close(NUMBER_AT(r, "exponents", "L3L jitter", "estimate"), -1, 0.1); /* from rounding */
}

RUN_TESTS(T(a_planted_wave_is_measured))
