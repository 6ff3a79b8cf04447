/* Runs a command as if we were not there, while listening to what it writes. */
#pragma once

#include "server/child/relay.h"

typedef struct {
    int status; /* as a shell gives it: 128 plus a signal; 127 or 126 if it never ran */
    bool
        was_interrupted; /* it ended because of a SIGINT to us, or because nobody read its output */
    bool died_of_ctrl_c;
} ChildEnd;

/* Do standard output and standard error lead to one place? The command then writes both through
 * one relay, which keeps their order, and only the listener for standard error hears anything. */
bool outputs_are_joined(void);

/* Returns when the command has ended and its output has been passed on. False if it could not be
 * started; `end` is set even then. */
MUST_CHECK bool child_run(char *const *arguments, RelayListener of_stdout, RelayListener of_stderr,
                          ChildEnd *end, Error *error);
