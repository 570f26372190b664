#include "common/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(error *err, error_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    err->kind = kind;
    err->fitting_n = 0;
}

void error_prefix(error *err, const char *format, ...)
{
    const error cause = *err;
    char context[sizeof err->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_set(err, cause.kind, "%s: %s", context, cause.message);
    err->fitting_n = cause.fitting_n;
}

void error_advise(error *err, const char *format, ...)
{
    const error cause = *err;
    char advice[sizeof err->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(advice, sizeof advice, format, arguments);
    va_end(arguments);
    error_set(err, cause.kind, "%s; %s", cause.message, advice);
    err->fitting_n = cause.fitting_n;
}

void error_advise_n(error *err, unsigned fitting_n)
{
    if (fitting_n > 0) error_advise(err, "the largest n that fits is %u", fitting_n);
    err->fitting_n = fitting_n;
}

void error_keep_tightest(error *kept, const error *refusal)
{
    if (kept->kind != ERROR_TOO_LARGE || refusal->fitting_n < kept->fitting_n) *kept = *refusal;
}
