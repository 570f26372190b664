/* What the sieve refuses before it starts, and its estimates of memory and time. */
#include "solver/sieve/sieve.h"

#include "common/binomial.h"
#include "common/system/disk.h"
#include "solver/sieve/budget.h"
#include "solver/sieve/perturbation.h"
#include "solver/stream/summary.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    MOST_STRETCHES = 1024,     /* the terms in an estimate of row1 */
    MOST_CONVOY_BLOCKS = 1024, /* beyond this the disk has nothing to do */
};

/* The program, its libraries and its stacks. They count when a user sets the limit. */
static const double program_bytes = 12e6;

/* An estimate, which matters because the bound of one for each prefix is 25 times too large at ten
 * rows. Of all the positions with a = n, the share that are P was found to be near 2.6 / (rows * n)
 * at most, from 3 rows to 32. */
static double layer_positions(uint32_t rows, uint32_t n)
{
    if (rows <= 2) return 1;
    return 3 * binomial(n + rows - 1, rows - 1) / rows / n;
}

/* An upper bound, since it counts the dead planes that are handed back during the run. Blocks grow
 * with b, so a long stretch of them is bounded by its last. */
static double row1_bytes(const schedule *plan)
{
    const kernel *k = plan->kernel;
    const uint32_t blocks = plan->blocks - (k->spares_last_block && plan->last_plane == plan->n);
    const uint32_t stretch = blocks / MOST_STRETCHES + 1;
    double bytes = 0;
    for (uint32_t first = 0; first < blocks; first += stretch) {
        const uint32_t end = MIN(first + stretch, blocks);
        bytes += (end - first) * k->bytes(plan->rows, (end - 1) * k->block_planes).row1;
    }
    return bytes;
}

typedef struct {
    const sieve_options *options;
    const kernel *kernel;
    const consumer *to;
} pass;

static schedule plan_to(const pass *p, uint32_t n)
{
    sieve_options options = *p->options;
    options.n = n;
    return schedule_of(&options, p->kernel);
}

/* For each rank. The last has the largest copies of row2. */
static double plan_bytes(const pass *p, schedule plan)
{
    const kernel_bytes last = schedule_bytes(&plan, plan.segments);
    const pass_size size = {plan.rows, plan.n, layer_positions(plan.rows, plan.n)};
    const uint32_t open = plan.segments * plan.abreast * p->kernel->batch_layers;
    double bytes = last.tied + plan.hands * last.scratch + consumer_bytes(p->to, size, open);
    bytes += plan.scratch ? plan.hands * last.row1 : row1_bytes(&plan) / plan.team->ranks;
    for (uint32_t i = 0; i < schedule_carriers(&plan); i++)
        bytes += schedule_carrier_bytes(&plan, plan.team->ranks - 1, i);
    return bytes + (p->options->scratch ? program_bytes : 0);
}

/* The least that any plan needs. */
static double bytes_needed(const void *context, uint32_t n)
{
    const pass *p = context;
    const schedule plan = plan_to(p, n);
    const char *folder = p->options->scratch;
    return fmin(plan_bytes(p, plan),
                folder ? plan_bytes(p, schedule_on_disk(plan, folder, 1)) : INFINITY);
}

static budget budget_of(const pass *p)
{
    const sieve_options *o = p->options;
    return (budget){o->rows, o->n, o->memory, bytes_needed, p, o->threads};
}

/* Of a pass that fits: in memory if it can be, and else with the longest convoy. */
static schedule best_plan(const pass *p, uint32_t n)
{
    const schedule plan = plan_to(p, n);
    const budget room = budget_of(p);
    const char *folder = p->options->scratch;
    if (!folder || plan_bytes(p, plan) <= budget_memory(&room)) return plan;
    uint32_t blocks = 1;
    while (blocks < MIN(plan.blocks, MOST_CONVOY_BLOCKS) &&
           plan_bytes(p, schedule_on_disk(plan, folder, blocks + 1)) <= budget_memory(&room))
        blocks++;
    return schedule_on_disk(plan, folder, blocks);
}

static double scratch_bytes(const void *context, uint32_t n)
{
    const schedule plan = best_plan(context, n);
    return plan.scratch ? (1 - plan.kernel->dead_share) * row1_bytes(&plan) : 0;
}

