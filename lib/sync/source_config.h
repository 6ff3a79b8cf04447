/* A forum or a repository to mirror, as the operator configured it. */
#pragma once

#include "store/topics/sources.h"

#define GITHUB_API "https://api.github.com"

typedef struct {
    SourceAddress address;
    const char *api_url;    /* under which every request goes; a forum's own URL */
    const char *repository; /* OWNER/REPO; NULL for a forum */
    double rate;            /* requests a second, shared by the sources on one host and port */
    const char *const *categories; /* slugs; none means all */
    size_t category_count;
    bool include_restricted;
    const char *api_username; /* these four may be NULL */
    const char *api_key;      /* or GitHub's token */
    const char *webhook_secret;
    const char *ca_file;
} SourceConfig;

typedef struct {
    const SourceConfig *items;
    size_t count;
} SourceConfigs;

/* What the flags say for all the sources. */
typedef struct {
    double rate; /* 0 for each type's own default */
    const char *const *categories;
    size_t category_count;
    const char *github_token; /* for github.com alone; may be NULL */
} SourceDefaults;

/* For both, ERROR_INVALID says what is wrong. */
MUST_CHECK bool source_config_of_forum(Arena *arena, const SourceDefaults *defaults, Str url,
                                       SourceConfig *config, Error *error);

/* `repository` is OWNER/REPO on github.com, or the address of its page. */
MUST_CHECK bool source_config_of_repository(Arena *arena, const SourceDefaults *defaults,
                                            Str repository, SourceConfig *config, Error *error);

/* Moves a repository to an Enterprise server, which never gets github.com's token. */
MUST_CHECK bool source_config_set_server(Arena *arena, Str api_url, SourceConfig *config,
                                         Error *error);
