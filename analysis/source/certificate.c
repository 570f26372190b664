/* Reads a certificate word by word. The format is strict, unlike that of CSV, since a program
 * writes it and a proof rests on it: every column must be listed, in order, and the last line
 * must be "end". Each number has a limit, so that a damaged file cannot ask for a vast
 * allocation. */
#include "analysis/source/certificate.h"

#include "analysis/source/text/lines.h"
#include "common/system/memory.h"
#include "common/text/text.h"
#include "solver/rules/rules.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 8, MOST_C = 65000, MOST_COLUMNS = 2000000, MOST_B = 1000000000 };

typedef struct {
    line_reader lines;
    char *rest; /* of the current line */
} parser;

bool certificate_is_meant(const input *in)
{
    const size_t length = strlen(CERTIFICATE_TITLE);
    return in->size >= length && memcmp(in->bytes, CERTIFICATE_TITLE, length) == 0;
}

/* Only the last line may lack its line end: any other might have lost digits with it. */
static bool next_line(parser *p, error *err)
{
    if (!lines_next(&p->lines, err)) return false;
    p->rest = p->lines.text;
    if (!p->lines.ended && (!p->lines.unfinished || strcmp(p->rest, "end") == 0)) return true;
    error_set(err, ERROR_DAMAGED, "%s is truncated: a certificate's last line is 'end'",
              p->lines.in->name);
    return false;
}

/* Empty at the end of the line. */
static const char *next_word(parser *p)
{
    char *word = p->rest + strspn(p->rest, " \t");
    p->rest = word + strcspn(word, " \t");
    if (*p->rest) *p->rest++ = '\0';
    return word;
}

/* Takes the next word, which must be `wanted`. The empty word stands for the end of the line. */
static bool expect(parser *p, const char *wanted, error *err)
{
    const char *word = next_word(p);
    if (strcmp(word, wanted) == 0) return true;
    if (!*wanted) return FAIL_AT_LINE(&p->lines, err, "unexpected '%.40s'", word);
    return FAIL_AT_LINE(&p->lines, err, "expected '%s', not '%.40s'", wanted, word);
}

static bool to_number(const parser *p, const char *word, const char *name, uint64_t least,
                      uint64_t most, uint64_t *value, error *err)
{
    if (text_to_whole(word, least, most, value, err)) return true;
    error_prefix(err, "%s", name);
    return lines_locate(&p->lines, err);
}

/* A name and then its number, as in "start 10". */
static bool read_field(parser *p, const char *name, uint64_t least, uint64_t most, uint64_t *value,
                       error *err)
{
    return expect(p, name, err) && to_number(p, next_word(p), name, least, most, value, err);
}

/* The same, on a line of its own. */
static bool read_setting(parser *p, const char *name, uint64_t least, uint64_t most,
                         uint64_t *value, error *err)
{
    return next_line(p, err) && read_field(p, name, least, most, value, err) && expect(p, "", err);
}

static bool read_header(parser *p, certificate *c, error *err)
{
    uint64_t version, rows, max_c;
    if (!next_line(p, err) || !expect(p, "chomp", err) ||
        !read_field(p, "certificate", 1, UINT32_MAX, &version, err))
        return false;
    if (version != CERTIFICATE_VERSION)
        return FAIL_AT_LINE(&p->lines, err, "this chomp reads certificates of version %d, not %u",
                            CERTIFICATE_VERSION, (uint32_t)version);
    if (!expect(p, "", err) || !read_setting(p, "rows", 3, MOST_ROWS, &rows, err) ||
        !read_setting(p, "max_c", 0, MOST_C, &max_c, err))
        return false;
    c->rows = (uint32_t)rows;
    c->max_c = (uint32_t)max_c;
    const double count = rules_count_positions(c->rows - 2, c->max_c);
    if (count > MOST_COLUMNS)
        return FAIL_AT_LINE(&p->lines, err, "that makes %.3g columns, and the limit is %d", count,
                            MOST_COLUMNS);
    c->count = (size_t)count;
    /* No gap exceeds the squares in the lower rows by more than 1; see verify/replay.h. */
    c->words = ((c->rows - 2) * c->max_c + 1) / 64 + 1;
    return read_setting(p, "b", 0, MOST_B, &c->b, err) &&
           read_setting(p, "cycle", 1, MOST_B, &c->cycle, err);
}

/* A set is one hexadecimal number, whose last digit holds the members 0 to 3. */
static bool read_set(parser *p, uint64_t *set, size_t words, error *err)
{
    static const char digits[] = "0123456789abcdef";
    const char *word = next_word(p);
    const size_t length = strlen(word);
    if (length == 0 || length > 16 * words || strspn(word, digits) < length)
        return FAIL_AT_LINE(&p->lines, err, "a state is 1 to %zu of the digits 0-9 and a-f",
                            16 * words);
    for (size_t i = 0; i < length; i++) {
        const uint64_t digit = (uint64_t)(strchr(digits, word[length - 1 - i]) - digits);
        set[i / 16] |= digit << 4 * (i % 16);
    }
    return true;
}

static bool read_claim(parser *p, certificate *c, size_t i, error *err)
{
    column_claim *claim = &c->claims[i];
    const char *word = next_word(p);
    claim->ends = strcmp(word, "ends") == 0;
    if (claim->ends) {
        word = next_word(p);
        claim->last_b = NO_LAST_B;
        return strcmp(word, "empty") == 0 ||
               to_number(p, word, "ends", 0, MOST_B, &claim->last_b, err);
    }
    if (strcmp(word, "period") != 0)
        return FAIL_AT_LINE(&p->lines, err, "expected 'ends' or 'period', not '%.40s'", word);
    return to_number(p, next_word(p), "period", 1, MOST_B, &claim->period, err) &&
           read_field(p, "start", 0, MOST_B, &claim->start_b, err) && expect(p, "state", err) &&
           read_set(p, c->excluded + i * c->words, c->words, err);
}

static bool read_columns(parser *p, certificate *c, error *err)
{
    c->claims = memory_array(c->count, sizeof *c->claims, err);
    c->excluded = memory_array(c->count, c->words * sizeof *c->excluded, err);
    if (!c->claims || !c->excluded) return false;
    /* The columns are the lower rows with a first length up to max_c. Stepping through the
     * positions below a fixed row of that length lists them in order. */
    position bounded = {.rows = c->rows - 1, .length = {c->max_c}};
    size_t i = 0;
    do {
        if (!next_line(p, err) || !expect(p, "column", err)) return false;
        for (uint32_t r = 1; r < bounded.rows; r++)
            if (!expect(p, text_format("%u", bounded.length[r]).text, err)) return false;
        if (!read_claim(p, c, i++, err) || !expect(p, "", err)) return false;
    } while (rules_next_position(&bounded, 1));
    return true;
}

static bool read_end(parser *p, error *err)
{
    return next_line(p, err) && expect(p, "end", err) && expect(p, "", err) &&
           lines_next(&p->lines, err) &&
           (p->lines.ended || FAIL_AT_LINE(&p->lines, err, "there is more after 'end'"));
}

bool certificate_read(certificate *c, input *in, error *err)
{
    *c = (certificate){0};
    parser p;
    lines_init(&p.lines, in);
    return read_header(&p, c, err) && read_columns(&p, c, err) && read_end(&p, err);
}

void certificate_clear(certificate *c)
{
    free(c->claims);
    free(c->excluded);
    *c = (certificate){0};
}
