/* What a certificate of the columns claims, and its reader. docs/certificate.md has the format. */
#ifndef ANALYSIS_SOURCE_CERTIFICATE_H
#define ANALYSIS_SOURCE_CERTIFICATE_H

#include "analysis/source/input.h"

#define CERTIFICATE_TITLE "chomp certificate"
#define NO_LAST_B UINT64_MAX

enum { CERTIFICATE_VERSION = 1 };

typedef struct {
    bool ends;
    uint64_t last_b;          /* if it ends; NO_LAST_B if it has no position */
    uint64_t period, start_b; /* if it does not */
} column_claim;

typedef struct {
    uint32_t rows, max_c;
    uint64_t b, cycle;
    size_t count;
    column_claim *claims; /* in lexicographic order */
    size_t words;         /* in a set that holds 0 .. (rows - 2) max_c + 1 */
    uint64_t *excluded;   /* a set for each column, which is empty if it ends */
} certificate;

bool certificate_is_meant(const input *in);

/* Checks the form, and none of the claims. Clear it even after a failure. */
bool certificate_read(certificate *c, input *in, error *err);
void certificate_clear(certificate *c);

#endif
