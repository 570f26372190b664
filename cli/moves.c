/* `chomp moves`. */
#include "analysis/game/moves.h"
#include "cli/command.h"

static bool read_position(const request *r, position *p, error *err)
{
    if (r->operand_count < 1 || r->operand_count > MAX_ROWS)
        return FAIL(err, "give from 1 to %d row lengths, as in: chomp moves 8 5 3 1", MAX_ROWS);
    *p = (position){.rows = (uint32_t)r->operand_count};
    for (uint32_t row = 0; row < p->rows; row++) {
        uint64_t length;
        if (!text_to_whole(r->operands[row], 0, MAX_LENGTH, &length, err))
            return FAIL_IN(err, "the length of row %u", row + 1);
        p->length[row] = (uint32_t)length;
        if (row > 0 && length > p->length[row - 1])
            return FAIL(err,
                        "this is not a position: row %u is longer than row %u, but a move takes "
                        "the squares below it too, so lengths never increase",
                        row + 1, row);
    }
    return p->length[0] > 0 ||
           FAIL(err, "this is not a position: the first row must still have the poisoned square");
}

static bool find_moves(const request *r, const position *p, winning_moves *found, error *err)
{
    if (!r->source.path) return moves_by_solving(p, &r->source, found, err);
    table stored;
    const bool ok =
        table_open(&stored, r->source.path, err) && moves_by_table(p, &stored, found, err);
    table_close(&stored);
    return ok;
}

exit_status run_moves(const command *self, request *r, error *err)
{
    (void)self;
    position p;
    output out;
    if (!read_position(r, &p, err) || !request_open_output(r, &out, err)) return EXIT_TROUBLE;
    winning_moves found;
    report result = {0};
    const bool ok = find_moves(r, &p, &found, err);
    if (ok) moves_report(&p, &found, &result);
    return request_finish(r, &result, ok, &out, err);
}
