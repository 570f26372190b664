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
        "\"a\", \"b\", \"c\", \"d\"\n\"1\",0.0,0,0\n2.0, 1, 0, 0\n2e0,2,1,0\n",
        "# n,a,b,c,d\n1,1,0,0,0\n2,2,1,0,0\n2,2,2,1,0\n",
        "# Made today\n# Columns: (D C B A)\n0;0;0;1\n0;0;1;2\n0;1;2;2\n",
        "# d\tratio\tc\tb\ta\n\n0 0.5 0 0 1\n0 0.5 0 1 2\n0 0.5 1 2 2\n",
        "# b,a,c\n1,0,0,0\n2,1,0,0\n2,2,1,0\n",
        "# b versus a n\n1,0,0,0\n2,1,0,0\n2,2,1,0\n",
        "# rows a, b, c, and d\n1,0,0,0\n2,1,0,0\n2,2,1,0\n",
        "(4 rows)\nRange: (1, 2)\n[1] Garg\n1,0,0,0,\n2,1,0,0,\n2,2,1,0,\n",
        "\"a\" \"b\" \"c\" \"d\"\n\"7\" 1 0 0 0\n\"2\" 2 1 0 0\n\"9\" 2 2 1 0\n",
        "  a b c d\n1 1 0 0 0\n2 2 1 0 0\n3 2 2 1 0\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",1,0,0,0\n\"2\",2,1,0,0\n\"3\",2,2,1,0\n",
        "V1 V2 V3 V4\n1 1 0 0 0\n2 2 1 0 0\n3 2 2 1 0\n",
        ",0,1,2,3\n5,1,0,0,0\n1,2,1,0,0\n2,2,2,1,0\n",
        "0,1,2,3\n1,0,0,0\n2,1,0,0\n2,2,1,0\n",
        "   0  1  2  3\n0  1  0  0  0\n1  2  1  0  0\n2  2  2  1  0\n",
        "a,b,c,d,f\n1,0,0,0,0\n2,1,0,0,0\n2,2,1,0,0.5\n",
        "h,a,b,c,d,\nx,1,0,0,0,note\ny,2,1,0,0,\nz,2,2,1,0,\n",
        "```csv\na,b,c,d,\n1,0,0,0\n2,1,0,0\n2,2,1,0\n```\n",
        "1\302\2400\342\200\2570\342\200\2110\n2\2401\2400\2400\n\357\273\2772 2 1 0\n",
        "2,000;2,000;1,000;0,000\n1,000;0,000;0,000;0,000\n2,000;1,000;0,000;0,000\n",
        "(1, 0, 0, 0)\n(2, 1, 0, 0)\n(2, 2, 1, 0)",
        "Mine\nP = [\n  [2, 2, 1, 0], # last\n  (1,),\n  [2,\n   1],\n]\n",
        "Out[3]= {{{1, 0, 0, 0}}, {{2., 1, 0, 0}, {2, 2, \\\n1, 0}}}\n",
        "```\n[[1 0 0 0]\n [2 1 0 0]\n [2 2 1 0]]\n```\n"};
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
        {"a,b,d\n2,1,0\n2,1,1\n", "no column 'c'; if 'd' is not a row"},
        {"a;b\n2,000;1,000\n", "line 2: '2,000' is ambiguous"},
        {"a;b\n2,000;999\n", "'2,000' on line 2 is ambiguous"},
        {"1;0,0\n1,234;0\n", "line 2: '1,234' is ambiguous"},
        {"1\302\240200;7\n2;1\n", "line 1: field 1, '1 200', is not a number; save it without"},
        {"a,b\n1,1,0\n2,2,1\n2,2,2\n", "line 4: 3 fields, where the header has 2"},
        {"a,b\n3,2,1\n", "line 2: 3 fields"},
        {"[[1, 0],\n [2, 1", "line 2: the file ends within a list"},
        {"[(1, 0), (2, 1]]", "']' matches no open bracket"},
        {"(1, 0)\n(2, 1\n(3, 2)\n", "line 3: a list opens within a position"},
        {"[(1, 0), 3]", "3 is not within"},
        {"(1, x)\n(2, 1)\n", "line 1: this is not a list"},
        {"\357\274\2101, 0\357\274\211\n(2, 1)\n", "line 1: this is not a list"},
        {"(1, 0)\n(2,, 1)\n", "line 2: an item is missing"},
        {"(1, 0)\n(2, 1.5)\n", "line 2: 1.5 is not a whole"},
        {"(1, 0)\n(2, 3)\n", "line 2: row lengths must not increase"},
        {"(2, 1)\n(1)\n(2, 1, 0)\n", "line 3: (2, 1, 0) is a duplicate"},
        {"[1,000]", "thousands"},
        {"[]", "empty board"},
        {"[[[[[[[[[1]]]]]]]]]", "nested 8 deep"},
        {"# (n, a, b)\n(1, 1, 0)\n", "names 'n' as item 1"},
        {"a,b,b\n1,0,0\n", "twice"},
        {"a,b,c\n", "no rows"},
        {"hello\n", "neither a header"},
        {"a,count,median_b\n1,1,0\n", "needs the column 'opening_b'"},
        {"a,count,median_b,opening_b\n2,1,3,\n", "line 2: 3 cannot be the median"},
        {"a,count,median_b,opening_b\n2,1,1,\n2,1,1,\n", "line 3: layer 2 appears twice"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_text("bad.csv", faults[i][0]);
        assert_run(2, faults[i][1], "chomp positions bad.csv");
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
    const report *r = report_of("limits holes.csv");
    assert_cells(r, "slopes", "W2", {"opening_row", NUM(2)}, {"estimate", BLANK},
                 {"standard_error", BLANK});
    assert_run(0, "ends at a = 200", "chomp gaps holes.csv -n 300");
}

