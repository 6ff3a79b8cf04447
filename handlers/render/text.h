/* A result as a short report for a terminal. Nothing that it quotes can move the cursor. */
#pragma once

#include "handlers/result.h"

void write_report(Buf *out, const ClassifyResult *result);
