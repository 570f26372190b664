/* A pipeline of numbered tasks on several threads.
 *
 * Tasks start in order. Each announces the stages that it passes, and may wait for the task
 * before it to pass one. Waiting sleeps, so more threads than cores do no harm. */
#ifndef COMMON_SYSTEM_RELAY_H
#define COMMON_SYSTEM_RELAY_H

#include "common/error.h"

#include <stdint.h>

enum { RELAY_MAX_THREADS = 1024 };

/* A stage that a task passes by returning. */
#define RELAY_FINISHED UINT32_MAX

typedef struct {
    struct relay *relay;
    uint32_t thread; /* 0 .. threads - 1, for per-thread storage */
    uint32_t index;
} relay_task;

typedef bool relay_work(void *context, const relay_task *task, error *err);

/* How many threads to use when `wanted` are asked for; 0 asks for one on each core. */
uint32_t relay_threads(uint32_t wanted);

/* Runs tasks 0 .. count - 1. A failure stops the later tasks and lets the earlier ones finish,
 * so the error returned is the one that a single thread would have met. */
bool relay_run(uint32_t count, uint32_t threads, relay_work *work, void *context, error *err);

/* Sleeps until the previous task has passed `stage`. False if an earlier task failed: the caller
 * then returns false too, and need not set an error. */
bool relay_await(const relay_task *task, uint32_t stage);

/* Announces that the task is done with `stage` and all before it. Stages must increase. */
void relay_pass(const relay_task *task, uint32_t stage);

#endif
