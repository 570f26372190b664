/* No option is dropped in silence. This walks the descriptors, and gives each option of each
 * command and figure in turn: it must change the result, or earn a warning. */
#include "cli/commands.h"
#include "plots/figures/figure.h"
#include "tests/support/support.h"

/* A line that starts with `start` gets this value for the option. The first match counts. */
static const struct {
    const char *start, *option, *value;
} samples[] = {
    {"solve -n 9 -o", "output", NULL}, /* NULL: this line is not the one to show it */
    {"solve -n 9 -o", "format", NULL},
    {"solve -n 9 -o", "columns", NULL},
    {"solve -n 9 -o", "rows", NULL},
    {"solve -n 9 -o", "kernel", NULL},
    {"solve -n 9", "perturb", NULL},
    {"solve", "perturb", "1"},
    {"solve -n 9", "checkpoint", NULL},
    {"solve -n 9 -o", "checkpoint-every", NULL},
    {"solve -n 9 -o", "no-checkpoint", NULL},
    {"solve", "memory", "1k"},
    {"solve", "scratch", "absent"},
    {"solve", "checkpoint", "state"},
    {"solve", "checkpoint-every", "1"},
    {"replicas", "columns", "190"},
    {"plot replicas", "columns", "190"},
    {"plot replicas", "range", "150:200"},
    {"limits -n 120", "replicas", NULL},
    {"limits --pooled", "replicas", NULL},
    {"limits -n 150", "columns", "160"},
    {"", "replicas", "3"},
    {"", "perturbed", "../perturbed.csv"},
    {"", "means", NULL},
    {"", "saved", NULL},
    {"solve", "output", "t.chomp"},
    {"reproduce", "output", NULL},
    {"reproduce", "recipes", NULL},
    {"reproduce", "only", "one"},
    {"plot", "output", NULL},
    {"moves", "table", "../old.chomp"},
    {"check", "file", NULL},
    {"plot scatter", "over", NULL},
    {"plot scatter", "colour", "count"},
    {"plot bounds", "over", NULL},
    {"plot regress", "over", NULL},
    {"plot regress", "of", "a - c"},
    {"plot histogram", "over", NULL},
    {"plot histogram", "bins", "7"},
    {"plot map", "against", "b,c"},
    {"plot map", "bins", "7"},
    {"shape", "versus", "d > 0"},
    {"shape", "within", "0:0.5"},
    {"shape", "bins", "7"},
    {"plot board", "table", NULL},
    {"plot board", "rows", "3"},
    {"check 'high'", "over", NULL},
    {"list", "over", "layers"},
    {"list", "range", "2:5"},
    {"list", "columns", "7"},
    {"periods -n 120 --over", "of", "a % 3"},
    {"periods -n 120 --over", "over", NULL},
    {"periods -n 120 --over", "range", "50:110"},
    {"periods", "over", NULL},
    {"periods", "range", NULL},
    {"check", "strict", NULL},
    {"check", "part", "counterexamples"},
    {"positions -n 9 --format", "format", NULL},
    {"positions -n 9 --format", "column", "b"},
    {"positions", "column", NULL},
    {"periods -n 120 --over", "against", "120 - a"},
    {"periods", "against", NULL},
    {"autocorr -n 120 --over", "over", NULL},
    {"autocorr -n 120 --over", "of", "count"},
    {"autocorr -n 120 --over", "max-lag", "20"},
    {"autocorr -n 120 --over", "against", "2*a"},
    {"identify 0.", "columns", NULL},
    {"identify 0.", "range", NULL},
    {"identify 0.", "limit", NULL},
    {"identify 0.", "of", NULL},
    {"limits", "of", "count/a^2"},
    {"waves", "of", "count/a^2"},
    {"replicas", "of", "count/a^2"},
    {"plot replicas", "of", "count/a^2"},
    {"limits", "where", "a % 9 > 0"},
    {"waves", "where", "a % 9 > 0"},
    {"cone", "range", "3:90"},
    {"plot cone", "range", "3:90"},
    {"plot layers", "range", "1:50"},
    {"plot slices", "range", "1:50"},
    {"fit", "of", "count/a^2"},
    {"plot fit", "of", "count/a^2"},
    {"plot scatter", "of", "a + 1"},
    {"plot scatter", "against", "a + 1"},
    {"plot openings", "columns", "7"},
    {"positions", "columns", "7"},
    {"grundy", "columns", "7"},
    {"plot grundy", "columns", "7"},
    {"plot values", "columns", "7"},
    {"positions", "range", "2:5"},
    {"plot layers", "threshold", "0.17"},
    {"cone", "step", "2"},
    {"plot cone", "step", "2"},
    {"verify", "columns", "20"},
    {"cone", "columns", "220"},
    {"plot cone", "columns", "220"},
    {"plot candidates", "columns", "190"},
    {"identify --limit S2", "columns", "190"},
    {"identify --limit S2", "range", "50:190"},
    {"plot candidates", "range", "50:190"},
    {"claims", "columns", "21"},
    {"relations", "columns", "900"},
    {"relations", "range", "300:1000"},
    {"relations", "threshold", "0.245"},
    {"", "columns", "110"},
    {"", "rows", "3"},
    {"", "kernel", "none"},
    {"", "output", "file"},
    {"", "format", "json"},
    {"", "part", "none"},
    {"", "keep", NULL}, /* no command sees these two; tests/cli/test_recipes.c has them */
    {"", "caption", NULL},
    {"", "tex-caption", NULL}, /* and tests/cli/test_latex.c has these two */
    {"", "heading", NULL},
    {"", "verbose", NULL}, /* nor these; tests/cli/test_answers.c has them */
    {"", "digits", NULL},
    {"", "range", "50:110"},
    {"", "threshold", "0.235"},
    {"", "level", "0.8"},
    {"", "step", "20"},
    {"", "seed", "2"},
    {"", "samples", "7"},
    {"", "mod", "7"},
    {"", "scan", "11:13"},
    {"", "lag", "9"},
    {"", "max-lag", "60"},
    {"", "of", "a + c"},
    {"", "against", "a + c"},
    {"", "over", "triples"},
    {"", "where", "a % 2 == 1"},
    {"", "let", "unused = 1"},
    {"", "sort", "a"},
    {"", "top", "3"},
    {"", "quantile", "0.9"},
    {"", "by", "a % 2"},
    {"", "show", "2"},
    {"", "family", "low"},
    {"", "alpha", "1:2"},
    {"", "limit", "L3L"},
    {"", "error", "0.01"},
    {"", "candidate", "pi/12"},
    {"identify", "with", "pi"},
    {"plot candidates", "max-denominator", "9"},
    {"plot candidates", "max-coefficient", "9"},
    {"", "max-denominator", "3"},
    {"", "max-radical", "2"},
    {"", "max-multiplier", "1"},
    {"", "max-coefficient", "1"},
    {"", "max-degree", "1"},
    {"", "max-c", "0"},
    {"", "certificate", "proof.txt"},
    {"", "max-b", "30"},
    {"", "max-block", "2"},
    {"", "max-d", "1"},
    {"", "plus", "3"},
    {"", "min-repeats", "40"},
    {"shell", "memory", "0.001k"},
};

