/* Checks on a connection string, made so that its password never reaches a message. */
#pragma once

#include "base/error.h"

/* ERROR_INVALID, quoting none of it, if libpq cannot read it or would take a piece of a badly
 * escaped password for a name, and so repeat it in its errors. */
MUST_CHECK bool database_url_check(const char *url, Error *error);

/* Does this connection string, in either of libpq's forms, hold a password? */
bool database_url_has_password(const char *url);
