/* Lines that are no errors, but tell who a process is, what became of it, or where a run begins:
 * those of launchers, schedulers, NCCL and test runners. */
#pragma once

#include "trace/job/summary.h"

typedef enum {
    EVENT_OBSERVATION,     /* nothing but `observation` */
    EVENT_INTRODUCTION,    /* a process says where it runs */
    EVENT_TASKS_EXITED,    /* an exit, of each task in `list` */
    EVENT_RANKS_ACCUSED,   /* an accusation, of each rank in `list` */
    EVENT_CHILD_EXITED,    /* an exit, after which its launcher ends or restarts the rest */
    EVENT_TABLE_FIELD,     /* one row of the table about a process in torchrun's report */
    EVENT_LAUNCHER_REPORT, /* the launcher gives up */
    EVENT_JOB_STOPPED,
    EVENT_POD, /* what follows is about a pod on this host */
    EVENT_START,
    EVENT_STATE, /* the scheduler's word for how the job ended is in `text`; none means that it
                    failed */
    EVENT_STOP_SIGNAL, /* a process says that it was told to stop; `text` is its words */
    EVENT_TEST,        /* the report of the failed test named in `text` begins; or ends, if empty */
} EventKind;

typedef struct {
    EventKind kind;
    bool is_about_writer; /* what the text leaves unsaid of the process, the line's prefix says */
    bool shows_launcher;
    Observation observation;
    Str list; /* "0-3,7" */
} Event;

typedef void EventHandler(void *context, const Event *event);

/* Each rule's keyword. It counts within this many bytes of a line's start. */
extern LiteralSet event_keywords;
#define EVENT_REACH 1000

/* Calls `handle` for each event on the line. Its text is borrowed from `line`. `rules` has a bit
 * for each keyword that the line holds. */
void events_read(Str line, uint64_t rules, EventHandler *handle, void *context);
