#include "solver/sieve/team.h"

static uint64_t own_value(uint64_t value)
{
    return value;
}

/* It has nobody to exchange with, and nothing to add to its own values. */
static const team alone = {.ranks = 1, .total = own_value};

const team *team_or_alone(const team *given)
{
    return given ? given : &alone;
}

void team_move(const team *t, uint32_t from, uint32_t to, void *bytes, size_t size)
{
    if (from == to) return;
    if (t->rank == from) t->exchange((parcel){bytes, size, to}, (parcel){0});
    if (t->rank == to) t->exchange((parcel){0}, (parcel){bytes, size, from});
}

uint64_t team_tell(const team *t, uint32_t from, uint64_t value)
{
    return t->total(t->rank == from ? value : 0);
}
