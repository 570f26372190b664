#include "common/system/progress.h"

#include <math.h>
#include <stdarg.h>
#include <time.h>

#define WIPE_LINE "\r\033[K"

static const double refresh_seconds = 0.25;

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

progress progress_start(FILE *terminal)
{
    const double now = clock_seconds();
    return (progress){.terminal = terminal, .start = now, .last_shown = now};
}

void progress_say(progress *p, const char *format, ...)
{
    if (!p->terminal || clock_seconds() - p->last_shown < refresh_seconds) return;
    va_list arguments;
    va_start(arguments, format);
    fputs(WIPE_LINE, p->terminal);
    vfprintf(p->terminal, format, arguments);
    va_end(arguments);
    fflush(p->terminal);
    p->last_shown = clock_seconds();
    p->visible = true;
}

void progress_update(progress *p, range layers, uint32_t a, double power)
{
    if (!p->terminal) return;
    const double before = pow((layers.first - 1.0) / layers.last, power);
    const double fraction = (pow((double)a / layers.last, power) - before) / (1 - before);
    char remaining[64] = "";
    if (fraction > 1e-3) {
        const long left = (long)((clock_seconds() - p->start) * (1 - fraction) / fraction + 0.5);
        snprintf(remaining, sizeof remaining, ", about %ld:%02ld left", left / 60, left % 60);
    }
    progress_say(p, "layer %u of %u, %.0f%% of the work%s", a, layers.last, 100 * fraction,
                 remaining);
}

void progress_hide(progress *p)
{
    if (p->visible) fputs(WIPE_LINE, p->terminal);
    p->visible = false;
}