/* Each way of using a command that the usual "NAME -n 120" does not show. */
static const char *const own_lines[] = {
    "solve -n 9",
    "solve -n 9 -o ../old.chomp",
    "solve -n 130",
    "replicas -n 200 --replicas 2",
    "plot replicas -n 200 --replicas 2",
    "positions -n 9",
    "positions -n 9 --format bfile",
    "moves 2 2 2 1",
    "verify -n 12",
    "verify ../layers.csv",
    "check 'a < 60' -n 120",
    "check 'high' --over layers ../layers.csv",
    "stats a -n 120",
    "shape c/a -n 60",
    "grundy -n 12",
    "plot grundy -n 12",
    "plot values -n 12",
    "list a -n 9",
    "periods -n 120",
    "periods -n 120 --over layers --of 'a%4+(count>500)'",
    "autocorr -n 120",
    "autocorr -n 120 --over layers",
    "bounds a --against a%7 -n 120",
    "regress a --against a%7 -n 120",
    "regress a --against a%7 --minimax -n 120",
    "identify 0.3217 --max-denominator 50 --max-coefficient 4",
    "identify --limit L3H -n 120 --max-denominator 50 --max-coefficient 2",
    "identify --limit S2 ../layers.csv --max-denominator 50 --max-coefficient 2",
    "relations L1H,L3L,S2 $ROOT/results/runs/4x10000.csv -n 1000",
    "gaps ../layers.csv",
    "limits -n 120",
    "limits --pooled -n 120",
    "limits -n 150 --replicas 2",
    "predict -n 120 --scan 2:9 --mod 5",
    "structure -n 20",
    "shell -n 60 < ../lines.txt",
    "cone -n 200",
    "claims -n 20",
    "reproduce -n 120 --recipes ../recipes.txt -o out",
    "plot predict -n 120 --scan 2:9",
    "plot cone -n 200",
    "plot candidates --limit S2 -n 200 --max-denominator 2 --max-radical 3 --max-coefficient 1",
    "plot scatter --of a --against a%7 --over layers --where low -n 120",
    "plot histogram --of d -n 60",
    "plot map --against a,a%7 -n 60",
    "plot bounds --of 'a-b' --against c -n 60",
    "plot regress --of 'a-b' --against c -n 60",
    "plot board 2 2 2 1",
    "plot openings -n 9",
};

