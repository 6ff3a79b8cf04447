#include "http/access.h"

#include "http/problem.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>

/* Digests are compared, and all of them, so the time says nothing of a key's content or length. */
static bool is_known_key(AccessList keys, Str offered)
{
    unsigned char offered_digest[SHA256_DIGEST_LENGTH], digest[SHA256_DIGEST_LENGTH];
    SHA256((const unsigned char *)offered.ptr, offered.len, offered_digest);
    bool known = false;
    for (size_t i = 0; i < keys.count; i++) {
        SHA256((const unsigned char *)keys.items[i], strlen(keys.items[i]), digest);
        known |= CRYPTO_memcmp(digest, offered_digest, sizeof digest) == 0;
    }
    return known;
}

static bool is_listed_origin(const Access *access, Str origin)
{
    for (size_t i = 0; i < access->origins.count; i++) {
        Str listed = str_from(access->origins.items[i]);
        listed.len -= str_ends_with(listed, S("/"));
        if (str_equal(listed, S("*")) || str_equal_nocase(listed, origin))
            return true;
    }
    return false;
}

static bool check_key(const Access *access, Exchange *exchange, bool edits)
{
    if (!access->keys.count && !(edits && access->editor_keys.count))
        return true;
    Str key = request_header(exchange, "Authorization");
    bool is_bearer = str_equal_nocase(str_cut(&key, ' '), S("Bearer"));
    bool is_readers = is_bearer && is_known_key(access->keys, str_trim(key));
    bool is_editors = is_bearer && is_known_key(access->editor_keys, str_trim(key));
    if (is_editors || (is_readers && !edits))
        return true;
    if (is_readers) {
        refuse(exchange, PROBLEM_FORBIDDEN,
               "This key may not change notes or delete jobs. That takes one of the operator's "
               "PRECEDENT_EDITOR_KEYS.");
        return false;
    }
    reply_header(exchange, "WWW-Authenticate", "Bearer realm=\"precedent\"");
    refuse(exchange, PROBLEM_UNAUTHORIZED,
           "%s Send `Authorization: Bearer KEY`, with a key from its operator.",
           is_bearer ? "The key is not one of this service's."
           : edits   ? "This service needs an editor's key for that."
                     : "This service needs a key.");
    return false;
}

/* "host:port", of a URL or an origin. */
static Str authority_of(Str url)
{
    url = str_skip(url, str_find(url, S("://")));
    return str_eat(&url, S("://")) ? str_cut(&url, '/') : (Str){0};
}

/* Stricter than access_is_foreign: a page whose name was made to resolve to our address (DNS
 * rebinding) sends an Origin that agrees with Host. No such page can be called localhost. */
static bool is_named_origin(const Access *access, const Exchange *exchange, Str origin)
{
    Str authority = authority_of(origin);
    bool is_loopback =
        str_starts_with(authority, S("localhost:")) || str_starts_with(authority, S("127.0.0.1:"));
    return is_listed_origin(access, origin) ||
           (is_loopback && str_equal(authority, request_header(exchange, "Host"))) ||
           (authority.len && str_equal_nocase(authority, authority_of(access->public_url)));
}

bool access_check(const Access *access, Exchange *exchange)
{
    const Route *route = exchange->route;
    bool edits = route && route->edits && route_allows(route, exchange->method);
    if (edits && access_is_foreign(access, exchange)) {
        access_refuse_foreign(exchange);
        return false;
    }
    Str origin = route && route->checks_origin ? request_header(exchange, "Origin") : S("");
    if (origin.len && !is_named_origin(access, exchange, origin)) {
        refuse(exchange, PROBLEM_FORBIDDEN,
               "A web page may call this only if the operator names its origin in --cors-origin.");
        return false;
    }
    return (route && route->is_public) || check_key(access, exchange, edits);
}

/* A proxy may have changed Host. Sec-Fetch-Site is the browser's own word, which no page can set.
 */
static bool is_own_origin(const Access *access, const Exchange *exchange, Str origin)
{
    Str authority = authority_of(origin);
    return str_equal(request_header(exchange, "Sec-Fetch-Site"), S("same-origin")) ||
           (authority.len && (str_equal_nocase(authority, request_header(exchange, "Host")) ||
                              str_equal_nocase(authority, authority_of(access->public_url))));
}

bool access_is_foreign(const Access *access, const Exchange *exchange)
{
    Str origin = request_header(exchange, "Origin");
    return origin.len && !is_own_origin(access, exchange, origin) &&
           !is_listed_origin(access, origin);
}

void access_refuse_foreign(Exchange *exchange)
{
    refuse(exchange, PROBLEM_FORBIDDEN,
           "A page of another origin may not change what this service stores, unless the operator "
           "names that origin in --cors-origin.");
}

void access_add_cors(const Access *access, Exchange *exchange)
{
    if (!access->origins.count)
        return;
    reply_header(exchange, "Vary", "Origin");
    Str origin = request_header(exchange, "Origin");
    if (!origin.len || !is_listed_origin(access, origin))
        return;
    reply_header(exchange, "Access-Control-Allow-Origin", arena_str(&exchange->arena, origin).ptr);
    reply_header(exchange, "Access-Control-Expose-Headers", "Retry-After, X-Request-Id");
}

void access_answer_preflight(Exchange *exchange, const char *methods)
{
    reply_header(exchange, "Allow", methods);
    reply_header(exchange, "Access-Control-Allow-Methods", methods);
    reply_header(exchange, "Access-Control-Allow-Headers",
                 "Authorization, Content-Type, Content-Encoding, X-Request-Id, "
                 "MCP-Protocol-Version, Mcp-Method, Mcp-Name");
    reply_header(exchange, "Access-Control-Max-Age", "7200");
    reply(exchange, 204, NULL);
}
