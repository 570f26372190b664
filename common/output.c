#include "common/output.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Only the main thread opens outputs, and it nests them no deeper than this. */
static char unfinished[4][sizeof((output *)0)->temporary];

/* Replaces one name by another. The empty name is a free place. */
static void track(const char *old, const char *replacement)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(unfinished) && strcmp(unfinished[i], old) != 0)
        i++;
    snprintf(unfinished[i], sizeof unfinished[i], "%s", replacement);
}

static void tidy_and_die(int number)
{
    for (size_t i = 0; i < COUNT_OF(unfinished); i++)
        if (*unfinished[i]) unlink(unfinished[i]);
    raise(number);
}

void output_tidy_on_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction inherited,
            action = {.sa_handler = tidy_and_die, .sa_flags = (int)SA_RESETHAND};
        if (sigaction(numbers[i], NULL, &inherited) == 0 &&
            inherited.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(numbers[i], &action, NULL);
    }
}

static bool cannot_write(const output *out, error *err)
{
    return FAIL(err, "cannot write %s: %s", out->path, strerror(errno));
}

output output_standard(void)
{
    return (output){.file = stdout, .path = "standard output"};
}

bool output_open(output *out, const char *path, error *err)
{
    *out = output_standard();
    if (!path || strcmp(path, "-") == 0) return true;
    if (strlen(path) >= PATH_BYTES) return FAIL(err, "the output's path is too long");
    snprintf(out->path, sizeof out->path, "%s", path);
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        out->file = fopen(path, "wb");
        return out->file || cannot_write(out, err);
    }
    /* A rename would replace a symbolic link, and would not mind a read-only file. */
    if (exists && (access(path, W_OK) != 0 || !realpath(path, out->path)))
        return cannot_write(out, err);
    snprintf(out->temporary, sizeof out->temporary, "%s.%ld.partial", out->path, (long)getpid());
    track("", out->temporary);
    out->file = fopen(out->temporary, "wb");
    if (!out->file) track(out->temporary, "");
    if (out->file && exists) fchmod(fileno(out->file), status.st_mode & 0777);
    return out->file || cannot_write(out, err);
}

bool output_check(const output *out, error *err)
{
    return (fflush(out->file) == 0 && !ferror(out->file)) || cannot_write(out, err);
}

bool output_close(output *out, bool ok, error *err)
{
    ok = ok && output_check(out, err);
    if (out->file != stdout && fclose(out->file) != 0 && ok) ok = cannot_write(out, err);
    if (!*out->temporary) return ok;
    if (ok && rename(out->temporary, out->path) != 0) ok = cannot_write(out, err);
    if (!ok) unlink(out->temporary);
    track(out->temporary, "");
    return ok;
}

bool output_save(const char *path, const void *bytes, size_t size, error *err)
{
    output out;
    if (!output_open(&out, path, err)) return false;
    fwrite(bytes, 1, size, out.file);
    return output_close(&out, true, err);
}

bool output_make_folder(const char *path, error *err)
{
    enum { ROOM_FOR_A_NAME = 128 };
    char prefix[PATH_BYTES];
    const size_t length = strlen(path);
    if (length == 0 || length >= sizeof prefix - ROOM_FOR_A_NAME)
        return FAIL(err, "the folder's path is empty or too long");
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/') continue;
        snprintf(prefix, end + 1, "%s", path);
        struct stat status;
        if (stat(prefix, &status) == 0 && S_ISDIR(status.st_mode)) continue;
        if (mkdir(prefix, 0777) != 0)
            return FAIL(err, "cannot make the folder %s: %s", prefix, strerror(errno));
    }
    return true;
}
