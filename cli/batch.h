/* A file of recipes as jobs to run. Jobs on the same data share one source, and so one solve.
 *
 * Open the batch, rehearse each job that is wanted, share the solves, and then run those jobs. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "cli/invocation.h"
#include "cli/recipes.h"

typedef struct {
    const recipe *recipe;
    invocation call;
    bool uses_given; /* its source is the word SOURCE */
    source own;      /* open only in the first job to name it */
    source data;     /* a view, once the job is rehearsed */
    bool has_run;
    bool wants_latex; /* it is a figure with -o FILE.tex */
    report result;
} job;

typedef struct {
    const request *parent;
    source *given; /* what SOURCE stands for; may be NULL */
    recipe_list recipes;
    size_t count;
    job *jobs;
} batch;

/* A recipe's files are named after it, in every format, so the options for those are taken out. */
bool batch_drops(const option *o);

/* Of those, a figure's -o FILE.tex still asks for the figure for LaTeX. */
bool batch_asks_for_latex(const invocation *call, const argument *a);

/* Reads and closes the input, and parses every line. Close the batch even after a failure. */
bool batch_open(batch *b, input *recipes, const request *parent, source *given, error *err);
void batch_close(batch *b);

/* Opens the job's source, and finds whatever is wrong with it that needs no data to find. */
bool batch_rehearse(batch *b, job *j, error *err);

void batch_share_solves(batch *b);

/* Fills `result`, unless that has been done. */
bool job_run(job *j, error *err);

/* The command line after "chomp", as it was written but for the word SOURCE. For free(). */
char *job_arguments(const job *j, error *err);

/* The same with SOURCE spelt out, so that it makes what the job made. */
char *job_remake(const batch *b, const job *j, error *err);

#endif
