/* A result as Markdown, for a chat, a ticket or a CI summary. Nothing that it quotes can become
 * markup, a link or a mention. */
#pragma once

#include "handlers/result.h"

void write_markdown(Buf *out, const ClassifyResult *result);
