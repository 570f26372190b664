/* Writes the format that analysis/source/certificate.c reads, and docs/certificate.md specifies. */
#include "analysis/game/write_certificate.h"

#include "analysis/source/certificate.h"

#include <inttypes.h>

/* As one hexadecimal number without leading zeros, so the file does not depend on how wide the
 * prover made its sets. */
static void write_set(FILE *file, const uint64_t *set, size_t words)
{
    size_t top = words - 1;
    while (top > 0 && set[top] == 0)
        top--;
    fprintf(file, "%" PRIx64, set[top]);
    while (top-- > 0)
        fprintf(file, "%016" PRIx64, set[top]);
}

void write_certificate(FILE *file, const column_proof *p)
{
    fprintf(file, "%s %d\n", CERTIFICATE_TITLE, CERTIFICATE_VERSION);
    fputs("# The columns' state at b comes again after the cycle. Check with: chomp verify FILE\n"
          "# Bit g of a state, in hexadecimal, is set if a move in row 2 excludes a - b = g.\n",
          file);
    fprintf(file, "rows %u\nmax_c %u\nb %" PRIu64 "\ncycle %" PRIu64 "\n", p->rows, p->max_c,
            p->cycle.b, p->cycle.length);
    for (const proved_column *c = p->columns; c < p->columns + p->count; c++) {
        fputs("column", file);
        for (uint32_t r = 0; r + 2 < p->rows; r++)
            fprintf(file, " %u", c->lower.length[r]);
        if (!c->ends) {
            fprintf(file, " period %" PRIu64 " start %" PRIu64 " state ", c->period, c->start_b);
            write_set(file, p->windows + (size_t)(c - p->columns) * p->words, p->words);
        } else if (c->last_b == NEVER) {
            fputs(" ends empty", file);
        } else {
            fprintf(file, " ends %" PRIu64, c->last_b);
        }
        fputc('\n', file);
    }
    fputs("end\n", file);
}
