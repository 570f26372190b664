/* The columns, one b at a time, from the rules alone: this shares no logic with their prover.
 *
 * A position is (b + g, b, L), where the column L is the rows from the third down, and g the gap.
 * No P-position has g > |L| + 1, where |L| counts squares. For by induction, a move lower down
 * excludes a gap of at most |L|, and so does a move in row 2, from a gap that was larger at a
 * smaller b. So sets of a fixed width never overflow. */
#ifndef ANALYSIS_GAME_VERIFY_REPLAY_H
#define ANALYSIS_GAME_VERIFY_REPLAY_H

#include "analysis/source/certificate.h"
#include "solver/rules/rules.h"

typedef struct {
    uint32_t c;
    uint32_t gap;    /* at the last step, unless it had ended before */
    bool ended;      /* a move in row 1 wins from all its later positions */
    uint64_t last_b; /* once it has ended; NO_LAST_B if that was before it began */
} replayed_column;

typedef struct {
    uint32_t depth; /* the rows of a column */
    size_t count, words;
    uint64_t b;   /* the next step */
    size_t begun; /* the columns with c < b, which come first */
    replayed_column *columns;
    size_t *shorter;    /* [column][row]: after the least move in that row; itself if none */
    uint64_t *excluded; /* [column]: the gaps at b that a move in row 2 wins from */
    uint64_t *below;    /* [column][row]: the same for a move in that row, at the last step */
} replay;

/* Takes only the size from the certificate. Clear it even after a failure. */
bool replay_init(replay *r, const certificate *size, error *err);
void replay_clear(replay *r);

void replay_step(replay *r);

#endif
