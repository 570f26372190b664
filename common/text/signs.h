/* Mathematics as it is pasted from a paper, from TeX or from Mathematica, respelt as it would be
 * typed. */
#ifndef COMMON_TEXT_SIGNS_H
#define COMMON_TEXT_SIGNS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LONGEST_RESPELT = 4000 };

/* The signs that have no spelling in ASCII, and stay as they are. */
#define SIGN_ROOT "√"
#define SIGN_CUBE_ROOT "∛"
#define SIGN_CONGRUENT "≡"
#define SIGN_INCONGRUENT "≢"

typedef struct {
    char text[LONGEST_RESPELT + 1];
    uint16_t origin[LONGEST_RESPELT + 1]; /* of each byte, in the text as it was */
    bool is_typeset;                      /* it had some TeX, or a call such as Sqrt[2] */
    bool has_unknown_tex;                 /* which is copied; the first starts here in `text` */
    size_t unknown_tex_at;
} respelt;

/* "−2·a²" becomes "-2*a^(2)", and "\frac{a}{2}" becomes "{a/2}". What is not a known sign is
 * copied. False if it grows too long. */
bool signs_respell(const char *text, respelt *into);

#endif
