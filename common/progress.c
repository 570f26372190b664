#include "common/progress.h"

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

void progress_update(progress *p, uint32_t layer, uint32_t layers, double fraction)
{
    if (!p->terminal) return;
    const double now = clock_seconds();
    if (now - p->last_shown < refresh_seconds) return;
    fprintf(p->terminal, WIPE_LINE "layer %u of %u, %.0f%% of the work", layer, layers,
            100 * fraction);
    if (fraction > 1e-3) {
        const long left = (long)((now - p->start) * (1 - fraction) / fraction + 0.5);
        fprintf(p->terminal, ", about %ld:%02ld left", left / 60, left % 60);
    }
    fflush(p->terminal);
    p->last_shown = now;
    p->visible = true;
}

void progress_hide(progress *p)
{
    if (p->visible) fputs(WIPE_LINE, p->terminal);
    p->visible = false;
}
