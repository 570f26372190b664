/* `make bench`: times jobs one after another, and gives each as a ratio to another in the same
 * run, with its peak memory. Usage: bench BUILD N [JOB...] */
#include "common/report/render.h"
#include "common/system/memory.h"
#include "common/system/progress.h"
#include "solver/kernels/kernel.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *name;
    const char *unit;    /* the job whose time this one is measured in */
    double target;       /* at N = 3000 on two cores; 0 for none */
    const char *command; /* $B is the build folder */
    int runs;            /* the fastest counts */
    const char *needs;   /* a job that must run first, or NULL */
} job;

#define HALF_TABLE "$B/bench.half.chomp"

static const job jobs[] = {
    {"baseline", "baseline", 0, "$B/word_sieve $N > $B/baseline.csv", 1},
    {"solve", "baseline", 1.0 / 14, "$B/chomp solve -n $N | cmp - $B/baseline.csv", 3},
    {"one-thread", "solve", 0, "$B/chomp solve -n $N --threads 1", 2},
    {"on-disk", "solve", 1.5,
     "$B/chomp solve -n $N --memory 200M --scratch $B | cmp - $B/baseline.csv", 3},
    /* A solve only counts the positions. These jobs list them all, which is allowed B / 12. */
    {"check", "baseline", 2.0 / 12, "$B/chomp check 'a - b <= 1.3*c + 3' -n $N; [ $? -le 1 ]", 2},
    {"look-up", "baseline", 3.0 / 12, "$B/chomp check 'P(a+1, b+1, c, d)' -n $N 2>&1; [ $? -le 1 ]",
     2},
    {"aggregate", "baseline", 2.0 / 12, "$B/chomp list 'median(d - c)' --over layers -n $N", 2},
    {"bounds", "baseline", 2.0 / 12, "$B/chomp bounds 'a - b' --against c -n $N", 2},
    {"stats", "baseline", 2.0 / 12, "$B/chomp stats d/a -n $N", 2},
    {"stats-by", "baseline", 2.5 / 12, "$B/chomp stats d/a --by high -n $N", 2},
    {"map", "baseline", 2.0 / 12,
     "$B/chomp plot map --against 'b/a, c/a' -n $N -o $B/bench.map.pdf", 2},
    {"shape", "baseline", 2.0 / 12, "$B/chomp shape 'b/a, c/a, d/a' --within 0:1 -n $N", 2},
    {"figures", "baseline", 0.6, "$B/chomp solve -n $N | $B/chomp reproduce - -o $B/figures 2>&1",
     1},
    {"table", "baseline", 1.5 / 12, "$B/chomp solve -n $N -o $B/bench.chomp", 1},
    {"shorter", "table", 0, "$B/chomp solve -n $((N - N / 30)) -o $B/bench.resumed.chomp", 1},
    {"resume", "table", 0.5, "$B/chomp solve -n $N -o $B/bench.resumed.chomp --resume 2>&1", 1,
     "shorter"},
    {"scan", "baseline", 1.0 / 12, "$B/chomp check 'd <= a' $B/bench.chomp", 2, "table"},
    {"lookup", "baseline", 0, "$B/chomp moves $N $N $N $N --table $B/bench.chomp", 2, "table"},
    /* Questions about a table of half the width. */
    {"half-table", "solve", 0, "$B/chomp solve -n $((N / 2)) -o " HALF_TABLE, 1},
    {"ask-layer", "baseline", 0.0006,
     "$B/chomp stats d --where \"a == $((N * 2 / 5))\" " HALF_TABLE, 5, "half-table"},
    {"ask-range", "baseline", 0.001,
     "$B/chomp stats d --where high --range $((N * 7 / 15)):$((N * 47 / 100)) " HALF_TABLE, 5,
     "half-table"},
    {"ask-limits", "baseline", 0.0006, "$B/chomp limits " HALF_TABLE, 5, "half-table"},
    {"ask-gaps", "baseline", 0.0006, "$B/chomp gaps " HALF_TABLE, 5, "half-table"},
    {"ask-check", "baseline", 0.008, "$B/chomp check 'a - b <= 1.3*c + 3' " HALF_TABLE, 5,
     "half-table"},
    {"ask-list", "baseline", 0.007, "$B/chomp list 'a, b' --where 'c == 6 and d == 3' " HALF_TABLE,
     5, "half-table"},
    {"ask-aggregates", "baseline", 0.015,
     "$B/chomp list 'a, max(d), sum(b where c == d)' --over layers " HALF_TABLE, 5, "half-table"},
    {"ask-stats", "baseline", 0.023, "$B/chomp stats d/a " HALF_TABLE, 5, "half-table"},
    {"csv-out", "solve", 0, "$B/chomp positions -n $N", 1},
    {"read-4M", "solve", 0, "$B/chomp positions -n 488 | $B/chomp check 'a > 0' - 2>&1", 2},
    {"read-40M", "read-4M", 10, "$B/chomp positions -n 1045 | $B/chomp check 'a > 0' - 2>&1", 2},
    {"10M-records", "baseline", 0,
     "$B/chomp list 'a, b, c/4, d - a' -n 661 | sed -n 1,10000001p > $B/bench.records.csv", 1},
    {"records", "baseline", 0.1, "$B/chomp stats '\"c/4\"/a' --over records $B/bench.records.csv",
     2, "10M-records"},
    {"5x300", "baseline", 0.023, "$B/chomp solve -k 5 -n 300", 2},
    {"14x14", "baseline", 0.02, "$B/chomp openings -k 14 -n 14", 2},
    {"18x18-one-thread", "baseline", 0, "$B/chomp openings -k 18 -n 18 --threads 1", 2},
    {"18x18", "18x18-one-thread", 1 / 1.6, "$B/chomp openings -k 18 -n 18 --threads 2", 2},
    {"10x42", "baseline", 0.18, "$B/chomp openings -k 10 -n 42", 1},
    {"columns", "baseline", 0.05, "$B/chomp periods --max-c 150 --format csv", 2},
    {"columns-3x50000", "baseline", 2, "$B/chomp periods -k 3 --max-c 50000 --format csv", 1},
    {"grundy-3x2500", "baseline", 0.5, "$B/chomp grundy -k 3 -n 2500", 1},
    {"grundy-4x400", "baseline", 0.1, "$B/chomp grundy -k 4 -n 400", 2},
    {"partitions", "baseline", 0.5, "$B/chomp stats is_p --over partitions -n 80 --by squares", 2},
    {"partitions-only-p", "baseline", 0,
     "$B/chomp stats is_p --where is_p --over partitions -n 100 --by squares", 2},
    {"remoteness", "baseline", 0, "$B/chomp stats remoteness --over all -n 200", 2},
    {"3x100000", "baseline", 0.3, "$B/chomp solve -k 3 -n 100000", 1},
    /* Growth: each second job has ten times the work of its unit. Its data leave the cache, so it
     * may take twice as long as that suggests. Quadratic work would take a hundred times. */
    {"2x100000", "baseline", 0, "$B/chomp solve -k 2 -n 100000", 3},
    {"2x1000000", "2x100000", 20, "$B/chomp solve -k 2 -n 1000000", 2},
    {"moves-thin-3", "baseline", 0, "$B/chomp moves 1000000000000 999999999950 2000", 3},
    {"moves-thin-4", "baseline", 0, "$B/chomp moves 1000000000000 999999999950 60 60", 3},
    {"stats-100000", "baseline", 0, "$B/chomp stats a -k 2 -n 100000", 3},
    {"stats-1000000", "stats-100000", 20, "$B/chomp stats a -k 2 -n 1000000", 2},
    {"64-threads", "solve", 0, "$B/chomp solve -n $N --threads 64", 1},
    {"2-ranks", "baseline", 1.25 / 12,
     "mpirun -np 2 $B/chomp-mpi solve -n $N --threads 1 | cmp - $B/baseline.csv", 2},
    {"4-ranks", "solve", 0, "mpirun -np 4 $B/chomp-mpi solve -n $N --threads 1", 1},
    {"avx2", "baseline", 0, "$B/chomp solve -n $N --kernel avx2", 1},
    {"portable", "baseline", 0, "$B/chomp solve -n $N --kernel portable", 1},
};

