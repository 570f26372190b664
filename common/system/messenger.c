#include "common/system/messenger.h"

#include <stdarg.h>

void say(messenger to, const char *kind, const char *format, ...)
{
    if (!to.stream) return;
    fprintf(to.stream, "chomp: %s: ", kind);
    if (to.place) fprintf(to.stream, "%s: ", to.place);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(to.stream, format, arguments);
    va_end(arguments);
    fputc('\n', to.stream);
}
