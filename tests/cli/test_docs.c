/* Runs the ```console blocks of the README and docs/. A line after a command must be part of its
 * output. The links between the pages are checked too. */
#include "tests/support/support.h"

#include <glob.h>
#include <stdio.h>

static size_t run_page(const char *path)
{
    FILE *page = fopen(path, "r");
    REQUIRE(page, "cannot open %s", path);
    char line[1024];
    const char *said = "";
    bool inside = false;
    size_t commands = 0;
    while (fgets(line, sizeof line, page)) {
        line[strcspn(line, "\n")] = '\0';
        if (strncmp(line, "```", 3) == 0) {
            inside = strcmp(line, "```console") == 0;
        } else if (inside && strncmp(line, "$ ", 2) == 0) {
            said = assert_run(0, "", "%s\n[ $? -le 1 ]", line + 2);
            commands++;
        } else if (inside) {
            REQUIRE(strstr(said, line), "%s shows\n%s\nbut the output is\n%s", path, line, said);
        }
    }
    fclose(page);
    return commands;
}

TEST(each_command_in_the_docs_runs_as_written)
{
    assert_run(0, "",
               "cp -R \"$ROOT/docs\" \"$ROOT/paper\" . && cp \"$ROOT/README.md\" docs/top.md && "
               "mkdir results && cp -R \"$ROOT/results/runs\" results");
    glob_t found;
    assert_int_equal(glob("docs/*.md", 0, NULL, &found), 0);
    size_t commands = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        commands += run_page(found.gl_pathv[i]);
    globfree(&found);
    assert_between(commands, 12, 200);
}

TEST(each_example_in_the_help_runs)
{
    assert_run(
        0, "",
        "for name in $(chomp --help | sed -n 's/^  \\([a-z]*\\)  .*/\\1/p') "
        "'plot map' 'plot scatter' 'plot histogram' 'plot bounds' 'plot regress'; "
        "do\n"
        "  chomp $name --help | sed -n '/^Example:/,$s/^  //p' > example.sh\n"
        "  test -s example.sh && sh example.sh > said 2>&1 || { cat example.sh said; exit 1; }\n"
        "done; test -s example.sh");
}

/* The first hour is a session of the shell, which a ```console block cannot hold. */
TEST(the_first_hour_runs_as_written)
{
    assert_run(
        0, "",
        "page=\"$ROOT/docs/README.md\"\n"
        "sed -n 's/^chomp> //p' \"$page\" > typed\n"
        "sed -n '/^```text$/,/^```$/p' \"$page\" > blocks\n"
        "sed -n 's/^\\$ //p' blocks > commands\n"
        "sh commands < typed > said 2>&1 || exit 1\n"
        "grep -v -e '^```' -e '^\\$ ' -e '^chomp> ' blocks | while IFS= read -r line; do\n"
        "  grep -qF -e \"$line\" said || { echo \"$line\"; exit 1; }\n"
        "done || exit 1\n"
        "ls $(grep -o 'exhibits/[a-z]*\\.[a-z]*' \"$page\") &&\n"
        "grep \"$(sed -n 's/^\\\\chomp{\\([^}]*\\)}.*/\\1/p' \"$page\")\" exhibits/numbers.tex");
}

TEST(the_readme_lists_every_page)
{
    assert_run(0, "",
               "cd \"$ROOT\" && for page in docs/*.md; do\n"
               "  grep '^|' README.md | grep -qF \"]($page)\" || { echo $page; exit 1; }\n"
               "done");
}

/* A heading's anchor is its words in lower case, without punctuation, and joined by hyphens. */
TEST(each_link_has_its_file_and_its_heading)
{
    assert_run(
        0, "",
        "cd \"$ROOT\" && for page in README.md docs/*.md results/runs/README.md; do\n"
        "  for link in $(grep -o '](\\([^):]*\\))' $page | tr -d ']()'); do\n"
        "    case $link in \\#*) file=$page ;; *) file=$(dirname $page)/${link%%#*} ;; esac\n"
        "    case $link in\n"
        "    *\\#*) sed -n 's/^##* //p' $file | tr 'A-Z ' a-z- | tr -cd 'a-z0-9\\n-' |\n"
        "          grep -qx -e ${link#*#} ;;\n"
        "    *) test -e $file ;;\n"
        "    esac || { echo $page: $link; exit 1; }\n"
        "  done\n"
        "done");
}

RUN_TESTS(T(the_readme_lists_every_page), T(each_link_has_its_file_and_its_heading),
          T(each_command_in_the_docs_runs_as_written), T(the_first_hour_runs_as_written),
          T(each_example_in_the_help_runs))
