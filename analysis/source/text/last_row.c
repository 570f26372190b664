/* A file that ends without a line end may have been cut off in its last number, and "124,12" is
 * as well formed as "124,123". But many whole files end that way too, so they cannot all be
 * refused. The game decides: the true value of the last field is computed, and the file is
 * refused only if the field is a proper prefix of that value. Where computing it would be slow,
 * the user is warned. */
#include "analysis/source/text/last_row.h"

#include "analysis/source/whole.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* This solve comes before every command on the file, so it must take no more than a moment. */
static bool is_cheap(const sieve_options *solve)
{
    enum { MOST_LAYERS = 10000 };
    error too_large;
    return cheap_n(solve->rows, MIN(solve->n, MOST_LAYERS), 1.0 / 16) == solve->n &&
           sieve_check(solve, &too_large);
}

/* An absent value is written as nothing, which any number continues. */
static bool is_cut_from(double value, double whole)
{
    if (isnan(whole) || value == whole) return false;
    if (isnan(value)) return true;
    const short_text start = text_of_real(value);
    return strncmp(text_of_real(whole).text, start.text, strlen(start.text)) == 0;
}

static bool report_cut(const last_row *last, const source_store *store, const char *what,
                       double whole, error *err)
{
    error_set(err, ERROR_DAMAGED,
              "%s, line %" PRIu64 ": the file is cut off inside its last field, since the game has "
              "%s = %s there; if the row is meant as it is, end the line",
              store->name, last->line, what, text_of_real(whole).text);
    return false;
}

/* Looks for the P-position that agrees with the last row in every other length. Two would be one
 * move apart, so there is at most one, and only one thread writes. */
typedef struct {
    const last_row *last;
    double *found;
} completion;

static bool find_completion(const void *context, void *state, const chunk *positions, error *err)
{
    (void)state;
    (void)err;
    const completion *search = context;
    const uint32_t *length = search->last->position.length, open = search->last->row;
    if (open > 0 && positions->length[0][0] != length[0]) return true;
    for (size_t i = 0; i < positions->count; i++) {
        uint32_t r = 0;
        while (r < positions->rows && (r == open || positions->length[r][i] == length[r]))
            r++;
        if (r == positions->rows) *search->found = positions->length[open][i];
    }
    return true;
}

static bool ignore_end(void *context, void *state, uint32_t a, error *err)
{
    (void)context;
    (void)state;
    (void)a;
    (void)err;
    return true;
}

/* Each move in the lower rows rules out at most one first row from b up, and the shortest that none
 * rules out is P, if any is. */
uint32_t longest_in_row(const position *p, uint32_t row)
{
    if (row > 0) return p->length[row - 1];
    uint32_t longest = p->length[1] + 1;
    for (uint32_t r = 1; r < p->rows; r++)
        longest += p->length[r];
    return longest;
}

static bool check_position(const last_row *last, source_store *store, uint32_t threads, error *err)
{
    const position *p = &last->position;
    const uint32_t length = p->length[last->row], longest = longest_in_row(p, last->row);
    /* A number that has lost a digit is at most a tenth of the true one, and does not start with
     * 0. */
    if (length == 0 || 10 * length > longest) return true;
    const sieve_options solve = {.rows = p->rows,
                                 .n = last->row > 0 ? p->length[0] : longest,
                                 .threads = threads,
                                 .longest_b = last->row == 1 ? 0 : p->length[1]};
    if (!is_cheap(&solve)) {
        store->unchecked_line = last->line;
        return true;
    }
    double whole = NAN;
    completion search = {last, &whole};
    const consumer to = {&search, 1, find_completion, ignore_end, NULL};
    store->used_threads = true;
    if (!sieve_run(&solve, &to, err)) return false;
    return !is_cut_from(length, whole) ||
           report_cut(last, store, row_name_of(last->row, p->rows).text, whole, err);
}

static bool keep_latest(void *context, const layer_summary *layer, error *err)
{
    (void)err;
    *(layer_summary *)context = *layer;
    return true;
}

static bool check_layer(const last_row *last, source_store *store, uint32_t threads, error *err)
{
    const summary_column *column = &last->column;
    const double value = summary_value(&last->layer, column);
    if (column->kind == SUMMARY_OPENING && (value == 0 || 10 * value >= last->layer.a)) return true;
    const sieve_options solve = {store->layers.rows, last->layer.a, threads};
    if (!is_cheap(&solve)) {
        store->unchecked_line = last->line;
        return true;
    }
    layer_summary solved = {0};
    summary_visitor visitor = {solve.rows, keep_latest, &solved};
    const consumer to = consumer_of_summaries(&visitor);
    store->used_threads = true;
    if (!sieve_run(&solve, &to, err)) return false;
    /* If a itself is cut off, the row belongs to some later layer, which was not solved. */
    if (column->kind == SUMMARY_A && solved.count != last->layer.count)
        store->unchecked_line = last->line;
    const double whole = summary_value(&solved, column);
    return !is_cut_from(value, whole) || report_cut(last, store, column->name, whole, err);
}

bool last_row_check(const last_row *last, source_store *store, uint32_t threads, error *err)
{
    if (last->line == 0) return true;
    return store->kind == SOURCE_SUMMARY ? check_layer(last, store, threads, err)
                                         : check_position(last, store, threads, err);
}
