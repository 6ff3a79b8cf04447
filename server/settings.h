/* Every setting, as one row of one table: the flags, their environment variables, the checks, the
 * help and the manual page all come from it. A flag beats PRECEDENT_NAME, which beats
 * PRECEDENT_NAME_FILE, which beats the default. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef enum {
    FOR_SERVE = 1 << 0,
    FOR_SYNC = 1 << 1,
    FOR_IMPORT = 1 << 2,
    FOR_EXPORT = 1 << 3,
    FOR_SOURCES = 1 << 4,
    FOR_CLASSIFY = 1 << 5,
    FOR_HEALTH = 1 << 6,
    FOR_RUN = 1 << 7, /* whose flags end at its first operand */
    FOR_NOTES = 1 << 8,
} CommandSet;

typedef struct {
    const char **items;
    size_t count;
} Strings;

/* Text that is not set is NULL. */
typedef struct {
    const char *data, *database_url;
    int64_t database_connections;
    double database_wait;
    int64_t log_level, log_format;

    const char *listen;
    Strings api_keys, editor_keys, cors_origins;
    int64_t threads, max_body, request_memory, max_connections, failure_days;
    double request_timeout, shutdown_delay, shutdown_grace;

    const char *public_url;
    int64_t keep_jobs;
    double job_days;

    Strings forums, repositories, categories;
    const char *sources, *contact, *webhook_secret, *github_token;
    double rate, sync_interval, fetch_timeout;
    int64_t max_topics;
    bool refresh;

    const char *source, *name;

    const char *server, *api_key, *ca_file;
    int64_t limit, exit_code, format;
    const char *started_at, *state, *host, *job_id;
    Strings labels;
    bool json, unresolved, related, offline, keep, no_record;

    Strings operands; /* and a NULL after them */
    bool wants_help;
} Settings;

typedef enum {
    SETTING_SWITCH,  /* bool */
    SETTING_TEXT,    /* const char * */
    SETTING_LIST,    /* Strings: the flag repeated, or commas in the variable */
    SETTING_PAIRS,   /* the same, but a flag's value is one item, commas and all */
    SETTING_INTEGER, /* int64_t */
    SETTING_REAL,    /* double */
    SETTING_CHOICE,  /* int64_t: its place among the |-separated words of `value_name` */
} SettingType;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that a row reads best */
typedef struct {
    const char *name;
    const char *value_name;
    SettingType type;
    size_t offset;
    unsigned commands;
    const char *help;
    const char *fallback;
    double least, most;
    bool is_secret; /* comes from the environment alone, since anyone can read a command line */
} Setting;

extern const Setting settings_table[];
extern const size_t settings_count;

/* PRECEDENT_A_B for the setting a-b. */
const char *setting_variable(Arena *arena, const Setting *setting);

/* Reads the arguments that follow a command's name. Any failure is wrong usage. */
MUST_CHECK bool settings_read(Arena *arena, CommandSet command, char **arguments,
                              Settings *settings, Error *error);

/* The variable `name`, or else the content of the file that `name`_FILE names; NULL if neither is
 * set. An empty value counts as not set. */
MUST_CHECK bool environment_read(Arena *arena, const char *name, const char **value, Error *error);

/* A small file that a setting names, as UTF-8. */
MUST_CHECK bool file_read(Arena *arena, const char *path, Str *content, Error *error);
