/* The commands, and what they share. */
#pragma once

#include "server/settings.h"
#include "sync/sync.h"

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE } ExitStatus;

/* One run of a command. main reports `error`, and closes the store, when the command returns. */
typedef struct {
    Settings settings;
    Arena arena;
    Error error;
    Store *store;        /* once run_open_store has succeeded, like `stop` */
    Stop stop;           /* requested by SIGINT, SIGTERM and SIGHUP */
    int commands_status; /* of the command that `run` ran; ours too, if we are done */
} Run;

typedef struct {
    const char *name;
    CommandSet bit;
    ExitStatus (*run)(Run *run);
    const char *operands; /* for the synopsis; NULL if it takes none */
    const char *summary;
} Command;

extern const Command commands[];
extern const size_t command_count;

ExitStatus command_serve(Run *run);
ExitStatus command_sync(Run *run);
ExitStatus command_import(Run *run);
ExitStatus command_export(Run *run);
ExitStatus command_sources(Run *run);
ExitStatus command_notes(Run *run);
ExitStatus command_classify(Run *run);
ExitStatus command_run(Run *run);
ExitStatus command_health(Run *run);
ExitStatus command_manual(Run *run);

#define WRONG_USAGE(run, ...) (error_set(&(run)->error, ERROR_INVALID, __VA_ARGS__), STATUS_USAGE)

/* NULL for a user without a home. */
const char *default_data_dir(Arena *arena);

/* From here on a signal asks for an orderly stop, so that a private cluster is not left running. A
 * second signal ends the process at once. */
MUST_CHECK bool run_open_store(Run *run);

/* The sources of --forum, --github and --sources. Any failure is wrong usage. */
MUST_CHECK bool run_read_sources(Run *run, SourceConfigs *sources);
SyncOptions run_sync_options(const Run *run);

/* Writes to standard output, and fails if that does. */
MUST_CHECK bool print(Str text, Error *error);

/* A line on standard error, safe for a terminal whatever it quotes. */
PRINTF_LIKE(1, 2) void say(const char *format, ...);