typedef struct {
    double seconds, peak_bytes;
    bool failed;
} measurement;

static measurement measure_once(const job *j)
{
    const double start = clock_seconds();
    const pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "w", stdout))
            execl("/bin/sh", "sh", "-c", j->command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    struct rusage usage = {0};
    const bool ran = child > 0 && wait4(child, &status, 0, &usage) == child;
#ifdef __APPLE__
    const double unit = 1;
#else
    const double unit = 1024;
#endif
    return (measurement){clock_seconds() - start, (double)usage.ru_maxrss * unit, !ran || status};
}

/* Measures a job, and first its unit, unless that has been done. */
static const measurement *measure(const char *name, measurement *done)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(jobs) && strcmp(jobs[i].name, name) != 0)
        i++;
    const job *j = &jobs[i];
    if (done[i].seconds > 0) return &done[i];
    if (strcmp(j->unit, j->name) != 0) measure(j->unit, done);
    if (j->needs) measure(j->needs, done);
    for (int run = 0; run < j->runs && !done[i].failed; run++) {
        const measurement m = measure_once(j);
        fprintf(stderr, "%s: %.3f s\n", j->name, m.seconds);
        if (run == 0 || m.failed || m.seconds < done[i].seconds) done[i] = m;
    }
    return &done[i];
}

static bool is_chosen(const job *j, int count, char **names)
{
    for (int i = 0; i < count; i++)
        if (strcmp(names[i], j->name) == 0) return true;
    const char *choice = strstr(j->command, "--kernel ");
    error absent;
    if (choice && !kernel_choose(4, choice + strlen("--kernel "), &absent)) return false;
    return count == 0 && (!strstr(j->command, "mpirun") || system("test -x \"$B/chomp-mpi\"") == 0);
}

int main(int argc, char **argv)
{
    if (argc < 3 || setenv("B", argv[1], 1) != 0 || setenv("N", argv[2], 1) != 0) return 2;
    measurement done[COUNT_OF(jobs)] = {0};
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        if (is_chosen(&jobs[i], argc - 3, argv + 3)) measure(jobs[i].name, done);
    report r = {0};
    report_table *t =
        report_add_table(&r, "bench", "N = %s, on %u cores", argv[2], machine_cores());
    COLUMNS(t, TEXT("job"), FIXED("seconds", 3), GENERAL("ratio", 3), TEXT("to"),
            GENERAL("target", 3), FIXED("peak_MB", 0), FLAG("ran"));
    bool failed = false;
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        const job *j = &jobs[i];
        if (done[i].seconds == 0) continue;
        failed = failed || done[i].failed;
        CELLS(t, STR(j->name), NUM(done[i].seconds),
              NUM(done[i].seconds / measure(j->unit, done)->seconds), STR(j->unit),
              j->target > 0 ? NUM(j->target) : BLANK, NUM(done[i].peak_bytes / 1e6),
              NUM(!done[i].failed));
    }
    if (report_rows(t) == 0) fputs("bench: no such job\n", stderr);
    failed = failed || report_rows(t) == 0;
    render_text(&r, NULL, stdout);
    report_clear(&r);
    return failed;
}
