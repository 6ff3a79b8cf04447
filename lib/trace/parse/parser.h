/* From raw lines to a file's timeline: cleans each line, skips the many that cannot matter, and
 * hands the rest to the assembler of the process that wrote it. */
#pragma once

#include "trace/hooks.h"
#include "trace/input/lines.h"
#include "trace/input/skipped.h"
#include "trace/input/unpack.h"
#include "trace/parse/assembler.h"
#include "trace/parse/templates.h"

/* Room for a line at one depth of unpacking. */
typedef struct {
    Buf folded, plain, unpacked;
    Unpacker unpacker;
} Workspace;

/* The zero Parser is ready for a file. It must not move once it has begun one. */
typedef struct {
    AnalyserHooks hooks;
    LineTemplates templates; /* of all files so far */
    Timeline timeline;
    Buf opening;
    SkippedLines skipped;

    uint64_t line; /* the number of the raw line at hand */
    uint64_t lines_read;
    VEC(Assembler *) assemblers;
    size_t busy_assemblers;
    Assembler *last_assembler;
    LearntPrefix learnt;
    Workspace workspaces[PACKING_DEPTH + 1];
} Parser;

void parser_begin_file(Parser *parser, JobSummary *summary, Str name);

/* A LineHandler, whose context is the Parser. */
void parser_read(void *context, const RawLine *line);

/* Adds all that is still open to the summary. */
void parser_end_file(Parser *parser);
void parser_free(Parser *parser);
