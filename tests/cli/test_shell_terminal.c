/* `chomp shell` on a pseudo-terminal, as a person would use it. */
#include "tests/support/support.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#define PROMPT "chomp> "
#define CTRL_C "\003"
#define CTRL_D "\004"

enum { PATIENCE_MS = 60000 };

static int keyboard = -1;
static pid_t shell;
static buffer screen; /* a string: what has been shown, and not yet awaited */

static _Noreturn void become_shell(const char *terminal, const char *arguments)
{
    setsid();
    const int descriptor = open(terminal, O_RDWR);
    ioctl(descriptor, TIOCSCTTY, 0);
    ioctl(descriptor, TIOCSWINSZ, &(struct winsize){.ws_row = 50, .ws_col = 200});
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(descriptor, stream);
    close(keyboard);
    execl("/bin/sh", "sh", "-c",
          text_format("TERM=xterm LC_ALL=C HOME=. exec chomp shell %s", arguments).text,
          (char *)NULL);
    _exit(127);
}

/* Waits until the words are shown, and forgets all up to their end. */
static void await(const char *words)
{
    enum { PIECE = 4096 };
    const char *found;
    while (!(found = strstr((const char *)screen.bytes, words))) {
        char *end = (char *)buffer_room(&screen, PIECE, &problem) - 1;
        const bool is_ready = poll(&(struct pollfd){keyboard, POLLIN}, 1, PATIENCE_MS) == 1;
        const ssize_t size = is_ready ? read(keyboard, end, PIECE) : 0;
        if (size <= 0) kill(shell, SIGKILL);
        REQUIRE(size > 0, "wanted '%s', but the screen has:\n%s", words, screen.bytes);
        screen.size += (size_t)size;
        end[size] = '\0';
    }
    screen.size = strlen(found + strlen(words)) + 1;
    memmove(screen.bytes, found + strlen(words), screen.size);
}

static void type(const char *keys)
{
    assert_int_equal(write(keyboard, keys, strlen(keys)), strlen(keys));
}

/* The editor shows its prompt just before it takes over the keyboard. */
static void await_prompt(void)
{
    await(PROMPT);
#ifdef HAVE_LIBEDIT
    struct termios modes;
    for (int waited = 0;
         waited < PATIENCE_MS && tcgetattr(keyboard, &modes) == 0 && modes.c_lflag & ICANON;
         waited++)
        poll(NULL, 0, 1);
#endif
}

static void ask(const char *keys, const char *answer)
{
    type(keys);
    await(answer);
    await_prompt();
}

static void start(const char *arguments)
{
    unsetenv("CHOMP_HISTORY");
    keyboard = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(keyboard >= 0 && grantpt(keyboard) == 0 && unlockpt(keyboard) == 0);
    const char *terminal = ptsname(keyboard);
    shell = fork();
    assert_true(shell >= 0);
    if (shell == 0) become_shell(terminal, arguments);
    assert_ok(buffer_append(&screen, "", 1, &problem));
    await("MB of results are kept");
    await_prompt();
}

static void finish(void)
{
    type(CTRL_D);
    await("\n");
    int status;
    assert_int_equal(waitpid(shell, &status, 0), shell);
    assert_int_equal(status, 0);
    close(keyboard);
    buffer_clear(&screen);
}

TEST(an_error_or_a_line_given_up_returns_to_the_prompt)
{
    start("-n 20");
    ask("stats nothing\n", "chomp: ");
    ask("check 'b ≤ a'\n", "holds for all");
    type("a line given up");
    await("given up");
    poll(NULL, 0, 200); /* so that the shell is waiting for the next key */
    ask(CTRL_C, "\n");
    ask("check 'c <= a'\n", "holds for all");
    finish();
}

/* Each of these takes long, and shows its progress once it is under way. */
TEST(ctrl_c_stops_a_long_pass_and_loses_nothing)
{
    static const char *const long_lines[][2] = {
        {"stats d -k 5 -n 400 -o unfinished.txt\n", "of the work"},
        {"stats grundy --over all -k 3 -n 1000 --range 999:1000 -o unfinished.txt\n",
         "of the work"},
        {"stats remoteness --over all -k 3 -n 2000 --range 2000:2000 -o unfinished.txt\n",
         "of the work"},
        {"stats r1 --over partitions --where is_p -n 110 -o unfinished.txt\n", "of the work"},
        {"verify proof.txt -o unfinished.txt\n", "replaying b"},
    };
    assert_run(0, "", "chomp periods -k 3 --max-c 25000 --certificate proof.txt");
    start("-n 40 --memory 10M");
    ask("let w = a - b\n", "\n");
    ask("set --where 'a > 0'\n", "\n");
    ask("check 'w >= 0'\n", "holds for all");
    for (size_t i = 0; i < COUNT_OF(long_lines); i++) {
        type(long_lines[i][0]);
        await(long_lines[i][1]);
        ask(CTRL_C, "chomp: interrupted");
    }
    ask("check 'w <= a'\n", "holds for all");
    ask("kept\n", "up to a = 40, used by 2 lines");
    ask("save kept.txt\n", "saved 2 recipes");
    finish();
    assert_run(0, "check-2: check 'w <= a' --where 'a > 0' -n 40\n", "cat kept.txt");
    assert_run(0, "", "! ls | grep unfinished");
}

TEST(tab_completes_commands_options_and_names)
{
#ifndef HAVE_LIBEDIT
    skip();
#endif
    start("-n 20");
    ask("let width = a - b\n", "\n");
    ask("che\t'wid\t >= 0 and sqr\t(a) > 0' --ran\t2:9\n", "holds for all");
    ask("sta\t'a-cou\t' --ov\tlay\t\n", "a-count");
    ask("plot histog\t--of d --xla\tD -o d.gp\n", "\n");
    ask("sav\ttabs.txt\n", "saved 3 recipes");
    finish();
    assert_run(
        0,
        "check: check 'width >= 0 and sqrt(a) > 0' --range 2:9 -n 20\n"
        "stats: stats a-count --over layers -n 20\nd: plot histogram --of d --xlabel D -n 20\n",
        "cat tabs.txt");
}

TEST(history_lasts_from_one_session_to_the_next)
{
#ifndef HAVE_LIBEDIT
    skip();
#endif
    start("-n 20");
    ask("check 'a > 0'\n", "up to n = 20");
    finish();
    start("-n 30");
    ask("\020\n", "up to n = 30"); /* Ctrl-P */
    finish();
}

RUN_TESTS(T(an_error_or_a_line_given_up_returns_to_the_prompt),
          T(ctrl_c_stops_a_long_pass_and_loses_nothing),
          T(tab_completes_commands_options_and_names),
          T(history_lasts_from_one_session_to_the_next))
