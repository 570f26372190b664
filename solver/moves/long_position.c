#include "solver/moves/long_position.h"

bool long_position_check(const long_position *p, error *err)
{
    for (uint32_t row = 1; row < p->rows; row++)
        if (p->length[row] > p->length[row - 1])
            return FAIL(err,
                        "this is not a position: row %u is longer than row %u, but a move takes "
                        "the squares below it too, so lengths never increase",
                        row + 1, row);
    return p->length[0] > 0 ||
           FAIL(err, "this is not a position: the first row must still have the poisoned square");
}

position position_of_long(const long_position *p)
{
    position narrow = {.rows = p->rows};
    for (uint32_t r = 0; r < p->rows; r++)
        narrow.length[r] = (uint32_t)p->length[r];
    return narrow;
}
