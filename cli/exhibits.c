#include "cli/exhibits.h"

#include "analysis/audit/runs.h"
#include "analysis/layers/family.h"

/* The windows that give the paper's three columns, and then the default, which it states. */
static void table3_windows(parameters *given, uint32_t n)
{
    static const range windows[] = {{400, 499}, {1800, 2000}, {2750, 3000}};
    for (size_t i = 0; i < COUNT_OF(windows); i++)
        if (windows[i].last <= n) given->ranges.items[given->ranges.count++] = windows[i];
    given->ranges.items[given->ranges.count++] = families_last_window(n);
}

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
    {"L3H", analyse_identify, &figure_candidates,
     .given = {.limit = "L3H", .shown = 5, .candidates = PAPER_L3H_CANDIDATES}},
    {"L3L", analyse_identify, &figure_candidates,
     .given = {.limit = "L3L", .shown = 5, .candidates = PAPER_L3L_CANDIDATES}},
    {"claims", analyse_claims},
    {0},
};
