/* A decimal such as 0.2500 says more than "0.25 +/- 0.00005": its author either rounded the true
 * value or cut it short, and a form fits only if one of the two gives those digits. With more
 * than about 12 digits, doubles cannot tell whether a form fits. The decimal is then kept as
 * text, and each form's miss is taken in MPFR. */
#include "analysis/identify/measurement.h"

#include "common/text/numeral.h"

#include <float.h>
#include <math.h>

/* As shares of a value's size: the least uncertainty of a double; the uncertainty below which
 * errors are taken in MPFR; and the least uncertainty of a decimal. */
static const double double_precision = 1e-15, doubles_end_at = 1e-12, finest = 1e-110;

static measurement within(double value, double uncertainty, double precision)
{
    uncertainty = fmax(uncertainty, fmax(precision * fabs(value), DBL_MIN));
    const double margin = FITS_WITHIN * uncertainty;
    return (measurement){value, uncertainty, value - margin, value + margin, -margin, margin};
}

measurement measurement_of(double value, double uncertainty)
{
    return within(value, uncertainty, double_precision);
}

/* The slack settles ties: half a unit off can be rounded to the digits, a whole unit cannot be cut
 * to them. */
static void narrow_to_digits(measurement *m, double unit)
{
    const double slack =
        double_precision * (m->beyond_doubles ? 4 * unit : (fabs(m->value) + unit) / 4);
    const double rounded = unit / 2 + slack, cut = unit - slack;
    m->below = -(m->value > 0 ? rounded : cut);
    m->above = m->value < 0 ? rounded : cut;
    m->low = m->value + m->below;
    m->high = m->value + m->above;
    m->by_digits = true;
}

/* The decimal without its mark of precision, as strtod reads it. */
static const char *as_typed(const char *decimal, respelt *plain, double *marked)
{
    return numeral_respell_marked(decimal, plain, marked) ? plain->text : decimal;
}

bool measurement_read(measurement *m, const char *decimal, optional_real uncertainty, error *err)
{
    respelt storage;
    double value, marked;
    const char *plain = as_typed(decimal, &storage, &marked);
    const size_t digits = numeral_significant_digits(plain);
    if (!text_to_real(plain, &value, err))
        return FAIL(err, "identify takes a decimal, or --limit NAME: '%.40s' is %s", decimal,
                    isinf(value) ? "too large" : "not a number");
    if (fabs(value) > 1e6) return FAIL(err, "the value must be from -1e6 to 1e6");
    if (digits > MOST_VALUE_DIGITS)
        return FAIL(err, "the value may have at most %d significant digits", MOST_VALUE_DIGITS);
    if (fabs(value) < DBL_MIN && digits > 0) return FAIL(err, "%.40s is too small", decimal);
    const bool by_digits = !uncertainty.given && isnan(marked);
    const double stated = uncertainty.given ? uncertainty.value
                          : by_digits       ? text_half_unit(plain)
                                            : marked;
    if (!uncertainty.given && stated > 0.1)
        return FAIL(err, "an uncertainty of %g fits too much; give more digits, or --error",
                    stated);
    *m = within(value, stated, finest);
    m->decimal = decimal;
    m->beyond_doubles = m->uncertainty < doubles_end_at * fabs(value);
    m->may_be_a_double = by_digits && digits > DBL_DIG && digits <= DBL_DECIMAL_DIG;
    if (by_digits && m->uncertainty == stated) narrow_to_digits(m, 2 * stated);
    return true;
}

/* Some tens of roundings, or one before a subtraction that cancels two digits. The uncertainty is a
 * power of ten, so that it is easy to give as --error. */
measurement measurement_as_double(const measurement *m)
{
    measurement loose = within(m->value, pow(10, ceil(log10(fabs(m->value))) - 14), finest);
    loose.decimal = m->decimal;
    loose.beyond_doubles = true;
    return loose;
}

void measurement_precise(const measurement *m, mpfr_t value)
{
    respelt plain;
    double marked;
    if (m->decimal)
        mpfr_strtofr(value, as_typed(m->decimal, &plain, &marked), NULL, 10, MPFR_RNDN);
    else
        mpfr_set_d(value, m->value, MPFR_RNDN);
}

double measurement_miss(const measurement *m, const mpfr_t x)
{
    MPFR_DECL_INIT(miss, PRECISE_BITS);
    measurement_precise(m, miss);
    mpfr_sub(miss, x, miss, MPFR_RNDN);
    return mpfr_get_d(miss, MPFR_RNDN);
}

bool measurement_admits(const measurement *m, double value, double miss)
{
    return m->beyond_doubles ? miss >= m->below && miss <= m->above
                             : value >= m->low && value <= m->high;
}
