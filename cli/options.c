#include "cli/options.h"

#include "common/relay.h"

#include <string.h>
#include <strings.h>

enum { MOST_LAG = 10000, MOST_MODULUS = 10000 };

_Static_assert(sizeof(domain) == sizeof(uint32_t), "a choice is stored as a uint32_t");

#define GIVEN(field) offsetof(request, given.field)
#define SOLVE(field) offsetof(request, source.solve.field)

const option options[OPTION_COUNT] = {
    [OPTION_N] = {"columns", "N", "solve up to a = N; with a file, keep only a <= N", SOLVE(n),
                  VALUE_WHOLE, 1, MAX_LENGTH, 'n'},
    [OPTION_ROWS] = {"rows", "K", "the number of rows (default 4)", SOLVE(rows), VALUE_WHOLE, 1,
                     MAX_ROWS, 'k'},
    [OPTION_THREADS] = {"threads", "T", "threads to use (default: one for each core)",
                        SOLVE(threads), VALUE_WHOLE, 1, RELAY_MAX_THREADS},
    [OPTION_KERNEL] = {"kernel", "NAME", "the sieve's kernel (default: the fastest that can run)",
                       SOLVE(kernel), VALUE_TEXT},
    [OPTION_OUTPUT] = {"output", "FILE", "write to FILE and not to standard output",
                       offsetof(request, output), VALUE_PATH, .letter = 'o'},
    [OPTION_FOLDER] = {"output", "DIR", "the folder to write in", offsetof(request, output),
                       VALUE_PATH, .letter = 'o'},
    [OPTION_FORMAT] = {"format", "text|csv|json|latex",
                       "the form of the output (default: by the extension of -o, or else text)",
                       offsetof(request, format), VALUE_CHOICE},
    [OPTION_PART] = {"part", "NAME", "give only this table of the report", offsetof(request, part),
                     VALUE_TEXT},
    [OPTION_RANGE] = {"range", "LO:HI", "the layers to use", GIVEN(ranges), VALUE_RANGES, 0, 1},
    [OPTION_WINDOWS] = {"range", "LO:HI,...",
                        "the window, or several (default: the last sixth of the layers)",
                        GIVEN(ranges), VALUE_RANGES, 0, MOST_ITEMS},
    [OPTION_THRESHOLD] = {"threshold", "X",
                          "a layer is HIGH if its last row's median over a exceeds X (default "
                          "0.21 for four rows, otherwise found from the data)",
                          GIVEN(threshold), VALUE_FRACTION},
    [OPTION_LEVEL] = {"level", "P", "the confidence level of intervals (default 0.95)",
                      GIVEN(level), VALUE_FRACTION},
    [OPTION_STEP] = {"step", "S", "the step", GIVEN(step), VALUE_WHOLE, 1, MAX_LENGTH},
    [OPTION_POOLED] = {"pooled", "", "take medians over all positions, with the families unsplit",
                       GIVEN(pooled), VALUE_NONE},
    [OPTION_FAMILY] = {"family", "high|low", "only this family", GIVEN(family), VALUE_CHOICE, 1},
    [OPTION_ALPHA] = {"alpha", "LO:HI", "the bounds on the exponent (default 0.05:3)", GIVEN(alpha),
                      VALUE_REALS, 0, 20},
    [OPTION_MOD] = {"mod", "M,LO:HI,...", "the moduli", GIVEN(moduli), VALUE_MODULI, 2, MOST_ITEMS},
    [OPTION_SCAN] = {"scan", "LO:HI", "the moduli to compare with (default 2:200)", GIVEN(scan),
                     VALUE_MODULI, 2, 1},
    [OPTION_LAG] = {"lag", "L", "the lag to test for a peak (default 112)", GIVEN(lag), VALUE_WHOLE,
                    1, MOST_LAG},
    [OPTION_MAX_LAG] = {"max-lag", "L", "the longest lag (default 350)", GIVEN(max_lag),
                        VALUE_WHOLE, 1, MOST_LAG},
    [OPTION_PERIOD] = {"mod", "M", "the period to look for in the residuals (default 112)",
                       GIVEN(lag), VALUE_WHOLE, 2, MOST_LAG},
    [OPTION_SEED] = {"seed", "S", "the seed for random choices (default 1)", GIVEN(seed),
                     VALUE_WHOLE, 1, UINT32_MAX},
    [OPTION_OF] = {"of", "EXPR", "the quantity to use in place of the paper's", GIVEN(of),
                   VALUE_TEXT},
    [OPTION_OVER] = {"over", "positions|triples|layers",
                     "what the expressions range over (default positions)", GIVEN(over),
                     VALUE_CHOICE},
    [OPTION_WHERE] = {"where", "EXPR", "only the cases in which this is true", GIVEN(where),
                      VALUE_TEXT},
    [OPTION_BY] = {"by", "EXPR", "make a group for each value of this", GIVEN(by), VALUE_TEXT},
    [OPTION_AGAINST] = {"against", "EXPR", "the horizontal axis of scatter", GIVEN(against),
                        VALUE_TEXT},
    [OPTION_FILE] = {"file", "FILE",
                     "check these in place of EXPR, one on each line as NAME: EXPR [; over layers] "
                     "[; where EXPR]",
                     GIVEN(file), VALUE_PATH},
    [OPTION_SHOW] = {"show", "COUNT", "how many to show", GIVEN(shown), VALUE_WHOLE, 1, 100},
    [OPTION_EXPORT] = {"format", "text|csv|json|latex|npy|bfile",
                       "the form of the output (default csv, or npy for -o FILE.npy)",
                       offsetof(request, format), VALUE_CHOICE},
    [OPTION_COLUMN] = {"column", "ROW", "the row that a b-file lists (default: the last)",
                       GIVEN(column), VALUE_TEXT},
    [OPTION_LIMIT] = {"limit", "NAME",
                      "a limit (L1H, L2H, L3H, L1L, L2L, L3L) or a slope of the openings (S2, S3, "
                      "S4, W2, W3, W4)",
                      GIVEN(limit), VALUE_TEXT},
    [OPTION_ERROR] =
        {"error", "E",
         "the uncertainty (default: half a unit of the last digit, or the limit's own)",
         GIVEN(uncertainty), VALUE_FRACTION},
    [OPTION_CANDIDATE] = {"candidate", "EXPR", "a closed form of your own; may be repeated",
                          GIVEN(candidates), VALUE_TEXTS, 0, MOST_ITEMS},
    [OPTION_MAX_DENOMINATOR] = {"max-denominator", "Q", "of a fraction (default 2000)",
                                GIVEN(bounds.denominator), VALUE_WHOLE, 1, 10000},
    [OPTION_MAX_RADICAL] = {"max-radical", "M",
                            "bounds |p|, r and s in (p + q*sqrt(r))/s (default 50)",
                            GIVEN(bounds.radical), VALUE_WHOLE, 1, 200},
    [OPTION_MAX_MULTIPLIER] = {"max-multiplier", "M", "bounds |q| there (default 10)",
                               GIVEN(bounds.multiplier), VALUE_WHOLE, 1, 50},
    [OPTION_MAX_COEFFICIENT] = {"max-coefficient", "M", "of a polynomial (default 10)",
                                GIVEN(bounds.coefficient), VALUE_WHOLE, 1, 30},
    [OPTION_DEGREE] = {"max-degree", "D",
                       "1 for fractions only, 2 to add radicals, 3 to add cubics (default 3)",
                       GIVEN(bounds.degree), VALUE_WHOLE, 1, 3},
    [OPTION_BOARD_ROWS] = {"rows", "K", "the rows of the boards (default 4)", SOLVE(rows),
                           VALUE_WHOLE, 1, MAX_LENGTH, 'k'},
    [OPTION_ALL] = {"all", "", "include the boards with fewer rows", GIVEN(all_boards), VALUE_NONE},
    [OPTION_RESUME] =
        {"resume", "",
         "continue an unfinished table, repair a damaged one, or extend one to a larger n",
         offsetof(request, resume), VALUE_NONE},
    [OPTION_FORCE] = {"force", "", "replace the table if it exists", offsetof(request, force),
                      VALUE_NONE},
    [OPTION_TABLE] = {"table", "TABLE", "look the moves up in a table from `chomp solve -o`",
                      offsetof(request, source.path), VALUE_PATH},
    [OPTION_SAMPLES] = {"samples", "COUNT", "how many random positions to test (default 1000)",
                        GIVEN(samples), VALUE_WHOLE, 1, 100000},
    [OPTION_MAX_C] =
        {"max-c", "C",
         "the longest third row, which bounds the memory (default 40, or 5 above four rows)",
         GIVEN(max_c), VALUE_WHOLE, 1, MAX_LENGTH},
    [OPTION_MAX_B] = {"max-b", "B", "look no further than this b", GIVEN(max_b), VALUE_WHOLE, 1,
                      MAX_LENGTH},
    [OPTION_MIN_REPEATS] = {"min-repeats", "R", "how often a period must repeat (default 3)",
                            GIVEN(min_repeats), VALUE_WHOLE, 2, MAX_LENGTH},
};

