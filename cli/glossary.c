#include "cli/glossary.h"

#include "common/error.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

/* The game comes first, then the statistics, and then the program. */
static const struct {
    const char *term;
    const char *spellings; /* by which a text mentions it, between bars */
    const char *definition;
} glossary[] = {
    {"Position", "position",
     "A state of the game, given by the lengths of its rows: a >= b >= c >= d for four rows. A "
     "move takes a square and all squares below it and to its right. The first square of the first "
     "row is poisoned, and cannot be taken."},
    {"P-position", "P-position|P or N",
     "A position in which the player to move loses. Any other is an N-position."},
    {"Layer", "layer", "All the P-positions whose first row has one length a."},
    {"Opening", "opening",
     "A winning first move on a full rectangle. The opening of a layer is that of the rectangle "
     "with a columns."},
    {"Grundy value", "Grundy",
     "The least number that is not the Grundy value of a position one move away. It is 0 exactly "
     "for a P-position."},
    {"Remoteness", "remoteness",
     "How many moves the game lasts if the winner hurries and the loser delays. The position (1) "
     "has the remoteness 0, and the remoteness is even exactly for a P-position."},
    {"Partition", "partition",
     "A position in any number of rows. `--over partitions -n N` ranges over all those with at "
     "most N squares."},
    {"Triple", "triple|extend on|extending|extends",
     "Lengths a >= b >= c for all rows but the last. A triple extends if some d makes (a, b, c, d) "
     "a P-position. Unique extension is the fact that at most one d does."},
    {"Column", "over columns|(c, d)",
     "In `--over columns` and in `periods`, all the P-positions that share the rows below the "
     "second: (c, d) for four rows."},
    {"Cone", "cone",
     "The region that the extending triples fill. Its slice at one c is a band of values of a - "
     "b."},
    {"Median ratio", "median ratio", "The median of b, c or d over one layer, divided by a."},
    {"HIGH, LOW", "HIGH|LOW|family|families",
     "The two families of layers. Against a, the median ratio of the last row falls in two bands. "
     "A layer is HIGH in the upper band and LOW in the lower; `high` and `low` test that in a "
     "formula."},
    {"L1H to L3L", "L1H|L2H|L3H|L1L|L2L|L3L|L1|L2",
     "The limits that the median ratios seem to approach as a grows. L1, L2 and L3 are those of "
     "b/a, c/a and d/a, and H or L names the family. So L3H is the limit of the median of d/a in "
     "the HIGH layers."},
    {"S2, S3, S4", "S2|S3|S4",
     "S2 is the slope of a against the length that the opening leaves in row 2, over the layers "
     "whose opening is in that row. So such an opening leaves about a/S2 squares there. S3 and S4 "
     "are the same for rows 3 and 4."},
    {"W2, W3, W4", "W2|W3|W4",
     "W2 is the mean step in a between the layers whose opening is in row 2, so 1/W2 is the share "
     "of such layers. W3 and W4 are the same for rows 3 and 4."},
    {"Window", "window", "The range of a, or of another axis, on which an estimate is made."},
    {"Slow waves", "wave|jitter",
     "Noise that keeps its sign over many neighbouring values, so that averaging removes little of "
     "it. Jitter is the rest of the noise, which changes from each value to the next."},
    {"Drift", "drift",
     "A slow approach to a limit, which leaves the mean over a window to one side of the limit. An "
     "interval that allows for drift is wider, and is the one to quote."},
    {"Replica", "replica|perturbed",
     "A perturbed game: Chomp with a few small positions declared losing. Its details differ from "
     "Chomp's, so the spread between replicas shows how much of a result is chance."},
    {"Control", "control",
     "A second test, which shows what to expect without the claimed effect, as by shuffling the "
     "labels. A result counts "
     "only if it beats its control."},
    {"Held out", "held out|held-out",
     "Left out when a rule is fitted, and then used to score the rule."},
    {"Case", "case",
     "One of the things at which a formula is evaluated. --over chooses the kind: a P-position "
     "(--over positions), a triple, a layer, any position (--over all), a column (c, d), a "
     "partition, or a "
     "record."},
    {"Record", "record",
     "One line of data that need not be about Chomp, from a CSV file with a header or from a "
     "b-file."},
    {"b-file", "b-file", "The OEIS's format for a sequence: an index and a term on each line."},
    {"Summary", "summary",
     "The CSV that `chomp solve` prints, with one line for each layer. It has no positions, so it "
     "answers only questions about whole layers."},
    {"Sieve", "sieve",
     "The algorithm that finds the P-positions. A kernel is one version of its inner loop, and all "
     "kernels give the same results."},
    {"SOURCE", "SOURCE",
     "Where the data come from: a table of positions saved by `chomp solve -o`, a CSV file of "
     "positions, a summary, or - for standard input. With no file, -n N solves the game on the "
     "spot."},
    {"EXPR", "EXPR|COND",
     "A formula in exact arithmetic, such as d/a or 'a - b <= 2*c and d > 0'. Where it has no "
     "value, as after a division by zero, that is counted apart. `chomp help expressions` lists "
     "all its names and functions."},
    {"The paper", "paper", "A. Garg, Structural Results for 4 x n Chomp, arXiv:2604.25952."},
};

_Static_assert(COUNT_OF(glossary) <= 64, "a term_set has one bit for each term");

/* Whether the text starts with the spelling as whole words, or with its plural. The first letter
 * may be a capital, as it is at the start of a sentence. */
static bool starts_with(const char *text, const char *spelling, size_t length)
{
    if (*text != *spelling && *text != toupper((uint8_t)*spelling)) return false;
    if (strncmp(text + 1, spelling + 1, length - 1) != 0) return false;
    return !isalnum((uint8_t)text[length + (text[length] == 's')]);
}

static bool mentions(const char *text, const char *spellings)
{
    for (const char *spelling = spellings; *spelling;) {
        const size_t length = strcspn(spelling, "|");
        for (const char *at = text; *at; at++)
            if ((at == text || !isalnum((uint8_t)at[-1])) && starts_with(at, spelling, length))
                return true;
        spelling += length + (spelling[length] == '|');
    }
    return false;
}

static void add_terms(term_set *terms, const char *text)
{
    for (size_t i = 0; i < COUNT_OF(glossary); i++) {
        const term_set term = (term_set)1 << i;
        if ((*terms & term) || !mentions(text, glossary[i].spellings)) continue;
        *terms |= term;
        add_terms(terms, glossary[i].definition);
    }
}

term_set glossary_terms_in(const char *text)
{
    term_set terms = 0;
    add_terms(&terms, text);
    return terms;
}

void glossary_print(term_set terms, const typesetter *to)
{
    for (size_t i = 0; i < COUNT_OF(glossary); i++)
        if (terms >> i & 1) to->entry(to->out, glossary[i].term, glossary[i].definition);
}
