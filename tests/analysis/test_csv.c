#include "tests/support/support.h"

static const char clean[] = "a,b,c,d\n1,0,0,0\n2,1,0,0\n2,2,1,0\n";

static void assert_reads_clean(const char *bytes, size_t size)
{
    write_file("in.csv", bytes, size);
    assert_string_equal(assert_run(0, "", "cat in.csv | chomp positions -"), clean);
}

TEST(each_form_that_users_bring)
{
    static const char *const forms[] = {
        "a,b,c,d,n\n1,0,0,0,1\n2,1,0,0,2\n2,2,1,0,2\n",
        "1,0,0,0,1\n2,1,0,0,2\n2,2,1,0,2\n",
        "1,0,0,0\n2,1,0,0\n2,2,1,0",
        ",a,b,c,d\n0,1,0,0,0\n1,2,1,0,0\n2,2,2,1,0\n",
        "D,C,B,A\r\n0,1,2,2\r\n0,0,0,1\r\n0,0,1,2\r\n",
        "\357\273\277a;b;c;d\r1,0;0;0;0\r2,0;1;0;0\r2;2;1,00;0\r;;;\r",
        "Chomp, a table\n\n# today\nr1\tr2\tr3\tr4\n1\t0\t0\t0\n\n2\t1\t0\t0\n2\t2\t1\t0\n",
        "  a  b  c  d\n  1  0  0  0\n  2  1  0  0\n  2  2  1  0 \n",
        "\"a\", \"b\", \"c\", \"d\"\n\"1\",0.0,0,0\n2.0, 1, 0, 0\n2e0,2,1,0\n"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_reads_clean(forms[i], strlen(forms[i]));
    for (size_t big = 0; big <= 1; big++) {
        char wide[2 * sizeof clean] = {0};
        wide[big] = '\377', wide[!big] = '\376';
        for (size_t i = 0; clean[i]; i++)
            wide[2 + 2 * i + big] = clean[i];
        assert_reads_clean(wide, sizeof wide);
    }
    assert_same_output("chomp positions -k 5 -n 9 | sed 1d | chomp positions -",
                       "chomp positions -k 5 -n 9");
    assert_same_output("chomp positions -n 90 | sort -r | chomp limits -", "chomp limits -n 90");
    assert_same_output("chomp solve -n 99 | tr ',.' ';,' | chomp families -",
                       "chomp families -n 99");
}

TEST(each_fault_names_its_line_and_cause)
{
    static const char *const faults[][2] = {
        {"a,b,c,d\n1,0,0,0\n\n2,1,0\n", "line 4: 3 fields"},
        {"a,b,c,d\n1,0,0,0,1\n", "line 2: 5 fields"},
        {"a,b,c,d,n\n1,0,0,0,2\n", "line 2: n should repeat a"},
        {"1,0,0\n2,-1,0\n", "line 2: -1 is negative"},
        {"1,0,0\n2,1,2\n", "line 2: row lengths must not increase"},
        {"1,0,0\n2,1.5,0\n", "line 2: 1.5 is not a whole"},
        {"1,0,x\n2,1,0\n", "line 1: field 3, 'x'"},
        {"1,0\n2,1\n2,1\n", "line 3: (2, 1) is a duplicate"},
        {"2,1\n3,2\n1,0\n2,1\n", "line 4: (2, 1) is a duplicate"},
        {"1,0\n2,\"1\n", "line 2: a quote"},
        {"0,0\n", "empty board"},
        {"NA,NA\n2,1\n", "line 1: field 1"},
        {"a,count,median_b,opening_b\n0,1,0,\n", "start at a = 1"},
        {"a,count,median_b,opening_b\n1,0,0,\n", "a count of 0"},
        {"a,median_b\n1,0\n", "needs the column 'count'"},
        {"a,b\n#DIV/0!,0\n", "line 2: field 1"},
        {"a;b\n1.000;0\n", "ambiguous"},
        {"a,b\n2000000,0\n", "above the limit"},
        {"a,b,d\n1,0,0\n", "no column 'c'"},
        {"a,b,b\n1,0,0\n", "twice"},
        {"a,b,c\n", "no rows"},
        {"hello\n", "neither a header"},
        {"a,count,median_b\n1,1,0\n", "needs the column 'opening_b'"},
        {"a,count,median_b,opening_b\n2,1,3,\n", "line 2: 3 cannot be the median"},
        {"a,count,median_b,opening_b\n2,1,1,\n2,1,1,\n", "line 3: layer 2 appears twice"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_text("bad.csv", faults[i][0]);
        assert_run(2, faults[i][1], "chomp stats a bad.csv");
    }
    assert_run(2, "at most 8192 bytes",
               "awk 'BEGIN { while (i++ < 9000) printf \"1\" }' | chomp gaps -");
    assert_run(2, "not a text file", "printf '1,0\\n2,\\0001' | chomp gaps -");
    assert_run(2, "-k asks for 5", "chomp solve -n 9 | chomp gaps - -k 5");
}

TEST(a_subset_never_skews_a_median)
{
    assert_run(2, "Use -n 59", "chomp positions -n 60 | sed '$d' | chomp families -");
    assert_run(2, "needs whole layers",
               "chomp positions -n 60 --where 'd > 0' | chomp check extends - --over triples");
    assert_run(0, "may be a subset", "chomp positions -n 60 --where 'd > 0' | chomp stats d -");
    assert_same_output("chomp positions -n 60 --where 'd > 0' | chomp stats d - --format csv",
                       "chomp stats d -n 60 --where 'd > 0' --format csv");
}

TEST(data_out)
{
    /* OEIS A395126. */
    assert_run(0, "12 0\n13 2\n14 0\n15 2\n", "chomp positions -n 5 --format bfile");
    assert_run(0, "1 1\n2 2\n", "chomp positions -n 5 --format bfile --column a");
    assert_run(0, "'shape': (10, 4), }",
               "chomp positions -n 4 -o p.npy && sed 1q p.npy | cut -b 11-");
    assert_run(0, "288", "chomp positions -n 4 --format npy | cmp - p.npy && wc -c < p.npy");
    assert_run(0, "4 3 0 0", "echo $(od -An -tu4 -j 272 p.npy)");
    assert_run(2, "at most 100000", "chomp positions -n 200 --format json");
}

TEST(a_summary_with_holes_says_so)
{
    assert_run(0, "lacks 50 of those",
               "chomp solve -n 200 | sed 101,150d > holes.csv && chomp gaps holes.csv");
    assert_run(0, "\nW2,2,,,", "chomp limits holes.csv --part slopes --format csv");
    assert_run(0, "ends at a = 200", "chomp gaps holes.csv -n 300");
}

RUN_TESTS(T(a_summary_with_holes_says_so), T(each_form_that_users_bring),
          T(each_fault_names_its_line_and_cause), T(a_subset_never_skews_a_median), T(data_out))
