#include "analysis/stats/contingency.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

double chi_squared_log10_p(double statistic, double freedom)
{
    const double p = gsl_cdf_chisq_Q(statistic, freedom);
    if (p > 1e-280) return log10(p);
    /* The asymptotic series of the incomplete gamma function, whose terms fall since x > s. */
    const double s = freedom / 2, x = statistic / 2;
    double sum = 1, term = 1;
    for (int k = 1; fabs(term) > 1e-17; k++) {
        term *= (s - k) / x;
        sum += term;
    }
    return ((s - 1) * log(x) - x - gsl_sf_lngamma(s) + log(sum)) / M_LN10;
}

chi_squared chi_squared_test(const outcomes *categories, size_t count)
{
    outcomes all = {0};
    uint32_t used = 0;
    for (size_t i = 0; i < count; i++) {
        all.total += categories[i].total;
        all.yes += categories[i].yes;
        used += categories[i].total > 0;
    }
    if (used < 2 || all.yes == 0 || all.yes == all.total) return (chi_squared){NAN, NAN, NAN, 0};
    const double rate = all.yes / all.total;
    double statistic = 0;
    for (const outcomes *c = categories; c < categories + count; c++)
        if (c->total > 0)
            statistic += pow(c->yes - rate * c->total, 2) / (c->total * rate * (1 - rate));
    return (chi_squared){statistic, chi_squared_log10_p(statistic, used - 1),
                         sqrt(statistic / all.total), used - 1};
}
