/* Where the last run of a file begins. A start after an end begins a new run; so does work after
 * it, since nothing is left to do that work. */
#pragma once

#include "base/map.h"

/* All are line numbers, or 0 for none. The zero Runs has seen nothing. */
typedef struct {
    uint64_t start;           /* of the last run that is certain */
    uint64_t end;             /* the last line that ended a run, if it is after `start` */
    uint64_t activity_at_end; /* UINT64_MAX after a stop */
    uint64_t first_line_hash, first_line_seen;
    uint64_t repeated; /* the file's first line came again, as it does when a program starts anew */

    /* torchrun restarts without a word. It shows as two failures under one launcher. */
    Map last_exits;   /* by the launcher's pid */
    uint64_t restart; /* the last exit that another followed */
    size_t exits, reports;
} Runs;

void runs_start(Runs *runs, uint64_t line);

/* `activity` is the work so far of the processes that ran. */
void runs_end(Runs *runs, uint64_t line, uint64_t activity);

/* A job that is told to stop may work on for a while, so only a start or a pause begins the next
 * run. */
void runs_stop(Runs *runs, uint64_t line);
void runs_resume(Runs *runs, uint64_t line);

void runs_child_exited(Runs *runs, uint64_t line, int32_t launcher_pid);
void runs_note_activity(Runs *runs, uint64_t activity);

/* The hash by which a line is known when it comes again; 0 if it says too little. */
uint64_t runs_letters_of(Str body);

/* For a line that is neither an error nor progress. */
void runs_note_output(Runs *runs, uint64_t line, uint64_t letters);

/* Sets `start` for good, and frees the rest. */
void runs_conclude(Runs *runs);

/* May a new run have begun between these two lines? */
bool runs_may_part(const Runs *runs, uint64_t earlier, uint64_t later);
