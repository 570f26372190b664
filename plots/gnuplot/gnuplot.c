#include "plots/gnuplot/gnuplot.h"

#include "common/system/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
extern char **environ;
#endif

enum { STREAMS = 3, READ_END = 0, WRITE_END = 1, PIECE = 1 << 16, QUOTED_BYTES = 400 };

static void hang_up(int *descriptor)
{
    if (*descriptor >= 0) close(*descriptor);
    *descriptor = -1;
}

/* What a program needs to find its libraries, its fonts and a place for its caches. */
static bool is_passed_on(const char *variable)
{
    static const char *const starts[] = {"PATH=", "HOME=", "TMPDIR=",     "LD_LIBRARY_PATH=",
                                         "DYLD_", "XDG_",  "FONTCONFIG_", "PANGOCAIRO_BACKEND="};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(variable, starts[i], strlen(starts[i])) == 0) return true;
    return false;
}

/* For free(). The C locale is the only one that is always installed, and labels are UTF-8 even so,
 * since each script sets its encoding. The terminal "unknown" needs no display. */
static char **known_environment(error *err)
{
    static char locale[] = "LC_ALL=C", terminal[] = "GNUTERM=unknown";
    size_t inherited = 0, count = 0;
    while (environ[inherited])
        inherited++;
    char **variables = memory_array(inherited + 3, sizeof *variables, err);
    if (!variables) return NULL;
    variables[count++] = locale;
    variables[count++] = terminal;
    for (size_t i = 0; i < inherited; i++)
        if (is_passed_on(environ[i])) variables[count++] = environ[i];
    variables[count] = NULL;
    return variables;
}

static int spawn(char *const *arguments, struct pollfd ours[STREAMS], char *const *environment,
                 pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int theirs[STREAMS] = {-1, -1, -1}, failure = 0;
    for (int stream = 0; stream < STREAMS && !failure; stream++) {
        int ends[2];
        if (pipe(ends) != 0) {
            failure = errno;
            break;
        }
        const bool we_write = stream == STDIN_FILENO;
        ours[stream] = (struct pollfd){ends[we_write], we_write ? POLLOUT : POLLIN, 0};
        theirs[stream] = ends[!we_write];
        fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC);
        fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC);
        fcntl(ours[stream].fd, F_SETFL, O_NONBLOCK);
        posix_spawn_file_actions_adddup2(&actions, theirs[stream], stream);
    }
    if (!failure)
        failure = posix_spawnp(child, arguments[0], &actions, NULL, arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    for (int stream = 0; stream < STREAMS; stream++)
        hang_up(&theirs[stream]);
    return failure;
}

static bool drain(struct pollfd *stream, buffer *into, error *err)
{
    if (!stream->revents) return true;
    uint8_t *room = buffer_room(into, PIECE, err);
    if (!room) return false;
    const ssize_t size = read(stream->fd, room, PIECE);
    if (size > 0) into->size += (size_t)size;
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR)) hang_up(&stream->fd);
    return true;
}

static bool converse(struct pollfd streams[STREAMS], const char *script, size_t size,
                     buffer *picture, buffer *complaints, error *err)
{
    while (streams[STDOUT_FILENO].fd >= 0 || streams[STDERR_FILENO].fd >= 0) {
        if (poll(streams, STREAMS, -1) < 0) {
            if (errno == EINTR) continue;
            return FAIL(err, "cannot wait for gnuplot: %s", strerror(errno));
        }
        if (streams[STDIN_FILENO].revents) {
            const ssize_t sent = write(streams[STDIN_FILENO].fd, script, size);
            script += MAX(sent, 0);
            size -= (size_t)MAX(sent, 0);
            if (size == 0 || (sent < 0 && errno != EAGAIN)) hang_up(&streams[STDIN_FILENO].fd);
        }
        if (!drain(&streams[STDOUT_FILENO], picture, err) ||
            !drain(&streams[STDERR_FILENO], complaints, err))
            return false;
    }
    return true;
}

static bool report_failure(const char *program, int status, const buffer *complaints, error *err)
{
    size_t end = complaints->size;
    while (end > 0 && complaints->bytes[end - 1] <= ' ')
        end--;
    const size_t quoted = MIN(end, QUOTED_BYTES);
    return FAIL(err, "%s failed (%s %d)%s%.*s", program,
                WIFEXITED(status) ? "exit status" : "signal",
                WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status), quoted ? ":\n" : "",
                (int)quoted, quoted ? (const char *)complaints->bytes + end - quoted : "");
}

static bool run(char *const *arguments, const char *script, size_t size, buffer *picture,
                error *err)
{
    struct pollfd streams[STREAMS] = {{.fd = -1}, {.fd = -1}, {.fd = -1}};
    pid_t child = 0;
    char **environment = known_environment(err);
    if (!environment) return false;
    /* One at a time, or a child could inherit another's pipe before it is marked to close. */
    static pthread_mutex_t spawning = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&spawning);
    const int failure = spawn(arguments, streams, environment, &child);
    pthread_mutex_unlock(&spawning);
    free(environment);
    buffer complaints = {0};
    bool ok = !failure && converse(streams, script, size, picture, &complaints, err);
    for (int stream = 0; stream < STREAMS; stream++)
        hang_up(&streams[stream].fd);
    if (failure)
        return FAIL(err, "cannot run %s: %s; install it with `make deps` or your package manager",
                    arguments[0], strerror(failure));
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (ok && status != 0) ok = report_failure(arguments[0], status, &complaints, err);
    buffer_clear(&complaints);
    return ok;
}

/* -d ignores the user's settings. With /dev/stdin as its script gnuplot stops at the first error,
 * where on a bare pipe it would carry on. */
bool gnuplot_run(const char *script, size_t size, buffer *picture, error *err)
{
    char program[] = "gnuplot", no_settings[] = "-d", file[] = "/dev/stdin";
    return run((char *const[]){program, no_settings, file, NULL}, script, size, picture, err);
}

bool gnuplot_list_fonts(buffer *list, error *err)
{
    char program[] = "fc-list", format[] = "--format=%{fontformat}:%{charset}\n";
    return run((char *const[]){program, format, NULL}, "", 0, list, err);
}
