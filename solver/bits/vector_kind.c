#include "solver/bits/vector_kind.h"

#include <string.h>

static bool is_supported(vector_kind kind)
{
#ifdef __x86_64__
    if (kind == VECTORS_AVX512)
        return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd") &&
               __builtin_cpu_supports("bmi");
    if (kind == VECTORS_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
#endif
    return kind == VECTORS_NONE;
}

bool vector_kind_named(const char *name, vector_kind *kind, error *err)
{
    static const char *const names[] = {"portable", "avx2", "avx512"};
    for (size_t i = COUNT_OF(names); i-- > 0;) {
        *kind = (vector_kind)i;
        if (is_supported(*kind) && (!name || strcmp(name, names[i]) == 0)) return true;
    }
    return FAIL(err, "no kernel '%.40s' for this work on this processor; portable always runs",
                name);
}
