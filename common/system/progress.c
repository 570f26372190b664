#include "common/system/progress.h"

#include "common/system/memory.h"

#include <math.h>
#include <stdarg.h>
#include <time.h>

#define WIPE_LINE "\r\033[K"

static const double refresh_seconds = 0.25;
/* Less than a minute, since an estimate may well fall short by a third. */
static const double long_seconds = 40;

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* In the largest unit of which there are at least two, and rounded to one digit from 20 on. */
static void write_duration(char *text, size_t size, double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"years", 365.25 * 86400}, {"days", 86400}, {"hours", 3600}, {"minutes", 60}};
    snprintf(text, size, "%s", seconds < 90 ? "a minute" : "2 minutes");
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const double count = seconds / units[i].seconds;
        if (count < 2) continue;
        const double step = count < 20 ? 1 : pow(10, floor(log10(count)));
        snprintf(text, size, "%g %s", step * round(count / step), units[i].name);
        return;
    }
}

void console_announce(const console *to, const char *job, double core_seconds, uint32_t threads)
{
    if (!to || to->parts > 0 || core_seconds <= long_seconds) return;
    const uint32_t cores = threads ? MIN(threads, machine_cores()) : machine_cores();
    if (core_seconds / cores <= long_seconds) return;
    char duration[64];
    write_duration(duration, sizeof duration, core_seconds / cores);
    say(to->notes, "note", "%s will take roughly %s on %u core%s", job, duration, cores,
        cores == 1 ? "" : "s");
}

console console_of_parts(const console *whole, uint32_t parts)
{
    console divided = whole ? *whole : (console){0};
    divided.parts = parts;
    divided.start = clock_seconds();
    return divided;
}

/* The parts of a job share its clock, so that many short parts still show a line. */
progress progress_start(const console *terminal)
{
    const double start = terminal && terminal->parts > 0 ? terminal->start : clock_seconds();
    const bool is_live = terminal && terminal->live;
    return (progress){.terminal = is_live ? terminal : NULL, .start = start, .last_shown = start};
}

void progress_say(progress *p, const char *format, ...)
{
    if (!p->terminal || clock_seconds() - p->last_shown < refresh_seconds) return;
    va_list arguments;
    va_start(arguments, format);
    fputs(WIPE_LINE, p->terminal->live);
    vfprintf(p->terminal->live, format, arguments);
    va_end(arguments);
    fflush(p->terminal->live);
    p->last_shown = clock_seconds();
    p->visible = true;
}

void progress_update(progress *p, range layers, uint32_t a, double power)
{
    if (!p->terminal) return;
    const double before = pow((layers.first - 1.0) / layers.last, power);
    double fraction = (pow((double)a / layers.last, power) - before) / (1 - before);
    char part[64] = "", remaining[64] = "";
    const console *job = p->terminal;
    if (job->parts > 0) {
        fraction = (job->part + fraction) / job->parts;
        snprintf(part, sizeof part, "part %u of %u, ", job->part + 1, job->parts);
    }
    if (fraction > 1e-3) {
        const long left = (long)((clock_seconds() - p->start) * (1 - fraction) / fraction + 0.5);
        snprintf(remaining, sizeof remaining, ", about %ld:%02ld left", left / 60, left % 60);
    }
    progress_say(p, "%slayer %u of %u, %.0f%% of the work%s", part, a, layers.last, 100 * fraction,
                 remaining);
}

void progress_hide(progress *p)
{
    if (p->visible) fputs(WIPE_LINE, p->terminal->live);
    p->visible = false;
}
