/* The two files that cover a whole folder of exhibits: the gallery index.html, which is static and
 * has no script, and numbers.tex, which lets a document quote any cell. */
#ifndef CLI_GALLERY_H
#define CLI_GALLERY_H

#include "cli/exhibit.h"

#define GALLERY_FILE "index.html"

/* Refuses a gallery that would replace an input. */
bool gallery_is_allowed(const exhibition *all, error *err);

/* Fills in the `page` of an exhibit that has been made. */
bool gallery_describe(const exhibition *all, exhibit *e, error *err);

/* An exhibit that was not made this time keeps the part that it has in the files already there. */
bool gallery_save(exhibition *all, error *err);

#endif
