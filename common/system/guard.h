/* The files that a run depends on, so that none of its outputs replaces or adds to one.
 *
 * A file is known by its device and inode, and so under all its names. The list belongs to
 * the process: only a program's main thread adds to it, and the library never does. */
#ifndef COMMON_SYSTEM_GUARD_H
#define COMMON_SYSTEM_GUARD_H

#include "common/error.h"

#include <sys/stat.h>

/* "-" is standard input. Passes over all but ordinary files, since a terminal or a pipe holds
 * nothing to lose. Fails if standard error goes to the file. `role` is a noun for messages. */
bool guard_file(const char *path, const char *role, error *err);

/* Fails if `file` is guarded. `name` is what the user called it as an output. */
bool guard_allows(const struct stat *file, const char *name, error *err);

/* Empties the list, for a program that makes several runs. */
void guard_forget_all(void);

/* Whether the descriptor is open on a guarded file. */
bool guard_covers(int descriptor);

static inline bool is_same_file(const struct stat *x, const struct stat *y)
{
    return x->st_dev == y->st_dev && x->st_ino == y->st_ino;
}

#endif
