/* Answers questions in as few passes as their needs allow: one for each level. */
#ifndef ANALYSIS_QUERY_PLAN_H
#define ANALYSIS_QUERY_PLAN_H

#include "analysis/query/question.h"
#include "analysis/query/world.h"

typedef struct {
    source *data;
    range layers;
    optional_real threshold;
    question *questions;
    world facts;
    uint32_t max_c; /* of a domain that is proved */
} plan;

bool plan_needs_families(const plan *p);
bool plan_run(plan *p, error *err);

#endif
