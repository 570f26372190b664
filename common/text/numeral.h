/* A lone number as it is pasted, respelt as strtod reads it. */
#ifndef COMMON_TEXT_NUMERAL_H
#define COMMON_TEXT_NUMERAL_H

#include "common/text/signs.h"

/* "−5×10⁻⁴" becomes "-5e-4". False if it grows too long. */
bool numeral_respell(const char *text, respelt *into);

#endif
