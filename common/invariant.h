/* Assertions that are too costly for an ordinary build. -DCHOMP_DEBUG turns them on. */
#ifndef COMMON_INVARIANT_H
#define COMMON_INVARIANT_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef CHOMP_DEBUG
#define INVARIANTS_ARE_CHECKED true
#else
#define INVARIANTS_ARE_CHECKED false
#endif

static inline _Noreturn void invariant_failed(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, condition);
    abort();
}

/* The condition is compiled in every build, so that it cannot go stale, but only a debug build
 * evaluates it. It must have no side effect. */
#define INVARIANT(condition)                                                                       \
    do {                                                                                           \
        if (INVARIANTS_ARE_CHECKED && !(condition))                                                \
            invariant_failed(__FILE__, __LINE__, #condition);                                      \
    } while (0)

#endif
