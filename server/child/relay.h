/* Stands between a command and one of our outputs: passes on each byte, and shows it to a listener.
 *
 * The command writes to a pipe, or to a pseudo-terminal if the output is a terminal, so it chooses
 * the same colours, progress bars and buffering as it would without us. That pseudo-terminal is not
 * its controlling terminal, and carries no input: keys, Ctrl-C and /dev/tty stay the real one's. */
#pragma once

#include "base/error.h"
#include "base/stop.h"
#include "base/str.h"

#include <pthread.h>

typedef struct {
    void (*hear)(void *context, Str bytes); /* called on the relay's thread */
    void *context;
} RelayListener;

typedef struct {
    int output;         /* ours */
    int writer;         /* the command's end, until the relay starts */
    _Atomic int reader; /* -1 once nothing more will come, or the output is gone */
    bool is_terminal;
    bool is_output_gone;
    int write_errno; /* why some bytes were lost, if any were */
    RelayListener listener;
    Stop command_ended;
    pthread_t thread;
} Relay;

MUST_CHECK bool relay_open(Relay *relay, int output, RelayListener listener, Error *error);

/* Call once the command holds `writer`. */
void relay_start(Relay *relay, Stop command_ended);

/* Gives the pseudo-terminal the real one's size. True if that changed it. */
bool relay_resize(const Relay *relay);

/* Returns once all that the command wrote has been passed on. */
void relay_join(Relay *relay);

/* If the command left something in the background that may still write, a process stays behind to
 * pass that on. Call it while there is no other thread. */
void relay_close(Relay *relay);
