/* From raw lines to the error set: cleans each line, dismisses the many that cannot matter, and
 * hands the rest to the assembler of the process that wrote it. */
#pragma once

#include "trace/input/lines.h"
#include "trace/input/unpack.h"
#include "trace/parse/assembler.h"

/* Room for a line at one depth of unpacking. */
typedef struct {
    Buf folded, plain, unpacked;
    Unpacker unpacker;
} Workspace;

/* The zero Parser is ready. It must not move once it has read a line. */
typedef struct {
    ErrorSet error_set;
    bool saw_cut_traceback;
    Buf opening;

    Buf file;
    Position position;
    uint64_t lines_read;
    VEC(Assembler *) assemblers;
    size_t busy_assemblers;
    Assembler *last_assembler;
    LearntPrefix learnt;
    Workspace workspaces[PACKING_DEPTH + 1];
} Parser;

/* A LineHandler, whose context is the Parser. */
void parser_read(void *context, RawLine line);

/* Enters all open errors in the error set. The lines that follow are those of `next_name`. */
void parser_end_file(Parser *parser, Str next_name);
void parser_free(Parser *parser);
