/* A result as the reply of /classify or of /jobs/{id}, in the format that was asked for. */
#pragma once

#include "handlers/result.h"
#include "http/exchange.h"

typedef enum { RESULT_AS_JSON, RESULT_AS_TEXT, RESULT_AS_MARKDOWN } ResultFormat;

/* From the `format` option, or else the Accept header. */
ResultFormat read_result_format(Exchange *exchange);

/* `origin` adds to the JSON what the store knows of a kept job, and may be NULL. */
void reply_with_result(Exchange *exchange, ResultFormat format, const ClassifyResult *result,
                       const KeptJob *origin);
