/* Estimates of the quantities that --limit gives, whose terms are estimated together. */
#ifndef ANALYSIS_LIMITS_DERIVED_H
#define ANALYSIS_LIMITS_DERIVED_H

#include "analysis/limits/quantity.h"

/* The quantities are from one list. The results share their cosines, and so can be combined. */
bool derived_estimate_together(const quantity *items, size_t count, const estimator *method,
                               real_range window, joint_limit *limits, error *err);

/* quantity_estimate and quantity_window, for a derived quantity. Its window is the widest of its
 * terms'. */
bool derived_estimate(const quantity *q, const estimator *method, real_range window, estimate *e,
                      convergence *verdict, error *err);
real_range derived_window(const quantity *q, const estimator *method, double end);

/* Gives the first term of `q` that does not converge if the data stop at `end`, and the verdict on
 * that term; or else NULL. */
bool derived_find_divergence(const quantity *q, double end, const quantity **term,
                             convergence *verdict, error *err);

/* Fails, and names the term, unless all in the list may converge. */
bool derived_require_convergence(const quantity_list *all, double end, error *err);

#endif
