/* A proof of the columns, in the format of docs/certificate.md. */
#ifndef ANALYSIS_GAME_WRITE_CERTIFICATE_H
#define ANALYSIS_GAME_WRITE_CERTIFICATE_H

#include "solver/columns/proof.h"

/* The caller checks the stream for errors. */
void write_certificate(FILE *file, const column_proof *p);

#endif
