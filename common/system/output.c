#include "common/system/output.h"

#include "common/system/guard.h"
#include "common/text/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Only one thread at a time opens outputs, and it nests them no deeper than this. */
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

bool output_hold_standard_streams(void)
{
    /* open takes the lowest free number. Opened the wrong way round, it fails as a closed one does.
     */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream)
            return false;
    return true;
}

static bool cannot_write(const output *out, error *err)
{
    return FAIL(err, "cannot write %s: %s", out->path, strerror(errno));
}

output output_standard(void)
{
    return (output){.file = stdout, .path = "standard output"};
}

static bool is_standard(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

/* The length of a path's folder, with its last slash. */
static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

static void folder_of(const char *path, char folder[PATH_BYTES])
{
    snprintf(folder, PATH_BYTES, "%.*s.", (int)folder_length(path), path);
}

/* N for /dev/fd/N, by whatever name that folder is reached; otherwise -1. */
static int descriptor_named(const char *path)
{
    char folder[PATH_BYTES], resolved[PATH_BYTES], descriptors[PATH_BYTES];
    uint64_t number;
    error not_a_number;
    folder_of(path, folder);
    if (text_to_whole(path + folder_length(path), 0, INT_MAX, &number, &not_a_number) &&
        realpath(folder, resolved) && realpath("/dev/fd", descriptors) &&
        strcmp(resolved, descriptors) == 0)
        return (int)number;
    return -1;
}

/* A rename would replace a symbolic link, so `path` becomes the name that its links lead to. They
 * are followed one by one, because realpath would go on through /dev/fd/N to the file behind it. */
static bool follow_links(char path[PATH_BYTES])
{
    enum { MOST_LINKS = 40 };
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_BYTES];
        const ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0 || descriptor_named(path) >= 0) return true;
        const size_t start = *target == '/' ? 0 : folder_length(path);
        if (start + (size_t)length >= PATH_BYTES) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(path + start, target, (size_t)length);
        path[start + (size_t)length] = '\0';
    }
    errno = ELOOP;
    return false;
}

static bool take_path(output *out, const char *path, error *err)
{
    if (strlen(path) >= PATH_BYTES) return FAIL(err, "the output's path is too long");
    snprintf(out->path, sizeof out->path, "%s", path);
    return follow_links(out->path) || cannot_write(out, err);
}

/* What an output's path leads to. */
typedef struct {
    int descriptor; /* one that is open on it already, or -1 */
    bool exists;
    struct stat status;
} destination;

/* The standard stream that the shell has sent to this file, or -1. */
static int stream_into(const struct stat *file)
{
    struct stat status;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (fstat(stream, &status) == 0 && is_same_file(&status, file)) return stream;
    return -1;
}

static bool is_open_for_writing(int descriptor)
{
    const int flags = fcntl(descriptor, F_GETFL);
    errno = EBADF;
    return flags >= 0 && (flags & O_ACCMODE) != O_RDONLY;
}

/* Fills in `out` but for its file, and `to`. */
static bool locate(output *out, const char *path, destination *to, error *err)
{
    *out = output_standard();
    if (is_standard(path))
        return fstat(STDOUT_FILENO, &to->status) != 0 || guard_allows(&to->status, out->path, err);
    if (!take_path(out, path, err)) return false;
    to->descriptor = descriptor_named(out->path);
    to->exists =
        (to->descriptor >= 0 ? fstat(to->descriptor, &to->status) : stat(path, &to->status)) == 0;
    if (to->exists && !guard_allows(&to->status, path, err)) return false;
    if (to->descriptor < 0 && to->exists && S_ISREG(to->status.st_mode))
        to->descriptor = stream_into(&to->status);
    return to->descriptor < 0 || is_open_for_writing(to->descriptor) || cannot_write(out, err);
}

bool output_is_allowed(const char *path, error *err)
{
    output out;
    destination to;
    return locate(&out, path, &to, err);
}

/* Opening the descriptor's name again would empty a file that the shell is appending to. */
static FILE *open_copy(int descriptor)
{
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    FILE *file = copy < 0 ? NULL : fdopen(copy, "wb");
    if (copy >= 0 && !file) close(copy);
    return file;
}

