#include "analysis/source/input.h"

#include "analysis/source/embedded.h"
#include "common/system/interrupt.h"
#include "common/system/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool input_advance(input *in, error *err)
{
    if (!interrupt_check(err)) return false;
    in->size = fread(in->bytes, 1, INPUT_BUFFER, in->file);
    return !ferror(in->file) || FAIL(err, "cannot read %s: %s", in->name, strerror(errno));
}

bool input_adopt(input *in, FILE *file, const char *name, error *err)
{
    *in = (input){.file = file, .name = name};
    if (!file) return FAIL(err, "cannot open %s: %s", name, strerror(errno));
    in->bytes = memory_array(INPUT_BUFFER, 1, err);
    const bool ok =
        in->bytes && input_advance(in, err) && (in->size > 0 || FAIL(err, "%s is empty", name));
    if (!ok) input_close(in);
    return ok;
}

bool input_open_built_in(input *in, const char *path, error *err)
{
    for (const embedded_file *file = embedded_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return input_of_bytes(in, file->bytes, file->size, path, err);
    errno = ENOENT;
    return input_adopt(in, NULL, path, err);
}

bool input_open(input *in, const char *path, error *err)
{
    if (strcmp(path, "-") == 0) return input_adopt(in, stdin, "standard input", err);
    FILE *file = fopen(path, "rb");
    if (!file && errno == ENOENT) return input_open_built_in(in, path, err);
    return input_adopt(in, file, path, err);
}

bool input_of_bytes(input *in, const void *bytes, size_t size, const char *name, error *err)
{
    /* fmemopen wants a writable buffer, but does not write in this mode. */
    const union {
        const void *given;
        void *writable;
    } view = {bytes};
    return input_adopt(in, fmemopen(view.writable, size, "r"), name, err);
}

void input_close(input *in)
{
    if (in->file && in->file != stdin) fclose(in->file);
    free(in->bytes);
    *in = (input){0};
}
