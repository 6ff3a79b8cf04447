/* The times that logs put before their lines. Many lack the zone, and some the year. */
#pragma once

#include "base/str.h"

#define HOUR_SECONDS ((int64_t)3600)
#define DAY_SECONDS (24 * HOUR_SECONDS)

/* The zero Timestamp is unknown. */
typedef struct {
    int64_t local;  /* seconds since 1970, as the writer's own clock showed them */
    int32_t offset; /* of that clock from UTC, in seconds, if `has_zone` */
    bool has_zone;
    bool has_year;
} Timestamp;

/* The first date with a time of day in `text`: ISO 8601, ctime's, syslog's or glog's. */
Timestamp timestamp_find(Str text);

/* Whatever instant_parse reads, with the zone that it was written in. */
Timestamp timestamp_of_option(Str text);

/* `a` less `b`, in seconds. Both must be known. A time without a zone is read in the other's, and
 * one without a year in the year that brings it nearest. */
int64_t timestamp_difference(Timestamp a, Timestamp b);

/* The earlier or the later of those that are known. */
Timestamp timestamp_earlier(Timestamp a, Timestamp b);
Timestamp timestamp_later(Timestamp a, Timestamp b);