static int faults; /* so that one run lists them all */

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *sample_value(const char *line, const option *o)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        if (starts_with(line, samples[i].start) && strcmp(samples[i].option, o->name) == 0)
            return samples[i].value;
    REQUIRE(o->kind == VALUE_FLAG, "--%s needs a sample value in this test", o->name);
    return "";
}

typedef struct {
    char text[2048]; /* for all the options of all the figures at once */
} command_line;

/* The line with the option in place of any that it has. */
static command_line with_option(const char *line, const option *o, const char *value)
{
    command_line result;
    const char *at = strstr(line, text_format(" %s ", option_spelling(o).text).text);
    const char *after = at ? at + strlen(option_spelling(o).text) + 2 : "";
    if (o->kind != VALUE_FLAG) after += strcspn(after, " ");
    const int size = snprintf(result.text, sizeof result.text, "%.*s %s --%s%s%s%s",
                              (int)(at ? (size_t)(at - line) : strlen(line)), line, after, o->name,
                              *value ? " '" : "", value, *value ? "'" : "");
    REQUIRE((size_t)size < sizeof result.text, "a command_line has no room for --%s", o->name);
    return result;
}

/* All that it prints and writes, and its status. For free(). Of a figure's script only the part
 * that draws is taken, since the tables before it can change when the picture does not. */
static char *outcome_of(const char *line)
{
    const bool draws = starts_with(line, "plot");
    return copy_of(assert_run(
        0, "", "rm -rf run; mkdir run; cd run; %s chomp %s %s; echo \"status $?\"; %s",
        strstr(line, "old.chomp") ? "cp ../three-rows.chomp ../old.chomp;" : "", line,
        draws ? "-o f.gp" : "",
        draws ? "sed -n '/^set terminal/,$p' f.gp | cksum" : "find . -type f -exec cksum {} +"));
}

static bool warns_of(const char *outcome, const option *o)
{
    return strstr(outcome, text_format("warning: %s has no effect", option_spelling(o).text).text);
}

/* Threads leave every result as it is, but the memory that a vast board would need counts them. */
static void walk_threads(const char *line, const option *o)
{
    static const option n = OPTION_N("");
    char *outcome = outcome_of(with_option(line, o, "3").text);
    const bool warned = warns_of(outcome, o);
    free(outcome);
    if (warned || strstr(line, "verify ../")) return;
    const command_line vast = starts_with(line, "moves")
                                  ? (command_line){"moves 60000 60000 60000 1"}
                                  : with_option(line, &n, "60000");
    assert_run(0, "",
               "cd run; for t in 1 999; do chomp %s %s --threads $t 2>&1 | grep GB; done | uniq | "
               "sed -n 2p | grep GB",
               vast.text, starts_with(line, "plot") ? "-o f.svg" : "");
}

