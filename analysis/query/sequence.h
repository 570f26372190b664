/* "E against X over a domain", as series. Every command that studies a series gets it here.
 *
 * A *sequence* is the values of one expression E, in the cases that meet a condition. A set of them
 * shares X, an axis and one pass over the data:
 *
 *     sequence_set set = {0};
 *     ok = sequences_open(&set, r, data, choice, err) && sequences_add(&set, &spec, err) &&
 *          sequences_run(&set, windows, count, err);
 *     sequences_clear(&set);
 *
 * Each case is one point. The points are in order of X, and those with the same X are in the order
 * of their cases. A case in which X has no value is left out. */
#ifndef ANALYSIS_QUERY_SEQUENCE_H
#define ANALYSIS_QUERY_SEQUENCE_H

#include "analysis/query/query.h"
#include "analysis/stats/series.h"
#include "common/containers/map.h"

/* The series are held in memory. The first limit is for a whole set. */
enum { MOST_SEQUENCE_POINTS = 20000000, MOST_SEQUENCE_GROUPS = 1000 };

/* The user's cases and X. Where the usual domain would be the positions, it is the layers. */
typedef struct {
    case_scope scope;
    const char *against; /* NULL for the domain's own axis */
} sequence_choice;

/* clang-format off */
#define OPTION_AGAINST(type, field)                                                                \
    {"against", "X", "the variable that the quantity is followed along, and to which --range " \
     "applies (default: a; over columns, c; over records, the record's number)", FIELD(type, field)}
#define OPTION_MAX_C(type, field)                                                                  \
    {"max-c", "C", "over columns, the greatest c",                                          \
     FIELD(type, field), .most = MAX_LENGTH}
#define OPTION_OVER_OR(type, field, usual)                                                         \
    {"over", NULL, "what the expressions range over (default: " usual ", or records if the file "  \
     "is not Chomp data)", FIELD(type, field), .choices = DOMAIN_CHOICES}
/* clang-format on */

typedef struct {
    const char *of;
    const char *where, *by; /* may be NULL */
    bool keeps_missing;     /* a case in which E has no value, as NaN; otherwise it is left out */
} sequence_spec;

typedef struct {
    double key; /* the value of `by`, or 0 */
    series points;
} sequence_group;

typedef struct sequence_set sequence_set;

typedef struct {
    sequence_set *set;
    const expr *of, *against, *by;
    bool keeps_missing;
    map groups; /* of sequence_group, in order of their keys. Without `by` there is exactly one */
} sequence;

/* The values of X that have been seen. */
typedef struct {
    uint64_t count;
    double least, greatest;
    bool has_fraction;
} axis_reach;

/* Zero-initialise, do not move it, and clear it even after a failure. */
struct sequence_set {
    series_axis axis; /* which all the series have, once they have been run */
    bool is_by_layer; /* X is a, over layers */
    const domain *over;
    size_t count, capacity;
    sequence **items; /* in the order in which they were added */

    const request *request;
    const sequence_choice *choice;
    query *query;
    const expr *name_of_x; /* if X is a plain name, whose reach is that of all the cases */
    short_text axis_name;
    axis_reach reach;
    uint64_t points;
    bool has_unplaced; /* some case has E, but no X */
    bool was_sorted, has_repeats;
};

/* For the `prepare` of a command that also studies cases that lie in layers without a series. There
 * the user's range chooses layers, and so becomes that of the scope. */
bool sequence_prepare(request *r, sequence_choice *choice, optional_window window, error *err);

/* `r` may be NULL. `choice` must outlive the set. */
bool sequences_open(sequence_set *set, const request *r, source *data,
                    const sequence_choice *choice, error *err);
bool sequences_add(sequence_set *set, const sequence_spec *spec, error *err);

/* Fills the series and the axis, and cuts the user's windows down to that axis. If the axis is
 * known beforehand, a window beyond it is refused before any work. */
bool sequences_run(sequence_set *set, real_range *windows, size_t window_count, error *err);
void sequences_clear(sequence_set *set);

static inline sequence_group *sequence_group_at(const sequence *s, size_t i)
{
    return (sequence_group *)s->groups.records + i;
}

/* For a command that counts in terms, and not in X: adds and runs the one sequence `of`, with the
 * missing values kept, and gives a view of its points in the window. A window that was not given
 * becomes the whole axis. Warns if the terms are not evenly spaced in the user's X. */
bool sequences_run_terms(sequence_set *set, const char *of, optional_window *window, series *terms,
                         error *err);

/* " against X", to follow E in a caption; empty where X is a. */
short_text sequences_against(const sequence_set *set);

/* "for X in 1:400, where c > 0", or over layers as query_describe has it. */
scope_text sequences_describe(const sequence_set *set, real_range window);

/* Tells what was done about X, and what the domain's results must carry. */
void sequences_note(const sequence_set *set, report *out);

#endif
