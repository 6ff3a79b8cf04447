/* A job's files and folders as the multipart body of a request, read as they are sent: one file is
 * open at a time, however many there are. */
#pragma once

#include "server/settings.h"

#include <curl/curl.h>

typedef struct Upload Upload;

/* Makes `curl` a POST of the files. NULL if one of `paths` cannot be read. `names` is as
 * a Question has it. */
Upload *upload_new(CURL *curl, Strings paths, const char *const *names, Error *error);
void upload_free(Upload *upload); /* after `curl`; NULL is fine */

/* Makes ready to send it all again. False if something was taken from a pipe, and so is gone. */
MUST_CHECK bool upload_rewind(Upload *upload);

/* After the request: false if it was broken off because a file could not be read. */
MUST_CHECK bool upload_is_sound(const Upload *upload, Error *error);
