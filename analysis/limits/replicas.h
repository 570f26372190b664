/* A replica is a perturbed game (solver/sieve/perturbation.h), taken as another sample of the same
 * geometry. The spread between replicas is an error bar that assumes nothing about the noise. */
#ifndef ANALYSIS_LIMITS_REPLICAS_H
#define ANALYSIS_LIMITS_REPLICAS_H

#include "analysis/limits/quantity.h"

typedef struct {
    uint32_t count;     /* the seeds 1 .. count are solved */
    range_list windows; /* if there are none, octaves of a that end at n */
    quantity_choice quantity;
    double level;
    text_list files; /* the summaries of more replicas */
} replica_options;

#define OPTION_REPLICAS(type, field)                                                               \
    {                                                                                              \
        "replicas", "R",                                                                           \
            "solve R perturbed games, and give the spread of the limits between them",             \
            FIELD(type, field), .least = 2, .most = 1000                                           \
    }

bool report_replicas(report *out, source *data, const replica_options *o, error *err);

#endif
