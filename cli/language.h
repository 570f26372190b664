/* The reference to the language, from its tables, for the help and the manual alike. */
#ifndef CLI_LANGUAGE_H
#define CLI_LANGUAGE_H

#include <stdio.h>

typedef struct {
    FILE *out;
    void (*heading)(FILE *out, const char *text);
    void (*entry)(FILE *out, const char *term, const char *text);
} typesetter;

void language_reference(const typesetter *to);

#endif
