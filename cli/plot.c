/* `chomp plot`: what all figures share. */
#include "cli/commands.h"
#include "plots/frame.h"

static const option options[] = {
    SOURCE_OPTIONS,
    OPTION_OUTPUT("FILE", "the picture to write: a .pdf, .png, .svg, .tex or .gp file"),
    FRAME_OPTIONS,
    {0},
};

const command command_plot = {
    .name = "plot",
    .operands = "NAME SOURCE -o FILE",
    .summary = "draw one figure",
    .description = "Draws the figure NAME with gnuplot. The extension of FILE chooses PDF, PNG or "
                   "SVG. FILE.tex gets a figure to \\input in LaTeX, in the document's own fonts, "
                   "with FILE-inc.pdf beside it. FILE.gp gets the gnuplot script, data included, "
                   "to restyle as you like. `chomp plot NAME --help` explains that figure's own "
                   "options.",
    .example = "chomp plot bands -n 500 --line 1/4 -o bands.png",
    .options = options,
};
