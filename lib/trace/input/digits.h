/* Lines that differ only in their digits are nearly always the same message. */
#pragma once

#include "base/buf.h"

/* `text` with every digit made a 0, in `scratch`. */
Str digits_zeroed(Str text, Buf *scratch);