static bool store_whole(const char *text, uint32_t least, uint32_t most, uint32_t *into, error *err)
{
    uint64_t value;
    if (!text_to_whole(text, least, most, &value, err)) return false;
    *into = (uint32_t)value;
    return true;
}

static bool store_fraction(const char *text, double *into, error *err)
{
    return text_to_real(text, into, err) &&
           ((*into > 0 && *into < 1) || FAIL(err, "%s is not strictly between 0 and 1", text));
}

static bool store_choice(const option *o, const char *text, uint32_t *into, error *err)
{
    *into = o->least;
    for (const char *choice = o->placeholder;; (*into)++) {
        const size_t length = strcspn(choice, "|");
        if (strlen(text) == length && strncasecmp(text, choice, length) == 0) return true;
        if (!choice[length]) return FAIL(err, "'%.40s' is not one of %s", text, o->placeholder);
        choice += length + 1;
    }
}

/* Cuts "LO:HI" in two and returns HI. One number stands for both. */
static const char *split_range(short_text *text)
{
    char *colon = strchr(text->text, ':');
    if (!colon) return text->text;
    *colon = '\0';
    return colon + 1;
}

static bool in_order(double first, double last, error *err)
{
    return first <= last ||
           FAIL(err, "%.10g:%.10g is reversed; write %.10g:%.10g", first, last, last, first);
}

