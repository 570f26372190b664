#ifndef COMMON_VECTORS_H
#define COMMON_VECTORS_H

#include <stdlib.h> /* for __GLIBC__ */

/* For a function that must take on its caller's constants and instruction set. */
#define INLINE static inline __attribute__((always_inline))

/* For an array that vector loops write. A store that straddles two cache lines costs double.
 * Put it on variables, never in a type: malloc would not honour it, and the compiler relies on it.
 */
#define VECTOR_ALIGNED _Alignas(64)

/* Has the compiler build a function for several instruction sets, and the loader pick one. The
 * loader does so before ThreadSanitizer has started, and only glibc's does so at all. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define WIDEST_VECTORS __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define WIDEST_VECTORS
#endif

#endif
