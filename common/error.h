/* Errors are returned, never printed. A function that can fail takes an `error *` last, and
 * fills it when it returns false or NULL. */
#ifndef COMMON_ERROR_H
#define COMMON_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(x, y) ((x) < (y) ? (x) : (y))
#define MAX(x, y) ((x) > (y) ? (x) : (y))

typedef enum {
    ERROR_GENERAL,
    ERROR_TOO_LITTLE_DATA, /* the same request could succeed with a larger n */
    ERROR_DAMAGED,         /* a file is truncated, or a table fails a checksum */
    ERROR_TOO_LARGE,       /* work was refused, since it would not fit in memory */
    ERROR_REHEARSED,       /* a rehearsal got as far as asking for data; see source.h */
} error_kind;

typedef struct {
    error_kind kind;
    unsigned
        fitting_n; /* of ERROR_TOO_LARGE: the largest n that would fit, or 0 if none is known */
    char message[1024];
} error;

void error_set(error *err, error_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);

/* Puts "<context>: " before the message. */
void error_prefix(error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts "; <advice>" after the message. */
void error_advise(error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* Ends a refusal for want of memory with the largest n that fits. */
void error_advise_n(error *err, unsigned fitting_n);

/* Where several parts of a job are too large, only the least of their n suits them all. `kept`
 * starts zeroed, and ends as the refusal that advises that n. */
void error_keep_tightest(error *kept, const error *refusal);

/* For a result that a report can do without: whether the only trouble was too little data. Any
 * other failure must be passed on. */
static inline bool lacks_data(const error *err)
{
    return err->kind == ERROR_TOO_LITTLE_DATA;
}

/* Each is false, so that `return FAIL(err, ...)` reports and leaves in one statement. */
#define FAIL(err, ...) (error_set(err, ERROR_GENERAL, __VA_ARGS__), false)
#define FAIL_SHORT(err, ...) (error_set(err, ERROR_TOO_LITTLE_DATA, __VA_ARGS__), false)
#define FAIL_IN(err, ...) (error_prefix(err, __VA_ARGS__), false)

#endif
