#include "cli/files.h"

#include "common/system/guard.h"
#include "plots/gnuplot/latex_picture.h"
#include "solver/sieve/checkpoint.h"

#include <string.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

short_text files_stamp(const char *path)
{
    struct stat file;
    if (!path || stat(path, &file) != 0) return (short_text){""};
    return text_format("%jx/%jx/%jx/%jx.%lx", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino,
                       (uintmax_t)file.st_size, (uintmax_t)file.st_ctim.tv_sec,
                       (unsigned long)file.st_ctim.tv_nsec);
}

static bool is_table(const char *path)
{
    input in;
    error unreadable;
    if (!input_open(&in, path, &unreadable)) return false;
    const bool found = table_is_meant(in.bytes, in.size);
    input_close(&in);
    return found;
}

/* "table" or "checkpoint" if the file holds the work of a solve, and otherwise NULL. */
static const char *saved_work_in(const char *path)
{
    struct stat status;
    if (!path || strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    if (checkpoint_looks_sound(path)) return "checkpoint";
    return is_table(path) ? "table" : NULL;
}

static const char *role_of(const argument *a)
{
    if (a->option->file == READS_FILE) return "input";
    if (strcmp(a->option->name, "checkpoint") == 0) return "checkpoint";
    const char *kind = saved_work_in(a->text);
    return kind ? kind : "table";
}

bool files_guard(const invocation *call, bool source_too, error *err)
{
    const argument_list *list = &call->arguments;
    for (const argument *a = list->items; a < list->items + list->count; a++) {
        const option *o = a->option;
        if (!o || o->file == NO_FILE || o->home == HOME_OUTPUT) continue;
        /* Like a report, a certificate may replace anything but saved work. */
        if (strcmp(o->name, "certificate") == 0 && !saved_work_in(a->text)) continue;
        if (!guard_file(a->text, role_of(a), err)) return false;
    }
    const char *path = call->request.source.path;
    return !source_too || !path || guard_file(path, "input", err);
}

bool files_name_inputs(argument_list *list, const char *given_path, const char *reader, error *err)
{
    for (argument *a = list->items; a < list->items + list->count; a++) {
        if (a->option && a->option->file != READS_FILE) continue;
        if (a->option && strcmp(a->text, GIVEN_SOURCE) == 0) {
            a->text = given_path;
            if (!a->text)
                return FAIL(err, "--%s SOURCE needs a file as the source", a->option->name);
        }
        if (strcmp(a->text, "-") == 0) return FAIL(err, "%s cannot read standard input", reader);
    }
    return true;
}

bool files_allow_output(const char *path, error *err)
{
    if (!output_is_allowed(path, err)) return false;
    const char *kind = saved_work_in(path);
    return !kind || FAIL(err, "%s is a %s; choose another name for the output", path, kind);
}

bool files_allow_graphics(const char *path, error *err)
{
    graphics_path graphics;
    return latex_graphics_path(path, &graphics, err) && files_allow_output(graphics.text, err);
}
