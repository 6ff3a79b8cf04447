/* Instants, as milliseconds since 1970 in UTC; and a steady clock for durations. */
#pragma once

#include "base/str.h"

typedef int64_t Instant;

#define INSTANT_UNKNOWN ((Instant)0)
#define MS_PER_SECOND ((int64_t)1000)
#define MS_PER_MINUTE (60 * MS_PER_SECOND)
#define MS_PER_HOUR (60 * MS_PER_MINUTE)
#define MS_PER_DAY (24 * MS_PER_HOUR)

Instant instant_now(void);
Instant start_of_day(Instant when); /* in UTC */

/* Reads RFC 3339, or a date alone as its midnight in UTC. */
MUST_CHECK bool instant_parse(Str text, Instant *instant);

/* The same, and what databases and spreadsheets write: an offset as +0000, +00 or UTC, or none,
 * which is taken for UTC; and a time without its seconds. */
MUST_CHECK bool instant_parse_loosely(Str text, Instant *instant);

typedef struct {
    char text[40];
} InstantText;

InstantText instant_text(Instant instant);    /* 2021-07-09T17:39:46Z */
InstantText instant_text_ms(Instant instant); /* 2021-07-09T17:39:46.594Z */

/* Seconds since some fixed moment; never steps back. */
double steady_seconds(void);
