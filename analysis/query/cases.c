#include "analysis/query/cases.h"

#include "analysis/query/triples.h"
#include "analysis/source/family.h"
#include "common/memory.h"

#include <stdlib.h>

const char *domain_name(domain over)
{
    static const char *const names[DOMAINS] = {"positions", "triples", "layers"};
    return names[over];
}

uint32_t cases_last_layer(const case_scope *scope, const source *data)
{
    return scope->range.given ? MIN(scope->range.value.last, data->n) : data->n;
}

void cases_check_threshold(const request *r, const case_scope *scope, bool over_layers)
{
    if (!over_layers) request_unused(r, &scope->threshold, "unless an expression has high or low");
}

static void add_name(expr_vocabulary *names, const char *name, expr_type type, double bound)
{
    expr_variable *v = &names->variables[names->count++];
    *v = (expr_variable){.type = type, .bound = bound};
    snprintf(v->name, sizeof v->name, "%.23s", name);
}

/* Both "b" and "r2" name the second row. */
static void add_rows(expr_vocabulary *names, const source *data, const char *prefix, range rows,
                     expr_type type)
{
    for (uint32_t r = rows.first; r < rows.last; r++) {
        add_name(names, text_format("%s%s", prefix, row_name_of(r, data->rows).text).text, type,
                 data->n);
        expr_variable *v = &names->variables[names->count - 1];
        snprintf(v->alias, sizeof v->alias, "%s%s", prefix, row_name_of(r, MAX_ROWS).text);
    }
}

expr_vocabulary cases_vocabulary(domain over, const source *data)
{
    static const char *const advice[DOMAINS] = {
        "For other names, see --over triples and --over layers.",
        "The last row needs --over positions.", "The other rows need --over positions."};
    expr_vocabulary names = {.advice = advice[over]};
    const uint32_t rows = data->rows;
    const uint32_t lengths = over == OVER_POSITIONS ? rows : over == OVER_TRIPLES ? rows - 1 : 1;
    add_rows(&names, data, "", (range){0, lengths}, EXPR_WHOLE);
    if (over == OVER_TRIPLES) add_name(&names, "extends", EXPR_CONDITION, 1);
    if (over != OVER_LAYERS) return names;
    for (size_t i = 1; i < summary_column_count(rows); i++) {
        const summary_column c = summary_column_at(rows, i);
        add_name(&names, c.name, c.kind == SUMMARY_MEDIAN ? EXPR_NUMBER : EXPR_WHOLE,
                 c.kind == SUMMARY_COUNT ? 0x1p53 : data->n);
        memcpy(names.variables[i].alias, c.alias, sizeof c.alias);
    }
    add_name(&names, "opening_row", EXPR_WHOLE, rows);
    add_name(&names, "high", EXPR_CONDITION, 1);
    add_name(&names, "low", EXPR_CONDITION, 1);
    return names;
}

/* `f` is NULL where there are no families. */
static void layer_values(const layer_summary *layer, uint32_t rows, const summary_column *columns,
                         const families *f, double *value)
{
    for (size_t i = 0; i < summary_column_count(rows); i++)
        *value++ = summary_value(layer, &columns[i]);
    const uint32_t row = layer_opening_row(layer, rows);
    *value++ = row ? (double)row : NAN;
    *value++ = f ? (double)(family_of(f, layer) == FAMILY_HIGH) : NAN;
    *value = 1 - value[-1];
}

static bool scan_layers(source *data, const case_scope *scope, range layers,
                        const case_consumer *to, error *err)
{
    const summary *all = source_summary(data, err);
    if (!all) return false;
    families f;
    const bool has_families = data->rows >= 3 && families_init(&f, data, scope->threshold, err);
    if (data->rows >= 3 && !has_families && !lacks_data(err)) return false;
    summary_column columns[SUMMARY_MOST_COLUMNS];
    for (size_t i = 0; i < summary_column_count(data->rows); i++)
        columns[i] = summary_column_at(data->rows, i);
    bool ok = true;
    for (size_t i = 0; ok && i < all->count; i++) {
        const layer_summary *layer = &all->layers[i];
        if (!range_holds(layers, layer->a)) continue;
        double values[EXPR_MOST_VARIABLES];
        layer_values(layer, data->rows, columns, has_families ? &f : NULL, values);
        void *state = memory_array(1, to->state_size, err);
        ok = state &&
             to->add(to->context, state, OVER_LAYERS, &(expr_block){1, .reals = values}, err) &&
             to->end(to->context, state, layer->a, err);
        if (state && to->release) to->release(state);
        free(state);
    }
    return ok;
}

