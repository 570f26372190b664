#include "cli/commands.h"
#include "cli/glossary.h"
#include "tests/support/support.h"

TEST(a_bad_n_gets_its_cause)
{
    assert_run(2, "too small", "chomp solve -n 0");
    assert_run(2, "negative", "chomp solve -n -5");
    assert_run(2, "too large", "chomp solve -n 99999999999999999999");
    assert_run(2, "not a whole number", "chomp solve -n 3e3");
    assert_run(2, "largest n that fits", "chomp solve -n 900000");
    assert_run(2, "needs a value", "chomp solve -n");
    assert_run(2, "-n N", "chomp solve");
}

TEST(mistakes_get_suggestions)
{
    assert_run(2, "did you mean 'limits'", "chomp limts");
    assert_run(2, "did you mean '--range'", "chomp gaps -n 9 --rnage 1:5");
    assert_run(2, "given twice", "chomp gaps -n 9 -n 10");
    assert_run(2, "text|csv|json|latex", "chomp gaps -n 9 --format xml");
    assert_run(2, "choose from", "chomp solve -n 9 --kernel none");
    assert_run(2, "between 0 and 1", "chomp limits -n 9 --level 95");
    assert_run(2, "Usage", "chomp");
}

TEST(commands_compose)
{
    assert_same_output("chomp solve -n 300 | chomp gaps -", "chomp gaps -n 300");
    assert_same_output("chomp solve -n300 | chomp limits - -n 250 --format=json",
                       "chomp limits -n 250 --format json");
    assert_string_equal(assert_run(0, "", "chomp positions -n 300 | head -n 2"),
                        "a,b,c,d\n1,0,0,0\n");
    assert_run(0,
               "a,count,median_b,median_c,median_d,opening_b,opening_c,opening_d\n"
               "1,1,0,0,0,0,,\n2,3,2,1,0,,,1\n",
               "chomp solve -n 2");
    assert_run(0, "\"a\": 5, \"count\": 6, \"median_b\": 3.5", "chomp solve -n 5 --format json");
}

TEST(the_input_is_never_the_output)
{
    assert_run(2, "is the input", "chomp solve -n 60 > s.csv && chomp gaps s.csv -o ./s.csv");
    assert_same_output("cat s.csv", "chomp solve -n 60");
}

TEST(the_manual_and_completion_come_from_the_option_table)
{
    assert_run(0, ".B \\&\\-\\-min\\-repeats R", "chomp --man");
    assert_run(0,
               "'--over[what the expressions range over; a file that is not Chomp data gives "
               "records (default positions)]:value:(positions "
               "triples layers all columns records partitions)'",
               "chomp --zsh-completion");
    assert_run(0, "--threads --threshold\nlatex\n",
               "chomp --bash-completion > c.bash && bash -c '. ./c.bash; COMP_WORDS=(chomp gaps "
               "x); COMP_CWORD=2\n"
               "_chomp chomp --thr gaps; echo ${COMPREPLY[@]}; _chomp chomp l --format; echo "
               "${COMPREPLY[@]}'");
    assert_run(0, "version: ",
               "grep \"^version: $(chomp --version | cut -d' ' -f2)$\" \"$ROOT/CITATION.cff\"");
    assert_run(0, "",
               "grep \"^date-released: $(chomp --man | head -n 1 | cut -d' ' -f4)$\" "
               "\"$ROOT/CITATION.cff\"");
}

TEST(the_help_and_the_manual_group_the_commands_by_job)
{
    assert_run(0, "\n\nTo solve the game:\n  solve ", "chomp --help");
    assert_run(0, "\n\nTo test a conjecture:\n  check ", "chomp --help");
    assert_same_output(
        "chomp --help | sed -n '/^To begin with/q; s/^To \\(.*\\):$/\\1/p; "
        "s/^  \\([a-z][a-z]*\\)  .*/\\1/p' | tr a-z A-Z",
        "chomp --man | sed -n 's/^.SH ..COMMANDS TO //p; s/^.SS ..chomp \\([a-z]*\\).*/\\1/p' | "
        "tr a-z A-Z");
    for (const command *const *c = commands; *c; c++)
        assert_run(0, "", "[ $(chomp --help | grep -c '^  %s  ') = 1 ]", (*c)->name);
}

TEST(a_commands_own_options_come_first)
{
    assert_run(
        0, "--file\n--show\n--strict\n--rows\n",
        "chomp help check | grep -oE '^  (-., )?--[a-z-]+' | sed 's/.* //' | grep -v columns");
    assert_run(0, "Options:\n  -n, --columns N", "chomp help solve");
    assert_run(0, "Options:\n  --against", "chomp plot scatter --help");
    for (const command *const *c = commands; *c; c++)
        assert_run(1, "",
                   "chomp help %s | sed -n '/^  --threads/,/^Terms/p' | grep '^  -' | "
                   "grep -v -e --threads -e --kernel",
                   (*c)->name);
}

TEST(the_help_defines_the_terms_that_it_uses)
{
    const char *const one_line = "tr -s ' \\n' ' '";
    assert_run(0, "L3H is the limit of the median of d/a in the HIGH layers",
               "chomp help limits | %s", one_line);
    assert_run(0, "S2 is the slope of a against", "chomp help limits | %s", one_line);
    assert_run(0, "\n  Cone  ", "chomp plot slices --help");
    assert_run(0, "\n  Cone  ", "chomp help terms");
    assert_run(0, ".B \\&Cone\n", "chomp --man");
    assert_run(1, "", "chomp help moves | grep L3H");

    const term_set layer = glossary_terms_in("layer"), losing = glossary_terms_in("P-position");
    assert_true(losing != 0 && layer != losing && (layer & losing) == losing);
    assert_int_equal(glossary_terms_in("Layers, first."), layer);
    assert_int_equal(glossary_terms_in("a player, layered, is slow"), 0);
}

TEST(the_long_runs_are_as_recorded)
{
    assert_run(0, "",
               "cd \"$ROOT/results/runs\" && for run in *.csv; do\n"
               "grep \"$run.*$(cat $run | " SHA256 " | cut -c1-64)\" README.md || exit 1; done");
    assert_run(0, "passed", "chomp verify \"$ROOT/results/runs/4x10000.csv\" -n 500");
    assert_run(0, "", "cd \"$ROOT/results/runs\" && head -n 10001 4x16000.csv | cmp - 4x10000.csv");
    assert_run(0, "passed", "chomp verify \"$ROOT/results/runs/5x700.csv\" -n 100");
}

RUN_TESTS(T(a_commands_own_options_come_first), T(the_help_defines_the_terms_that_it_uses),
          T(the_manual_and_completion_come_from_the_option_table), T(the_long_runs_are_as_recorded),
          T(a_bad_n_gets_its_cause), T(mistakes_get_suggestions), T(commands_compose),
          T(the_input_is_never_the_output), T(the_help_and_the_manual_group_the_commands_by_job))
