#include "common/system/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

_Static_assert(ATOMIC_BOOL_LOCK_FREE == 2, "a signal handler may set it");
static atomic_bool pending;

static void note_interrupt(int number)
{
    (void)number;
    atomic_store(&pending, true);
}

void interrupt_catch(void)
{
    const struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
}

bool interrupt_is_pending(void)
{
    return atomic_load_explicit(&pending, memory_order_relaxed);
}

void interrupt_dismiss(void)
{
    atomic_store(&pending, false);
}

bool interrupt_check(error *err)
{
    return !interrupt_is_pending() || FAIL(err, "interrupted");
}
