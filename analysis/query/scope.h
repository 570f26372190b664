/* The *scope* of a command is the cases that it looks at, as the user chose them. */
#ifndef ANALYSIS_QUERY_SCOPE_H
#define ANALYSIS_QUERY_SCOPE_H

#include "analysis/command/command.h"

typedef struct {
    uint32_t over; /* a place in the list of domains */
    const char *where;
    optional_range range;
    optional_real threshold;
    optional_whole max_c;
    bool lacks_source; /* the user named none, so there are no layers to ask about */
    definition_list definitions;
} case_scope;

/* clang-format off */
#define OPTION_OVER(type)                                                                          \
    {"over", NULL, "what the expressions range over; a file that is not Chomp data gives records", \
     FIELD(type, scope.over), .initial = "positions", .choices = DOMAIN_CHOICES}
#define OPTION_WHERE(type) {"where", "EXPR", "only the cases in which this is true", FIELD(type, scope.where)}
#define SELECTION_OPTIONS_WITH(type, range_help)                                                   \
    OPTION_WHERE(type), OPTION_LET(type, scope.definitions),                                       \
    {"range", "LO:HI", range_help " (default: all)", FIELD(type, scope.range), .most = MAX_LENGTH},\
    OPTION_THRESHOLD_AT(type, scope.threshold)
#define SELECTION_OPTIONS(type) SELECTION_OPTIONS_WITH(type, "the layers to use")
/* Any domain. The command's `prepare` must call scope_prepare. */
#define SCOPE_OPTIONS(type)                                                                        \
    OPTION_OVER(type),                                                                             \
    SELECTION_OPTIONS_WITH(type, "the layers to use; over columns, the values of c; over records, "\
                                 "their numbers; over partitions, the squares"),                                             \
    {"max-c", "C", "over columns, prove those with c <= C; no SOURCE is then needed",                      \
     FIELD(type, scope.max_c), .most = MAX_LENGTH}
/* clang-format on */

#endif
