/* Which library an error came from. TensorFlow's "out of memory" has other remedies than PyTorch's.
 */
#pragma once

#include "thread/derived/words.h"
#include "trace/diagnosis.h"

/* "timm" in ".../site-packages/timm/models/resnet.py". Empty for a file outside any package. */
Str package_of(Str file);

/* The name of the package that raised the error, as a word. 0 if the text does not tell. */
Key library_of(const LoggedError *error);

/* Neither unknown nor PyTorch, which nearly every thread is about whether it says so or not. */
bool is_other_library(Key library);
