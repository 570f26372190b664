#include "analysis/command/shared_options.h"

#include <string.h>
#include <strings.h>

report_format output_format(const output_options *o, report_format usual)
{
    static const char *const extensions[] = {[FORMAT_TEXT] = ".txt",
                                             [FORMAT_CSV] = ".csv",
                                             [FORMAT_JSON] = ".json",
                                             [FORMAT_LATEX] = ".tex"};
    if (o->format.given) return (report_format)o->format.value;
    const char *extension = o->path ? strrchr(o->path, '.') : NULL;
    for (report_format format = 0; extension && format < COUNT_OF(extensions); format++)
        if (strcasecmp(extension, extensions[format]) == 0) return format;
    return usual;
}
