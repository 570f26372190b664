#include "analysis/source/text/lines.h"
#include "tests/support/support.h"

static void assert_first_line(const char *bytes, size_t size, const char *wanted)
{
    input in;
    line_reader lines;
    assert_ok(input_of_bytes(&in, bytes, size, "text", &problem));
    lines_init(&lines, &in);
    assert_ok(lines_next(&lines, &problem));
    assert_string_equal(lines.text, wanted);
    assert_int_equal(lines.length, strlen(wanted));
    input_close(&in);
}
#define assert_line(bytes, wanted) assert_first_line(bytes, sizeof(bytes) - 1, wanted)

TEST(every_encoding_becomes_utf8)
{
    assert_line("Erdős é·² 𝛼\n", "Erdős é·² 𝛼");
    assert_line("\351\267\262\240\200\226\237\201\n", "é·² €–Ÿ\uFFFD");
    assert_line("\377\376\121\001\065\330\374\336x\0", "ő𝛼x");
    assert_line("\376\377\001\121\330\065\336\374\0x", "ő𝛼x");
    assert_line("\377\376\065\330x\0\374\336\065\330", "\uFFFDx\uFFFD\uFFFD");
    assert_line("a\u2009b\u200Bc\u3000d", "a bc d");
}

TEST(a_long_line_is_parted_between_characters)
{
    enum { REPEATS = 3 * LONGEST_LINE / 4 };
    static const char piece[] = {'\342', '\200', '\257', '1'};
    static char text[1 + REPEATS * sizeof piece] = "1";
    for (size_t i = 0; i < REPEATS; i++)
        memcpy(text + 1 + i * sizeof piece, piece, sizeof piece);
    input in;
    line_reader lines;
    assert_ok(input_of_bytes(&in, text, sizeof text, "text", &problem));
    lines_init(&lines, &in);
    size_t length = 0;
    do {
        assert_ok(lines_next_part(&lines, &problem));
        assert_int_equal(strspn(lines.text, "1 "), lines.length);
        assert_int_equal(lines.number, 1);
        length += lines.length;
    } while (lines.goes_on);
    assert_int_equal(length, 1 + 2 * REPEATS);
    input_close(&in);
}

TEST(conjectures_and_recipes_as_they_are_saved)
{
    write_text("c.txt", "Poincar\351:\240b < a; WHERE\240c == 0\nl: count > 0;Over \t LAYERS\n");
    assert_run(0, "\"Poincaré\"", "chomp check --file c.txt -n 9 --format json");
    write_text("c.txt", "x: b < a; over\n");
    assert_run(2, "line 1: expected one", "chomp check --file c.txt -n 9");
    write_text("r.txt", "```\n# Caf\351\nt:\240openings\240-n 9\n```\n");
    assert_run(0, "Café", "chomp reproduce --recipes r.txt -o out && cat out/index.html");
}

RUN_TESTS(T(every_encoding_becomes_utf8), T(a_long_line_is_parted_between_characters),
          T(conjectures_and_recipes_as_they_are_saved))
