#include "analysis/command/typed_position.h"

#include "analysis/source/text/lists.h"
#include "common/containers/buffer.h"
#include "common/system/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

static bool wrong_count(const request *r, error *err)
{
    return FAIL(err, "give from 1 to %d row lengths, as in: %s", MAX_ROWS, r->command->example);
}

/* The operands that are left as one string, for free(). */
static char *join_operands(request *r, error *err)
{
    buffer joined = {0};
    bool ok = true;
    while (ok && r->operands_taken < r->operand_count) {
        const char *word = request_take_operand(r);
        ok = (*word || FAIL(err, "an empty argument is not a row length")) &&
             buffer_append(&joined, word, strlen(word), err) && buffer_append(&joined, " ", 1, err);
    }
    ok = ok && buffer_append(&joined, "", 1, err);
    char *text = ok ? memory_array(joined.size, UNICODE_GROWTH, err) : NULL;
    if (text) unicode_tidy((const char *)joined.bytes, text);
    buffer_clear(&joined);
    return text;
}

/* Overwrites the brackets around the text, if it has any, with spaces. */
static bool remove_brackets(char *text, error *err)
{
    static const char openers[] = LIST_OPENERS;
    char *first = text + strspn(text, BLANKS), *last = first + strlen(first);
    const char *opener = *first ? strchr(openers, *first) : NULL;
    if (!opener) return true;
    while (strchr(BLANKS, *last))
        last--;
    const char closer = LIST_CLOSERS[opener - openers];
    if (*last != closer)
        return FAIL(err, "a position that starts with %c must end with %c", *first, closer);
    *first = ' ';
    *last = ' ';
    return true;
}

/* A comma may follow the last, as in Python's (5,). */
static bool read_lengths(const request *r, char *text, uint64_t most, long_position *p, error *err)
{
    for (text += strspn(text, BLANKS); *text; text += strspn(text, BLANKS)) {
        if (p->rows == MAX_ROWS) return wrong_count(r, err);
        /* Each operand is followed by a space, so `end` is not the end of the text. */
        char *end = text + strcspn(text, "," BLANKS), *next = end + strspn(end, BLANKS);
        if (*end == ',' && end[1] == '0' && isdigit((uint8_t)end[2]))
            return FAIL(err, "write row lengths without thousands separators");
        if (*next == ',') next++;
        *end = '\0';
        if (!text_to_whole(text, 0, most, &p->length[p->rows], err))
            return FAIL_IN(err, "the length of row %u", p->rows + 1);
        p->rows++;
        text = next;
    }
    return p->rows > 0 || wrong_count(r, err);
}

bool request_take_position(request *r, uint64_t most, long_position *p, error *err)
{
    *p = (long_position){0};
    char *text = join_operands(r, err);
    const bool ok = text && remove_brackets(text, err) && read_lengths(r, text, most, p, err);
    free(text);
    return ok && long_position_check(p, err);
}
