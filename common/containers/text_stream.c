#include "common/containers/text_stream.h"

#include "common/system/memory.h"

#include <stdlib.h>

bool text_stream_open(text_stream *s, error *err)
{
    *s = (text_stream){0};
    s->file = open_memstream(&s->text, &s->size);
    return s->file || FAIL_MEMORY(err);
}

char *text_stream_close(text_stream *s, error *err)
{
    const bool printed = !ferror(s->file);
    if (fclose(s->file) == 0 && printed && s->text) return s->text;
    free(s->text);
    (void)FAIL_MEMORY(err);
    return NULL;
}
