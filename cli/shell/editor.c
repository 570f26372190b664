#include "cli/shell/editor.h"

#ifdef HAVE_LIBEDIT

#include "cli/shell/candidates.h"

#include <editline/readline.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINES_OF_HISTORY = 1000 };

/* libedit's callbacks take no context. */
static session *current;
static candidate_list offered;
static char history_path[PATH_BYTES]; /* empty for none */

static char *next_candidate(const char *word, int is_not_first)
{
    (void)word;
    static size_t next;
    if (!is_not_first) next = 0;
    return next < offered.count ? strdup(offered.items[next++]) : NULL;
}

/* Where this finds nothing, libedit goes on to the names of files, unless it is told not to. */
static char **complete(const char *word, int start, int end)
{
    (void)end;
    char *before = strndup(rl_line_buffer, (size_t)start);
    if (before) offered = candidates_find(current, before, word);
    free(before);
    rl_attempted_completion_over = !offered.wants_file;
    rl_completion_append_character = offered.is_in_formula ? '\0' : ' ';
    char **matches = offered.count > 0 ? rl_completion_matches(word, next_candidate) : NULL;
    candidates_clear(&offered);
    return matches;
}

/* libedit drops the signs that its locale lacks, such as the ≤ of a pasted formula. The rest of the
 * program reads UTF-8 by itself, in the C locale. */
static void enter_utf8_locale(void)
{
    static const char *const locales[] = {"", "C.UTF-8", "en_US.UTF-8"};
    for (size_t i = 0; i < COUNT_OF(locales); i++)
        if (setlocale(LC_CTYPE, locales[i]) && strcmp(nl_langinfo(CODESET), "UTF-8") == 0) return;
}

static bool is_in_use(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && file.st_size > 0;
}

bool editor_start(session *s)
{
    static char name[] = "chomp", breaks[] = WORD_BREAKS;
    const char *chosen = getenv("CHOMP_HISTORY"), *home = getenv("HOME");
    if (chosen || home)
        snprintf(history_path, sizeof history_path, "%s%s", chosen ? chosen : home,
                 chosen ? "" : "/.chomp_history");
    current = s;
    rl_readline_name = name;
    rl_outstream = isatty(STDOUT_FILENO) ? stdout : stderr;
    rl_basic_word_break_characters = rl_completer_word_break_characters = breaks;
    rl_attempted_completion_function = complete;
    enter_utf8_locale();
    using_history();
    stifle_history(LINES_OF_HISTORY);
    /* A file that is there, and is no history, is not ours to replace. */
    if (*history_path && read_history(history_path) != 0 && is_in_use(history_path))
        *history_path = '\0';
    setlocale(LC_CTYPE, "C");
    return true;
}

char *editor_read(const char *prompt)
{
    enter_utf8_locale();
    char *line = readline(prompt);
    if (line && *line) add_history(line);
    if (line && *line && *history_path) write_history(history_path);
    setlocale(LC_CTYPE, "C");
    return line;
}

#else

bool editor_start(session *s)
{
    (void)s;
    return false;
}

char *editor_read(const char *prompt)
{
    (void)prompt;
    return NULL;
}

#endif
