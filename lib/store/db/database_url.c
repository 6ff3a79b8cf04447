#include "store/db/database_url.h"

#include "base/error.h"
#include "base/regex.h"

#include <libpq-fe.h>

static Str option(const PQconninfoOption *options, const char *keyword)
{
    while (options->keyword && strcmp(options->keyword, keyword) != 0)
        options++;
    return str_from(options->val);
}

/* In user:pa@ss@host/db the host is "ss@host"; in user:pa/ss@host/db the port is "pa". */
static bool is_cut_in_its_password(const PQconninfoOption *options)
{
    STATIC_REGEX ports = {"^[0-9,]*$"};
    Str host = option(options, "host");
    return (str_contains(host, S("@")) && !str_starts_with(host, S("/"))) ||
           str_contains(option(options, "dbname"), S("@")) ||
           !regex_find(&ports, option(options, "port"), NULL);
}

bool database_url_check(const char *url, Error *error)
{
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool is_sound = options && !is_cut_in_its_password(options);
    PQconninfoFree(options);
    return is_sound ||
           FAIL(error, ERROR_INVALID,
                "the database URL is malformed: write postgresql://USER@HOST:PORT/DATABASE, and "
                "percent-encode any of @ / %% or a space in a password");
}

bool database_url_has_password(const char *url)
{
    /* The look of one is enough, in a string that libpq cannot read or would misread. */
    STATIC_REGEX look = {"(?i)password\\s*=|^(?:[a-z]+://)?+[^/@:=]*:[^?]*@"};
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool has_one =
        options && (option(options, "password").len || option(options, "sslpassword").len);
    PQconninfoFree(options);
    return has_one || regex_find(&look, str_from(url), NULL);
}
