/* The audit. Each line of a file of claims has a published value, a formula for ours, and perhaps a
 * control: a condition that must hold if the paper's conclusion is to stand. Both are expressions
 * in which {RECIPE|PART|ROW|COLUMN} stands for a cell in the report of a recipe. ROW is a key for
 * report_row_of, or empty for the first. */
#ifndef ANALYSIS_PAPER_AUDIT_H
#define ANALYSIS_PAPER_AUDIT_H

#include "analysis/source/input.h"
#include "common/report/report.h"

typedef struct {
    const report *result; /* NULL if the data stop short of `needs_n` */
    uint32_t needs_n;
    const char *settings; /* the arguments of the chomp command that makes it */
} audit_run;

typedef struct {
    /* `least_n` is what a recipe needs if it takes all the data. Fails for an unknown name. */
    bool (*find)(void *context, const char *recipe, uint32_t least_n, audit_run *run, error *err);
    void *context;
    uint32_t n; /* where the data end */
} audit_runs;

/* Closes the input. A claim that names an unknown recipe, part, row or column is an error. */
bool audit_claims(input *claims, const audit_runs *runs, report *out, error *err);

#endif
