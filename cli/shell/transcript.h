/* The *transcript* is the lines of a session that worked, ready to be saved as a file of recipes
 * (cli/recipes.h). Each has its source and its defaults spelt out, so the file stands alone. */
#ifndef CLI_SHELL_TRANSCRIPT_H
#define CLI_SHELL_TRANSCRIPT_H

#include "cli/invocation.h"
#include "cli/recipes.h"

/* Zero-initialise. */
typedef struct {
    size_t count, capacity;
    struct entry *entries;
    size_t input_count, input_capacity;
    struct input_file *inputs; /* the files that the lines read, which saving must spare */
    /* A file of recipes defines a name once. If one was changed or removed after a recipe had used
     * it, or came after a name that uses it, then each recipe gets its names as --let instead. */
    bool names_changed;
} transcript;

void transcript_clear(transcript *t);

/* Adds a command that has run. `name` is what the user called it, or is empty. It replaces an
 * earlier one with that name, or that wrote the same file. */
bool transcript_add(transcript *t, const char *name, const invocation *call, error *err);

/* Adds a comment or a heading, or a blank line that ends one. */
bool transcript_comment(transcript *t, const char *text, error *err);

/* `definition` is "NAME = EXPR". It takes the place of an earlier one of that name. */
bool transcript_define(transcript *t, const char *name, const char *definition, error *err);
void transcript_undefine(transcript *t, const char *name);

bool transcript_save(transcript *t, const char *path, messenger messages, error *err);

#endif
