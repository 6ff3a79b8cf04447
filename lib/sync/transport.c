/* The multi interface drives the one transfer, because it can wait for the stop's descriptor too.
 */
#include "sync/transport.h"

#include "base/alloc.h"
#include "base/regex.h"
#include "base/utf8.h"

#include <curl/curl.h>
#include <math.h>

/* After decompression. Twenty posts at Discourse's limit, cooked and raw, stay under 3 MiB. */
#define MAX_REPLY_BYTES (32 * MIB)
#define POLL_MS 1000 /* libcurl shortens it to meet its own deadlines */

struct Transport {
    CURLM *multi;
    CURL *easy;
    struct curl_slist *plain_headers, *keyed_headers;
    Stop stop;
    Buf body;
    bool is_too_large;
    char reason[CURL_ERROR_SIZE];
};

void transport_init(void)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

static Str url_part(Arena *arena, CURLU *url, CURLUPart which)
{
    char *text = NULL;
    curl_url_get(url, which, &text, CURLU_DEFAULT_PORT);
    Str part = arena_str(arena, str_from(text));
    for (size_t i = 0; which == CURLUPART_HOST && i < part.len; i++)
        ((char *)part.ptr)[i] = to_lower(part.ptr[i]);
    curl_free(text);
    return part;
}

Address address_of(Arena *arena, const char *url)
{
    Address address = {0};
    CURLU *parsed = allocated(curl_url());
    bool is_valid = curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK;
    Str scheme = url_part(arena, parsed, CURLUPART_SCHEME);
    if (is_valid && (str_equal(scheme, S("http")) || str_equal(scheme, S("https")))) {
        Str query = url_part(arena, parsed, CURLUPART_QUERY);
        address.site = arena_printf(arena, "%s://%s:%s", scheme.ptr,
                                    url_part(arena, parsed, CURLUPART_HOST).ptr,
                                    url_part(arena, parsed, CURLUPART_PORT).ptr);
        address.target = arena_printf(arena, "%s%s%s", url_part(arena, parsed, CURLUPART_PATH).ptr,
                                      query.len ? "?" : "", query.ptr);
    }
    curl_url_cleanup(parsed);
    return address;
}

Str link_header_next(Str header)
{
    STATIC_REGEX next = {"(?i)<([^<>]*)>[^<>]{0,200}?;\\s*rel\\s*=\\s*\"?(?:[a-z]+ )*next\\b"};
    Match match;
    return regex_find(&next, header, &match) ? match.groups[1] : S("");
}

static bool is_loopback(const char *url)
{
    STATIC_REGEX loopback = {"^https?://(localhost|127\\.[0-9.]+|\\[::1\\]):"};
    Arena arena = {0};
    bool found = regex_find(&loopback, address_of(&arena, url).site, NULL);
    arena_free(&arena);
    return found;
}

static size_t receive(char *bytes, size_t size, size_t count, void *context)
{
    Transport *transport = context;
    Str piece = {bytes, size * count};
    transport->is_too_large = piece.len > MAX_REPLY_BYTES - transport->body.len;
    if (transport->is_too_large)
        return 0;
    buf_add(&transport->body, piece);
    return piece.len;
}

/* A NULL value adds nothing. Control characters are escaped, so no value can add a line. */
static void add_header(struct curl_slist **headers, const char *name, const char *value)
{
    if (!value)
        return;
    Buf line = {0};
    buf_printf(&line, "%s: ", name);
    utf8_add_printable(&line, str_from(value), false);
    *headers = allocated(curl_slist_append(*headers, line.data));
    buf_free(&line);
}

/* Discourse takes an agent that names it, or a browser, for a person, unless it also has a word
 * such as "crawler". An administrator's rules for crawlers must apply to us. */
static struct curl_slist *header_list(const char *contact, HeaderSet set, bool with_secrets)
{
    struct curl_slist *headers = NULL;
    char *agent = xasprintf(AGENT_NAME "/" PRECEDENT_VERSION " (crawler%s%s)", contact ? "; " : "",
                            contact ? contact : "");
    add_header(&headers, "User-Agent", agent);
    for (size_t i = 0; i < COUNT_OF(set.items); i++)
        if (with_secrets || !set.items[i].is_secret)
            add_header(&headers, set.items[i].name, set.items[i].value);
    free(agent);
    return headers;
}

static void set_time_limits(CURL *easy, double seconds)
{
    long milliseconds = lround(ceil(seconds * MS_PER_SECOND));
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, milliseconds);
    /* Silence gets half as long as a reply that is at least arriving. */
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, (milliseconds + 1) / 2);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, lround(ceil(seconds / 2)));
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
}

