/* `chomp shell`: reads lines, from a person or from a file, and gives each to a session. */
#include "analysis/source/text/lines.h"
#include "cli/shell/editor.h"
#include "common/system/interrupt.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    byte_size memory;
} shell_options;

static const double usual_share_of_memory = 0.25;

typedef struct {
    bool is_terminal, has_editor;
    bool has_ended;    /* the latest read met the end of the input, or Ctrl-C */
    bool after_return; /* a CR ended the latest line, so an LF may belong to it */
    uint64_t number;   /* of the latest line */
    size_t length;
    char typed[LONGEST_LINE + 1]; /* with the lines that continue it */
    char text[LINE_BYTES];        /* the same, as unicode_tidy leaves it */
} line_source;

static bool append(line_source *in, char c, error *err)
{
    if (c == '\0') return FAIL(err, "this is not text in UTF-8");
    if (in->length == LONGEST_LINE) return FAIL(err, "a line may have %d bytes", LONGEST_LINE);
    in->typed[in->length++] = c;
    return true;
}

static bool read_edited(line_source *in, const char *prompt, error *err)
{
    char *line = editor_read(prompt);
    in->has_ended = !line;
    bool ok = true;
    for (const char *c = line; ok && c && *c; c++)
        ok = append(in, *c, err);
    free(line);
    return ok;
}

/* A line_reader would wait for more than this line, which the other end of a pipe may not send
 * until it has the answer. */
static bool read_plain(line_source *in, const char *prompt, error *err)
{
    if (in->is_terminal) fputs(prompt, stderr);
    bool ok = true;
    int c = getchar();
    if (c == '\n' && in->after_return) c = getchar();
    for (; c != EOF && c != '\n' && c != '\r'; c = getchar()) {
        ok = ok && append(in, (char)c, err);
        if (!ok && !in->is_terminal) break;
    }
    in->after_return = c == '\r';
    in->has_ended = c == EOF;
    if (in->has_ended && ferror(stdin) && !interrupt_is_pending())
        ok = FAIL(err, "cannot read standard input: %s", strerror(errno));
    clearerr(stdin);
    return ok;
}

/* A line that ends in a backslash goes on in the next. Ctrl-C leaves an empty line. */
static bool read_line(line_source *in, error *err)
{
    in->length = 0;
    for (const char *prompt = "chomp> ";; prompt = "  ...> ") {
        in->number++;
        if (!(in->has_editor ? read_edited : read_plain)(in, prompt, err)) return false;
        if (in->length == 0 || in->typed[in->length - 1] != '\\') break;
        in->typed[in->length - 1] = ' ';
        if (in->has_ended) break;
    }
    if (in->is_terminal && in->has_ended) fputc('\n', stderr);
    if (in->has_ended && interrupt_is_pending()) {
        in->has_ended = false;
        in->length = 0;
    }
    interrupt_dismiss();
    in->typed[in->length] = '\0';
    unicode_tidy(in->typed, in->text);
    return true;
}

/* Returns the worst status. Input that is not lines of text ends the run, unless it was typed. */
static exit_status run_lines(session *s, line_source *in)
{
    exit_status worst = EXIT_OK;
    while (!in->has_ended && !s->has_ended) {
        const short_text place = text_format("line %" PRIu64, in->number + 1);
        s->messages.place = in->is_terminal ? NULL : place.text;
        interrupt_dismiss();
        error err;
        exit_status status = EXIT_TROUBLE;
        if (read_line(in, &err)) {
            status = session_run(s, in->text);
        } else {
            if (!in->is_terminal) error_prefix(&err, "%s", place.text);
            run_print_error(&err);
            s->has_ended = !in->is_terminal;
        }
        worst = MAX(worst, status);
        s->messages.place = NULL;
    }
    return worst;
}

static exit_status talk(session *s)
{
    line_source in = {.is_terminal = s->is_interactive};
    if (!s->is_interactive) return run_lines(s, &in);
    session_print_source(s, stderr);
    fprintf(stderr,
            "Up to %.0f MB of results are kept. Type `help` for help, and Ctrl-D to leave.\n",
            s->kept.kept.limit / 1e6);
    interrupt_catch();
    in.has_editor = editor_start(s);
    run_lines(s, &in);
    return EXIT_OK; /* a person has seen each error, and has dealt with it */
}

static int converse(const request *r)
{
    const shell_options *o = r->options;
    session s = {.threads = r->source.solve.threads,
                 .is_interactive = isatty(STDIN_FILENO),
                 .messages = r->messages};
    s.kept.kept.limit =
        o->memory.bytes > 0 ? o->memory.bytes : usual_share_of_memory * machine_memory();
    shelf_begin_line(&s.kept);
    error err;
    const bool ok = session_choose_source(&s, &r->source, &err);
    if (!ok) run_print_error(&err);
    const exit_status status = ok ? talk(&s) : EXIT_TROUBLE;
    session_clear(&s);
    return (int)status;
}

static const option options[] = {
    OPTION_N("solve up to a = N; with a file, keep only a <= N"),
    OPTION_ROWS("the number of rows (default 4)", MAX_ROWS),
    {"memory", "SIZE",
     "the most to keep for later lines, such as 2G (default: a quarter of the machine's memory)",
     FIELD(shell_options, memory)},
    OPTION_THREADS(OF_SOURCE(threads)),
    {0},
};

const command command_shell = {
    .name = "shell",
    .operands = "[SOURCE]",
    .summary = "ask one question after another, and solve only once",
    .description =
        "Reads command lines without the word chomp and without the source, and keeps what they "
        "compute for the later lines. `let NAME = EXPR` defines a name, `set --over layers` gives "
        "a "
        "default, `unset` removes either, and `source` changes the data. `save FILE` writes the "
        "lines that worked as recipes for `chomp reproduce`. On a terminal, Tab completes a word "
        "and "
        "Ctrl-C stops a line. With a file or a pipe as input there is no prompt, and the exit "
        "status is the worst of the lines'.",
    .example = "printf '%s\\n' 'set --over layers' 'stats count' gaps | chomp shell -n 200",
    .options = options,
    .options_size = sizeof(shell_options),
    .needs = NEEDS_LAYERS,
    .converse = converse,
};
