#include "server/remote.h"

#include "base/alloc.h"
#include "server/input.h"
#include "trace/analyser.h"

#include <curl/curl.h>
#include <inttypes.h>
#include <unistd.h>

#define MAX_REPLY_BYTES (16 * MIB)
#define CONNECT_SECONDS 10L
#define STALL_SECONDS 120L
#define HEALTH_SECONDS 3L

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
static bool perform(Run *run, CURL *curl, const char *server, Str path)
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
    return print(reply, &run->error);
}

static size_t read_standard_input(char *bytes, size_t size, size_t count, void *unused)
{
    (void)unused;
    ssize_t got = read(STDIN_FILENO, bytes, size * count);
    return got < 0 ? CURL_READFUNC_ABORT : (size_t)got;
}

static bool add_file(curl_mime *form, const char *path, Error *error)
{
    if (!input_exists(path, error))
        return false;
    curl_mimepart *part = allocated(curl_mime_addpart(form));
    curl_mime_name(part, "file");
    if (strcmp(path, "-") == 0) {
        curl_mime_data_cb(part, -1, read_standard_input, NULL, NULL, NULL);
    } else {
        curl_mime_filedata(part, path);
        curl_mime_filename(part, path);
    }
    return true;
}

static Str classify_path(Run *run, CURL *curl)
{
    const Settings *settings = &run->settings;
    Buf path = {0};
    buf_printf(&path, "/classify?format=%s&limit=%" PRId64 "&resolved_only=%s",
               settings->json ? "json" : "text", settings->limit,
               settings->unresolved ? "false" : "true");
    if (settings->related)
        buf_add(&path, S("&related=true"));
    if (settings->exit_code != EXIT_CODE_UNKNOWN)
        buf_printf(&path, "&exit_code=%" PRId64, settings->exit_code);
    if (settings->source) {
        char *escaped = allocated(curl_easy_escape(curl, settings->source, 0));
        buf_printf(&path, "&source=%s", escaped);
        curl_free(escaped);
    }
    return buf_finish(&path, &run->arena);
}

bool remote_classify(Run *run, Strings paths)
{
    CURL *curl = allocated(curl_easy_init());
    curl_mime *form = allocated(curl_mime_init(curl));
    bool is_done = true;
    for (size_t i = 0; is_done && i < paths.count; i++)
        is_done = add_file(form, paths.items[i], &run->error);

    curl_easy_setopt(curl, CURLOPT_MIMEPOST, form);
    if (run->settings.api_key) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, run->settings.api_key);
    }
    is_done = is_done && perform(run, curl, run->settings.server, classify_path(run, curl));
    curl_easy_cleanup(curl);
    curl_mime_free(form);
    return is_done;
}

bool remote_is_ready(Run *run, const char *url)
{
    CURL *curl = allocated(curl_easy_init());
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, HEALTH_SECONDS);
    bool is_ready = perform(run, curl, url, S("/readyz"));
    curl_easy_cleanup(curl);
    return is_ready;
}
