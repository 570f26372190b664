#include "tests/support/support.h"

#include "cli/batch.h"
#include "common/containers/buffer.h"
#include "common/system/output.h"
#include "plots/layout.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_randist.h>
#include <sys/wait.h>
#include <unistd.h>

error problem;

static char scratch[PATH_BYTES];
static buffer printed;
static batch latest;
static gsl_rng *generator;

int support_enter(void **state)
{
    (void)state;
    gsl_set_error_handler_off();
    char root[PATH_BYTES], build[PATH_BYTES], *path = NULL;
    const char *given = getenv("CHOMP_BUILD"), *temporary = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/chomp test XXXXXX", temporary ? temporary : "/tmp");
    const bool ok = getcwd(root, sizeof root) && realpath(given ? given : "build", build) &&
                    asprintf(&path, "%s:%s", build, getenv("PATH")) > 0 &&
                    setenv("PATH", path, 1) == 0 && setenv("ROOT", root, 1) == 0 &&
                    mkdtemp(scratch) && setenv("SCRATCH", scratch, 1) == 0 && chdir(scratch) == 0;
    free(path);
    return !ok;
}

int support_leave(void **state)
{
    (void)state;
    buffer_clear(&printed);
    batch_close(&latest);
    gsl_rng_free(generator);
    return system("cd / && rm -rf \"$SCRATCH\"");
}

void support_fail(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

const char *support_run(const char *file, int line, int status, const char *words,
                        const char *format, ...)
{
    char script[8192], wrapped[sizeof script + 32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(script, sizeof script, format, arguments);
    va_end(arguments);
    snprintf(wrapped, sizeof wrapped, "{ %s\n} 2>&1 </dev/null", script);
    FILE *shell = popen(wrapped, "r");
    REQUIRE(shell, "cannot start a shell");
    printed.size = 0;
    char piece[4096];
    for (size_t size; (size = fread(piece, 1, sizeof piece, shell));)
        assert_ok(buffer_append(&printed, piece, size, &problem));
    assert_ok(buffer_append(&printed, "", 1, &problem));
    const int ended = pclose(shell);
    const char *text = (const char *)printed.bytes;
    if (!WIFEXITED(ended) || WEXITSTATUS(ended) != status || !strstr(text, words))
        support_fail(file, line, "%s\nwanted status %d and '%s'; got status %d and:\n%.2000s",
                     script, status, words, WEXITSTATUS(ended), text);
    return text;
}

void write_file(const char *path, const void *bytes, size_t size)
{
    assert_ok(output_save(path, bytes, size, &problem));
}

buffer read_file(const char *path)
{
    buffer content = {0};
    input in;
    assert_ok(input_open(&in, path, &problem));
    while (in.size > 0)
        assert_ok(buffer_append(&content, in.bytes, in.size, &problem) &&
                  input_advance(&in, &problem));
    input_close(&in);
    REQUIRE(content.bytes, "%s is empty", path);
    return content;
}

void write_text(const char *path, const char *text)
{
    write_file(path, text, strlen(text));
}

const report *report_of(const char *format, ...)
{
    static const request parent;
    char line[4096] = "test: ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + strlen(line), sizeof line - strlen(line), format, arguments);
    va_end(arguments);
    input in;
    batch_close(&latest);
    assert_ok(input_of_bytes(&in, line, strlen(line), "report_of", &problem) &&
              batch_open(&latest, &in, &parent, NULL, &problem) &&
              batch_rehearse(&latest, latest.jobs, &problem) && job_run(latest.jobs, &problem));
    return &latest.jobs->result;
}

const chart *chart_of_latest(void)
{
    static chart drawn;
    chart_clear(&drawn);
    const job *j = latest.jobs;
    layout page;
    assert_ok(figure_chart(j->call.figure, &j->call.request, &j->result, j->data.rows, &drawn,
                           &problem) &&
              layout_chart(&drawn, &page, &problem));
    return &drawn;
}

const trace *trace_at(const chart *c, size_t panel, size_t place)
{
    REQUIRE(panel < c->count, "no panel %zu", panel);
    const trace *t = c->panels[panel].traces;
    for (size_t i = 0; t && i < place; i++)
        t = t->next;
    REQUIRE(t, "no trace %zu in panel %zu", place, panel);
    return t;
}

cell cell_at(const report *r, const char *part, const char *key, const char *column_name)
{
    const report_table *t = report_find(r, part);
    const size_t row = *key ? report_row_of(t, key) : 0;
    REQUIRE(row < report_rows(t), "no row '%s' in the part '%s'", key, part);
    size_t i = 0;
    while (i < t->column_count && strcmp(t->columns[i].name, column_name) != 0)
        i++;
    REQUIRE(i < t->column_count, "no column '%s' in the part '%s'", column_name, part);
    return report_cell(t, row, column_name);
}

static bool cells_are_equal(cell x, cell y)
{
    if (x.text || y.text) return x.text && y.text && strcmp(x.text, y.text) == 0;
    return x.number == y.number || (cell_is_missing(x) && cell_is_missing(y));
}

void support_check_row(const char *file, int line, const report_table *t, size_t row,
                       const named_cell *wanted)
{
    if (row >= report_rows(t)) support_fail(file, line, "no such part or row");
    for (; wanted->column; wanted++) {
        if (!report_has_column(t, wanted->column))
            support_fail(file, line, "no column '%s'", wanted->column);
        const cell found = report_cell(t, row, wanted->column);
        if (!cells_are_equal(found, wanted->value))
            support_fail(file, line, "%s is %s", wanted->column,
                         found.text ? found.text : text_of_real(found.number).text);
    }
}

void support_check_columns(const char *file, int line, const report_table *t,
                           const char *const *names)
{
    if (!t) support_fail(file, line, "no such part");
    size_t i = 0;
    for (; names[i]; i++)
        if (i == t->column_count || strcmp(t->columns[i].name, names[i]) != 0)
            support_fail(file, line, "column %zu is not '%s'", i + 1, names[i]);
    if (i < t->column_count) support_fail(file, line, "'%s' is one too many", t->columns[i].name);
}

gsl_rng *seeded(unsigned long seed)
{
    if (!generator) generator = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(generator, seed);
    return generator;
}

int repetitions(int count)
{
    const char *scale = getenv("CHOMP_TEST_SCALE");
    return scale ? count * (int)MAX(strtol(scale, NULL, 10), 1) : count;
}

void wavy_noise(gsl_rng *rng, uint32_t first, uint32_t last, series *points)
{
    /* A damped oscillator with a period of 450 layers, started in its steady state. */
    const double damping = 0.99, turn = 2 * M_PI / 450, size = 0.0014;
    const double kick = size * sqrt(1 - damping * damping);
    double wave = gsl_ran_gaussian(rng, size), speed = gsl_ran_gaussian(rng, size);
    for (uint32_t x = first; x <= last; x++) {
        const double turned = cos(turn) * wave + sin(turn) * speed;
        speed = damping * (cos(turn) * speed - sin(turn) * wave) + gsl_ran_gaussian(rng, kick);
        wave = damping * turned + gsl_ran_gaussian(rng, kick);
        assert_ok(series_append(points, x, wave + gsl_ran_gaussian(rng, size), &problem));
    }
}

char *copy_of(const char *text)
{
    char *copy = strdup(text);
    REQUIRE(copy, "out of memory");
    return copy;
}
