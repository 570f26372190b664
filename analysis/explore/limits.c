/* The paper's Table 3: the mean of each family's median ratios over a window of layers. Beside it
 * are an interval, a check of such intervals on the data themselves, and the opening slopes. */
#include "analysis/game/slope.h"
#include "analysis/source/family.h"

enum { CHECK_WINDOWS = 8 };

static bool add_window(report_table *t, const families *f, range window, error *err)
{
    for (family which = 0; which < FAMILIES; which++) {
        for (uint32_t row = 1; row < f->rows; row++) {
            estimate limit;
            if (!family_limit(f, which, row, window, &limit, err)) return false;
            CELLS(t, STR(limit_name(which, row).text), NUM(window.first), NUM(window.last),
                  STR(ratio_name(row, f->rows).text), ESTIMATE_CELLS(limit), NUM(limit.freedom));
        }
    }
    return true;
}

static void add_by_window(report *out, const report_table *limits, const range_list *windows)
{
    report_table *t = report_add_table(out, "by_window", "The limits as estimated on each window");
    COLUMNS(t, TEXT("limit"));
    for (size_t w = 0; w < windows->count; w++) {
        const range window = windows->items[w];
        COLUMNS(t, FIXED(text_format("%u:%u", window.first, window.last).text, 5));
    }
    const size_t each = report_rows(limits) / MAX(windows->count, 1);
    for (size_t i = 0; i < each; i++) {
        CELLS(t, report_cell(limits, i, "limit"));
        for (size_t w = 0; w < windows->count; w++)
            CELLS(t, report_cell(limits, w * each + i, "estimate"));
    }
}

typedef struct {
    size_t pairs, agreeing;
} agreement;

/* Two estimates agree if their difference is within its own interval of zero. */
static agreement compare_windows(const families *f, family which, uint32_t row, uint32_t windows)
{
    const uint32_t first = f->n / 3, width = (f->n - first) / windows;
    estimate found[CHECK_WINDOWS];
    agreement result = {0};
    size_t count = 0;
    error too_few;
    for (uint32_t w = 0; w < windows && width > 0; w++) {
        const range window = {first + w * width + 1, first + (w + 1) * width};
        if (!family_limit(f, which, row, window, &found[count], &too_few)) continue;
        const estimate *latest = &found[count++];
        for (const estimate *earlier = found; earlier < latest; earlier++) {
            const double margin =
                hypot(latest->high - latest->value, earlier->high - earlier->value);
            result.pairs++;
            result.agreeing += fabs(latest->value - earlier->value) <= margin;
        }
    }
    return result;
}

static void add_agreement(report *out, const families *f)
{
    report_table *t = report_add_table(
        out, "agreement", "How often estimates from disjoint windows of %u:%u agree, at %g%%",
        f->n / 3 + 1, f->n, 100 * f->level);
    COLUMNS(t, INTEGER("windows"), INTEGER("pairs"), INTEGER("agreeing"), FIXED("rate", 3));
    for (uint32_t windows = CHECK_WINDOWS / 2; windows <= CHECK_WINDOWS; windows *= 2) {
        agreement all = {0};
        for (family which = 0; which < FAMILIES; which++) {
            for (uint32_t row = 1; row < f->rows; row++) {
                const agreement one = compare_windows(f, which, row, windows);
                all.pairs += one.pairs;
                all.agreeing += one.agreeing;
            }
        }
        CELLS(t, NUM(windows), NUM(all.pairs), NUM(all.agreeing),
              NUM((double)all.agreeing / (double)all.pairs));
    }
}

bool analyse_limits(source *data, const parameters *given, report *out, error *err)
{
    if (given->pooled) return analyse_pooled(data, given, out, err);
    families f;
    if (!families_init(&f, data, given, err)) return false;
    range_list windows = given->ranges;
    if (windows.count == 0) windows = (range_list){1, {families_last_window(f.n)}};

    report_table *t = report_add_table(
        out, "limits", "The mean of the layer medians in each family, with %g%% intervals",
        100 * f.level);
    COLUMNS(t, TEXT("limit"), INTEGER("first_a"), INTEGER("last_a"), TEXT("ratio"),
            ESTIMATE_COLUMNS(7), INTEGER("df"));
    uint32_t last_a = 0;
    for (range *window = windows.items; window < windows.items + windows.count; window++) {
        if (!source_clip(data, window, err) || !add_window(t, &f, *window, err)) return false;
        last_a = MAX(last_a, window->last);
    }
    if (windows.count > 1) add_by_window(out, t, &windows);
    report_opening_slopes(out, &f, last_a);
    add_agreement(out, &f);
    report_note(out, "The medians move in slow waves, so the noise is measured on the longer "
                     "stretch from half of each window's end. An interval is for the level "
                     "around that window: none covers a slow drift beyond it.");
    report_note(out,
                "A slope is left blank if its row has fewer than %d openings, or for W, if layers "
                "are missing.",
                SLOW_NOISE_LEAST_POINTS);
    return true;
}
