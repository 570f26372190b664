/* Keeps from gnuplot's PDF and PNG terminals the characters that no installed font has.
 *
 * For such a character Pango draws a box with its code in small digits. Under gnuplot those digits
 * come out larger than the page, and neither program reports it. So fontconfig, which is where
 * Pango gets its fonts, is asked beforehand. An SVG holds plain text, which its viewer draws. */
#ifndef PLOTS_GNUPLOT_GLYPHS_H
#define PLOTS_GNUPLOT_GLYPHS_H

#include "common/containers/buffer.h"
#include "common/text/text.h"

/* Puts ? for each such character of a script, which is a string. If there are any, or if the fonts
 * cannot be listed, `warning` is filled in for the user. */
void glyphs_replace_missing(buffer *script, short_text *warning);

#endif
