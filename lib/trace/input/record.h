/* What the fields of a JSON record say about the lines that are packed in it. */
#pragma once

#include "trace/input/prefix.h"

/* As a prefix with no body. It includes what stands before the record, and points into `line`. */
Prefix record_prefix(Str line);
