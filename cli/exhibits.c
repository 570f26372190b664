#include "cli/exhibits.h"

#include "analysis/paper/runs.h"
#include "analysis/source/family.h"

/* The windows that give the paper's three columns, and then the default, which it states. */
static void table3_windows(parameters *given, uint32_t n)
{
    static const range windows[] = {{400, 499}, {1800, 2000}, {2750, 3000}};
    for (size_t i = 0; i < COUNT_OF(windows); i++)
        if (windows[i].last <= n) given->ranges.items[given->ranges.count++] = windows[i];
    given->ranges.items[given->ranges.count++] = families_last_window(n);
}

#define FAR .stored = (&embedded_results_runs_4x10000_csv)
#define FIVE_ROWS .stored = (&embedded_results_runs_5x700_csv)
#define THREE_ROWS .rows = 3, .solve_to = 10000
#define IDENTIFY(name, ...) .given = {.limit = (name), .shown = 5, .candidates = __VA_ARGS__}

const exhibit exhibits[] = {
    {"table1", analyse_positions, .solve_to = 4},
    {"table2", analyse_gaps},
    {"table3", analyse_limits, .adapt = table3_windows},
    {"figure1", NULL, &figure_bands},
    {"figure2", analyse_autocorr, &figure_autocorr, .solve_to = 500},
    {"ratios", NULL, &figure_ratios},
    {"families", analyse_families},
    {"link", NULL, &figure_link},
    {"layers", NULL, &figure_layers, .solve_to = 300},
    {"fit", analyse_fit, &figure_fit},
    {"quadratic", analyse_quadratic},
    {"predict", analyse_predict, &figure_predict},
    {"structure", analyse_structure, .solve_to = 500},
    {"pooled", analyse_pooled, .solve_to = 500},
    {"autocorr", analyse_autocorr, .solve_to = 1000},
    {"chisq", analyse_chisq, &figure_chisq, .solve_to = 100},
    {"classify", analyse_classify, .solve_to = 100},
    {"cone", analyse_cone, &figure_cone, .solve_to = 1000},
    {"slices", NULL, &figure_slices, .solve_to = 300},
    {"periods", analyse_periods, .solve_to = 1000},
    {"L3H", analyse_identify, &figure_candidates, IDENTIFY("L3H", PAPER_L3H_CANDIDATES)},
    {"L3L", analyse_identify, &figure_candidates, IDENTIFY("L3L", PAPER_L3L_CANDIDATES)},
    {"claims", analyse_claims},

    {"openings", NULL, &figure_openings, .rows = 14, .solve_to = 14},
    {"rows3", analyse_families, THREE_ROWS},
    {"rows3-link", NULL, &figure_link, .rows = 3, .solve_to = 1000},
    {"rows3-S2", analyse_identify, THREE_ROWS, IDENTIFY("S2", {1, {"1 + sqrt(2)/2"}})},
    {"rows3-W3", analyse_identify, THREE_ROWS, IDENTIFY("W3", {1, {"1 + sqrt(2)"}})},
    {"rows3-L2L", analyse_identify, THREE_ROWS, IDENTIFY("L2L", {1, {"sqrt(2)/4"}})},
    {"rows3-L2H", analyse_identify, THREE_ROWS, IDENTIFY("L2H", {1, {"1/2"}})},
    {"rows5", analyse_families, FIVE_ROWS},
    {"rows5-link", NULL, &figure_link, FIVE_ROWS, .given.ranges = {1, {{76, 700}}}},
    {"rows5-limits", analyse_limits, FIVE_ROWS},

    {"far-ratios", NULL, &figure_ratios, FAR},
    {"far-families", analyse_families, FAR},
    {"far-gaps", analyse_gaps, FAR, .given.step = 1000},
    {"far-limits", analyse_limits, FAR},
    {"far-waves", analyse_waves, FAR},
    {"far-fit", analyse_fit, FAR, .given.ranges = {1, {{500, 3000}}}},
    {"far-L3H", analyse_identify, &figure_candidates, FAR, IDENTIFY("L3H", PAPER_L3H_CANDIDATES)},
    {"far-L3L", analyse_identify, &figure_candidates, FAR, IDENTIFY("L3L", PAPER_L3L_CANDIDATES)},
    {"far-S2", analyse_identify, FAR, IDENTIFY("S2", {1, {"16/7"}})},
    {0},
};