static bool scratch_suffices(const pass *p, error *err)
{
    const sieve_options *o = p->options;
    double space;
    if (!disk_free_bytes(o->scratch, &space))
        return FAIL(err, "cannot use %s for scratch: %s", o->scratch, strerror(errno));
    const double needed = scratch_bytes(p, o->n);
    if (needed <= space) return true;
    error_set(err, ERROR_TOO_LARGE,
              "%u rows to n = %u need about %s of scratch space, and %s has %s", o->rows, o->n,
              size_for_people(needed, 3).text, o->scratch, size_for_people(space, 3).text);
    error_advise_n(err, budget_largest_n(&(budget){o->rows, o->n, space + 1, scratch_bytes, p}));
    return false;
}

/* Whether a pass that is confined to memory would fit if it were not. A limit on b marks the search
 * for one position's moves, to which a solve is no help. */
static bool disk_would_help(const pass *p)
{
    sieve_options on_disk = *p->options;
    if (on_disk.scratch || on_disk.team || on_disk.longest_b || on_disk.n > p->kernel->max_n)
        return false;
    on_disk.scratch = ".";
    const budget room = budget_of(p);
    return bytes_needed(&(pass){&on_disk, p->kernel, p->to}, on_disk.n) <= budget_memory(&room);
}

uint32_t sieve_largest_n(const sieve_options *options)
{
    error no_kernel;
    const consumer tallies = consumer_of_tallies(NULL, NULL);
    const pass p = {options, kernel_choose(options->rows, options->kernel, &no_kernel), &tallies};
    const budget room = budget_of(&p);
    return p.kernel ? budget_largest_n(&room) : 0;
}

bool sieve_plan(schedule *plan, const sieve_options *options, const consumer *to, error *err)
{
    if (options->rows < 1 || options->rows > MAX_ROWS)
        return FAIL(err, "the number of rows must be from 1 to %d", MAX_ROWS);
    if (options->n < 1 || options->n > MAX_LENGTH)
        return FAIL(err, "n must be from 1 to %d", MAX_LENGTH);
    const kernel *k = kernel_choose(options->rows, options->kernel, err);
    if (!k || !perturbation_check(options, err)) return false;
    const pass p = {options, k, to};
    budget room = budget_of(&p);
    if (disk_would_help(&p)) room.advice = "'solve --memory SIZE --scratch DIR' can use the disk";
    if (!budget_check(&room, err)) return false;
    if (schedule_of(options, k).last_plane > k->max_n)
        return FAIL(err, "the %s kernel stops at n = %u", k->name, k->max_n);
    *plan = best_plan(&p, options->n);
    if (options->scratch && !scratch_suffices(&p, err)) return false;
    return !plan->scratch || spill_check(plan, err);
}

bool sieve_check_for(const sieve_options *options, const consumer *to, error *err)
{
    schedule plan;
    return sieve_plan(&plan, options, to, err);
}

bool sieve_check(const sieve_options *options, error *err)
{
    const consumer tallies = consumer_of_tallies(NULL, NULL);
    return sieve_check_for(options, &tallies, err);
}

/* The ways to fill all rows but the last, up to layer n. If b is limited, the planes that are swept
 * have died by a = 2b. */
static double prefixes_swept(const sieve_options *options, uint32_t n)
{
    const uint32_t rows = options->rows;
    if (rows <= 2) return n;
    const uint32_t b = options->longest_b ? MIN(options->longest_b, n) : n;
    return binomial(b + rows - 1, rows - 1) + MIN(n - b, b) * binomial(b + rows - 2, rows - 2);
}

/* Fitted to docs/performance.md. The sets that a prefix searches grow with n. */
static double prefix_seconds(const kernel *k, uint32_t n)
{
    if (k == &kernel_three) return 6e-9;
    if (k == &kernel_general) return 2e-9 + 2e-11 * n;
    return (k == &kernel_portable ? 2.2 : 1) * (1.4e-9 + 1.6e-13 * n);
}

double sieve_core_seconds(const sieve_options *options, uint32_t done)
{
    error no_kernel;
    const kernel *k = kernel_choose(options->rows, options->kernel, &no_kernel);
    const double prefixes = prefixes_swept(options, options->n) - prefixes_swept(options, done);
    const uint32_t width = options->longest_b ? MIN(options->longest_b, options->n) : options->n;
    return options->rows <= 2 ? 1.5e-6 * prefixes : prefixes * prefix_seconds(k, width);
}
