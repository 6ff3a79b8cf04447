#include "server/remote.h"

#include "base/alloc.h"
#include "server/upload.h"

#include <curl/curl.h>
#include <unistd.h>

#define MAX_REPLY_BYTES (16 * MIB)
#define CONNECT_SECONDS 10L
#define STALL_SECONDS 120L
#define HEALTH_SECONDS 3L
#define PATIENCE_SECONDS 120.0 /* with a service that asks us to come back later */

static size_t collect(char *bytes, size_t size, size_t count, void *reply)
{
    buf_add(reply, (Str){bytes, size * count});
    return ((Buf *)reply)->len <= MAX_REPLY_BYTES ? size * count : 0;
}

static bool fail_with_problem(const char *server, long status, Str reply, Error *error)
{
    json_t *problem = json_parse(reply, error);
    Str detail = json_str_at(problem, "detail");
    if (!detail.len)
        detail = S("Is that the address of a precedent service?");
    error_set(error, ERROR_FAILED, "%s answered %ld. " STR_FMT "%s", server, status,
              STR_ARG(detail),
              status == 401 ? " This command sends the one in PRECEDENT_API_KEY." : "");
    json_decref(problem);
    return false;
}

/* Makes the request that `curl` is set up for. */
static bool perform(Run *run, CURL *curl, const char *server, Str path, Buf *out)
{
    Str base = str_from(server);
    base.len -= str_ends_with(base, S("/"));
    Buf received = {0};
    long status = 0;
    curl_easy_setopt(curl, CURLOPT_URL,
                     arena_printf(&run->arena, STR_FMT "%s", STR_ARG(base), path.ptr).ptr);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "precedent/" PRECEDENT_VERSION);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, STALL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &received);
    CURLcode outcome = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    Str reply = buf_finish(&received, &run->arena);

    if (status >= 300)
        return fail_with_problem(server, status, reply, &run->error);
    if (outcome != CURLE_OK)
        return FAIL(&run->error, ERROR_UNAVAILABLE, "no answer from %s: %s", server,
                    curl_easy_strerror(outcome));
    buf_add(out, reply);
    return true;
}

static Str classify_path(Run *run, CURL *curl, const Question *question)
{
    Buf path = {0};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(question->params.values, name, value) {
        char *escaped = allocated(curl_easy_escape(curl, json_string_value(value), 0));
        buf_printf(&path, "%s%s=%s", path.len ? "&" : "/classify?", name, escaped);
        curl_free(escaped);
    }
    return buf_finish(&path, &run->arena);
}

/* Waits as long as a 503 asked, and up to half as long again, so that a crowd spreads out. */
static bool wait_as_asked(CURL *curl, double deadline)
{
    long status = 0;
    curl_off_t seconds = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &seconds);
    if (status != 503 || seconds <= 0 || steady_seconds() + (double)seconds > deadline)
        return false;
    say("The service is busy. Trying again in %ld s.", (long)seconds);
    usleep((useconds_t)seconds * (1000000 + arc4random_uniform(500000)));
    return true;
}

static bool send_upload(Run *run, CURL *curl, Upload *upload, Str path, double patience, Buf *out)
{
    double deadline = steady_seconds() + patience;
    do {
        if (perform(run, curl, run->settings.server, path, out))
            return true;
    } while (upload_is_sound(upload, &run->error) && upload_rewind(upload) &&
             wait_as_asked(curl, deadline));
    return false;
}

bool remote_classify(Run *run, const Question *question, long max_seconds, Buf *out)
{
    CURL *curl = allocated(curl_easy_init());
    Upload *upload = upload_new(curl, question->paths, question->names, &run->error);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, max_seconds);
    if (run->settings.ca_file)
        curl_easy_setopt(curl, CURLOPT_CAINFO, run->settings.ca_file);
    if (run->settings.api_key) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, run->settings.api_key);
    }
    bool is_done =
        upload && send_upload(run, curl, upload, classify_path(run, curl, question),
                              max_seconds ? (double)max_seconds / 2 : PATIENCE_SECONDS, out);
    curl_easy_cleanup(curl);
    upload_free(upload);
    return is_done;
}

bool remote_is_ready(Run *run, const char *url)
{
    CURL *curl = allocated(curl_easy_init());
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, HEALTH_SECONDS);
    Buf reply = {0};
    bool is_ready =
        perform(run, curl, url, S("/readyz"), &reply) && print(buf_str(&reply), &run->error);
    buf_free(&reply);
    curl_easy_cleanup(curl);
    return is_ready;
}
