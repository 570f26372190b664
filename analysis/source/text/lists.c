/* Lists are read by a state machine that takes one character at a time, so neither line breaks
 * nor the size of the file matter. Its state is the stack of open brackets, the number being
 * read, and the position being read. A list that holds numbers is a position. A list that holds
 * lists only groups positions, and no list may hold both. */
#include "analysis/source/text/lists.h"

#include "analysis/source/sorter.h"
#include "common/invariant.h"
#include "common/system/memory.h"
#include "common/text/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <unistd.h>

#define BLANKS " \t"

static bool starts_with_opener(const char *text)
{
    return *text && strchr(LIST_OPENERS, *text);
}

bool list_is_attempted(const char *content)
{
    const char *item = content + strspn(content, LIST_OPENERS BLANKS "-");
    if (starts_with_opener(content) && isdigit((uint8_t)*item)) return true;
    for (const char *c = content; *c; c++)
        if (isalpha((uint8_t)*c)) return false;
    return strpbrk(content, "0123456789") != NULL;
}

/* Titles may start with a bracket too: "(4 rows)", "[1] Garg", "[2024-05-01]". */
static bool starts_list(const char *text)
{
    if (!starts_with_opener(text)) return false;
    const char *end = text + strspn(text, LIST_OPENERS BLANKS "0123456789.,\\");
    if (!*end || *end == '#') return true;
    if (!strchr(LIST_CLOSERS, *end)) return false;
    end += strspn(end, LIST_CLOSERS BLANKS);
    return !*end || strchr(LIST_OPENERS ",;#\\", *end);
}

const char *list_start(const char *content)
{
    if (starts_list(content)) return content;
    const char *sign = strpbrk(content, "=:");
    if (!sign || line_is_comment(content)) return NULL;
    const char *list = sign + strspn(sign, "=:" BLANKS);
    if (!starts_list(list)) return NULL;
    /* Only a list of lists, since "Range: (1, 50)" is a title. */
    const char *inner = list + 1 + strspn(list + 1, BLANKS);
    return !*inner || starts_with_opener(inner) ? list : NULL;
}

enum { DEEPEST_LIST = 8, LONGEST_NUMBER = 40 };

/* The number of rows is known only at the end. Until then the positions wait in a temporary file,
 * each as this heading and its lengths. */
typedef struct {
    uint64_t line, rows;
} waiting_position;

typedef struct {
    line_reader *lines;
    size_t depth;
    char closers[DEEPEST_LIST]; /* of the open lists */
    enum { AFTER_OPENER, AFTER_ITEM, AFTER_COMMA } after;
    bool holds_lists; /* the innermost open list does, and so can hold no number */
    bool in_comment;
    size_t digits;
    char number[LONGEST_NUMBER + 1]; /* so far, since a long line may be parted within one */
    position current;
    uint32_t longest;
    FILE *waiting;
} list_reader;

static bool cannot_wait(error *err)
{
    return FAIL(err, "cannot use %s: %s", temporary_name, strerror(errno));
}

/* A leading zero is refused because "1,000" would otherwise be read as the two rows 1 and 0. */
static bool read_length(const char *text, uint64_t *length, error *err)
{
    if (text[0] == '0' && isdigit((uint8_t)text[1]))
        return FAIL(err, "'%s' is ambiguous; save numbers without thousands separators", text);
    if (!text[strspn(text, "-0123456789")]) return text_to_whole(text, 0, MAX_LENGTH, length, err);
    double real;
    if (!text_to_real(text, &real, err)) return false;
    if (real != floor(real) || real < 0 || real > MAX_LENGTH)
        return FAIL(err, "%s is not a whole number from 0 to %d", text, MAX_LENGTH);
    *length = (uint64_t)real;
    return true;
}

static bool end_number(list_reader *r, error *err)
{
    if (r->digits == 0) return true;
    r->number[r->digits] = '\0';
    r->digits = 0;
    uint64_t length;
    if (!read_length(r->number, &length, err)) return false;
    if (r->holds_lists) return FAIL(err, "%s is not within a position's brackets", r->number);
    if (r->current.rows == MAX_ROWS)
        return FAIL(err, "a position may have at most %d rows", MAX_ROWS);
    r->current.length[r->current.rows++] = (uint32_t)length;
    r->after = AFTER_ITEM;
    return true;
}

static bool open_list(list_reader *r, char closer, error *err)
{
    if (r->current.rows > 0) return FAIL(err, "a list opens within a position; is one not closed?");
    if (r->depth == DEEPEST_LIST) return FAIL(err, "lists may be nested %d deep", DEEPEST_LIST);
    r->closers[r->depth++] = closer;
    r->holds_lists = false;
    r->after = AFTER_OPENER;
    return true;
}

