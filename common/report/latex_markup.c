#include "common/report/latex_markup.h"

#include "common/report/latex_text.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool latex_check(const char *tex, error *err)
{
    size_t open_braces = 0;
    bool in_mathematics = false;
    for (const char *c = tex; *c; c++) {
        switch (*c) {
        case '\\':
            if (!*++c) return FAIL(err, "the TeX ends in a backslash");
            break;
        case '%': return FAIL(err, "%% starts a comment in TeX; write \\%% for the sign");
        case '$': in_mathematics = !in_mathematics; break;
        case '{': open_braces++; break;
        case '}':
            if (open_braces-- == 0) return FAIL(err, "the TeX has a } with no { before it");
            break;
        default: break;
        }
    }
    if (open_braces > 0) return FAIL(err, "the TeX has a { that is not closed");
    return !in_mathematics || FAIL(err, "the TeX has a $ that is not closed; write \\$ for the "
                                        "sign, and use single quotes in a shell");
}

/* Copies what the command at `tex` shows, and returns the text after the command's name. A command
 * that has no character, such as \log or \frac, shows its name. */
static const char *copy_command(const char *tex, char **to)
{
    const char *name = tex + 1;
    size_t letters = 0;
    while (isalpha((uint8_t)name[letters]))
        letters++;
    if (letters == 0) {
        if (*name && strchr("#$%&_{} ", *name)) *(*to)++ = *name;
        return name + (*name && isascii(*name));
    }
    const char *character = latex_character_of(name, letters);
    if (character && strlen(character) <= letters + 1)
        *to = stpcpy(*to, character);
    else
        *to = stpncpy(*to, name, letters);
    return name + letters;
}

/* Braces are kept, since "frac{1}{4}" can be read, and "frac14" cannot. */
char *latex_as_plain_text(const char *tex)
{
    char *plain = calloc(strlen(tex) + 1, 1);
    for (char *to = plain; to && *tex;) {
        if (*tex == '\\') {
            tex = copy_command(tex, &to);
            continue;
        }
        if (*tex != '$') *to++ = *tex == '~' ? ' ' : *tex;
        tex++;
    }
    return plain;
}
