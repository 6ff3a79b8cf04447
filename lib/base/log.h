/* One line per event on standard error, as text or JSON. Never log a paste or a secret.
 *
 *     log_info("sync_done", "source", name, "topics", LOG_INT(count));
 *
 * After the event's name come pairs of C strings, key then value. A NULL value is left out. Values
 * are escaped, so outsiders' text cannot forge a line. */
#pragma once

#include "base/core.h"

typedef enum { LOG_LEVEL_DEBUG, LOG_LEVEL_INFO, LOG_LEVEL_WARNING, LOG_LEVEL_ERROR } LogLevel;
typedef enum { LOG_FORMAT_TEXT, LOG_FORMAT_JSON } LogFormat;

/* Call before starting threads. Until then: text, from LOG_LEVEL_INFO up. */
void log_configure(LogLevel least, LogFormat format);
bool log_wants(LogLevel level);

void log_write(LogLevel level, const char *const *event_and_pairs, size_t count);

#define LOG_AT(level, ...)                                                        \
    (log_wants(level) ? log_write(level, (const char *const[]){__VA_ARGS__},      \
                                  COUNT_OF(((const char *const[]){__VA_ARGS__}))) \
                      : (void)0)
#define log_debug(...) LOG_AT(LOG_LEVEL_DEBUG, __VA_ARGS__)
#define log_info(...) LOG_AT(LOG_LEVEL_INFO, __VA_ARGS__)
#define log_warning(...) LOG_AT(LOG_LEVEL_WARNING, __VA_ARGS__)
#define log_error(...) LOG_AT(LOG_LEVEL_ERROR, __VA_ARGS__)

/* Numbers as values; each lives to the end of its statement. */
typedef struct {
    char text[32];
} LogNumber;

LogNumber log_number(double value, bool with_decimals);
#define LOG_INT(value) (log_number((double)(value), false).text)
#define LOG_REAL(value) (log_number(value, true).text)
