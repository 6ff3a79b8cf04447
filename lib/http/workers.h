/* Threads for what might hold up the network, and the order in which they run.
 *
 * A task keeps its thread to the end, so it may wait for its client or give way in the midst of a
 * library's call. What is scarce is the turn: only so many tasks run at once. A task that has had
 * little time goes first, so short work passes long work. Long work goes in order of arrival, so
 * that some of it ends early rather than all of it late; a share of the turns is kept
 * back, so that work of middling length never stands still behind it. */
#pragma once

#include "base/core.h"

#include <pthread.h>

typedef struct Workers Workers;

typedef struct Task {
    void (*run)(struct Task *task); /* may free the task */
    bool is_long;                   /* known to be, so it gets no early turns */

    Workers *workers;
    struct Task *next;
    uint64_t number;
    double seconds_before, seconds_used; /* of its thread's processor time */
    double turn_began_at;
    pthread_cond_t *wake; /* its thread's, once it has one */
    bool has_turn;
} Task;

/* Threads start as they are needed, at most one for each task: so the caller limits the tasks. */
Workers *workers_start(const char *name, size_t turns);

/* Waits for the tasks that it has, and accepts no more. */
void workers_stop(Workers *workers);
void workers_free(Workers *workers);

/* False once stopped. */
MUST_CHECK bool workers_submit(Workers *workers, Task *task);

/* The rest is for a task's own thread. */

/* Has it run for long enough that others should be asked? Cheap; false if it never began. */
bool task_turn_is_over(const Task *task);

/* Lets any task with a better claim run first, and returns with the turn. */
void task_give_way(Task *task);

/* Before a wait for something else. task_give_way gets the turn back. */
void task_leave_turn(Task *task);
