/* Starting PostgreSQL's programs, and finding its processes again. */
#pragma once

#include "base/error.h"

#include <sys/types.h>

/* How a child names the folder that it was given: a path that is short, has no spaces, and needs no
 * permission on the folder's ancestors. */
#define CHILD_FOLDER "/proc/self/fd/3"

typedef struct {
    const char *const *argv; /* the first is the program's full path */
    int folder;              /* the child runs as this folder's owner */
    int lock;                /* stays held while the child or any descendant lives */
    int output;              /* takes its standard output and error */
    bool dies_with_us;
} Child;

/* The child gets a session of its own, and none of our environment, signal state or other
 * descriptors. Returns its id, or -1. */
pid_t process_spawn(const Child *child, Error *error);

/* Is that a live process of PostgreSQL's? A zombie is not. */
bool process_is_postgres(pid_t pid);

/* Lets a process and its children go on, if they were stopped. */
void process_wake_family(pid_t parent);
