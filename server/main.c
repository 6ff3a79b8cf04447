/* Chooses the command, reads its settings, runs it, and reports how it ended. */
#include "base/log.h"
#include "server/help.h"
#include "thread/post_text.h"

#include <signal.h>
#include <stdio.h>

/* clang-format off */
const Command commands[] = {
    {"serve", FOR_SERVE, command_serve, NULL,
     "Serve the API and the web page, and keep the sources in sync."},
    {"classify", FOR_CLASSIFY, command_classify, "[PATH...]",
     "Diagnose one job from files, folders, archives or standard input, and list the threads that solve it."},
    {"run", FOR_CLASSIFY | FOR_RUN, command_run, "-- COMMAND...",
     "Run a command and exit as it does. If it fails, diagnose it on standard error."},
    {"sync", FOR_SYNC, command_sync, NULL,
     "Bring the mirror of each forum and repository up to date, once."},
    {"import", FOR_IMPORT, command_import, "[--source URL] FILE...",
     "Load Discourse topics or GitHub issues: JSON or JSON Lines, gzipped or not; - is standard input."},
    {"export", FOR_EXPORT, command_export, NULL,
     "Write one source as JSON Lines, which import reads back."},
    {"sources", FOR_SOURCES, command_sources, "[remove NAME]",
     "List the sources, or erase one."},
    {"notes", FOR_NOTES, command_notes, "export | import FILE",
     "Write the team's notes as JSON Lines, or read them back; - is standard input."},
    {"health", FOR_HEALTH, command_health, NULL,
     "Exit with 0 if the service at --listen is ready."},
    {"manual", 0, command_manual, NULL,
     "Print the manual page, in roff."},
};
/* clang-format on */

const size_t command_count = COUNT_OF(commands);

static const Command *find_command(const char *name)
{
    for (size_t i = 0; name && i < command_count; i++)
        if (strcmp(name, commands[i].name) == 0)
            return &commands[i];
    return NULL;
}

static ExitStatus run_command(Run *run, const Command *command, char **arguments)
{
    Settings *settings = &run->settings;
    if (!settings_read(&run->arena, command->bit, arguments, settings, &run->error))
        return STATUS_USAGE;
    if (settings->wants_help)
        return print_help(run, command);
    if (settings->operands.count && !command->operands)
        return WRONG_USAGE(run, "%s takes only flags, and \"%s\" is not one", command->name,
                           settings->operands.items[0]);

    log_configure((LogLevel)settings->log_level, (LogFormat)settings->log_format);
    json_object_seed(0);
    post_text_init();
    return command->run(run);
}

static ExitStatus run_without_command(Run *run, char **arguments)
{
    static const char *const help[] = {"--help", "-h", "help"}, *const version[] = {"--version"};
    Str word = str_from(arguments[0]);
    if (!arguments[0])
        return WRONG_USAGE(run, "a command is needed, such as serve or classify");
    if (str_index_in(word, help, COUNT_OF(help)) >= 0)
        return print_help(run, find_command(arguments[1]));
    if (str_index_in(word, version, COUNT_OF(version)) >= 0)
        return print(S("precedent " PRECEDENT_VERSION "\n"), &run->error) ? STATUS_DONE
                                                                          : STATUS_FAILED;
    if (str_starts_with(word, S("-")))
        return WRONG_USAGE(run, "the command comes first, and its flags after it");
    return WRONG_USAGE(run, "there is no command \"%s\"", arguments[0]);
}

int main(int count, char **arguments)
{
    /* A closed pipe and a file size limit are then errors to report, not sudden ends. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    Run run = {0};
    const Command *command = count > 1 ? find_command(arguments[1]) : NULL;
    ExitStatus status = command ? run_command(&run, command, arguments + 2)
                                : run_without_command(&run, arguments + MIN(count, 1));
    if (status == STATUS_FAILED && run.settings.log_format == LOG_FORMAT_JSON)
        log_error("failed", "reason", run.error.message);
    else if (status != STATUS_DONE)
        say("precedent: %s", run.error.message);
    if (status == STATUS_USAGE)
        say("See `precedent %s%s--help`.", command ? command->name : "", command ? " " : "");

    store_close(run.store);
    arena_free(&run.arena);
    return status == STATUS_DONE ? run.commands_status : (int)status;
}