static expr_block block_of_positions(const chunk *positions, size_t first)
{
    expr_block block = {.count = MIN(positions->count - first, EXPR_BLOCK)};
    for (uint32_t r = 0; r < positions->rows; r++)
        block.columns[r] = positions->length[r] + first;
    return block;
}

typedef struct {
    const case_consumer *to;
    unsigned domains;
    range layers;
    uint32_t rows;
} position_pass;

/* The consumer's own state comes first, so that its `release` serves as it is. */
static size_t cursor_offset(const case_consumer *to)
{
    return (to->state_size + 15) / 16 * 16;
}

static triple_cursor *cursor_in(const position_pass *pass, void *state)
{
    return (triple_cursor *)((char *)state + cursor_offset(pass->to));
}

static bool add_triples(const position_pass *pass, void *state, uint32_t a, const chunk *positions,
                        error *err)
{
    triple_walk walk = triples_walk(cursor_in(pass, state), pass->rows, a, positions);
    selection room;
    while (triples_next(&walk, &room))
        if (!pass->to->add(pass->to->context, state, OVER_TRIPLES, &room.kept, err)) return false;
    return true;
}

static bool add_chunk(const void *context, void *state, const chunk *positions, error *err)
{
    const position_pass *pass = context;
    const uint32_t a = positions->length[0][0];
    if (a < pass->layers.first) return true;
    for (size_t i = 0; pass->domains & DOMAIN_BIT(OVER_POSITIONS) && i < positions->count;
         i += EXPR_BLOCK) {
        const expr_block block = block_of_positions(positions, i);
        if (!pass->to->add(pass->to->context, state, OVER_POSITIONS, &block, err)) return false;
    }
    return !(pass->domains & DOMAIN_BIT(OVER_TRIPLES)) ||
           add_triples(pass, state, a, positions, err);
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    const position_pass *pass = context;
    if (a < pass->layers.first) return true;
    if (pass->domains & DOMAIN_BIT(OVER_TRIPLES) && !add_triples(pass, state, a, NULL, err))
        return false;
    return pass->to->end(pass->to->context, state, a, err);
}

bool cases_scan(source *data, const case_scope *scope, unsigned domains, const case_consumer *to,
                error *err)
{
    range layers = VALUE_OR(scope->range, ((range){1, data->n}));
    if (!source_clip(data, &layers, err)) return false;
    if (domains & DOMAIN_BIT(OVER_TRIPLES) && !source_require_rows(data, 3, MAX_ROWS, err))
        return false;
    const bool of_layers = domains & DOMAIN_BIT(OVER_LAYERS);
    if (domains & ~DOMAIN_BIT(OVER_LAYERS)) {
        position_pass pass = {to, domains, layers, data->rows};
        const consumer chunks = {&pass, cursor_offset(to) + sizeof(triple_cursor), add_chunk,
                                 end_layer, to->release};
        const bool ok = of_layers ? source_scan_and_summarise(data, &chunks, err)
                        : domains & DOMAIN_BIT(OVER_TRIPLES)
                            ? source_scan(data, layers.last, &chunks, err)
                            : source_scan_subset(data, layers.last, &chunks, err);
        if (!ok) return false;
    }
    return !of_layers || scan_layers(data, scope, layers, to, err);
}

const expr_block *cases_select(const expr *where, const expr_block *cases, selection *room,
                               error *err)
{
    double truth[EXPR_BLOCK];
    if (!where) return cases;
    if (!expr_evaluate(where, cases, truth, err)) return NULL;
    const size_t count = expr_count_truths(truth, cases->count).holds;
    if (count == cases->count) return cases;
    uint16_t chosen[EXPR_BLOCK] = {0};
    for (size_t i = 0, kept = 0; kept < count; i++) {
        chosen[kept] = (uint16_t)i;
        kept += truth[i] == 1;
    }
    room->kept = (expr_block){.count = count, .reals = cases->reals};
    for (size_t v = 0; v < MAX_ROWS && cases->columns[v]; v++) {
        for (size_t i = 0; i < count; i++)
            room->storage[v][i] = cases->columns[v][chosen[i]];
        room->kept.columns[v] = room->storage[v];
    }
    return &room->kept;
}

bool cases_parse_where(const char *text, const expr_vocabulary *names, expr **where, error *err)
{
    *where = text ? expr_parse_condition(text, names, err) : NULL;
    return !text || *where || FAIL_IN(err, "--where");
}