static bool end_position(list_reader *r, error *err)
{
    position *p = &r->current;
    if (!lengths_are_a_position(p, err)) return false;
    const waiting_position heading = {r->lines->number, p->rows};
    if (fwrite(&heading, sizeof heading, 1, r->waiting) != 1 ||
        fwrite(p->length, sizeof *p->length, p->rows, r->waiting) != p->rows)
        return cannot_wait(err);
    r->longest = MAX(r->longest, p->rows);
    *p = (position){0};
    return true;
}

static bool close_list(list_reader *r, char closer, error *err)
{
    if (r->depth == 0 || r->closers[r->depth - 1] != closer)
        return FAIL(err, "'%c' matches no open bracket", closer);
    if (!r->holds_lists && !end_position(r, err)) return false;
    INVARIANT(r->current.rows == 0);
    r->depth--;
    r->holds_lists = true;
    r->after = AFTER_ITEM;
    return true;
}

/* Whatever is not punctuation joins the current number, and is judged when the number ends. */
static bool take_character(list_reader *r, char c, error *err)
{
    static const char openers[] = LIST_OPENERS;
    if (isdigit((uint8_t)c) || !strchr(LIST_OPENERS LIST_CLOSERS BLANKS ",;#\x1a", c)) {
        if (r->digits == LONGEST_NUMBER) return FAIL(err, "'%.20s...' is not a length", r->number);
        r->number[r->digits++] = c;
        return true;
    }
    if (!end_number(r, err)) return false;
    r->in_comment = c == '#';
    if (c == ',' || c == ';') {
        if (r->depth == 0) return true;
        if (c == ';' && !r->holds_lists) return FAIL(err, "separate a position's rows by commas");
        if (r->after != AFTER_ITEM) return FAIL(err, "an item is missing before a '%c'", c);
        r->after = AFTER_COMMA;
        return true;
    }
    const char *opener = strchr(openers, c);
    if (opener) return open_list(r, LIST_CLOSERS[opener - openers], err);
    return !strchr(LIST_CLOSERS, c) || close_list(r, c, err);
}

static bool take_part(list_reader *r, const char *text, error *err)
{
    if (line_is_fence(text)) r->in_comment = true;
    for (; *text && !r->in_comment; text++) {
        /* Mathematica breaks its lines with a backslash, even within a number. */
        if (text[0] == '\\' && !text[1]) return true;
        if (!take_character(r, *text, err)) return false;
    }
    if (r->lines->goes_on) return true;
    r->in_comment = false;
    return end_number(r, err);
}

static bool read_all(list_reader *r, error *err)
{
    line_reader *lines = r->lines;
    const char *text = list_start(lines_content(lines));
    uint64_t last_line = 0;
    while (!lines->ended) {
        last_line = lines->number;
        if (!take_part(r, text, err)) return lines_locate(lines, err);
        if (!lines_next_part(lines, err)) return false;
        text = lines->text;
    }
    return (r->depth == 0 && r->digits == 0) ||
           FAIL(err, "%s, line %" PRIu64 ": the file ends within a list; is it cut off?",
                lines->in->name, last_line);
}

/* Gives each waiting position to the sorter, with zeros for the rows that it lacks. */
static bool sort_waiting(FILE *waiting, uint32_t rows, sorter *out, error *err)
{
    if (fseek(waiting, 0, SEEK_SET) != 0) return cannot_wait(err);
    waiting_position heading;
    while (fread(&heading, sizeof heading, 1, waiting) == 1) {
        INVARIANT(heading.rows <= rows);
        position p = {.rows = rows};
        if (fread(p.length, sizeof *p.length, heading.rows, waiting) != heading.rows)
            return cannot_wait(err);
        if (!sorter_add(out, &p, heading.line, err)) return false;
    }
    return !ferror(waiting) || cannot_wait(err);
}

bool lists_read(line_reader *lines, uint32_t least_rows, uint32_t n, table *into, error *err)
{
    const int descriptor = open_temporary(err);
    if (descriptor < 0) return false;
    list_reader r = {.lines = lines, .holds_lists = true, .longest = least_rows};
    r.waiting = fdopen(descriptor, "w+b");
    if (!r.waiting) {
        close(descriptor);
        return FAIL_MEMORY(err);
    }
    sorter out;
    const bool ok = read_all(&r, err) && sorter_open(&out, lines->in->name, r.longest, n, err) &&
                    sorter_close(&out, sort_waiting(r.waiting, r.longest, &out, err), into, err);
    fclose(r.waiting);
    return ok;
}
