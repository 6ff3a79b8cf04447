/* Stack frames as Python, IPython, pytest and rich print them, and a bounded stack of them. */
#pragma once

#include "base/vec.h"
#include "trace/diagnosis.h"

/* Both read a frame around the point where `before` ends and `rest` begins, and return its whole
 * text, or nothing. The first starts at a label: File "a.py", line 3, in f; Cell In[2], line 3. */
Str frame_read_labelled(Str before, Str rest, Frame *frame);

/* The second starts in a path that stands alone: a.py in f(x); a.py:3 in f; a.py:3: in f. */
Str frame_read_path(Str before, Str rest, Frame *frame);

/* The zero Stack is empty. It owns the text of its frames. */
typedef struct {
    VEC(Frame) frames; /* outermost first */
    Arena arena;
    bool is_pointed_at; /* IPython has marked the innermost frame's statement */
} Stack;

void stack_push(Stack *stack, Frame frame);

/* Offers a line that follows the innermost frame, which must exist, as its statement. */
void stack_offer_statement(Stack *stack, Str text);

void stack_reverse(Stack *stack);
void stack_free(Stack *stack);

/* Is this a line of source as IPython and rich number them? */
bool is_numbered_source(Str text);

/* Gives `error` its frames, their text still borrowed from `stack`. */
void stack_lend(const Stack *stack, LoggedError *error);

/* Copies the error's frames into `arena`, and finds the user's own among them. */
void frames_keep(Arena *arena, LoggedError *error);