static bool store_range(const option *o, short_text *text, range *into, error *err)
{
    const uint32_t most = o->kind == VALUE_MODULI ? MOST_MODULUS : MAX_LENGTH;
    const char *last = split_range(text);
    if (!store_whole(text->text, o->least, most, &into->first, err) ||
        !store_whole(last, o->least, most, &into->last, err))
        return FAIL_IN(err, "expected %s", o->placeholder);
    return in_order(into->first, into->last, err);
}

static bool store_reals(const option *o, const char *text, real_range *into, error *err)
{
    static const double least = 0.001;
    short_text first = text_format("%s", text);
    const char *last = split_range(&first);
    return text_to_real(first.text, &into->first, err) && text_to_real(last, &into->last, err) &&
           in_order(into->first, into->last, err) &&
           ((into->first >= least && into->last <= o->most) ||
            FAIL(err, "the bounds must be from %g to %u", least, o->most));
}

static bool store_ranges(const option *o, const char *text, range_list *into, error *err)
{
    for (;; text++) {
        const size_t length = strcspn(text, ",");
        short_text item = text_format("%.*s", (int)length, text);
        if (into->count == o->most) return FAIL(err, "give at most %u here", o->most);
        if (length >= sizeof item.text) return FAIL(err, "'%.40s...' is too long", text);
        if (!store_range(o, &item, &into->items[into->count++], err)) return false;
        if (!*(text += length)) return true;
    }
}

static bool store_texts(const char *text, text_list *into, error *err)
{
    if (into->count == MOST_ITEMS) return FAIL(err, "give at most %d", MOST_ITEMS);
    into->items[into->count++] = text;
    return true;
}

static bool store(const option *o, const char *text, void *into, error *err)
{
    switch (o->kind) {
    case VALUE_NONE: return *(bool *)into = true;
    case VALUE_WHOLE: return store_whole(text, o->least, o->most, into, err);
    case VALUE_FRACTION: return store_fraction(text, into, err);
    case VALUE_CHOICE: return store_choice(o, text, into, err);
    case VALUE_REALS: return store_reals(o, text, into, err);
    case VALUE_MODULI:
    case VALUE_RANGES: return store_ranges(o, text, into, err);
    case VALUE_TEXTS: return store_texts(text, into, err);
    case VALUE_TEXT:
    case VALUE_PATH: break;
    }
    *(const char **)into = text;
    return *text || FAIL(err, "the value is empty");
}

bool option_store(option_id id, const char *text, request *into, error *err)
{
    const option *o = &options[id];
    const bool repeats = o->kind == VALUE_TEXTS ||
                         ((o->kind == VALUE_RANGES || o->kind == VALUE_MODULI) && o->most > 1);
    const bool ok = (!into->seen[id] || repeats || FAIL(err, "given twice")) &&
                    store(o, text, (char *)into + o->offset, err);
    into->seen[id] = true;
    return ok || (o->letter ? FAIL_IN(err, "-%c", o->letter) : FAIL_IN(err, "--%s", o->name));
}
