/* `chomp claims`: the audit of paper/claims.csv, on the recipes of paper/audit.txt. */
#include "analysis/paper/audit.h"
#include "cli/batch.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    batch runs;
    char **settings; /* by job */
} auditor;

/* The audit compares with numbers published for one n, so a shorter source will not do. */
static uint32_t n_needed(const job *j, uint32_t unless_stated)
{
    const uint32_t stated = j->call.request.source.solve.n;
    if (!j->uses_given) return 0;
    return stated > 0 ? stated : unless_stated;
}

static bool find_run(void *context, const char *name, uint32_t least_n, audit_run *run, error *err)
{
    auditor *a = context;
    for (size_t i = 0; i < a->runs.count; i++) {
        job *j = &a->runs.jobs[i];
        if (strcmp(j->recipe->name, name) != 0) continue;
        *run = (audit_run){.needs_n = n_needed(j, least_n), .settings = a->settings[i]};
        if (run->needs_n > a->runs.given->n) return true;
        run->result = &j->result;
        return job_run(j, err);
    }
    return FAIL(err, "there is no recipe '%s'", name);
}

static bool plan(auditor *a, error *err)
{
    a->settings = memory_array(a->runs.count, sizeof *a->settings, err);
    if (!a->settings) return false;
    for (size_t i = 0; i < a->runs.count; i++) {
        job *j = &a->runs.jobs[i];
        j->call.request.messages.stream = NULL;
        a->settings[i] = job_arguments(j, err);
        if (!a->settings[i]) return false;
        if (n_needed(j, 0) > a->runs.given->n) continue;
        if (!batch_rehearse(&a->runs, j, err) && !lacks_data(err)) return false;
    }
    batch_share_solves(&a->runs);
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    input recipes, claims;
    if (!source_summary(data, err) || !input_open_built_in(&recipes, "paper/audit.txt", err))
        return false;
    auditor a = {0};
    const bool ok = batch_open(&a.runs, &recipes, r, data, err) && plan(&a, err) &&
                    input_open_built_in(&claims, "paper/claims.csv", err) &&
                    audit_claims(&claims, &(audit_runs){find_run, &a, data->n}, out, err);
    for (size_t i = 0; a.settings && i < a.runs.count; i++)
        free(a.settings[i]);
    free(a.settings);
    batch_close(&a.runs);
    return ok;
}

static const option options[] = {
    SOURCE_OPTIONS,
    REPORT_OPTIONS,
    {0},
};

const command command_claims = {
    .name = "claims",
    .operands = "SOURCE",
    .summary = "audit every numerical claim in the paper",
    .description =
        "Audits the paper. For each published number it gives ours, the settings used, whether the "
        "two agree, and whether the paper's conclusion survives a control. A summary is enough as "
        "the source, since any positions that are needed are solved on the spot.",
    .example = "chomp claims -n 200",
    .options = options,
    .needs = NEEDS_LAYERS,
    .rows = {4, 4},
    .analyse = analyse,
};
