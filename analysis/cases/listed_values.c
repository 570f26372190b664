#include "analysis/cases/listed_values.h"

#include "common/report/render.h"
#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>

/* A length's digits, ready to be copied as one word. */
typedef struct numeral {
    char digits[7];
    uint8_t size;
} numeral;

_Static_assert(MAX_LENGTH <= 9999999, "a numeral holds any length");

bool listed_values_prepare(listed_values *l, error *err)
{
    uint32_t longest = 0;
    for (size_t c = 0; c < l->count; c++) {
        const expr_variable *v = expr_lone_name(l->values[c]);
        if (!v || v->kind != NAME_COLUMN || !v->is_length || v->may_be_missing) return true;
        l->columns[c] = v->index;
        longest = MAX(longest, (uint32_t)v->bound);
    }
    l->numerals = memory_array(longest + 1, sizeof *l->numerals, err);
    for (uint32_t length = 0; l->numerals && length <= longest; length++) {
        numeral *n = &l->numerals[length];
        n->size = (uint8_t)(text_put_whole(n->digits, length) - n->digits);
    }
    return l->numerals != NULL;
}

void listed_values_clear(listed_values *l)
{
    free(l->numerals);
    l->numerals = NULL;
}

/* One value of one case. */
typedef struct {
    const expr *of;
    const expr_block *cases;
    size_t i;
    double value;
    int digits;
    bool is_small_fraction;
    bool is_first, is_last; /* of its case */
} listed_value;

typedef bool value_encoder(const listed_value *v, buffer *to, error *err);

static inline bool encode_each(const listed_values *l, const expr_block *cases,
                               value_encoder *encode, buffer *to, error *err)
{
    expr_fractions *columns = malloc(l->count * sizeof *columns);
    bool ok = columns || FAIL_MEMORY(err);
    for (size_t c = 0; ok && c < l->count; c++)
        ok = expr_evaluate_fractions(l->values[c], cases, &columns[c], NULL, err);
    for (size_t i = 0; ok && i < cases->count; i++) {
        for (size_t c = 0; ok && c < l->count; c++) {
            const listed_value v = {.of = l->values[c],
                                    .cases = cases,
                                    .i = i,
                                    .value = columns[c].value[i],
                                    .digits = l->digits,
                                    .is_small_fraction = columns[c].denominator[i] > 0,
                                    .is_first = c == 0,
                                    .is_last = c + 1 == l->count};
            ok = encode(&v, to, err);
        }
    }
    free(columns);
    return ok;
}

/* The digits, for free(), of a whole number that is not known as a small fraction. NULL for any
 * other value. Exact arithmetic is slow, so it is asked only about values that look whole. */
static bool find_long_whole(const listed_value *v, char **digits, error *err)
{
    *digits = NULL;
    const bool looks_whole = fabs(v->value - rint(v->value)) <= 1e-9 * fabs(v->value);
    if (v->is_small_fraction || !looks_whole) return true;
    if (!expr_exact_text(v->of, v->cases, v->i, digits, err)) return false;
    if (!*digits || !strchr(*digits, '/')) return true;
    free(*digits);
    *digits = NULL;
    return true;
}

static bool append_text(buffer *to, const char *text, error *err)
{
    return buffer_append(to, text, strlen(text), err);
}

static bool append_small_whole(buffer *to, int64_t value, error *err)
{
    char *first = (char *)buffer_room(to, sizeof(short_text), err), *end = first;
    if (!first) return false;
    if (value < 0) *end++ = '-';
    to->size += (size_t)(text_put_whole(end, (uint64_t)llabs(value)) - first);
    return true;
}

/* A whole number is given in full, however long. */
static bool append_if_whole(const listed_value *v, buffer *to, bool *is_whole, error *err)
{
    *is_whole = v->is_small_fraction && v->value == rint(v->value);
    if (*is_whole) return append_small_whole(to, (int64_t)v->value, err);
    char *digits;
    const bool ok = find_long_whole(v, &digits, err) && (!digits || append_text(to, digits, err));
    *is_whole = digits != NULL;
    free(digits);
    return ok;
}

