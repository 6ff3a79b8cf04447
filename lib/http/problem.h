/* Every refusal, as RFC 9457 problem details. Programs depend on the codes: add, never rename. */
#pragma once

#include "http/exchange.h"

typedef enum {
    PROBLEM_EMPTY_PASTE,
    PROBLEM_INVALID_OPTION,
    PROBLEM_INVALID_JSON,
    PROBLEM_INVALID_BODY,
    PROBLEM_UNAUTHORIZED,
    PROBLEM_INVALID_SIGNATURE,
    PROBLEM_FORBIDDEN,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_TOO_LARGE,
    PROBLEM_UNSUPPORTED_ENCODING,
    PROBLEM_NOT_A_LOG,
    PROBLEM_INTERNAL,
    PROBLEM_OVERLOADED,
    PROBLEM_NOT_READY,
    PROBLEM_DATABASE_UNAVAILABLE,
} Problem;

/* The fields alone, as for one item of a batch. `detail` names the cause and the remedy. */
void emit_problem(Buf *out, Problem problem, Str detail);

/* Replies, unless the request was already refused: the first reason stands. */
PRINTF_LIKE(3, 4) void refuse(Exchange *exchange, Problem problem, const char *format, ...);

/* Refuses on behalf of the store. Its reason, if it is no business of the client's, is logged. */
void refuse_for_store(Exchange *exchange, const Error *error);

/* When http/memory.h says no. */
void refuse_for_memory(Exchange *exchange);

/* Ends the work for a client that has gone. Only the log and the metrics see this one. */
void refuse_for_hang_up(Exchange *exchange);

/* Says which option was bad. */
Str params_complaint(const Params *params);

/* Refuses, and returns false, if any option that has been read was bad. */
MUST_CHECK bool options_are_valid(Exchange *exchange);
