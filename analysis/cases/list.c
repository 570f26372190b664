/* The values of some expressions, case by case. Each layer is turned into lines of CSV on whichever
 * core has it, and the other formats are made from those. */
#include "analysis/query/query.h"
#include "common/containers/buffer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_EXPRESSIONS = 32, FIELD_ROOM = sizeof(short_text) };

typedef struct {
    case_scope scope;
    size_t count;
    const char *texts[MOST_EXPRESSIONS];
    char storage[4 * EXPR_LONGEST + 1];
} list_options;

typedef struct lister {
    const list_options *options;
    const expr *values[MOST_EXPRESSIONS]; /* while the query lasts */
    expr_type types[MOST_EXPRESSIONS];
    const expr_vocabulary *names;
    bool whole_only; /* as in a b-file, where a condition is 0 or 1 */
    uint64_t rows;
    output *out;
    report_table *table;
    bool (*write)(struct lister *l, char *lines, size_t size, error *err);
} lister;

static void append_whole(buffer *to, int64_t value)
{
    if (value < 0) to->bytes[to->size++] = '-';
    char *first = (char *)to->bytes + to->size;
    to->size += (size_t)(text_put_whole(first, (uint64_t)llabs(value)) - first);
}

static bool append_text(buffer *to, const char *text, error *err)
{
    return buffer_append(to, text, strlen(text), err);
}

/* A whole number is given in full, however long. */
static bool append_if_whole(const expr *e, const expr_block *cases, const expr_fractions *f,
                            size_t i, buffer *to, bool *is_whole, error *err)
{
    const double value = f->value[i];
    *is_whole = f->denominator[i] > 0 && value == rint(value);
    if (*is_whole) {
        if (!buffer_room(to, FIELD_ROOM, err)) return false;
        append_whole(to, (int64_t)value);
    }
    if (f->denominator[i] > 0 || !(fabs(value - rint(value)) <= 1e-9 * fabs(value))) return true;
    char *exact = NULL;
    if (!expr_exact_text(e, cases, i, &exact, err)) return false;
    *is_whole = exact && !strchr(exact, '/');
    const bool ok = !*is_whole || append_text(to, exact, err);
    free(exact);
    return ok;
}

static bool append_value(const lister *l, const expr *e, const expr_block *cases,
                         const expr_fractions *f, size_t i, buffer *to, error *err)
{
    const double value = f->value[i];
    if (expr_type_of(e) == EXPR_CONDITION && !l->whole_only && !isnan(value))
        return append_text(to, value != 0 ? "true" : "false", err);
    bool is_whole;
    if (!append_if_whole(e, cases, f, i, to, &is_whole, err)) return false;
    if (is_whole) return true;
    if (!l->whole_only) return isnan(value) || append_text(to, text_of_real(value).text, err);
    case_key key;
    case_key_set(&key, l->names, cases, i);
    return FAIL(err, "a b-file takes whole numbers, and at %s the value is %s; see --where",
                case_key_text(&key).text, isnan(value) ? "missing" : text_of_real(value).text);
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const lister *l = context;
    const size_t count = l->options->count;
    buffer *lines = state;
    expr_fractions *columns = malloc(count * sizeof *columns);
    bool ok = columns || FAIL_MEMORY(err);
    for (size_t c = 0; ok && c < count; c++)
        ok = expr_evaluate_fractions(l->values[c], cases, &columns[c], NULL, err);
    for (size_t i = 0; ok && i < cases->count; i++)
        for (size_t c = 0; ok && c < count; c++)
            ok = append_value(l, l->values[c], cases, &columns[c], i, lines, err) &&
                 buffer_append(lines, c + 1 < count ? "," : "\n", 1, err);
    free(columns);
    return ok;
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    lister *l = context;
    const buffer *lines = state;
    return lines->size == 0 || l->write(l, (char *)lines->bytes, lines->size, err);
}

static void release_layer(void *state)
{
    buffer_clear(state);
}

/* A guess: 5 characters for a whole number and 20 for another, in a buffer that grows by half. */
static holding lister_holds(const void *context, pass_size size)
{
    const lister *l = context;
    double width = 0;
    for (size_t c = 0; c < l->options->count; c++)
        width += l->types[c] == EXPR_NUMBER ? 20 : 5;
    const bool lists_all = l->options->scope.over != OVER_layers && !l->options->scope.where;
    return (holding){.per_layer = lists_all ? 1.5 * size.layer_positions * width : 0};
}

static bool list(const request *r, source *data, lister *l, error *err)
{
    const list_options *o = l->options = r->options;
    const case_consumer to = {l, sizeof(buffer), add_cases, end_layer, release_layer, lister_holds};
    query *q = query_open(r, data, &o->scope, err);
    question *asked = q ? query_ask(q, &o->scope, to, err) : NULL;
    bool ok = asked != NULL;
    for (size_t c = 0; ok && c < o->count; c++) {
        l->values[c] = query_compile(q, asked, o->texts[c], err);
        ok = l->values[c] != NULL;
        if (ok) l->types[c] = expr_type_of(l->values[c]);
    }
    if (ok) l->names = asked->names;
    ok = ok && query_run(q, err);
    query_close(q);
    return ok;
}

