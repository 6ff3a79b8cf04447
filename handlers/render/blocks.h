/* A post or an excerpt as typed blocks, so that a page can set code apart and draw links. */
#pragma once

#include "thread/markup/rich_text.h"

void render_blocks(Buf *out, Str text, Marks marks);
