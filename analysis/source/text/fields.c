/* The numbers in a record's fields.
 *
 * Either a comma or a point may be the decimal mark, depending on the locale of the program that
 * saved the file, and the other may then separate thousands. A number such as "1,234" is never
 * guessed at: it is refused, or held in doubt until another number shows what the mark means. */
#include "analysis/source/text/records.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

bool field_is_absent(const char *field)
{
    static const char *const words[] = {"", "na", "n/a", "nan", "null", "none", "-"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(field, words[i]) == 0) return true;
    return false;
}

/* Whether the number starts as "12,345" does, with this mark for the comma. */
static bool may_be_in_thousands(const char *number, char mark)
{
    const size_t leading = strspn(number, DIGITS);
    return leading >= 1 && leading <= 3 && *number != '0' && number[leading] == mark &&
           strspn(number + leading + 1, DIGITS) == 3 && !strpbrk(number, "eE");
}

bool field_is_in_thousands(const char *number)
{
    if (number[strspn(number, DIGITS "., '")]) return false;
    for (const char *mark = ".,"; *mark; mark++)
        if (may_be_in_thousands(number, *mark)) return strpbrk(strchr(number, *mark) + 1, ".,");
    return may_be_in_thousands(number, ' ') || may_be_in_thousands(number, '\'');
}

bool field_is_numeric(const char *field)
{
    return strpbrk(field, DIGITS) && !field[strspn(field, DIGITS "+-.,eE")];
}

const number_mark *records_doubt(const record_reader *reader)
{
    if (reader->comma.doubtful_line && !reader->comma.is_decimal) return &reader->comma;
    return reader->point.doubtful_line && !reader->point.is_decimal ? &reader->point : NULL;
}

void records_note_mark(record_reader *reader, const char *number, const char *at)
{
    number_mark *mark = *at == ',' ? &reader->comma : &reader->point;
    if (!may_be_in_thousands(number, *at)) {
        mark->is_decimal = true;
        return;
    }
    /* Where a point marks thousands, semicolons separate. */
    if (mark->doubtful_line || (*at == '.' && reader->separator != ';')) return;
    mark->doubtful_line = reader->lines.number;
    mark->doubtful = text_format("%s", number);
}

bool records_real(record_reader *reader, size_t field, double *value, error *err)
{
    const char *text = reader->fields[field];
    short_text number = text_format("%s", text);
    char *comma = strchr(number.text, ',');
    if (comma) *comma = '.';
    if (strlen(text) < sizeof number.text && text_to_real(number.text, value, err)) {
        const char *mark = strpbrk(text, ".,");
        if (mark) records_note_mark(reader, text, mark);
        return true;
    }
    return FAIL_AT_RECORD(reader, err, "field %zu, '%.40s', is not a number%s", field + 1, text,
                          field_is_in_thousands(text) ? "; save it without thousands separators"
                                                      : "");
}

bool records_median(record_reader *reader, size_t field, double *value, error *err)
{
    const char *text = reader->fields[field], *mark = strpbrk(text, ".,");
    if (mark && may_be_in_thousands(text, *mark) && !field_is_in_thousands(text) &&
        strcmp(mark + 2, "00") != 0)
        return FAIL_AT_LINE(&reader->lines, err,
                            "'%.40s' is ambiguous; save numbers without thousands separators",
                            text);
    return records_real(reader, field, value, err);
}

bool records_whole(record_reader *reader, size_t field, uint64_t most, uint64_t *value, error *err)
{
    const char *text = reader->fields[field], *digit = text;
    /* Nearly every field is plain digits, and a file may have a billion, so that case comes
     * first. */
    for (*value = 0; *digit >= '0' && *digit <= '9' && *value <= most; digit++)
        *value = *value * 10 + (uint64_t)(*digit - '0');
    if (digit > text && !*digit && *value <= most) return true;

    double real;
    if (!records_median(reader, field, &real, err)) return false;
    if (real < 0) return FAIL_AT_RECORD(reader, err, "%s is negative", text);
    if (real != floor(real)) return FAIL_AT_RECORD(reader, err, "%s is not a whole number", text);
    if (real > (double)most)
        return FAIL_AT_RECORD(reader, err, "%s is above the limit of %" PRIu64, text, most);
    *value = (uint64_t)real;
    return true;
}
