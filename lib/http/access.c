#include "http/access.h"

#include "http/problem.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>

/* Digests are compared, and all of them, so the time says nothing of a key's content or length. */
static bool is_known_key(const Access *access, Str offered)
{
    unsigned char offered_digest[SHA256_DIGEST_LENGTH], digest[SHA256_DIGEST_LENGTH];
    SHA256((const unsigned char *)offered.ptr, offered.len, offered_digest);
    bool known = false;
    for (size_t i = 0; i < access->key_count; i++) {
        SHA256((const unsigned char *)access->keys[i], strlen(access->keys[i]), digest);
        known |= CRYPTO_memcmp(digest, offered_digest, sizeof digest) == 0;
    }
    return known;
}

bool access_check_key(const Access *access, Exchange *exchange)
{
    if (!access->key_count || (exchange->route && exchange->route->is_public))
        return true;
    Str key = request_header(exchange, "Authorization");
    bool is_bearer = str_equal_nocase(str_cut(&key, ' '), S("Bearer"));
    if (is_bearer && is_known_key(access, str_trim(key)))
        return true;

    reply_header(exchange, "WWW-Authenticate", "Bearer realm=\"precedent\"");
    refuse(exchange, PROBLEM_UNAUTHORIZED,
           "%s Send `Authorization: Bearer KEY`, with a key from %s",
           is_bearer ? "The key is not one of this service's." : "This service needs a key.",
           "its operator.");
    return false;
}

static bool is_listed_origin(const Access *access, Str origin)
{
    for (size_t i = 0; i < access->origin_count; i++) {
        Str listed = str_from(access->origins[i]);
        listed.len -= str_ends_with(listed, S("/"));
        if (str_equal(listed, S("*")) || str_equal_nocase(listed, origin))
            return true;
    }
    return false;
}

void access_add_cors(const Access *access, Exchange *exchange)
{
    if (!access->origin_count)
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
                 "Authorization, Content-Type, Content-Encoding, X-Request-Id");
    reply_header(exchange, "Access-Control-Max-Age", "7200");
    reply(exchange, 204, NULL);
}
