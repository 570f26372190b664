/* Whether data are intact, and whether they are exactly the P-positions. */
#include "analysis/game/verify/checks.h"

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
    (void)a, (void)err;
    *(uint64_t *)context += layer->count;
    return true;
}

static bool check_integrity(source *data, const parameters *given, check_result *result, error *err)
{
    (void)given;
    uint64_t count = 0;
    if (!check_each_layer(data, data->n, (layer_visitor){count_layer, &count}, err)) return false;
    result->scope = text_format("%s%s distinct positions to a = %u",
                                data->kind == SOURCE_TABLE ? "the checksums and order of " : "",
                                text_of_count(count).text, data->n);
    return true;
}

static const struct {
    const char *name;
    check *run;
    bool of_positions;
} checks[] = {
    {"integrity", check_integrity, true},     {"definition", check_small_layers, true},
    {"samples", check_samples, true},         {"unique extension", check_unique_extension, true},
    {"two rows", check_two_rows, true},       {"three rows", check_three_rows, true},
    {"fresh solve", check_fresh_solve, true}, {"fresh solve", check_fresh_summary, false},
};

bool analyse_verify(source *data, const parameters *given, report *out, error *err)
{
    report_table *t = report_add_table(out, "checks", "Verification of %s", data->name);
    COLUMNS(t, TEXT("check"), TEXT("result"), PROSE("scope", 35), PROSE("fault", 30));
    size_t skipped = 0;
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        check_result result = {0};
        if (checks[i].of_positions != source_has_positions(data)) continue;
        if (!checks[i].run(data, given, &result, err)) return false;
        CELLS(t, STR(checks[i].name),
              STR(*result.fault    ? "FAILED"
                  : result.skipped ? "skipped"
                                   : "passed"),
              STR(result.scope.text), *result.fault ? STR(result.fault) : BLANK);
        out->refuted = out->refuted || *result.fault;
        skipped += result.skipped;
    }
    if (!source_has_positions(data))
        report_note(out,
                    "A summary has no positions, so it can only be compared with a fresh solve.");
    report_note(out, out->refuted ? "The verification failed."
                     : skipped    ? "Every check that was run passed."
                                  : "Every check passed.");
    data->whole_to = data->n; /* the report says all that a caveat would */
    return true;
}
