#include "common/system/guard.h"

#include "common/system/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    struct stat status;
    char *description;
} guarded_file;

static guarded_file *files;
static size_t count, capacity;

static const guarded_file *find(const struct stat *status)
{
    for (size_t i = 0; i < count; i++)
        if (is_same_file(&files[i].status, status)) return &files[i];
    return NULL;
}

bool guard_file(const char *path, const char *role, error *err)
{
    const bool is_standard = strcmp(path, "-") == 0;
    struct stat status;
    if ((is_standard ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0 ||
        !S_ISREG(status.st_mode) || find(&status))
        return true;
    if (!memory_reserve(&files, &capacity, count + 1, sizeof *files, err)) return false;
    char *description;
    if (asprintf(&description, "the %s (%s)", role, is_standard ? "standard input" : path) < 0)
        return FAIL_MEMORY(err);
    files[count++] = (guarded_file){status, description};
    return fstat(STDERR_FILENO, &status) != 0 || guard_allows(&status, "standard error", err);
}

bool guard_allows(const struct stat *file, const char *name, error *err)
{
    const guarded_file *found = find(file);
    return !found || FAIL(err, "%s is %s; send the output elsewhere", name, found->description);
}

void guard_forget_all(void)
{
    while (count > 0)
        free(files[--count].description);
}

bool guard_covers(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && find(&status);
}