/* The header waits for the first lines, so that a refusal comes before any output. */
static bool write_csv(lister *l, char *lines, size_t size, error *err)
{
    for (size_t c = 0; l->rows == 0 && c < l->options->count; c++) {
        csv_print_field(l->options->texts[c], l->out->file);
        fputc(c + 1 < l->options->count ? ',' : '\n', l->out->file);
    }
    l->rows = 1;
    /* Readers skip an empty line, so a lone missing value is an empty field in quotes. */
    size_t written = 0;
    for (size_t i = 0; l->options->count == 1 && i < size; i++) {
        if (lines[i] != '\n' || (i > 0 && lines[i - 1] != '\n')) continue;
        fwrite(lines + written, 1, i - written, l->out->file);
        fputs("\"\"", l->out->file);
        written = i;
    }
    fwrite(lines + written, 1, size - written, l->out->file);
    return output_check(l->out, err);
}

/* Ends the field that starts at `*at`, and moves on to the next. */
static const char *take_field(char **at)
{
    char *field = *at, *end = field;
    while (*end != ',' && *end != '\n')
        end++;
    *end = '\0';
    *at = end + 1;
    return field;
}

static bool write_terms(lister *l, char *lines, size_t size, error *err)
{
    for (char *at = lines; at < lines + size;)
        fprintf(l->out->file, "%" PRIu64 " %s\n", ++l->rows, take_field(&at));
    return output_check(l->out, err);
}

static cell cell_of(const char *field)
{
    if (*field == 't' || *field == 'f') return NUM(*field == 't');
    if (!*field) return BLANK;
    const double value = strtod(field, NULL);
    return fabs(value) >= 0x1p53 && !strpbrk(field, ".e") ? STR(field) : NUM(value);
}

static bool write_cells(lister *l, char *lines, size_t size, error *err)
{
    for (size_t c = 0; l->rows == 0 && c < l->options->count; c++) {
        const char *name = l->options->texts[c];
        const expr_type type = l->types[c];
        COLUMNS(l->table, type == EXPR_CONDITION ? FLAG(name)
                          : type == EXPR_WHOLE   ? INTEGER(name)
                                                 : GENERAL(name, 12));
    }
    for (char *at = lines; at < lines + size; l->rows++) {
        if (l->rows == MOST_IN_A_REPORT)
            return FAIL(
                err,
                "this format takes at most %d cases; use --format csv, or narrow them with --where",
                MOST_IN_A_REPORT);
        for (size_t c = 0; c < l->options->count; c++)
            CELLS(l->table, cell_of(take_field(&at)));
    }
    return true;
}

static bool stream(const request *r, source *data, output *out, error *err)
{
    const bool bfile = output_listing_format(&r->output) == LISTING_BFILE;
    lister l = {.whole_only = bfile, .out = out, .write = bfile ? write_terms : write_csv};
    return list(r, data, &l, err) && (l.rows > 0 || l.write(&l, (char[]){""}, 0, err));
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const list_options *o = r->options;
    lister l = {.write = write_cells};
    l.table =
        report_add_table(out, "list", "Over %s%s%s%s", domains[o->scope.over]->name,
                         o->scope.over == OVER_columns
                             ? text_format(" %s", scope_extent(&o->scope, data->n).text).text
                             : "",
                         o->scope.where ? ", where " : "", o->scope.where ? o->scope.where : "");
    return list(r, data, &l, err) && (l.rows > 0 || write_cells(&l, (char[]){""}, 0, err));
}

/* Cuts `o->storage` at the commas that are not within brackets. */
static bool split(list_options *o, error *err)
{
    for (char *at = o->storage; at;) {
        char *first = at + strspn(at, " \t"), *end = first;
        for (int depth = 0; *end && (*end != ',' || depth > 0); end++)
            depth += (strchr("([{", *end) != NULL) - (strchr(")]}", *end) != NULL);
        at = *end ? end + 1 : NULL;
        while (end > first && strchr(" \t", end[-1]))
            end--;
        *end = '\0';
        if (o->count == MOST_EXPRESSIONS)
            return FAIL(err, "list takes at most %d expressions", MOST_EXPRESSIONS);
        for (size_t c = 0; c < o->count; c++)
            if (strcmp(o->texts[c], first) == 0)
                return FAIL(err, "two columns would be called '%.60s'", first);
        o->texts[o->count++] = first;
    }
    return true;
}

static bool prepare(request *r, error *err)
{
    list_options *o = r->options;
    const char *text = request_take_operand(r);
    if (!text) return FAIL(err, "list needs expressions, as in: %s", r->command->example);
    if (strlen(text) >= sizeof o->storage)
        return FAIL(err, "the list has more than %zu characters", sizeof o->storage - 1);
    memcpy(o->storage, text, strlen(text) + 1);
    const listing_format format = output_listing_format(&r->output);
    r->streams = format == LISTING_CSV || format > LISTING_LATEX;
    return split(o, err) && scope_prepare(r, &o->scope, err) &&
           (format != LISTING_BFILE || o->count == 1 || FAIL(err, "a b-file has one expression"));
}

static const option options[] = {
    SOURCE_OPTIONS,
    SCOPE_OPTIONS_WITH_COLUMNS(list_options),
    OPTION_LISTING_FORMAT(""),
    OPTION_OUTPUT_FILE,
    {0},
};

const command command_list = {
    .name = "list",
    .operands = "'EXPR, ...' SOURCE",
    .summary = "print any quantities, case by case",
    .description =
        "Prints the values for each case in order: as CSV, with each column headed by its "
        "expression; as an OEIS b-file of one whole number, indexed from 1; or up to "
        "100,000 cases as a report. Whole numbers are given in full.",
    .example = "chomp list 'a, count, median(d), max(a - b where c == d)' --over layers -n 20",
    .options = options,
    .options_size = sizeof(list_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .stream = stream,
    .analyse = analyse,
};
