/* getopt_long is not used, because it takes abbreviations: --source would silently mean --sources,
 * and every flag added later could break somebody's script. */
#include "server/settings.h"

#include "base/decode.h"
#include "store/db/database_url.h"
#include "store/store.h"
#include "trace/analyser.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_FILE_BYTES MIB

typedef struct {
    Arena *arena;
    CommandSet command;
    Settings *settings;
    bool *was_flagged; /* by row of the table */
} Reader;

bool file_read(Arena *arena, const char *path, Str *content, Error *error)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return FAIL(error, ERROR_INVALID, "cannot read %s: %s", path, strerror(errno));
    Buf text = {0};
    buf_cut(&text, fread(buf_reserve(&text, MAX_FILE_BYTES + 1), 1, MAX_FILE_BYTES + 1, file));
    const char *problem = ferror(file)                ? strerror(errno)
                          : text.len > MAX_FILE_BYTES ? "it is larger than 1 MiB"
                                                      : NULL;
    fclose(file);
    *content = decode_whole(arena, buf_finish(&text, arena)); /* PowerShell writes UTF-16 */
    return !problem || FAIL(error, ERROR_INVALID, "cannot read %s: %s", path, problem);
}

static const char *non_empty(const char *text)
{
    return text && *text ? text : NULL;
}

bool environment_read(Arena *arena, const char *name, const char **value, Error *error)
{
    const char *twin = arena_printf(arena, "%s_FILE", name).ptr;
    const char *path = non_empty(getenv(twin));
    *value = non_empty(getenv(name));
    if (*value || !path)
        return true;

    Str content;
    if (!file_read(arena, path, &content, error)) {
        error_add_context(error, "%s", twin);
        return false;
    }
    *value = non_empty(arena_str(arena, str_trim(content)).ptr);
    /* Taking it for "not set" would, say, open a service that was meant to need a key. */
    return *value || FAIL(error, ERROR_INVALID, "%s: %s is empty", twin, path);
}

const char *setting_variable(Arena *arena, const Setting *setting)
{
    Buf name = {0};
    buf_add(&name, S("PRECEDENT_"));
    for (const char *c = setting->name; *c; c++)
        buf_add_char(&name, *c == '-' ? '_' : (char)(*c - 'a' + 'A'));
    return buf_finish(&name, arena).ptr;
}

static void add_word(Arena *arena, Strings *words, Str word)
{
    const char **items = ARENA_NEW(arena, const char *, words->count + 1);
    for (size_t i = 0; i < words->count; i++)
        items[i] = words->items[i];
    items[words->count++] = arena_str(arena, word).ptr;
    words->items = items;
}

static bool parse_list(Arena *arena, Str text, Strings *words, Error *error)
{
    size_t before = words->count;
    while (text.len)
        for (Str line = str_cut(&text, '\n'); line.len;) {
            Str word = str_trim(str_cut(&line, ','));
            if (word.len)
                add_word(arena, words, word);
        }
    return words->count > before || FAIL(error, ERROR_INVALID, "holds no value");
}

static bool parse_switch(Str text, bool *is_on, Error *error)
{
    static const char *const off_and_on[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT_OF(off_and_on); i++)
        if (str_equal_nocase(text, str_from(off_and_on[i]))) {
            *is_on = i % 2;
            return true;
        }
    return FAIL(error, ERROR_INVALID, "\"" STR_FMT "\" is neither true nor false", STR_ARG(text));
}

static bool parse_choice(const Setting *setting, Str text, int64_t *choice, Error *error)
{
    *choice = 0;
    for (Str choices = str_from(setting->value_name); choices.len; ++*choice)
        if (str_equal(str_cut(&choices, '|'), text))
            return true;
    return FAIL(error, ERROR_INVALID, "\"" STR_FMT "\" is not one of %s", STR_ARG(text),
                setting->value_name);
}

static bool parse_number(const Setting *setting, Str text, void *field, Error *error)
{
    bool is_whole = setting->type == SETTING_INTEGER;
    double number = 0;
    if (str_to_double(text, &number) && number >= setting->least && number <= setting->most &&
        (is_whole ? str_to_int(text, field) : str_to_double(text, field)))
        return true;
    return FAIL(error, ERROR_INVALID, "\"" STR_FMT "\" is not a %snumber from %.16g to %.16g",
                STR_ARG(text), is_whole ? "whole " : "", setting->least, setting->most);
}

