#include "server/command.h"

#include "base/utf8.h"
#include "sync/sources_file.h"

#include <errno.h>
#include <pwd.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static Stop signalled;

static void on_signal(int number)
{
    (void)number;
    stop_request(signalled);
}

static Stop stop_on_signals(void)
{
    signalled = stop_new();
    struct sigaction once = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND}, hangup;
    sigaction(SIGINT, &once, NULL);
    sigaction(SIGTERM, &once, NULL);
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &once, NULL);
    return signalled;
}

const char *default_data_dir(Arena *arena)
{
    if (geteuid() == 0)
        return "/var/lib/precedent";
    const char *data_home = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data_home && *data_home == '/')
        return arena_printf(arena, "%s/precedent", data_home).ptr;
    if (!home || !*home) {
        const struct passwd *user = getpwuid(geteuid());
        home = user ? user->pw_dir : NULL;
    }
    return home ? arena_printf(arena, "%s/.local/share/precedent", home).ptr : NULL;
}

bool run_open_store(Run *run)
{
    const Settings *settings = &run->settings;
    run->stop = stop_on_signals();
    StoreConfig config = {
        .database_url = settings->database_url,
        .data_dir = settings->data ? settings->data : default_data_dir(&run->arena),
        .pool_size = (int)MAX(settings->database_connections, 4),
        .wait_seconds = settings->database_wait,
        .stop = run->stop,
    };
    if (!config.database_url && !config.data_dir)
        return FAIL(&run->error, ERROR_FAILED,
                    "this user has no home folder to keep data in; give --data or DATABASE_URL");
    run->store = store_open(&config, &run->error);
    return run->store != NULL;
}

static bool read_sources_file(Run *run, const SourceDefaults *defaults, SourceConfigs *sources)
{
    /* By way of PRECEDENT_SOURCES_FILE, the setting is already the file's content. */
    Str text = str_from(run->settings.sources);
    bool is_path = !str_starts_with(text, S("["));
    if (is_path && !file_read(&run->arena, run->settings.sources, &text, &run->error))
        return false;
    if (source_configs_from_json(&run->arena, text, defaults, environment_read, sources,
                                 &run->error))
        return true;
    error_add_context(&run->error, "%s", is_path ? run->settings.sources : "the list of sources");
    return false;
}

static bool names_differ(SourceConfigs sources, Error *error)
{
    for (size_t i = 0; i < sources.count; i++)
        for (size_t j = 0; j < i; j++)
            if (str_equal(sources.items[i].address.name, sources.items[j].address.name))
                return FAIL(error, ERROR_INVALID, "the source %s is given twice",
                            sources.items[i].address.name.ptr);
    return true;
}

/* Those of --forum, and then those of --github. */
static bool read_flags(Run *run, const SourceDefaults *defaults, SourceConfig *next)
{
    const Settings *settings = &run->settings;
    for (size_t i = 0; i < settings->forums.count; i++, next++) {
        if (!source_config_of_forum(&run->arena, defaults, str_from(settings->forums.items[i]),
                                    next, &run->error)) {
            error_add_context(&run->error, "--forum");
            return false;
        }
        next->webhook_secret = settings->webhook_secret;
    }
    for (size_t i = 0; i < settings->repositories.count; i++, next++) {
        if (!source_config_of_repository(&run->arena, defaults,
                                         str_from(settings->repositories.items[i]), next,
                                         &run->error)) {
            error_add_context(&run->error, "--github");
            return false;
        }
    }
    return true;
}

bool run_read_sources(Run *run, SourceConfigs *sources)
{
    const Settings *settings = &run->settings;
    SourceDefaults defaults = {settings->rate, settings->categories.items,
                               settings->categories.count, settings->github_token};
    SourceConfigs listed = {0};
    if (settings->sources && !read_sources_file(run, &defaults, &listed))
        return false;

    size_t flagged = settings->forums.count + settings->repositories.count;
    SourceConfig *all = ARENA_NEW(&run->arena, SourceConfig, flagged + listed.count);
    *sources = (SourceConfigs){all, flagged + listed.count};
    for (size_t i = 0; i < listed.count; i++)
        all[flagged + i] = listed.items[i];
    return read_flags(run, &defaults, all) && names_differ(*sources, &run->error);
}

SyncOptions run_sync_options(const Run *run)
{
    return (SyncOptions){.max_topics = run->settings.max_topics,
                         .refresh = run->settings.refresh,
                         .contact = run->settings.contact,
                         .timeout_seconds = run->settings.fetch_timeout,
                         .stop = run->stop};
}

bool print(Str text, Error *error)
{
    if (fwrite(text.ptr, 1, text.len, stdout) == text.len && fflush(stdout) == 0)
        return true;
    return FAIL(error, ERROR_FAILED, "cannot write to standard output: %s", strerror(errno));
}

void say(const char *format, ...)
{
    char text[4 * KIB];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    Buf line = {0};
    if (isatty(STDERR_FILENO))
        buf_add(&line, S("\r\x1B[K")); /* over a line of progress */
    utf8_add_printable(&line, str_from(text), true);
    fprintf(stderr, "%s\n", buf_str(&line).ptr);
    buf_free(&line);
}
