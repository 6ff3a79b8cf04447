/* One process's output, on its way to becoming errors. Ranks interleave their tracebacks line by
 * line, so each writer has an assembler of its own.
 *
 * An error is not handed to the timeline when its message ends, since frames may still follow it:
 * a crash dump's, pytest's, or those of a paste that put the last line first. Frames therefore wait
 * on the assembler's stack, and go to the next error if one comes and to the last one if none does.
 */
#pragma once

#include "trace/job/timeline.h"
#include "trace/parse/message.h"

typedef struct {
    char text[NAME_BYTES];
    size_t len;
} Name;

typedef enum {
    STACK_NONE,
    STACK_HEADLESS,  /* frames without a header */
    STACK_TRACEBACK, /* must end in an error */
    STACK_DUMP,      /* innermost first, and ends in nothing */
} StackKind;

/* The zero Assembler is idle, once it has a timeline. */
typedef struct {
    Timeline *timeline;
    uint64_t writer;
    uint64_t last_used; /* the number of lines read when it last took one */

    StackKind stack_kind;
    Stack stack;
    Name announced_type; /* by IPython's header */
    Position header_position;
    Process header_process;
    bool header_shows_recovery;

    bool has_error;
    bool is_aside;    /* it came in the middle of a traceback, and is no part of its chain */
    bool takes_lines; /* its message may go on */
    ErrorEntry entry;
    Name type, host;
    Message message;
    uint64_t shape; /* of the prefix that its first line had */
    unsigned pieces;

    uint64_t docstring_ends; /* a line number */
    ErrorLink next_link;
    bool next_is_noise;
    uint64_t last_fingerprint;
} Assembler;

static inline Str name_text(const Name *name)
{
    return (Str){name->text, name->len};
}

static inline bool assembler_is_idle(const Assembler *assembler)
{
    return !assembler->has_error && !assembler->stack_kind && !assembler->next_link &&
           !assembler->next_is_noise;
}

static inline bool assembler_awaits_error(const Assembler *assembler)
{
    return assembler->stack_kind == STACK_TRACEBACK || assembler->stack_kind == STACK_HEADLESS;
}

/* Ends whatever was open, and starts a stack. `type` may be empty. */
void assembler_begin_stack(Assembler *assembler, StackKind kind, Str type, Position position,
                           const Prefix *prefix);
void assembler_add_frame(Assembler *assembler, Frame frame);

/* Starts an error with an empty message. One with runtime evidence takes the waiting frames, if
 * `ends_stack`; any other leaves a traceback open for the error that is still to come. */
ErrorEntry *assembler_begin_error(Assembler *assembler, Str type, Evidence evidence,
                                  bool ends_stack, Position position, const Prefix *prefix);

/* Hands what is open to the timeline, and leaves the assembler idle. */
void assembler_close(Assembler *assembler);
void assembler_free(Assembler *assembler);