static bool parse(Reader *reader, const Setting *setting, const char *value, Error *error)
{
    void *field = (char *)reader->settings + setting->offset;
    Str text = str_from(value);
    switch (setting->type) {
    case SETTING_SWITCH:
        return parse_switch(text, field, error);
    case SETTING_PAIRS:
        if (!reader->was_flagged[setting - settings_table])
            return parse_list(reader->arena, text, field, error);
        add_word(reader->arena, field, text);
        return true;
    case SETTING_LIST:
        return parse_list(reader->arena, text, field, error);
    case SETTING_CHOICE:
        return parse_choice(setting, text, field, error);
    case SETTING_INTEGER:
    case SETTING_REAL:
        return parse_number(setting, text, field, error);
    case SETTING_TEXT:
        break;
    }
    *(const char **)field = value;
    return text.len || FAIL(error, ERROR_INVALID, "is empty");
}

static const Setting *find_setting(CommandSet command, Str name)
{
    for (size_t i = 0; i < settings_count; i++)
        if ((settings_table[i].commands & command) &&
            str_equal(name, str_from(settings_table[i].name)))
            return &settings_table[i];
    return NULL;
}

/* Reads the flag at `**next`, and its value; leaves `*next` at the last argument used. A flag's
 * value is never echoed for an unknown flag or a secret, since it may be one. */
static bool read_flag(Reader *reader, char ***next, Error *error)
{
    Str rest = str_from(**next), flag = str_cut(&rest, '='), name = flag;
    const Setting *setting = str_eat(&name, S("--")) ? find_setting(reader->command, name) : NULL;
    if (!setting)
        return FAIL(error, ERROR_INVALID, "this command has no flag " STR_FMT, STR_ARG(flag));
    if (setting->is_secret)
        return FAIL(error, ERROR_INVALID, "--%s would show a secret to every user; set %s instead",
                    setting->name, setting_variable(reader->arena, setting));

    const char *value = strchr(**next, '=')               ? rest.ptr
                        : setting->type == SETTING_SWITCH ? "true"
                                                          : *++*next;
    if (!value)
        return FAIL(error, ERROR_INVALID, "--%s needs a value: %s", setting->name,
                    setting->value_name);
    reader->was_flagged[setting - settings_table] = true;
    if (parse(reader, setting, value, error))
        return true;
    error_add_context(error, "--%s", setting->name);
    return false;
}

static bool read_arguments(Reader *reader, char **next, Error *error)
{
    Settings *settings = reader->settings;
    size_t count = 0;
    while (next[count])
        count++;
    settings->operands.items = ARENA_NEW(reader->arena, const char *, count + 1);

    for (bool flags_ended = false; *next; next++) {
        flags_ended = flags_ended || ((reader->command & FOR_RUN) && settings->operands.count);
        if (flags_ended || **next != '-' || strcmp(*next, "-") == 0)
            settings->operands.items[settings->operands.count++] = *next;
        else if (strcmp(*next, "--") == 0)
            flags_ended = true;
        else if (strcmp(*next, "--help") == 0 || strcmp(*next, "-h") == 0)
            settings->wants_help = true;
        else if (!read_flag(reader, &next, error))
            return false;
    }
    if (settings->database_url && database_url_has_password(settings->database_url))
        return FAIL(
            error, ERROR_INVALID,
            "--database-url would show its password to every user; set DATABASE_URL instead");
    return true;
}

static bool read_unflagged(Reader *reader, const Setting *setting, Error *error)
{
    const char *variable = setting_variable(reader->arena, setting), *value = NULL;
    if (!environment_read(reader->arena, variable, &value, error))
        return false;
    value = value ? value : setting->fallback;
    if (!value || parse(reader, setting, value, error))
        return true;
    error_add_context(error, "%s", variable);
    return false;
}

bool settings_read(Arena *arena, CommandSet command, char **arguments, Settings *settings,
                   Error *error)
{
    *settings = (Settings){.exit_code = EXIT_CODE_UNKNOWN};
    Reader reader = {arena, command, settings, ARENA_NEW(arena, bool, settings_count)};
    if (!read_arguments(&reader, arguments, error))
        return false;
    if (settings->wants_help)
        return true;
    for (size_t i = 0; i < settings_count; i++)
        if ((settings_table[i].commands & command) && !reader.was_flagged[i] &&
            !read_unflagged(&reader, &settings_table[i], error))
            return false;
    return settings->database_url ||
           environment_read(arena, "DATABASE_URL", &settings->database_url, error);
}
