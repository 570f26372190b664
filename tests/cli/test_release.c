/* A release may add to what the earlier ones offered, but take nothing away. The fixtures record
 * what each did, so a failure here is mended in the program and not in them. Numbers and wording
 * are free to change. */
#include "common/text/text.h"
#include "tests/support/release.h"
#include "tests/support/support.h"

#include <stdio.h>

/* Runs "STATUS ARGUMENTS" with more arguments. Standard error may gain warnings. */
static const char *run_line(const char *line, const char *more)
{
    char *arguments;
    const int status = (int)strtol(line, &arguments, 10);
    REQUIRE(arguments != line, "no exit status in '%s'", line);
    return assert_run(status, "", "chomp%s %s 2>/dev/null", arguments, more);
}

/* The files that the fixtures name. */
static void write_inputs(void)
{
    write_text("conjectures.txt", "small: a < 5\n");
    write_text("recipes.txt", "sizes: layers SOURCE\n");
    write_text("wrong.csv", "a,b\n1,0\n2,2\n");
    assert_run(0, "",
               "chomp solve -n 300 > layers.csv && chomp solve -n 30 -o table.chomp --force && "
               "head -c 200 table.chomp > cut.chomp");
    assert_run(0, "", "for s in 1 2; do chomp solve -k 3 -n 600 --perturb $s > seed-$s.csv; done");
}

/* Just enough JSON to find a key at its own depth, whatever the layout and the order. */

static const char *skip_space(const char *json)
{
    return json + strspn(json, " \t\r\n");
}

static const char *after_string(const char *json)
{
    for (json++; *json && *json != '"'; json++)
        if (*json == '\\' && json[1]) json++;
    return *json ? json + 1 : json;
}

/* The value of `key` in `object`. */
static const char *member(const char *object, const char *key, const char *where)
{
    const char *at = skip_space(object);
    REQUIRE(*at == '{', "%s: no JSON object to hold '%s'", where, key);
    const size_t length = strlen(key);
    int depth = 1;
    for (at++; *at && depth > 0;) {
        if (*at != '"') {
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
            at++;
            continue;
        }
        const char *name = at + 1;
        at = skip_space(after_string(at));
        if (depth == 1 && *at == ':' && strncmp(name, key, length) == 0 && name[length] == '"')
            return skip_space(at + 1);
    }
    REQUIRE(false, "%s: the JSON has no key '%s'", where, key);
    return NULL;
}

static void require_keys(const char *json, const char *part, char *columns, const char *where)
{
    member(json, "notes", where);
    member(member(json, "captions", where), part, where);
    const char *rows = member(member(json, "tables", where), part, where);
    REQUIRE(*rows == '[', "%s: '%s' is not an array of rows", where, part);
    for (const char *name; (name = strsep(&columns, ","));)
        member(rows + 1, name, where);
}

static void check_status(char *line, void *context)
{
    (void)context;
    run_line(line, "");
}

TEST(commands_flags_and_exit_statuses)
{
    write_inputs();
    for_each_line("commands.txt", check_status, NULL);
}

static void check_figure(char *line, void *context)
{
    (void)context;
    run_line(line, "");
    REQUIRE(remove("x.gp") == 0, "%s: no script was written", line);
}

TEST(figures_and_their_flags)
{
    write_inputs();
    for_each_line("figures.txt", check_figure, NULL);
}

typedef struct {
    const char *command;
    char *json;
    bool takes_part, at_main_table;
} pinned_report;

static void check_table(pinned_report *r, char *line)
{
    char *columns = split_columns(line);
    REQUIRE(r->json && columns, "'%s' is not a table of a report", line);
    if (r->at_main_table)
        require_columns(run_line(r->command, "--format csv"), columns, r->command);
    if (r->takes_part)
        require_columns(run_line(r->command, text_format("--format csv --part %s", line).text),
                        columns, r->command);
    require_keys(r->json, line, columns, r->command);
    r->at_main_table = false;
}

static void check_report(char *line, void *context)
{
    pinned_report *r = context;
    if (*line != '$' && *line != '>') {
        check_table(r, line);
        return;
    }
    free(r->json);
    *r =
        (pinned_report){line + 2, copy_of(run_line(line + 2, "--format json")), *line == '$', true};
}

TEST(parts_columns_and_json_keys)
{
    write_inputs();
    pinned_report r = {0};
    for_each_line("reports.txt", check_report, &r);
    free(r.json);
}

/* A dry run in an unbuilt folder, where only a target that has lost its recipe prints nothing. */
static void check_target(char *line, void *context)
{
    (void)context;
    const char *recipe = assert_run(
        0, "",
        "cd \"$ROOT\" && MAKEFLAGS= make -n -s IN_PARALLEL=yes BUILD=build/unbuilt %s 2>/dev/null",
        line);
    REQUIRE(*recipe, "make %s does nothing", line);
}

TEST(make_targets)
{
    for_each_line("targets.txt", check_target, NULL);
}

/* The whole run is in tests/full/exhibits.c. If both spellings get as far as the missing source,
 * and say the same about it, then both were accepted. */
TEST(reproduce_takes_the_long_spellings)
{
    char *refusal =
        copy_of(assert_run(2, "missing.csv", "chomp reproduce missing.csv -n 200 -k 4 -o none"));
    assert_run(2, refusal, "chomp reproduce missing.csv --columns 200 --rows 4 --output none");
    free(refusal);
}

TEST(a_perturbed_summary_keeps_its_columns)
{
    require_columns(assert_run(0, "", "chomp solve -k 3 -n 200 --perturb 1 2>/dev/null"),
                    "a,perturbed_count,median_b,median_c,opening_b,opening_c,perturbed_by_seed",
                    "--perturb");
}

RUN_TESTS(T(commands_flags_and_exit_statuses), T(a_perturbed_summary_keeps_its_columns),
          T(figures_and_their_flags), T(parts_columns_and_json_keys), T(make_targets),
          T(reproduce_takes_the_long_spellings))
