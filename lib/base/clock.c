#include "base/clock.h"

#include "base/numeral.h"
#include "base/regex.h"

#include <stdio.h>
#include <time.h>

Instant instant_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * MS_PER_SECOND + now.tv_nsec / 1000000;
}

Instant start_of_day(Instant when)
{
    return when - (when % MS_PER_DAY + MS_PER_DAY) % MS_PER_DAY;
}

double steady_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* strptime would take "2021-7-9" and leading spaces, and cannot read fractions. */
static bool eat_number(Str *text, size_t digits, int most, int *number)
{
    int64_t value = 0;
    if (text->len < digits || !is_digit(text->ptr[0]) ||
        !str_to_int(str_take(*text, digits), &value) || value > most)
        return false;
    *text = str_skip(*text, digits);
    *number = (int)value;
    return true;
}

static bool eat_date(Str *text, Instant *midnight)
{
    int year = 0, month = 0, day = 0;
    if (!eat_number(text, 4, 9999, &year) || !str_eat(text, S("-")) ||
        !eat_number(text, 2, 12, &month) || !str_eat(text, S("-")) ||
        !eat_number(text, 2, 31, &day))
        return false;
    struct tm date = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    *midnight = timegm(&date) * MS_PER_SECOND;
    return date.tm_mon == month - 1; /* timegm carries 30 February into March */
}

static bool eat_hours_and_minutes(Str *text, int64_t *ms)
{
    int hours = 0, minutes = 0;
    if (!eat_number(text, 2, 23, &hours) || !str_eat(text, S(":")) ||
        !eat_number(text, 2, 59, &minutes))
        return false;
    *ms = hours * MS_PER_HOUR + minutes * MS_PER_MINUTE;
    return true;
}

static bool eat_time_of_day(Str *text, int64_t *ms)
{
    int seconds = 0, digit = 0;
    if (!eat_hours_and_minutes(text, ms) || !str_eat(text, S(":")) ||
        !eat_number(text, 2, 60, &seconds))
        return false;
    *ms += seconds * MS_PER_SECOND;
    if (str_eat(text, S(".")))
        for (int64_t worth = 100; eat_number(text, 1, 9, &digit); worth /= 10)
            *ms += digit * worth;
    return true;
}

static bool eat_offset(Str *text, int64_t *ms)
{
    if (str_eat(text, S("Z")) || str_eat(text, S("z")))
        return true;
    /* A "+" that was not escaped in a query string arrives as a space. */
    if (str_eat(text, S("+")) || str_eat(text, S(" ")))
        return eat_hours_and_minutes(text, ms);
    if (!str_eat(text, S("-")) || !eat_hours_and_minutes(text, ms))
        return false;
    *ms = -*ms;
    return true;
}

bool instant_parse(Str text, Instant *instant)
{
    Instant midnight = 0;
    int64_t time_of_day = 0, offset = 0;
    if (!eat_date(&text, &midnight))
        return false;
    if (str_eat(&text, S("T")) || str_eat(&text, S("t")) || str_eat(&text, S(" ")))
        if (!eat_time_of_day(&text, &time_of_day) || !eat_offset(&text, &offset))
            return false;
    if (text.len)
        return false;
    *instant = midnight + time_of_day - offset;
    return true;
}

bool instant_parse_loosely(Str text, Instant *instant)
{
    STATIC_REGEX shape = {"^(.{10}[T ]\\d\\d:\\d\\d)(:\\d\\d(?:\\.\\d{1,9})?)? ?(?:Z|UTC|GMT)?"
                          "(?:([+-]\\d\\d):?(\\d\\d)?(?: [A-Z]{3,4})?)?\\z"};
    Match match;
    if (instant_parse(text, instant))
        return true;
    if (!regex_find(&shape, str_trim(text), &match))
        return false;
    const Str defaults[] = {{0}, {0}, S(":00"), S("+00"), S("00")};
    for (size_t i = 2; i < COUNT_OF(defaults); i++)
        match.groups[i] = match.groups[i].len ? match.groups[i] : defaults[i];
    char exact[64];
    snprintf(exact, sizeof exact, STR_FMT STR_FMT STR_FMT ":" STR_FMT, STR_ARG(match.groups[1]),
             STR_ARG(match.groups[2]), STR_ARG(match.groups[3]), STR_ARG(match.groups[4]));
    return instant_parse(str_from(exact), instant);
}

static InstantText format(Instant instant, bool with_ms)
{
    const Instant year_0 = -62167219200000, year_10000 = 253402300800000; /* RFC 3339's range */
    instant = MIN(MAX(instant, year_0), year_10000 - 1);
    int ms = (int)((instant - year_0) % MS_PER_SECOND);
    struct tm utc = {0};
    gmtime_r(&(time_t){(instant - ms) / MS_PER_SECOND}, &utc);

    const int fields[] = {utc.tm_mon + 1, utc.tm_mday, utc.tm_hour, utc.tm_min, utc.tm_sec};
    InstantText out = {""};
    char *at = write_decimal(out.text, (unsigned)(utc.tm_year + 1900), 4);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        *at++ = "--T::"[i];
        at = write_decimal(at, (unsigned)fields[i], 2);
    }
    if (with_ms) {
        *at++ = '.';
        at = write_decimal(at, (unsigned)ms, 3);
    }
    *at = 'Z';
    return out;
}

InstantText instant_text(Instant instant)
{
    return format(instant, false);
}

InstantText instant_text_ms(Instant instant)
{
    return format(instant, true);
}
