/* What the sieve refuses before it starts, and its estimates of memory and time. */
#include "solver/sieve/sieve.h"

#include "common/binomial.h"
#include "solver/sieve/budget.h"
#include "solver/sieve/perturbation.h"
#include "solver/stream/summary.h"

enum { MOST_STRETCHES = 1024 }; /* the terms in an estimate of row1 */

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

/* For each rank. The last has the largest copies of row2. */
static double bytes_needed(const void *context, uint32_t n)
{
    const pass *p = context;
    sieve_options options = *p->options;
    options.n = n;
    const schedule plan = schedule_of(&options, p->kernel);
    const kernel_bytes last = schedule_bytes(&plan, plan.segments);
    const pass_size size = {plan.rows, n, layer_positions(plan.rows, n)};
    const uint32_t open = plan.segments * plan.abreast * p->kernel->batch_layers;
    double bytes = row1_bytes(&plan) / plan.team->ranks + last.tied + plan.threads * last.scratch +
                   consumer_bytes(p->to, size, open);
    for (uint32_t i = 0; i < schedule_carriers(&plan); i++)
        bytes += schedule_carrier_bytes(&plan, plan.team->ranks - 1, i);
    return bytes;
}

static budget budget_of(const pass *p)
{
    return (budget){p->options->rows,   p->options->n, p->options->memory, bytes_needed, p,
                    p->options->threads};
}

uint32_t sieve_largest_n(const sieve_options *options)
{
    error no_kernel;
    const consumer tallies = consumer_of_tallies(NULL, NULL);
    const pass p = {options, kernel_choose(options->rows, options->kernel, &no_kernel), &tallies};
    const budget room = budget_of(&p);
    return p.kernel ? budget_largest_n(&room) : 0;
}

bool sieve_check_for(const sieve_options *options, const consumer *to, error *err)
{
    if (options->rows < 1 || options->rows > MAX_ROWS)
        return FAIL(err, "the number of rows must be from 1 to %d", MAX_ROWS);
    if (options->n < 1 || options->n > MAX_LENGTH)
        return FAIL(err, "n must be from 1 to %d", MAX_LENGTH);
    const kernel *k = kernel_choose(options->rows, options->kernel, err);
    if (!k || !perturbation_check(options, err)) return false;
    const pass p = {options, k, to};
    const budget room = budget_of(&p);
    if (!budget_check(&room, err)) return false;
    if (schedule_of(options, k).last_plane > k->max_n)
        return FAIL(err, "the %s kernel stops at n = %u", k->name, k->max_n);
    return true;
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
