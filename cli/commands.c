/* The list of commands. A new analysis needs one entry here. */
#include "cli/command.h"

/* clang-format off */
#define SOURCE_OPTIONS {OPTION_N}, {OPTION_ROWS}, {OPTION_THREADS}, {OPTION_KERNEL}
#define REPORT_OPTIONS {OPTION_FORMAT}, {OPTION_PART}, {OPTION_OUTPUT}
/* clang-format on */

const command commands[] = {
    {"solve", "-n N", "find the P-positions, and summarise each layer",
     "Prints one CSV line for each a: how many P-positions the layer has, the medians of its "
     "other rows, and the length to which the winning opening on the board with a columns cuts "
     "each row.",
     "chomp solve -n 10", .run = run_solve,
     .options = {{OPTION_N, "the longest first row"},
                 {OPTION_ROWS},
                 {OPTION_THREADS},
                 {OPTION_KERNEL},
                 {OPTION_FORMAT, "the form of the summary (default csv)"}}},
    {"positions", "SOURCE", "list the P-positions",
     "Prints the P-positions in lexicographic order.", "chomp positions -n 5", .run = run_positions,
     .options = {SOURCE_OPTIONS, {OPTION_OUTPUT}}},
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
     "slope of a against the length left by openings in row 2.",
     "chomp limits -n 500 --range 400:499", analyse_limits,
     .options =
         {SOURCE_OPTIONS, {OPTION_WINDOWS}, {OPTION_THRESHOLD}, {OPTION_LEVEL}, REPORT_OPTIONS}},
    {"plot", "NAME SOURCE -o FILE", "draw one figure",
     "Draws a figure with gnuplot. The name of FILE chooses PDF, PNG or SVG; a name that ends in "
     ".gp gets the gnuplot script, data included, to restyle as you like.",
     "chomp plot bands -n 500 -o bands.png", .run = run_plot,
     .options = {SOURCE_OPTIONS,
                 {OPTION_OUTPUT, "the picture to write"},
                 {OPTION_RANGE},
                 {OPTION_THRESHOLD}}},
    {"reproduce", "SOURCE -o DIR", "write every figure and table, with its data",
     "Writes each figure as PDF, PNG and SVG, each table as LaTeX and text, and the data of both "
     "as CSV. The source needs four rows and n >= 200; a summary is enough. What needs positions "
     "or other boards is solved on the spot, at sizes that take seconds.",
     "chomp reproduce -n 200 -o out", .run = run_reproduce,
     .options = {SOURCE_OPTIONS, {OPTION_OUTPUT, "the folder to write in"}}},
    {0},
};
