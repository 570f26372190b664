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
}
