/* A thread as bytes, to be stored. */
#pragma once

#include "thread/derived/thread.h"

/* The stored form: opaque bytes, valid within one ANALYSER_VERSION, the same on every machine. It
 * leaves out the source's address, so that a source can move to another URL. */
void thread_encode(Buf *out, const Thread *thread);

/* NULL if the bytes are damaged. The result may borrow from `address` and `bytes`. */
const Thread *thread_decode(Arena *arena, SourceAddress address, Str bytes);
