/* The list of commands. A new analysis needs one entry here. */
#include "cli/command.h"

/* clang-format off */
#define SOURCE_OPTIONS {OPTION_N}, {OPTION_ROWS}, {OPTION_THREADS}, {OPTION_KERNEL}
#define REPORT_OPTIONS {OPTION_FORMAT}, {OPTION_PART}, {OPTION_OUTPUT}
/* clang-format on */

const command commands[] = {
    {"solve", "-n N", "find the P-positions, and summarise each layer",
     "Prints one CSV line for each a: how many P-positions the layer has, the medians of its other "
     "rows, and the length to which the winning opening on the board with a columns cuts each row.",
     "chomp solve -n 10", .run = run_solve,
     .options = {{OPTION_N, "the longest first row"},
                 {OPTION_ROWS},
                 {OPTION_THREADS},
                 {OPTION_KERNEL},
                 {OPTION_OUTPUT, "also keep every position, in a table such as FILE.chomp"},
                 {OPTION_RESUME},
                 {OPTION_FORCE},
                 {OPTION_FORMAT, "the form of the summary (default csv)"}}},
    {"positions", "SOURCE", "list the P-positions",
     "Prints the P-positions in lexicographic order: as CSV, as a NumPy array, as an OEIS b-file "
     "of one row, or up to 100,000 of them as a report.",
     "chomp positions -n 50 --where 'c == 6 && d == 3'", .run = run_positions,
     .options = {SOURCE_OPTIONS,
                 {OPTION_WHERE},
                 {OPTION_RANGE},
                 {OPTION_EXPORT},
                 {OPTION_COLUMN},
                 {OPTION_OUTPUT}}},
    {"moves", "A B C ...", "whether a position is P or N, and its winning moves",
     "Takes the row lengths from the top, and gives each winning move as the row and column of the "
     "square to take, counted from 1.",
     "chomp moves 80 50 30 10", .run = run_moves,
     .options = {{OPTION_TABLE}, {OPTION_THREADS}, REPORT_OPTIONS}},
    {"openings", "-k K -n N", "the winning openings of the boards K x 1 to K x N",
     "Lists every winning first move, as the row and column of the square to take. It solves the "
     "cheaper of the board and its transpose, so one side may be long. A table may be given in "
     "place of -k and -n.",
     "chomp openings -k 8 -n 10", analyse_openings, run_openings,
     .options = {{OPTION_N, "the most columns"},
                 {OPTION_BOARD_ROWS},
                 {OPTION_ALL},
                 {OPTION_THREADS},
                 REPORT_OPTIONS}},
    {"verify", "SOURCE", "check that data are intact, and are exactly the P-positions",
     "Checks integrity, then the definition of a P-position on all small positions and on random "
     "ones, unique extension in every row, and the cases of two and three rows. None of that uses "
     "the sieve. It then compares with a fresh solve, and names the first wrong, missing or extra "
     "position.",
     "chomp positions -n 30 | chomp verify -", analyse_verify, run_verify,
     .options = {SOURCE_OPTIONS, {OPTION_SAMPLES}, {OPTION_SEED}, REPORT_OPTIONS}},
    {"check", "EXPR SOURCE", "test a conjecture",
     "Says that a condition holds in every case, or gives the smallest counterexamples, their "
     "number and the last a that has one. The exit status is 0 if it holds, 1 if it fails, and 2 "
     "if no case was selected.",
     "chomp check 'a - b <= 1.3*c + 3' -n 300", analyse_check, run_expression,
     .options = {SOURCE_OPTIONS,
                 {OPTION_OVER},
                 {OPTION_WHERE},
                 {OPTION_RANGE},
                 {OPTION_FILE},
                 {OPTION_SHOW, "how many counterexamples to show (default 5)"},
                 {OPTION_THRESHOLD},
                 REPORT_OPTIONS}},
    {"stats", "EXPR SOURCE", "describe any quantity, by group",
     "Gives the count, mean, standard deviation, extremes and quantiles, in bounded memory, and "
     "says whether the quantiles are exact.",
     "chomp stats 'd/a' --by 'a % 7' --where 'c > 0' -n 200", analyse_stats, run_expression,
     .options = {SOURCE_OPTIONS,
                 {OPTION_OVER},
                 {OPTION_WHERE},
                 {OPTION_BY},
                 {OPTION_RANGE},
                 {OPTION_THRESHOLD},
                 REPORT_OPTIONS}},
    {"identify", "VALUE | --limit NAME SOURCE", "rank closed forms for a value or a limit",
     "Searches fractions, radicals and roots of cubics, and ranks them by fit and simplicity "
     "together. For each it gives the error in units of the uncertainty, and how many forms as "
     "simple would land as close by chance. `chomp plot candidates` draws the comparison.",
     "chomp identify --limit L3H -n 500 --candidate 1/4 --candidate '(32-5*sqrt(23))/32'",
     analyse_identify, run_identify,
     .options = {SOURCE_OPTIONS,
                 {OPTION_LIMIT},
                 {OPTION_ERROR},
                 {OPTION_CANDIDATE},
                 {OPTION_RANGE, "the layers to estimate the limit on (default: as for limits)"},
                 {OPTION_SHOW, "how many forms to show (default 10)"},
                 {OPTION_MAX_DENOMINATOR},
                 {OPTION_MAX_RADICAL},
                 {OPTION_MAX_MULTIPLIER},
                 {OPTION_MAX_COEFFICIENT},
                 {OPTION_DEGREE},
                 {OPTION_THRESHOLD},
                 {OPTION_LEVEL},
                 REPORT_OPTIONS}},
    {"families", "SOURCE", "each layer's median ratios, family and opening",
     "Gives each layer's medians over a, its family (HIGH or LOW) and the row of its board's "
     "winning opening, and counts how the families line up with those rows.",
     "chomp families -n 300 --range 290:300", analyse_families,
     .options = {SOURCE_OPTIONS, {OPTION_RANGE}, {OPTION_THRESHOLD}, REPORT_OPTIONS}},
    {"gaps", "SOURCE", "the gap between the families (the paper's Table 2)",
     "Gives the lowest HIGH median, the highest LOW median and the share of HIGH layers in "
     "successive ranges of a, and shows how little the threshold matters.",
     "chomp solve -n 500 | chomp gaps - --step 100", analyse_gaps,
     .options = {SOURCE_OPTIONS,
                 {OPTION_RANGE,
                  "the layers to use (default: from 200, or from n/2 if that is less)"},
                 {OPTION_STEP, "the width of a range (default 500)"},
                 {OPTION_THRESHOLD},
                 REPORT_OPTIONS}},
    {"limits", "SOURCE", "each family's limiting ratios (the paper's Table 3)",
     "Estimates each limit as the mean of a family's layer medians over a window, with an interval "
     "that allows for their slow waves. L3H is the limit of d/a in the HIGH family. S2 is the "
     "slope of a against the length left by openings in row 2, and W2 its slope against their "
     "number.",
     "chomp limits -n 500 --range 400:499", analyse_limits,
     .options = {SOURCE_OPTIONS,
                 {OPTION_WINDOWS},
                 {OPTION_POOLED},
                 {OPTION_THRESHOLD},
                 {OPTION_LEVEL},
                 REPORT_OPTIONS}},
    {"fit", "SOURCE", "the power law L + C*a^-alpha for each limit",
     "Fits each family's median ratios by least squares. It gives an interval for L and the "
     "profile over alpha, compares the fit with a constant, and says when alpha is on a bound or L "
     "is not identified. Layers beyond --range are used to score it.",
     "chomp fit -n 500 --family high --alpha 0.05:3", analyse_fit,
     .options = {SOURCE_OPTIONS,
                 {OPTION_RANGE, "the layers to fit (default: all but the first sixth)"},
                 {OPTION_FAMILY},
                 {OPTION_ALPHA},
                 {OPTION_OF, "fit this expression over layers, such as count/a^2"},
                 {OPTION_THRESHOLD},
                 {OPTION_LEVEL},
                 REPORT_OPTIONS}},
    {"quadratic", "SOURCE", "the quadratic with the roots L1 and L2",
     "Gives the sum and product of each family's L1 and L2 with intervals, and the roots and "
     "residual of their quadratic. The residual is zero by construction.",
     "chomp quadratic -n 500", analyse_quadratic,
     .options = {SOURCE_OPTIONS,
                 {OPTION_RANGE, "the window (default: the last sixth of the layers)"},
                 {OPTION_THRESHOLD},
                 {OPTION_LEVEL},
                 REPORT_OPTIONS}},
    {"predict", "SOURCE", "predict a layer's family from a mod m",
     "Scores a majority vote in each residue on its own layers, on shuffled labels and on held-out "
     "layers. Those are the layers after --range, or else its second half. The base rate and the "
     "opening's row stand beside it.",
     "chomp predict -n 500 --mod 16,110:114", analyse_predict,
     .options = {SOURCE_OPTIONS,
                 {OPTION_RANGE, "the layers to learn from (default 200:500)"},
                 {OPTION_MOD, "the moduli (default 112)"},
                 {OPTION_SCAN},
                 {OPTION_SEED},
                 {OPTION_THRESHOLD},
                 REPORT_OPTIONS}},
    {"waves", "SOURCE", "how the noise in the medians scales with a",
     "Splits the noise in the last ratio's median into jitter and slow waves, in each octave of a, "
     "and fits the power of a that each follows.",
     "chomp waves -n 500", analyse_waves,
     .options = {SOURCE_OPTIONS, {OPTION_THRESHOLD}, {OPTION_LEVEL}, REPORT_OPTIONS}},
    {"structure", "SOURCE", "count the triples that extend, and test unique extension",
     "Counts the triples that extend and the positions of two and three rows. On the oracle's "
     "positions, it counts those that share three rows.",
     "chomp structure -n 100", analyse_structure, .options = {SOURCE_OPTIONS, REPORT_OPTIONS}},
    {"autocorr", "SOURCE", "the autocorrelation of d (the paper's Figure 2)",
     "Takes the positions in lexicographic order, and correlates the last row's length, and its "
     "first differences, with themselves. One lag is ranked among its neighbours at several n.",
     "chomp autocorr -n 200 --max-lag 150", analyse_autocorr,
     .options = {SOURCE_OPTIONS,
                 {OPTION_RANGE},
                 {OPTION_MAX_LAG},
                 {OPTION_LAG},
                 {OPTION_OF, "correlate this expression over positions"},
                 REPORT_OPTIONS}},
    {"chisq", "SOURCE", "test (a - b) mod m against extending",
     "Runs Pearson's test over all triples, with its degrees of freedom, log p and Cramer's V. The "
     "control uses as many contiguous bins. The paper's numbers are for -n 100.",
     "chomp chisq -n 100 --mod 56,112", analyse_chisq,
     .options = {SOURCE_OPTIONS,
                 {OPTION_RANGE},
                 {OPTION_MOD, "the moduli (default 56,112)"},
                 {OPTION_SCAN},
                 {OPTION_OF, "test this whole-number expression over triples"},
                 REPORT_OPTIONS}},
    {"classify", "SOURCE", "a logistic classifier of extending",
     "Regresses whether a triple extends on c and (a - b) mod m. It is scored on its own triples "
     "and on the last fifth of the layers held out, beside the majority. The paper's number is for "
     "-n 100.",
     "chomp classify -n 100 --mod 112", analyse_classify,
     .options = {SOURCE_OPTIONS,
                 {OPTION_RANGE},
                 {OPTION_MOD, "the moduli (default 7,8,56,111:113)"},
                 REPORT_OPTIONS}},
    {"cone", "SOURCE", "the width of the cone of extending triples",
     "Measures the range of a - b in slices of fixed c, fits its slope with an interval, looks for "
     "a period in the residuals, and says how full the band is. Slices that n cuts off are flagged "
     "and left out.",
     "chomp cone -n 500", analyse_cone,
     .options = {SOURCE_OPTIONS,
                 {OPTION_RANGE, "the values of c (default 5:300)"},
                 {OPTION_STEP, "the step in c (default 5)"},
                 {OPTION_PERIOD},
                 {OPTION_LEVEL},
                 REPORT_OPTIONS}},
    {"periods", "SOURCE", "the periods of a - b in each column",
     "For each fixed (c, d), finds whether the positions end, or a - b is seen to become periodic "
     "in b, with the least period, its start and its repeats. It also counts the periods that "
     "occur. An observed period can still break.",
     "chomp periods -n 300 --max-c 8", analyse_periods,
     .options =
         {SOURCE_OPTIONS, {OPTION_MAX_C}, {OPTION_MAX_B}, {OPTION_MIN_REPEATS}, REPORT_OPTIONS}},
    {"claims", "SOURCE", "audit every numerical claim in the paper",
     "Gives each published value beside ours, with the settings used, whether the number "
     "reproduces, and whether the conclusion survives its control. A summary is enough: what needs "
     "positions is solved on the spot.",
     "chomp claims -n 200", analyse_claims, .options = {SOURCE_OPTIONS, REPORT_OPTIONS}},
    {"plot", "NAME SOURCE -o FILE", "draw one figure",
     "Draws a figure with gnuplot. The name of FILE chooses PDF, PNG or SVG; a name that ends in "
     ".gp gets the gnuplot script, data included, to restyle as you like.",
     "chomp plot bands -n 500 -o bands.png", .run = run_plot,
     .options = {SOURCE_OPTIONS,
                 {OPTION_OUTPUT, "the picture to write"},
                 {OPTION_RANGE, "as for the figure's command; by default the layers from 200"},
                 {OPTION_THRESHOLD},
                 {OPTION_LEVEL},
                 {OPTION_ALPHA},
                 {OPTION_MOD},
                 {OPTION_SCAN},
                 {OPTION_LAG},
                 {OPTION_MAX_LAG},
                 {OPTION_STEP, "the step in c, for the cone"},
                 {OPTION_OF, "the vertical axis of scatter, or the quantity for autocorr or chisq"},
                 {OPTION_AGAINST},
                 {OPTION_OVER},
                 {OPTION_WHERE},
                 {OPTION_LIMIT},
                 {OPTION_CANDIDATE}}},
    {"reproduce", "SOURCE -o DIR", "write every figure and table, with its data",
     "Writes each figure as PDF, PNG and SVG, each table as LaTeX and text, and the data of both "
     "as CSV. The source needs four rows and n >= 200; a summary is enough. What needs positions "
     "or other boards is solved on the spot, at sizes that take seconds.",
     "chomp reproduce -n 200 -o out", .run = run_reproduce,
     .options = {SOURCE_OPTIONS, {OPTION_FOLDER}}},
    {0},
};
