#include "trace/input/timestamp.h"

#include "base/clock.h"
#include "base/regex.h"
#include "trace/scan.h"

#include <stdlib.h>
#include <time.h>

#define REACH 160
#define ANY_LEAP_YEAR 2000
#define MONTHS "JanFebMarAprMayJunJulAugSepOctNovDec"

enum { YEAR = 1, MONTH, DAY, HOUR, MINUTE, SECOND, LATE_YEAR, ZONE, ZONE_HOURS, ZONE_MINUTES };

/* clang-format off */
STATIC_REGEX date_and_time = {
    "(?|(20\\d\\d)[-/.](\\d\\d)[-/.](\\d\\d)[T _,-]{1,3}"
    "|()(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +(\\d\\d?) "
    "|()\\b[IWEF](\\d\\d?)(\\d\\d) |(?<![\\d/-])()(\\d\\d)-(\\d\\d) )"
    "(\\d\\d):(\\d\\d):(\\d\\d)(?:[.,]\\d+)?(?: (20\\d\\d)\\b)?(Z|[+-](\\d\\d):?(\\d\\d))?"};
/* clang-format on */

/* What JSON loggers and journald write: seconds since 1970, or a finer unit. */
STATIC_REGEX since_1970 = {"^([12]\\d{9})(?:\\.\\d+|(?:\\d{3}){0,3})(?!\\S)"};

Timestamp timestamp_find(Str text)
{
    Match match;
    text = str_take(text, REACH);
    if (regex_find(&since_1970, text, &match))
        return (Timestamp){MAX(small_number(match.groups[1]), 0), 0, true, true};
    if (!regex_find(&date_and_time, text, &match))
        return (Timestamp){0};

    const Str *parts = match.groups;
    int year = MAX(small_number(parts[YEAR]), small_number(parts[LATE_YEAR]));
    int month = is_digit(parts[MONTH].ptr[0]) ? small_number(parts[MONTH]) - 1
                                              : (int)str_find(S(MONTHS), parts[MONTH]) / 3;
    struct tm date = {
        .tm_year = (year < 0 ? ANY_LEAP_YEAR : year) - 1900,
        .tm_mon = month,
        .tm_mday = small_number(parts[DAY]),
        .tm_hour = small_number(parts[HOUR]),
        .tm_min = small_number(parts[MINUTE]),
        .tm_sec = small_number(parts[SECOND]),
    };
    Timestamp time = {timegm(&date), .has_zone = parts[ZONE].len, .has_year = year >= 0};
    if (parts[ZONE_HOURS].len)
        time.offset = (parts[ZONE].ptr[0] == '-' ? -60 : 60) *
                      (60 * small_number(parts[ZONE_HOURS]) + small_number(parts[ZONE_MINUTES]));
    return date.tm_mon == month ? time : (Timestamp){0}; /* timegm carries a 13th month over */
}

Timestamp timestamp_of_option(Str text)
{
    Instant instant = 0;
    if (!text.len || !instant_parse(text, &instant))
        return (Timestamp){0};
    int64_t utc = instant / MS_PER_SECOND, local = timestamp_find(text).local;
    return (Timestamp){local ? local : utc, local ? (int32_t)(local - utc) : 0, true, true};
}

/* `yearless` less `other`. */
static int64_t nearest_difference(time_t yearless, time_t other)
{
    struct tm date = {0}, other_date = {0};
    gmtime_r(&other, &other_date);
    int64_t nearest = INT64_MAX;
    for (int year = other_date.tm_year - 1; year <= other_date.tm_year + 1; year++) {
        gmtime_r(&yearless, &date);
        date.tm_year = year;
        int64_t difference = timegm(&date) - other;
        nearest = llabs(difference) < llabs(nearest) ? difference : nearest;
    }
    return nearest;
}

int64_t timestamp_difference(Timestamp a, Timestamp b)
{
    if (!a.has_year)
        return nearest_difference(a.local, b.local);
    if (!b.has_year)
        return -nearest_difference(b.local, a.local);
    return a.local - b.local - (a.has_zone && b.has_zone ? a.offset - b.offset : 0);
}

/* Of two that are at the same moment, the one that says more, whichever was given first. */
static bool is_chosen(Timestamp a, Timestamp b, int direction)
{
    if (!a.local || !b.local)
        return a.local;
    int64_t lead = direction * timestamp_difference(a, b);
    return lead ? lead > 0 : a.has_year + a.has_zone >= b.has_year + b.has_zone;
}

Timestamp timestamp_earlier(Timestamp a, Timestamp b)
{
    return is_chosen(a, b, -1) ? a : b;
}

Timestamp timestamp_later(Timestamp a, Timestamp b)
{
    return is_chosen(a, b, 1) ? a : b;
}
