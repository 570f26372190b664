#include "plots/gnuplot/script_traces.h"

#include "plots/scale.h"

enum { MOST_SEPARATE_CELLS = 2000 }; /* a larger map is one image, which keeps its file small */

/* The first three follow Paul Tol's high-contrast scheme, and the next are Okabe and Ito's. Readers
 * who are colour-blind can tell them apart, and in grey the symbols and dashes do. */
static const struct {
    const char *colour;
    int symbol;
} inks[INKS] = {{"004488", 5},  {"e69f00", 7}, {"bb5566", 9}, {"000000", 13}, {"56b4e9", 11},
                {"009e73", 15}, {"004488", 6}, {"e69f00", 8}, {"bb5566", 4},  {"000000", 10},
                {"56b4e9", 12}, {"009e73", 1}, {"777777", 7}, {"000000", 7},  {"b0b0b0", 7},
                {"d4d4d4", 7},  {"ececec", 7}};

enum { SYMBOL_CROSS = 2, SYMBOL_RING = 6, FIRST_TRIANGLE = 8, LAST_TRIANGLE = 11 };

/* gnuplot takes a fixed amount off a triangle's height, which would leave a speck of a small one.
 */
static const double triangle_allowance = 0.45;

/* An image would hide whatever was drawn before it. */
static bool is_image(const pane *p, const trace *t)
{
    return t->style.mark == MARK_MAP && t->count > MOST_SEPARATE_CELLS && p->traces == t;
}

static double clamped(const axis *a, double value)
{
    return fmin(fmax(value, a->low.value), a->high.value);
}

/* Where a cell lies in its grid, counted from the trace's first. */
typedef struct {
    long across, up;
} grid_place;

static grid_place place_of(const trace *t, const chart_point *point)
{
    return (grid_place){lrint((point->x - t->points->x) / t->style.width),
                        lrint((point->y - t->points->y) / t->style.height)};
}

/* An image needs its whole rectangle, and two cells each way. The points go by x and then by y. */
static void write_image(FILE *script, const trace *t)
{
    const chart_point *next = t->points, *end = t->points + t->count;
    long lowest = 0, highest = 1;
    for (const chart_point *point = next; point < end; point++) {
        lowest = MIN(lowest, place_of(t, point).up);
        highest = MAX(highest, place_of(t, point).up);
    }
    const long last = MAX(place_of(t, end - 1).across, 1);
    for (long across = 0; across <= last; across++) {
        for (long up = lowest; up <= highest; up++) {
            const bool is_here =
                next < end && place_of(t, next).across == across && place_of(t, next).up == up;
            fprintf(script, "%.15g\t%.15g\t%.15g\n", t->points->x + (double)across * t->style.width,
                    t->points->y + (double)up * t->style.height,
                    is_here ? clamped(&t->owner->colours, next->value) : NAN);
            next += is_here;
        }
    }
}

/* Boxes and bands are cut to the panel here, since gnuplot drops one whose middle is outside. */
static void write_box(FILE *script, const pane *p, double x, double width, double low, double high)
{
    const double left = clamped(&p->x, x - width / 2), right = clamped(&p->x, x + width / 2);
    fprintf(script, "%.15g\t%.15g\t%.15g\t%.15g", left, right, clamped(&p->y, low),
            clamped(&p->y, high));
}

static void write_point(FILE *script, const pane *p, const trace *t, const chart_point *point)
{
    const double x = point->x, y = point->y;
    switch (t->style.mark) {
    case MARK_LEVEL:
        fprintf(script, "%.16g\t%.15g\n%.16g\t%.15g\n", p->x.low.value, y, p->x.high.value, y);
        break;
    case MARK_UPRIGHT:
        fprintf(script, "%.15g\t%.16g\n%.15g\t%.16g\n", x, p->y.low.value, x, p->y.high.value);
        break;
    case MARK_BAND:
        fprintf(script, "%.15g\t%.15g\t%.15g", x, clamped(&p->y, point->low),
                clamped(&p->y, point->high));
        break;
    case MARK_INTERVALS:
        fprintf(script, "%.15g\t%.15g\t%.15g\t%.15g", x, y, clamped(&p->y, point->low),
                point->high);
        break;
    case MARK_BOXES: write_box(script, p, x, t->style.width, point->low, point->high); break;
    case MARK_MAP:
        write_box(script, p, x, t->style.width, y - t->style.height / 2, y + t->style.height / 2);
        fprintf(script, "\t%.15g", clamped(&p->owner->colours, point->value));
        break;
    case MARK_WORDS: fprintf(script, "%.15g\t%.15g\t\"%s\"", x, y, point->words); break;
    default: fprintf(script, "%.15g\t%.15g", x, y);
    }
    if (t->style.is_shaded) fprintf(script, "\t%.15g", clamped(&p->owner->colours, point->value));
    fputc('\n', script);
}

