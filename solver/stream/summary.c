#include "solver/stream/summary.h"

#include "common/system/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

bool summary_append(summary *all, const layer_summary *layer, error *err)
{
    if (!memory_reserve(&all->layers, &all->capacity, all->count + 1, sizeof *layer, err))
        return false;
    all->layers[all->count++] = *layer;
    return true;
}

static int by_a(const void *a, const void *layer)
{
    const uint32_t wanted = *(const uint32_t *)a, own = ((const layer_summary *)layer)->a;
    return (wanted > own) - (wanted < own);
}

const layer_summary *summary_find(const summary *all, uint32_t a)
{
    if (a >= 1 && a <= all->count && all->layers[a - 1].a == a) return &all->layers[a - 1];
    return all->count > 0 ? bsearch(&a, all->layers, all->count, sizeof *all->layers, by_a) : NULL;
}

void summary_clear(summary *all)
{
    free(all->layers);
    *all = (summary){0};
}

layer_summary layer_without_openings(uint32_t a, uint32_t rows, uint64_t count)
{
    /* Only a board of one row is won in its first row. */
    return (layer_summary){
        .a = a, .count = count, .median = {a}, .opening = {rows == 1 && a > 1 ? 1 : NO_OPENING}};
}

uint32_t layer_openings(const layer_summary *layer, uint32_t rows)
{
    uint32_t openings = 0;
    for (uint32_t r = 0; r < rows; r++)
        openings += layer->opening[r] != NO_OPENING;
    return openings;
}

uint32_t layer_opening_row(const layer_summary *layer, uint32_t rows)
{
    if (layer_openings(layer, rows) != 1) return 0;
    uint32_t r = 0;
    while (layer->opening[r] == NO_OPENING)
        r++;
    return r + 1;
}

static bool add_to_tally(const void *context, void *state, const chunk *positions, error *err)
{
    (void)context;
    return tally_add(state, positions, err);
}

static bool visit_tally(void *context, void *state, uint32_t a, error *err)
{
    const summary_visitor *visitor = context;
    layer_summary layer;
    return tally_finish(state, visitor->rows, a, &layer, err) &&
           visitor->visit(visitor->context, &layer, err);
}

static void release_tally(void *state)
{
    tally_clear(state);
}

consumer consumer_of_tallies(void *context, bool (*end)(void *, void *, uint32_t, error *))
{
    return (consumer){context,       sizeof(tally), add_to_tally,        end,
                      release_tally, tallies_hold,  .only_tallies = true};
}

holding summaries_hold(const void *context, pass_size size)
{
    const summary_visitor *visitor = context;
    holding held = visitor->holds ? visitor->holds(visitor->context, size) : (holding){0};
    held.per_layer += tallies_hold(NULL, size).per_layer;
    return held;
}

consumer consumer_of_summaries(summary_visitor *visitor)
{
    consumer to = consumer_of_tallies(visitor, visit_tally);
    to.holds = summaries_hold;
    return to;
}

row_name row_name_of(uint32_t row, uint32_t rows)
{
    row_name name = {{(char)('a' + row)}};
    if (rows > LETTERED_ROWS) snprintf(name.text, sizeof name.text, "r%u", row + 1);
    return name;
}

size_t summary_column_count(uint32_t rows)
{
    return 2 * (size_t)rows;
}

const char *summary_prefix(summary_kind kind)
{
    static const char *const prefixes[] = {[SUMMARY_A] = "",
                                           [SUMMARY_COUNT] = "count",
                                           [SUMMARY_MEDIAN] = "median_",
                                           [SUMMARY_OPENING] = "opening_"};
    return prefixes[kind];
}

summary_column summary_column_of(uint32_t rows, summary_kind kind, uint32_t row)
{
    const bool names_a_row = kind != SUMMARY_COUNT;
    summary_column column = {.kind = kind, .row = row};
    snprintf(column.name, sizeof column.name, "%s%s", summary_prefix(kind),
             names_a_row ? row_name_of(row, rows).text : "");
    snprintf(column.alias, sizeof column.alias, "%s%s", summary_prefix(kind),
             names_a_row ? row_name_of(row, MAX_ROWS).text : "");
    return column;
}

summary_column summary_column_at(uint32_t rows, size_t i)
{
    if (i == 0) return summary_column_of(rows, SUMMARY_A, 0);
    if (i == 1) return summary_column_of(rows, SUMMARY_COUNT, 0);
    if (i <= rows) return summary_column_of(rows, SUMMARY_MEDIAN, (uint32_t)i - 1);
    return summary_column_of(rows, SUMMARY_OPENING, (uint32_t)i - rows);
}

double summary_value(const layer_summary *layer, const summary_column *column)
{
    switch (column->kind) {
    case SUMMARY_A: return layer->a;
    case SUMMARY_COUNT: return (double)layer->count;
    case SUMMARY_MEDIAN: return layer->median[column->row];
    case SUMMARY_OPENING: break;
    }
    const uint32_t opening = layer->opening[column->row];
    return opening == NO_OPENING ? NAN : (double)opening;
}

static void print_header(const summary_printer *printer)
{
    for (size_t i = 0; i < summary_column_count(printer->rows); i++) {
        const summary_column *column = &printer->columns[i];
        const bool marked = printer->seed && column->kind == SUMMARY_COUNT;
        fprintf(printer->out.file, "%s%s", i ? "," : "",
                marked ? SUMMARY_PERTURBED_COUNT : column->name);
    }
    fputs(printer->seed ? "," SUMMARY_SEED "\n" : "\n", printer->out.file);
}

static bool print_layer(void *context, const layer_summary *layer, error *err)
{
    const summary_printer *printer = context;
    FILE *out = printer->out.file;
    for (size_t i = 0; i < summary_column_count(printer->rows); i++) {
        const summary_column *column = &printer->columns[i];
        const double value = summary_value(layer, column);
        if (i > 0) fputc(',', out);
        if (column->kind == SUMMARY_MEDIAN)
            fprintf(out, "%.10g", value);
        else if (!isnan(value))
            fprintf(out, "%" PRIu64, (uint64_t)value);
    }
    if (printer->seed) fprintf(out, ",%u", printer->seed);
    fputc('\n', out);
    return output_check(&printer->out, err);
}

summary_visitor summary_printer_init(summary_printer *printer, uint32_t rows, bool with_header)
{
    *printer = (summary_printer){rows, output_standard()};
    for (size_t i = 0; i < summary_column_count(rows); i++)
        printer->columns[i] = summary_column_at(rows, i);
    if (with_header) print_header(printer);
    return (summary_visitor){rows, print_layer, printer};
}

summary_visitor summary_printer_of_game(summary_printer *printer, uint32_t rows, uint32_t seed)
{
    const summary_visitor visitor = summary_printer_init(printer, rows, false);
    printer->seed = seed;
    print_header(printer);
    return visitor;
}