static bool append_field(const listed_value *v, buffer *to, error *err)
{
    /* Readers skip an empty line, so a lone missing value is an empty field in quotes. */
    if (isnan(v->value)) return !(v->is_first && v->is_last) || append_text(to, "\"\"", err);
    if (expr_type_of(v->of) == EXPR_CONDITION)
        return append_text(to, v->value != 0 ? "true" : "false", err);
    bool is_whole;
    if (!append_if_whole(v, to, &is_whole, err)) return false;
    if (is_whole) return true;
    const short_text real =
        v->digits ? number_to_digits(v->value, v->digits) : text_of_real(v->value);
    return append_text(to, real.text, err);
}

static bool encode_field(const listed_value *v, buffer *to, error *err)
{
    return append_field(v, to, err) && buffer_append(to, v->is_last ? "\n" : ",", 1, err);
}

/* Each numeral is copied whole, and the next overwrites what it did not need. */
static bool encode_lengths(const listed_values *l, const expr_block *cases, buffer *to, error *err)
{
    const size_t width = l->count, count = cases->count;
    const numeral *numerals = l->numerals;
    const uint32_t *lengths[MOST_LISTED];
    for (size_t c = 0; c < width; c++)
        lengths[c] = cases->columns[l->columns[c]];
    uint8_t *end = buffer_room(to, count * width * sizeof(numeral), err);
    if (!end) return false;
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < width; c++) {
            const numeral *number = &numerals[lengths[c][i]];
            memcpy(end, number, sizeof *number);
            end += number->size;
            *end++ = ',';
        }
        end[-1] = '\n';
    }
    to->size = (size_t)(end - to->bytes);
    return true;
}

bool encode_csv(const listed_values *l, const expr_block *cases, buffer *to, error *err)
{
    return l->numerals ? encode_lengths(l, cases, to, err)
                       : encode_each(l, cases, encode_field, to, err);
}

static case_text case_of(const listed_value *v)
{
    const case_key key = case_key_of(v->cases, v->i);
    return case_key_text(&key);
}

static bool encode_term(const listed_value *v, buffer *to, error *err)
{
    bool is_whole;
    if (!append_if_whole(v, to, &is_whole, err)) return false;
    if (is_whole) return buffer_append(to, "\n", 1, err);
    return FAIL(err, "a b-file takes whole numbers, and at %s the value is %s; see --where",
                case_of(v).text, isnan(v->value) ? "missing" : text_of_real(v->value).text);
}

bool encode_terms(const listed_values *l, const expr_block *cases, buffer *to, error *err)
{
    return encode_each(l, cases, encode_term, to, err);
}

static bool encode_double(const listed_value *v, buffer *to, error *err)
{
    if (expr_type_of(v->of) == EXPR_WHOLE && fabs(v->value) >= EXACT_BELOW)
        return FAIL(err, "at %s a whole number passes 2^53, and npy would round it; use CSV",
                    case_of(v).text);
    return buffer_append(to, &v->value, sizeof v->value, err);
}

bool encode_array(const listed_values *l, const expr_block *cases, buffer *to, error *err)
{
    if (!l->numerals) return encode_each(l, cases, encode_double, to, err);
    uint8_t *end = buffer_room(to, cases->count * l->count * sizeof(int32_t), err);
    if (!end) return false;
    for (size_t i = 0; i < cases->count; i++)
        for (size_t c = 0; c < l->count; c++, end += sizeof(int32_t))
            memcpy(end, &cases->columns[l->columns[c]][i], sizeof(int32_t));
    to->size = (size_t)(end - to->bytes);
    return true;
}

static bool encode_cell(const listed_value *v, buffer *to, error *err)
{
    char *digits = NULL;
    if (fabs(v->value) >= EXACT_BELOW && !find_long_whole(v, &digits, err)) return false;
    const double number = digits ? INFINITY : v->value;
    const bool ok = buffer_append(to, &number, sizeof number, err) &&
                    (!digits || buffer_append(to, digits, strlen(digits) + 1, err));
    free(digits);
    return ok;
}

bool encode_cells(const listed_values *l, const expr_block *cases, buffer *to, error *err)
{
    return encode_each(l, cases, encode_cell, to, err);
}

void decode_cells(const buffer *encoded, report_table *into)
{
    for (size_t at = 0; at < encoded->size;) {
        double number;
        memcpy(&number, encoded->bytes + at, sizeof number);
        at += sizeof number;
        const char *digits = isinf(number) ? (const char *)encoded->bytes + at : NULL;
        CELLS(into, digits ? STR(digits) : NUM(number));
        if (digits) at += strlen(digits) + 1;
    }
}
