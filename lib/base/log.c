#include "base/log.h"

#include "base/clock.h"
#include "base/emit.h"
#include "base/numeral.h"
#include "base/utf8.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

#define LARGEST_NUMBER 1e15

static const char *const level_names[] = {"debug", "info", "warning", "error"};
static LogLevel least_level = LOG_LEVEL_INFO;
static LogFormat line_format = LOG_FORMAT_TEXT;

void log_configure(LogLevel least, LogFormat format)
{
    least_level = least;
    line_format = format;
}

bool log_wants(LogLevel level)
{
    return level >= least_level;
}

LogNumber log_number(double value, bool with_decimals)
{
    LogNumber number = {"-"};
    char *digits = number.text + (value < 0);
    double size = fmin(fabs(value), LARGEST_NUMBER);
    if (with_decimals)
        write_thousandths(digits, (uint64_t)llround(size * 1000));
    else
        write_decimal(digits, (uint64_t)llround(size), 1);
    return number;
}

static void add_text_value(Buf *line, const char *value)
{
    bool quoted = !*value || strpbrk(value, " \"=\\");
    if (quoted)
        buf_add_char(line, '"');
    for (;;) {
        size_t plain = strcspn(value, "\"\\");
        utf8_add_printable(line, (Str){value, plain}, false);
        if (!value[plain])
            break;
        buf_printf(line, "\\%c", value[plain]);
        value += plain + 1;
    }
    if (quoted)
        buf_add_char(line, '"');
}

static void add_word(Buf *line, const char *word)
{
    buf_add_char(line, ' ');
    buf_add(line, str_from(word));
}

static void add_text(Buf *line, LogLevel level, const char *const *words, size_t count)
{
    buf_add(line, str_from(instant_text_ms(instant_now()).text));
    add_word(line, level_names[level]);
    add_word(line, words[0]);
    for (size_t i = 1; i < count; i += 2) {
        if (!words[i + 1])
            continue;
        add_word(line, words[i]);
        buf_add_char(line, '=');
        add_text_value(line, words[i + 1]);
    }
}

static void add_json(Buf *line, LogLevel level, const char *const *words, size_t count)
{
    emit_object(line, NULL);
    emit_name(line, "time", instant_text_ms(instant_now()).text);
    emit_name(line, "level", level_names[level]);
    emit_name(line, "event", words[0]);
    for (size_t i = 1; i < count; i += 2)
        if (words[i + 1])
            emit_name(line, words[i], words[i + 1]);
    emit_end_object(line);
}

void log_write(LogLevel level, const char *const *event_and_pairs, size_t count)
{
    assert(count % 2 == 1);
    Buf line = {0};
    (line_format == LOG_FORMAT_JSON ? add_json : add_text)(&line, level, event_and_pairs, count);
    buf_add_char(&line, '\n');
    fwrite(line.data, 1, line.len, stderr);
    buf_free(&line);
}