TEST(lists_of_any_length)
{
    /* One line of several parts, with no zeros. */
    assert_same_output("chomp positions -n 60 | sed '1d; s/,0//g; s/.*/[&],/' | tr -d '\\n' | "
                       "chomp positions -",
                       "chomp positions -n 60");
    assert_run(0, "a,b,c\n1,0,0\n2,1,0\n", "echo '[[1], [2, 1]]' | chomp positions - -k 3");
    assert_run(0, "a,b,c\n1,0,0\n", "echo '[[1], [2, 2, 1]]' | chomp positions - -n 1");
    assert_run(2, "has 3 rows, but -k", "echo '[[1], [2, 2, 1]]' | chomp positions - -k 2");
}

TEST(a_summary_with_its_header_in_a_comment)
{
    assert_same_output("chomp solve -n 60 | sed '1s/^/# /' | chomp families -",
                       "chomp families -n 60");
}

TEST(a_last_field_that_may_be_cut_off)
{
    static const struct {
        const char *text, *command;
        int status;
        const char *words;
    } cases[] = {{"1,0\n124,12", "positions", 2, "line 2: the file is cut off"},
                 {"1,0\n124,12", "verify", 1, "the game has b = 123"},
                 {"b,a\n123,12", "positions", 2, "line 2: row lengths must not increase"},
                 {"c,a,b\n0,124,12", "positions", 2, "the game has b = 123"},
                 {"1,0\n124,123", "positions", 0, "124,123"},
                 {"1,0\n124,11", "positions", 0, "124,11"},
                 {"1,0\n124,12\n", "positions", 0, "124,12"},
                 {"1,0\n124,\"12\"", "positions", 0, "124,12"},
                 {"1,0\n124,12", "positions -n 100", 0, "1,0"},
                 {"9000,5000,3000,12", "positions", 0, "warning: cut.csv, line 1"},
                 {"9000,5000,3000,12", "stats d", 0, "may be cut off"},
                 {"a,count,median_b,opening_b\n124,1,123,12", "verify", 1, "opening_b = 123"},
                 {"a,count,median_b,opening_b\n124,1,123,", "stats count --over layers", 2,
                  "line 2: the file is cut off"},
                 {"a,count,opening_b,median_b\n124,1,123,1", "stats count --over layers", 2,
                  "median_b = 123"},
                 {"a,count,median_b,opening_b\n90000,1,89999,899", "stats count --over layers", 0,
                  "may be cut off"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("cut.csv", cases[i].text);
        assert_run(cases[i].status, cases[i].words, "chomp %s cut.csv", cases[i].command);
    }
    assert_same_output("printf %s \"$(chomp solve -n 60)\" | chomp families - --format csv 2>&1",
                       "chomp families -n 60 --format csv");
}

RUN_TESTS(T(lists_of_any_length), T(a_summary_with_its_header_in_a_comment),
          T(a_last_field_that_may_be_cut_off), T(a_summary_with_holes_says_so),
          T(each_form_that_users_bring), T(each_fault_names_its_line_and_cause),
          T(a_subset_never_skews_a_median), T(data_out))
