#include "cli/files.h"

#include "common/system/guard.h"

#include <string.h>

static bool is_table(const char *path)
{
    struct stat status;
    input in;
    error unreadable;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        !input_open(&in, path, &unreadable))
        return false;
    const bool found = table_is_meant(in.bytes, in.size);
    input_close(&in);
    return found;
}

static const char *role_of(const option *o)
{
    if (o->file == READS_FILE) return "input";
    return strcmp(o->name, "checkpoint") == 0 ? "checkpoint" : "table";
}

bool files_guard(const invocation *call, bool source_too, error *err)
{
    const argument_list *list = &call->arguments;
    for (const argument *a = list->items; a < list->items + list->count; a++) {
        const option *o = a->option;
        if (!o || o->file == NO_FILE || o->home == HOME_OUTPUT) continue;
        /* Like a report, a certificate may replace anything but a table. */
        if (strcmp(o->name, "certificate") == 0 && !is_table(a->text)) continue;
        if (!guard_file(a->text, role_of(o), err)) return false;
    }
    const char *path = call->request.source.path;
    return !source_too || !path || guard_file(path, "input", err);
}

bool files_allow_output(const request *r, error *err)
{
    const char *path = r->output.path;
    if (!output_is_allowed(path, err)) return false;
    return !path || !is_table(path) ||
           FAIL(err, "%s is a table; choose another name for the output", path);
}
