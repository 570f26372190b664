/* Whether data are intact, and whether they are exactly the P-positions.
 *
 * No single check is both complete and affordable. The definition is complete but reaches only
 * small boards; a fresh solve reaches far, but trusts the sieve. So several run, and each
 * reports exactly what it covered. A fault is a result and not an error: the other checks still
 * run. */
#include "analysis/command/command.h"
#include "analysis/game/verify/checks.h"
#include "common/report/quote.h"

#include <stdarg.h>

void check_fault(check_result *result, const char *format, ...)
{
    if (*result->fault) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result->fault, sizeof result->fault, format, arguments);
    va_end(arguments);
}

bool check_each_layer(source *data, uint32_t n, layer_visitor visitor, error *err)
{
    const consumer to = consumer_of_whole_layers(&visitor);
    return source_scan_subset(data, n, &to, err);
}

static bool count_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a;
    (void)err;
    *(uint64_t *)context += layer->count;
    return true;
}

/* Reading a table verifies its checksums and its order, so a pass that only counts is the check. */
static bool check_integrity(source *data, const verify_options *o, check_result *result, error *err)
{
    uint64_t count = 0;
    if (!check_each_layer(data, data->n, (layer_visitor){count_layer, &count}, err)) return false;
    result->scope =
        text_format("%s%s distinct positions to a = %u",
                    data->store->kind == SOURCE_TABLE ? "the checksums and order of " : "",
                    text_of_count(count).text, data->n);
    return check_kept_summary(data, o, result, err);
}

typedef enum { OF_POSITIONS, OF_SUMMARY, OF_CERTIFICATE } subject;

static const struct {
    const char *name;
    check *run;
    subject of;
} checks[] = {
    {"integrity", check_integrity, OF_POSITIONS},
    {"definition", check_small_layers, OF_POSITIONS},
    {"samples", check_samples, OF_POSITIONS},
    {"unique extension", check_unique_extension, OF_POSITIONS},
    {"two rows", check_two_rows, OF_POSITIONS},
    {"three rows", check_three_rows, OF_POSITIONS},
    {"fresh solve", check_fresh_solve, OF_POSITIONS},
    {"fresh solve", check_fresh_summary, OF_SUMMARY},
    {"replay", check_certificate, OF_CERTIFICATE},
};

/* Between them the checks pass over all the data seven times, and solve afresh once. */
static void announce_checks(const source *data)
{
    enum { WHOLE_PASSES = 7 };
    const sieve_options fresh = {data->rows, check_solvable_n(data)};
    const double seconds = WHOLE_PASSES * store_pass_seconds(data->store, &data->options, data->n) +
                           sieve_core_seconds(&fresh, 0);
    console_announce(data->options.terminal, "running all the checks", seconds,
                     data->options.solve.threads);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const verify_options *o = r->options;
    const source_kind kind = data->store->kind;
    const subject given = kind == SOURCE_CERTIFICATE ? OF_CERTIFICATE
                          : kind == SOURCE_SUMMARY   ? OF_SUMMARY
                                                     : OF_POSITIONS;
    if (given != OF_POSITIONS) {
        const char *why = given == OF_SUMMARY ? "on a summary" : "on a certificate";
        request_unused(r, &o->samples, why);
        request_unused(r, &o->seed, why);
        if (given == OF_CERTIFICATE) request_unused(r, &r->source.solve.n, why);
    }
    const bool has_positions = kind == SOURCE_SOLVER || kind == SOURCE_TABLE || kind == SOURCE_CSV;
    if (has_positions && !data->rehearses) announce_checks(data);
    report_table *t = report_add_table(out, "checks", "Verification of %s", data->name);
    COLUMNS(t, TEXT("check"), TEXT("result"), PROSE("scope", 35), UNLESS_EMPTY(PROSE("fault", 30)));
    size_t skipped = 0;
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        check_result result = {0};
        if (checks[i].of != given) continue;
        if (!checks[i].run(data, o, &result, err)) return false;
        CELLS(t, STR(checks[i].name),
              STR(*result.fault    ? "FAILED"
                  : result.skipped ? "skipped"
                                   : "passed"),
              STR(result.scope.text), *result.fault ? STR(result.fault) : BLANK);
        out->refuted = out->refuted || *result.fault;
        skipped += result.skipped;
    }
    if (given == OF_SUMMARY)
        report_caution(
            out, "A summary has no positions, so it can only be compared with a fresh solve.");
    report_finding(out, out->refuted ? "The verification failed."
                        : skipped    ? "Every check that was run passed."
                                     : "Every check passed.");
    if (out->refuted)
        report_summary(out, "A fault was found by: %s.",
                       quote_rows_where(t, "check", "result", "FAILED").text);
    return true;
}

static bool prepare(request *r, error *err)
{
    (void)err;
    r->source.takes_certificate = true;
    return true;
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"samples", "COUNT", "how many random positions to test", FIELD(verify_options, samples),
     .initial = "1000", .least = 1, .most = 100000},
    OPTION_SEED(verify_options),
    REPORT_OPTIONS,
    {0},
};

const command command_verify = {
    .name = "verify",
    .operands = "SOURCE",
    .summary = "check that data are intact, and are exactly the P-positions",
    .description =
        "Checks that a file is intact, and holds exactly the P-positions. First come tests that do "
        "not use the sieve: the definition of a P-position, on all small positions and on random "
        "ones; unique extension in every row; and the games of two and three rows. Then the file "
        "is compared with a fresh solve, and the first wrong, missing or extra position is named. "
        "Given a certificate from `chomp periods`, it checks that proof from b = 0, with code that "
        "is separate from the prover's.",
    .example = "chomp positions -n 30 | chomp verify -",
    .options = options,
    .options_size = sizeof(verify_options),
    .needs = NEEDS_LAYERS,
    .verifies = true,
    .takes_file_as_it_is = true,
    .prepare = prepare,
    .analyse = analyse,
};
