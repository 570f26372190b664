/* One position, with its poisoned square and its winning moves. */
#include "plots/figures/figure.h"

enum { MOST_SEPARATE_SQUARES = 100 }; /* in a row; a longer one is drawn as a bar */

typedef struct {
    uint32_t rows; /* that are not empty */
    double length[MAX_ROWS];
} board;

static board board_of(const report_table *lengths)
{
    board b = {0};
    while (b.rows < report_rows(lengths) && report_number(lengths, b.rows, "length") > 0) {
        b.length[b.rows] = report_number(lengths, b.rows, "length");
        b.rows++;
    }
    return b;
}

static void add_squares(pane *p, const board *b)
{
    const bool are_separate = b->length[0] <= MOST_SEPARATE_SQUARES;
    trace *squares = pane_add_trace(p, (trace_style){MARK_BOXES, INK_SHADE, .width = 0.9});
    for (uint32_t r = 0; r < b->rows; r++) {
        chart_point piece = {(b->length[r] + 1) / 2, r + 1, .low = r + 0.55, .high = r + 1.45};
        if (!are_separate)
            trace_add(
                pane_add_trace(p, (trace_style){MARK_BOXES, INK_SHADE, .width = b->length[r]}),
                piece);
        for (uint32_t place = 1; are_separate && place <= b->length[r]; place++) {
            piece.x = place;
            trace_add(squares, piece);
        }
    }
}

/* The square that is taken, and the cut along the top and the left of all that goes with it. */
static void add_move(pane *p, const board *b, const report_table *moves, uint32_t i, double size)
{
    const double row = report_number(moves, i, "row"), place = report_number(moves, i, "column");
    uint32_t depth = 0;
    while (depth < b->rows && b->length[depth] >= place)
        depth++;
    const ink own = i % INK_BLACK;
    trace *cut = pane_add_trace(p, (trace_style){MARK_LINE, own, .size = 1.4, .dash = i});
    trace_add(cut, (chart_point){place - 0.5, depth + 0.5});
    trace_add(cut, (chart_point){place - 0.5, row - 0.5});
    trace_add(cut, (chart_point){b->length[(size_t)row - 1] + 0.5, row - 0.5});
    const char *title = chart_text(p->owner, "take row %.0f, column %.0f", row, place);
    trace_add(pane_add_trace(p, (trace_style){MARK_DOTS, own, title, size}),
              (chart_point){place, row});
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *outcome = report_find(data, "outcome"), *moves = report_find(data, "moves");
    const char *name = report_cell(outcome, 0, "position").text;
    const board b = board_of(report_find(data, "lengths"));
    const double side = fmin(fmin((c->width - 1) / b.length[0], 5.0 / b.rows), 0.5); /* inches */
    c->title = chart_text(c, "%s", name);
    c->remark = outcome->caption;
    c->height = 1.5 + b.rows * fmax(side, 0.2);
    pane *p = chart_add_panel(c, "column", "row");
    p->x.is_dense = p->y.is_dense = p->y.is_reversed = true;
    p->has_square_units = side >= 0.1;
    const double margin = fmax(0.1, b.length[0] / 100);
    axis_fix(&p->x, 0.5 - margin, b.length[0] + 0.5 + margin);
    axis_fix(&p->y, 0.4, b.rows + 0.6);
    add_squares(p, &b);
    const double size = fmax(16 * side, 2.5);
    trace_add(pane_add_trace(p, (trace_style){MARK_CROSSES, INK_GUIDE, "poison", size}),
              (chart_point){1, 1});
    for (uint32_t i = 0; i < report_rows(moves); i++)
        add_move(p, &b, moves, i, size);
}

extern const command command_moves;

const figure figure_board = {
    .name = "board",
    .summary = "a position, with its poisoned square and its winning moves",
    .operands = "A B C ...",
    .form = FORM_DRAWING,
    .analysis = &command_moves,
    .undrawn = "threads",
    .draw = draw,
};