size_t script_points(FILE *script, const pane *p, const trace *t)
{
    if (is_image(p, t)) {
        write_image(script, t);
        return t->count;
    }
    size_t written = 0;
    bool is_broken = true;
    for (const chart_point *point = t->points; point < t->points + t->count; point++) {
        /* gnuplot clips every mark to the panel, except words. */
        const bool is_inside = axis_holds(&p->x, point->x) && axis_holds(&p->y, point->y);
        const bool shows = pane_admits(p, t, point) && (t->style.mark != MARK_WORDS || is_inside);
        if (shows) write_point(script, p, t, point);
        if (!shows && !is_broken) fputc('\n', script);
        is_broken = !shows;
        written += shows;
    }
    return written;
}

static void write_look(FILE *script, const trace_style *style, double dot)
{
    const int symbol = style->mark == MARK_RINGS     ? SYMBOL_RING
                       : style->mark == MARK_CROSSES ? SYMBOL_CROSS
                                                     : inks[style->ink].symbol;
    if (symbol >= FIRST_TRIANGLE && symbol <= LAST_TRIANGLE) dot += triangle_allowance;
    switch (style->mark) {
    case MARK_LINE:
    case MARK_LEVEL:
    case MARK_UPRIGHT:
        fprintf(script, "with lines lw %g dt %u", 1.5 * style->size, style->dash % DASHES + 1);
        break;
    case MARK_BAND: fputs("with filledcurves", script); break;
    case MARK_BOXES: fputs("with boxxyerror", script); break;
    case MARK_INTERVALS: fprintf(script, "with yerrorbars pt %d ps %g*DOT", symbol, dot); break;
    default:
        fprintf(script, "with points pt %d ps %g*DOT%s", symbol, dot,
                style->mark == MARK_CROSSES ? " lw 2" : "");
    }
    if (style->is_shaded)
        fputs(" lc palette", script);
    else if (style->rgb.given)
        fprintf(script, " lc rgb '#%06x'", style->rgb.value);
    else
        fprintf(script, " lc rgb '#%s'", inks[style->ink].colour);
}

void script_clause(const script_writer *to, const pane *p, const trace *t)
{
    FILE *script = to->file;
    static const char box_columns[] = "using (($1+$2)/2):(($3+$4)/2):1:2:3:4";
    const mark m = t->style.mark;
    if (is_image(p, t)) {
        fputs("using 1:2:3 with image", script);
    } else if (m == MARK_MAP) {
        /* A hairline of the cell's own colour closes the seams between cells. */
        fprintf(script, "%s:5 with boxxyerror lc palette lw 0.3 fs solid border", box_columns);
    } else if (m == MARK_WORDS && to->is_latex) { /* whose terminal ignores a label's font */
        fprintf(script, "using 1:2:('\\\\scalebox{%.3f}{'.strcol(3).'}') with labels",
                t->style.size / 9);
    } else if (m == MARK_WORDS) {
        fprintf(script, "using 1:2:3 with labels font sprintf(',%%g', %g*POINT)", t->style.size);
    } else {
        fprintf(script, "%s ",
                m == MARK_BOXES                        ? box_columns
                : m == MARK_BAND || t->style.is_shaded ? "using 1:2:3"
                : m == MARK_INTERVALS                  ? "using 1:2:3:4"
                                                       : "using 1:2");
        write_look(script, &t->style, t->style.size);
    }
}

bool script_needs_halo(const pane *p, const trace *t)
{
    const mark m = t->style.mark;
    return p->traces->style.mark == MARK_MAP &&
           (m == MARK_LINE || m == MARK_LEVEL || m == MARK_UPRIGHT);
}

void script_halo(FILE *script, const trace *t)
{
    fprintf(script, "using 1:2 with lines lw %g lc rgb '#ffffff'", 2.5 * t->style.size);
}

void script_sample(FILE *script, const trace *t)
{
    trace_style style = t->style;
    if (style.mark == MARK_BAND) style.mark = MARK_BOXES;
    if (style.mark == MARK_INTERVALS) style.mark = MARK_DOTS;
    write_look(script, &style, style.mark == MARK_DOTS ? 2.2 : 3);
}