Transport *transport_new(const SourceConfig *config, const SyncOptions *options, HeaderSet headers)
{
    Transport *transport = xmalloc(sizeof *transport);
    *transport = (Transport){
        .multi = allocated(curl_multi_init()),
        .easy = allocated(curl_easy_init()),
        .plain_headers = header_list(options->contact, headers, false),
        .keyed_headers = header_list(options->contact, headers, true),
        .stop = options->stop,
    };

    CURL *easy = transport->easy;
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L); /* a stop does not wait for the resolver */
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(easy, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)MAX_REPLY_BYTES);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, transport->reason);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transport);
    set_time_limits(easy, options->timeout_seconds);
    if (config->ca_file)
        curl_easy_setopt(easy, CURLOPT_CAINFO, config->ca_file);
    if (is_loopback(config->api_url))
        curl_easy_setopt(easy, CURLOPT_PROXY, ""); /* a proxy's loopback is not ours */
    return transport;
}

void transport_free(Transport *transport)
{
    curl_easy_cleanup(transport->easy);
    curl_multi_cleanup(transport->multi);
    curl_slist_free_all(transport->plain_headers);
    curl_slist_free_all(transport->keyed_headers);
    buf_free(&transport->body);
    free(transport);
}

static CURLcode run_transfer(Transport *transport)
{
    for (int running = 0, waiting = 0;;) {
        if (curl_multi_perform(transport->multi, &running) != CURLM_OK)
            return CURLE_FAILED_INIT;
        if (!running) {
            const CURLMsg *ending = curl_multi_info_read(transport->multi, &waiting);
            return ending ? ending->data.result : CURLE_FAILED_INIT;
        }
        struct curl_waitfd stop = {.fd = transport->stop.fd, .events = CURL_WAIT_POLLIN};
        if (curl_multi_poll(transport->multi, &stop, 1, POLL_MS, NULL) != CURLM_OK)
            return CURLE_FAILED_INIT;
        if (stop.revents)
            return CURLE_ABORTED_BY_CALLBACK;
    }
}

static FetchResult explain_failure(const Transport *transport, CURLcode code, Error *error)
{
    const char *reason = transport->reason[0] ? transport->reason : curl_easy_strerror(code);
    if (transport->is_too_large || code == CURLE_FILESIZE_EXCEEDED) {
        error_set(error, ERROR_FAILED, "the reply is larger than %zu MiB", MAX_REPLY_BYTES / MIB);
        return FETCH_HOPELESS;
    }
    if (code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE) {
        error_set(error, ERROR_FAILED,
                  "%s; name the certificate of a private authority as ca_file in --sources",
                  reason);
        return FETCH_HOPELESS;
    }
    error_set(error, ERROR_UNAVAILABLE, "%s", reason);
    if (code == CURLE_ABORTED_BY_CALLBACK)
        return FETCH_STOPPED;
    return code == CURLE_OPERATION_TIMEDOUT ? FETCH_TIMED_OUT : FETCH_BROKEN;
}

static Str header_value(CURL *easy, const char *name)
{
    struct curl_header *header = NULL;
    bool is_there = curl_easy_header(easy, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK;
    return str_from(is_there ? header->value : "");
}

Str response_header(const Response *response, const char *name)
{
    return header_value(response->transport->easy, name);
}

Instant response_date(const Response *response)
{
    time_t seconds = curl_getdate(response_header(response, "Date").ptr, NULL);
    return seconds > 0 ? seconds * MS_PER_SECOND : instant_now();
}

/* libcurl reads the dates, but cannot tell "0" from no header. */
static double retry_after(CURL *easy)
{
    double seconds = 0;
    if (str_to_double(header_value(easy, "Retry-After"), &seconds))
        return seconds > 0 ? seconds : -1;
    curl_off_t until_date = 0;
    curl_easy_getinfo(easy, CURLINFO_RETRY_AFTER, &until_date);
    return (double)until_date;
}

FetchResult transport_get(Transport *transport, const char *url, bool sends_key, Response *response,
                          Error *error)
{
    CURL *easy = transport->easy;
    buf_free(&transport->body);
    transport->is_too_large = false;
    transport->reason[0] = '\0';
    curl_easy_setopt(easy, CURLOPT_URL, url);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER,
                     sends_key ? transport->keyed_headers : transport->plain_headers);
    curl_multi_add_handle(transport->multi, easy);
    CURLcode code = run_transfer(transport);
    curl_multi_remove_handle(transport->multi, easy);
    if (code != CURLE_OK)
        return explain_failure(transport, code, error);

    long status = 0;
    char *location = NULL;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(easy, CURLINFO_REDIRECT_URL, &location);
    *response =
        (Response){(int)status, buf_str(&transport->body), location, retry_after(easy), transport};
    return FETCH_DONE;
}
