/* The inner loop where a set is one AVX-512 vector, as it is for four rows up to c = 340 or so. */
#ifndef SOLVER_COLUMNS_STEPS_NARROW_H
#define SOLVER_COLUMNS_STEPS_NARROW_H

#include "solver/bits/least_free.h"
#include "solver/columns/steps.h"

/* For a whole group of steps, and sets of WIDTH_UNIT words. Returns the first instruction that
 * it has not done: the end, or one whose column ends or overflows. */
const instruction *steps_narrow(const step_work *work);

#endif
