#include "cli/help.h"
#include "cli/run.h"
#include "solver/chomp.h"

#include <gsl/gsl_errno.h>
#include <signal.h>
#include <string.h>

static void print_version(FILE *out)
{
    fputs("chomp " CHOMP_VERSION "\n", out);
}

/* What chomp prints about itself. `make install` uses the last three. */
static const struct {
    const char *argument;
    void (*print)(FILE *out);
} texts[] = {{"--help", help_overview},
             {"-h", help_overview},
             {"help", help_overview},
             {"--version", print_version},
             {"--man", help_manual},
             {"--bash-completion", help_bash_completion},
             {"--zsh-completion", help_zsh_completion}};

static bool print_own_text(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (strcmp(word, texts[i].argument) != 0) continue;
        texts[i].print(stdout);
        return true;
    }
    return false;
}

static exit_status dispatch(size_t count, const char *const *words)
{
    const bool printed = count == 1 && print_own_text(words[0]);
    if (!printed && !help_is_wanted(count, words)) return run_command_line(count, words);
    const output out = output_standard();
    error err;
    if ((printed || help_as_wanted(count, words, &err)) && output_check(&out, &err)) return EXIT_OK;
    fprintf(stderr, "chomp: %s\n", err.message);
    return EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
    if (!output_hold_standard_streams()) return EXIT_TROUBLE;
    gsl_set_error_handler_off(); /* the default aborts */
    signal(SIGPIPE, SIG_DFL);    /* so that `| head` ends us quietly, whatever we inherited */
    signal(SIGXFSZ, SIG_IGN);    /* so that a file-size limit is an error with a message */
    output_tidy_on_signals();
    memory_keep_freed();
    if (argc < 2) {
        help_overview(stderr);
        return EXIT_TROUBLE;
    }
    return (int)dispatch((size_t)argc - 1, (const char *const *)argv + 1);
}
