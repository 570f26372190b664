#include "tests/support/support.h"

#include "analysis/source/text/text_file.h"

TEST(a_table_of_records_opens_at_its_first_record)
{
    static const struct {
        const char *text, *last_name, *last_field;
    } cases[] = {{"a,Score\n2,1\n3,2\n", "Score", "1"},
                 {"My title\n\na,max(d)\n1,0\n2,1\n", "max(d)", "0"},
                 {"# a,score\n6,1\n7,4\n", "score", "1"},
                 {"a score\n6 1\n7 4\n", "score", "1"},
                 {"\"a\" \"score\"\n\"1\" 6 2\n\"2\" 7 4\n", "score", "2"},
                 {"a,count\n1,1\n2,2\n", "count", "1"},
                 {"a,d\n1,0\n", "d", "0"},
                 {"b,c\n1,0\n", "c", "0"},
                 {"a,b,d\n2,2,0\n2,2,1\n", "d", "0"},
                 {"a,median_b\n1,0\n", "median_b", "0"},
                 {"a,d > 0\n1,false\n2,true\n", "d > 0", "false"},
                 {"a,prev\n1,\n2,1\n", "prev", ""},
                 {"word;count\nx;3\n", "count", "3"},
                 {"name\ttown\nAda\tLondon\n", "town", "London"},
                 {"year,size,kind\n2020,180,3\n", "kind", "3"},
                 {"a,a - 1\n1,0\n2,1\n", "a - 1", "0"},
                 {"Title\n  a  max(b - c)\n  1  0\n  2  1\n", "max(b - c)", "0"},
                 {"  a  (a + 1) mod 2\n  1  0\n  2  1\n", "(a + 1) mod 2", "0"},
                 {"  a  max(d) > 2\n  1  no\n  2  yes\n", "max(d) > 2", "no"},
                 {"a,0\n1,0\n2,0\n", "0", "0"},
                 {"a - b\n4\n7\n", "a - b", "4"},
                 {"# n a(n)\n0 1\n1 3\n", "value", "1"},
                 {"1 0\n2 0\n3 0\n4 1\n", "value", "0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        input in;
        text_kind kind;
        assert_ok(input_of_bytes(&in, cases[i].text, strlen(cases[i].text), "in", &problem));
        record_reader *reader = text_file_open(&in, 0, &kind, &problem);
        REQUIRE(reader && kind == TEXT_RECORDS, "%s is not read as records", cases[i].text);
        assert_string_equal(records_name(reader, reader->width - 1), cases[i].last_name);
        assert_string_equal(reader->fields[reader->width - 1], cases[i].last_field);
        records_close(reader);
        input_close(&in);
    }
    assert_run(2, "table of records with the names a, max(d),",
               "chomp list 'a, max(d)' --over layers -n 9 --format csv | chomp positions -");
    assert_run(2, "the names n, value,", "chomp positions -n 9 --format bfile | chomp gaps -");
}

TEST(positions_that_look_like_records)
{
    static const char *const cases[][2] = {{"1 0\n2 1\n3 2\n", ""},
                                           {"1 0\n2 1\n3 1\n", ""},
                                           {"0 1\n1 0\n2 1\n3 2\n", ""},
                                           {"   a  b c\n1  1  0 0\n2  2  1 0\n3  3  1 1\n", ""},
                                           {"1 0\n2 0\n3 0\n", "-k 2"},
                                           {"Chomp positions\n1 0\n2 1\n3 2\n", ""},
                                           {"Author,Garg\nYear,2026\n1,0\n2,1\n3,2\n", ""},
                                           {"top,middle,bottom\n1,0,0\n2,1,0\n3,1,1\n", ""},
                                           {"top,bottom\n1,0\n2,0\n3,0\n", "-k 2"},
                                           {"a\n1\n2\n3\n", ""},
                                           {",a,n\n0,1,1\n1,2,2\n2,3,3\n", ""},
                                           {"a,score\n1,0\n2,7\n3,0\n", "-k 1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("in.txt", cases[i][0]);
        assert_row(report_of("stats a in.txt %s", cases[i][1]), "stats", 0, {"count", NUM(3)},
                   {"mean", NUM(2)});
    }
    assert_run(2, "table of records", "printf 'a,score\\n2,1\\n' | chomp positions - -k 2");
}

TEST(other_formats_are_named)
{
    assert_run(2, "run.ck is a checkpoint",
               "chomp solve -n 40 --checkpoint run.ck && chomp gaps run.ck");
    assert_run(2, "is a NumPy array", "chomp positions -n 4 -o p.npy && chomp gaps p.npy");
    assert_run(2, "is a report in JSON", "chomp positions -n 4 --format json | chomp gaps -");
    assert_run(2, "is a Parquet file", "printf 'PAR1\\025\\004' | chomp replicas --means -");
    assert_run(2, "gzip -dc p.gz | chomp", "chomp positions -n 4 | gzip > p.gz && chomp gaps p.gz");
}

#define REPLICAS "replicas -k 3 -n 600 --replicas 3 --of median_b --range 401:408,501:508"

TEST(each_table_that_can_be_read_back)
{
    static const char *const cases[][3] = {
        {"positions -n 60", "positions -", "positions -n 60"},
        {"positions -k 1 -n 5", "positions -", "positions -k 1 -n 5"},
        {"positions -k 2 -n 60", "positions -", "positions -k 2 -n 60"},
        {"positions -k 30 -n 2", "positions -", "positions -k 30 -n 2"},
        {"list 'd, c, b, a, d/a' -n 30 --format csv", "positions -", "positions -n 30"},
        {"list 'a, b, c, a - b, d' -n 30 --format text", "positions -", "positions -n 30"},
        {"solve -n 99", "families -", "families -n 99"},
        {"solve -k 1 -n 9", "stats count --over layers -", "stats count --over layers -k 1 -n 9"},
        {"openings -k 5 -n 7 --all --format csv", "openings --all --saved -",
         "openings -k 5 -n 7 --all"},
        {REPLICAS " --part means --format csv", "replicas --means -", REPLICAS}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_run(0, "",
                   "chomp %s > saved && chomp %s --format csv > wanted && "
                   "chomp %s --format csv < saved | cmp - wanted && "
                   "printf %%s \"$(cat saved)\" | chomp %s --format csv | cmp - wanted",
                   cases[i][0], cases[i][2], cases[i][1], cases[i][1]);
}

TEST(only_a_mean_that_may_be_in_thousands_is_ambiguous)
{
    static const char start[] = "printf 'limit;first_a;last_a;seed;mean\\nx;1;2;1;1,234\\nx;1;2;2;";
    assert_run(2, "'1,234' is ambiguous", "%s1,236\\n' | chomp replicas --means -", start);
    assert_run(0, ",1.242,", "%s1,25\\n' | chomp replicas --means - --format csv", start);
    assert_run(0, "may be cut off", "%s1,25' | chomp replicas --means -", start);
}

RUN_TESTS(T(a_table_of_records_opens_at_its_first_record), T(positions_that_look_like_records),
          T(other_formats_are_named), T(each_table_that_can_be_read_back),
          T(only_a_mean_that_may_be_in_thousands_is_ambiguous))
