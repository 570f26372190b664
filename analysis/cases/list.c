/* The values of a user's expressions, case by case. */
#include "analysis/cases/listing.h"
#include "common/text/items.h"

#include <string.h>

typedef struct {
    case_scope scope;
    listing what;
    char storage[4 * EXPR_LONGEST + 1]; /* for its texts */
} list_options;

static bool stream(const request *r, source *data, output *out, error *err)
{
    return listing_stream(&((const list_options *)r->options)->what, r, data, out, err);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    return listing_report(&((const list_options *)r->options)->what, r, data, out, err);
}

static bool split(list_options *o, error *err)
{
    listing *what = &o->what;
    *what = (listing){&o->scope, .part = "list"};
    for (char *rest = o->storage; rest;) {
        const char *text = item_take(&rest);
        if (what->count == MOST_LISTED)
            return FAIL(err, "list takes at most %d expressions", MOST_LISTED);
        for (size_t c = 0; c < what->count; c++)
            if (strcmp(what->texts[c], text) == 0)
                return FAIL(err, "two columns would be called '%.60s'", text);
        what->texts[what->count++] = text;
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
    if (!split(o, err) || !scope_prepare(r, &o->scope, err) || !listing_prepare(r, err))
        return false;
    return output_listing_format(&r->output) != LISTING_BFILE || o->what.count == 1 ||
           FAIL(err, "a b-file has one expression");
}

static const option options[] = {
    SOURCE_OPTIONS,
    SCOPE_OPTIONS(list_options),
    OPTION_LISTING_FORMAT("|npy"),
    OPTION_OUTPUT_FILE,
    {0},
};

const command command_list = {
    .name = "list",
    .operands = "'EXPR, ...' SOURCE",
    .summary = "print any quantities, case by case",
    .description =
        "Prints the values for each case in order: as CSV, with each column headed by its "
        "expression; as an OEIS b-file of one whole number, indexed from 1; as a NumPy array, of "
        "integers for rows and otherwise of doubles; or up to "
        "100,000 cases as a report. Whole numbers are given in full.",
    .example = "chomp list 'a, count, median(d), max(a - b where c == d)' --over layers -n 20",
    .options = options,
    .options_size = sizeof(list_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .stream = stream,
    .analyse = analyse,
};