static void walk_option(const char *line, const char *usual, const option *o)
{
    if (strcmp(o->name, "threads") == 0) {
        walk_threads(line, o);
        return;
    }
    const char *value = sample_value(line, o);
    if (!value || (o->kind == VALUE_FLAG && strstr(line, o->name))) return;
    const command_line changed = with_option(line, o, value);
    char *outcome = outcome_of(changed.text);
    /* A refusal shows that the option was read, where its sample is meant to be refused. */
    const bool may_refuse = strstr("kernel part rows resume force table memory scratch", o->name);
    const bool refused = !may_refuse && strstr(outcome, "status 2");
    if (refused || (!warns_of(outcome, o) && strcmp(outcome, usual) == 0)) {
        print_error("%s %s\n", changed.text, refused ? outcome : "changes nothing");
        faults++;
    }
    free(outcome);
}

/* The options that a figure does not take can all be tried at once. */
static void walk_other_figures_options(const char *line, const figure *f)
{
    const option_list known = command_options(&command_plot);
    option_list others = {0};
    command_line all = {""};
    snprintf(all.text, sizeof all.text, "%s", line);
    for (size_t i = 0; i < known.count; i++) {
        const option *o = known.items[i], *own = option_named(f->analysis->options, o->name);
        if (o->home != HOME_OWN || (own && figure_takes(f, own))) continue;
        others.items[others.count++] = o;
        all = with_option(all.text, o, o->kind == VALUE_FLAG ? "" : "(");
    }
    const char *said = assert_run(0, "", "chomp %s -o f.gp", all.text);
    for (size_t i = 0; i < others.count; i++)
        REQUIRE(warns_of(said, others.items[i]), "%s: --%s", line, others.items[i]->name);
}

static void walk_line(const char *line, const command *c, const figure *f)
{
    static const option frame[] = {FRAME_OPTIONS, {0}}; /* tests/plots/test_charts.c walks these */
    char *usual = outcome_of(line);
    REQUIRE(!strstr(usual, "warning"), "%s:\n%s", line, usual);
    for (const option *o = c->options; o->name; o++)
        if (!option_named(frame, o->name)) walk_option(line, usual, o);
    for (const option *o = f ? f->analysis->options : NULL; o && o->name; o++)
        if (figure_takes(f, o)) walk_option(line, usual, o);
    if (f) walk_other_figures_options(line, f);
    free(usual);
}

static void walk(const char *name, const command *c, const figure *f)
{
    size_t lines = 0;
    for (size_t i = 0; i < COUNT_OF(own_lines); i++) {
        if (!starts_with(own_lines[i], text_format("%s ", name).text)) continue;
        walk_line(own_lines[i], c, f);
        lines++;
    }
    if (lines == 0) walk_line(text_format("%s -n 120", name).text, c, f);
}

TEST(each_option_of_each_command)
{
    write_text("lines.txt", "stats a\n");
    write_text("recipes.txt", "one: gaps SOURCE\ntwo: layers SOURCE\n");
    assert_run(0, "",
               "chomp solve -n 200 > layers.csv && chomp solve -k 3 -n 5 -o three-rows.chomp");
    assert_run(0, "", "chomp solve -n 200 --perturb 9 > perturbed.csv");
    for (const command *const *c = commands; *c; c++)
        if (*c != &command_plot) walk((*c)->name, *c, NULL);
    assert_int_equal(faults, 0);
}

TEST(each_option_of_each_figure)
{
    for (const figure *const *f = figures; *f; f++)
        walk(text_format("plot %s", (*f)->name).text, &command_plot, *f);
    assert_int_equal(faults, 0);
}

RUN_TESTS(T(each_option_of_each_command), T(each_option_of_each_figure))
