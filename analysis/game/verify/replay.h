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
    uint64_t last_b; /* once it has ended; NO_LAST_B if that was before it began */
    bool ended;      /* a move in row 1 wins from all its later positions */
    bool starts_set; /* in some row */
} replayed_column;

/* Where a column keeps the gaps that a move in one of its rows wins from. */
typedef struct {
    uint32_t set;  /* in `below` */
    uint32_t from; /* the set that it starts each step as: itself, if it is taken over in place */
} row_link;

typedef struct {
    uint32_t depth; /* the rows of a column */
    size_t count, words;
    size_t used_words; /* hold every gap so far; the rest of each set is empty */
    uint64_t b;        /* the next step */
    size_t begun;      /* the columns with c < b, which come first */
    replayed_column *columns;
    uint32_t *shorter; /* [column][row]: after the least move in that row; itself if none */
    row_link *links;   /* [column][row] */
    uint32_t *busy;    /* in order, the columns that have begun and still have work at each step */
    size_t busy_count;
    uint64_t *excluded; /* [column]: the gaps at b that a move in row 2 wins from */
    uint64_t *below;    /* the sets of the links. The first is always empty */
} replay;

/* Takes only the size from the certificate. Clear it even after a failure. */
bool replay_init(replay *r, const certificate *size, error *err);
void replay_clear(replay *r);

void replay_step(replay *r);

#endif