static FILE *open_temporary(output *out, const destination *to)
{
    /* A rename would not mind a read-only file. */
    if (to->exists && access(out->path, W_OK) != 0) return NULL;
    out->replaces = out->is_durable = to->exists;
    snprintf(out->temporary, sizeof out->temporary, "%s.%ld.partial", out->path, (long)getpid());
    track("", out->temporary);
    FILE *file = fopen(out->temporary, "wb");
    if (!file) track(out->temporary, "");
    if (file && to->exists) fchmod(fileno(file), to->status.st_mode & 0777);
    return file;
}

bool output_open(output *out, const char *path, error *err)
{
    destination to;
    if (!locate(out, path, &to, err)) return false;
    if (is_standard(path)) return true;
    if (to.descriptor >= 0)
        out->file = open_copy(to.descriptor);
    else if (to.exists && !S_ISREG(to.status.st_mode))
        out->file = fopen(path, "wb");
    else
        out->file = open_temporary(out, &to);
    return out->file || cannot_write(out, err);
}

bool output_open_replacement(output *out, const char *path, error *err)
{
    *out = (output){0};
    destination to = {.descriptor = -1};
    if (!take_path(out, path, err)) return false;
    to.exists = stat(out->path, &to.status) == 0;
    out->file = open_temporary(out, &to);
    return out->file || cannot_write(out, err);
}

/* Whether `name` is what open_temporary calls its file for `own`, in a process that has gone. */
static bool is_leftover(const char *name, const char *own)
{
    const size_t length = strlen(own);
    if (strncmp(name, own, length) != 0 || name[length] != '.') return false;
    char *end;
    const long process = strtol(name + length + 1, &end, 10);
    return process > 0 && process <= INT_MAX && strcmp(end, ".partial") == 0 &&
           kill((pid_t)process, 0) != 0 && errno == ESRCH;
}

void output_remove_leftovers(const char *path)
{
    char folder[PATH_BYTES];
    folder_of(path, folder);
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (is_leftover(entry->d_name, path + folder_length(path)))
            unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
}

bool output_check(const output *out, error *err)
{
    return (fflush(out->file) == 0 && !ferror(out->file)) || cannot_write(out, err);
}

bool output_sync(int descriptor)
{
#ifdef F_FULLFSYNC
    /* On macOS, fsync lets the drive hold writes back and reorder them. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
    /* Some file systems cannot, which is no reason to refuse. */
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

/* A failure is passed over: the file is in place, and a power cut could only bring the old back. */
static void sync_folder(const char *path)
{
    char folder[PATH_BYTES];
    folder_of(path, folder);
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    output_sync(descriptor);
    close(descriptor);
}

/* A rename can reach the disk before the bytes do, and a power cut then leaves a file of zeros.
 * Waiting is slow, so a new file that is cheap to make again takes that risk. */
bool output_close(output *out, bool ok, error *err)
{
    ok = ok && output_check(out, err);
    if (ok && out->is_durable && !output_sync(fileno(out->file))) ok = cannot_write(out, err);
    if (out->file != stdout && fclose(out->file) != 0 && ok) ok = cannot_write(out, err);
    if (!*out->temporary) return ok;
    if (ok && rename(out->temporary, out->path) != 0) ok = cannot_write(out, err);
    if (ok && out->is_durable) sync_folder(out->path);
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

/* Finds the file and returns "", or else its folder and returns its name there; or NULL. */
static const char *find_place(const char *path, struct stat *place)
{
    if (!path || strcmp(path, "-") == 0) return fstat(STDOUT_FILENO, place) == 0 ? "" : NULL;
    if (stat(path, place) == 0) return "";
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char folder[PATH_BYTES];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    return stat(folder, place) == 0 ? name : NULL;
}

bool output_same_place(const char *path, const char *other)
{
    struct stat x, y;
    const char *x_name = find_place(path, &x), *y_name = find_place(other, &y);
    return x_name && y_name && is_same_file(&x, &y) && strcmp(x_name, y_name) == 0 &&
           !S_ISCHR(x.st_mode);
}

const char *output_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}
