/* The signature is checked before anything is parsed, and it alone says which forum is speaking:
 * the other headers are not signed. */
#include "sync/discourse/webhook.h"

#include "store/crawl/queue.h"

#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdio.h>

bool webhooks_enabled(SourceConfigs configs)
{
    for (size_t i = 0; i < configs.count; i++)
        if (configs.items[i].webhook_secret)
            return true;
    return false;
}

static bool is_signed_by(const Webhook *webhook, const SourceConfig *config)
{
    const char *secret = config->webhook_secret;
    unsigned char mac[SHA256_DIGEST_LENGTH];
    char expected[2 * sizeof mac + 1];
    Str given = webhook->signature, body = webhook->body.len ? webhook->body : S("");
    if (!secret || !str_eat(&given, S("sha256=")) || given.len != 2 * sizeof mac ||
        !HMAC(EVP_sha256(), secret, (int)strlen(secret), (const unsigned char *)body.ptr, body.len,
              mac, NULL))
        return false;
    for (size_t i = 0; i < sizeof mac; i++)
        snprintf(expected + 2 * i, 3, "%02x", mac[i]);
    return CRYPTO_memcmp(expected, given.ptr, given.len) == 0;
}

static bool claims_to_be(const Webhook *webhook, const SourceConfig *config)
{
    Str instance = webhook->instance;
    instance.len -= str_ends_with(instance, S("/"));
    return str_equal_nocase(instance, config->address.url);
}

/* 0 if the event is about no topic. */
static int64_t topic_named(Str body)
{
    Error not_json;
    json_t *event = json_parse(body, &not_json);
    const json_t *topic = json_object_get(event, "topic"), *post = json_object_get(event, "post");
    post = post ? post : json_object_get(event, "solved");
    int64_t id = topic ? json_int_at(topic, "id") : json_int_at(post, "topic_id");
    json_decref(event);
    return MAX(id, 0);
}

WebhookOutcome webhook_receive(Store *store, SourceConfigs configs, const Webhook *webhook,
                               Error *error)
{
    bool is_signed = false, names_a_signer = false;
    for (size_t i = 0; i < configs.count; i++) {
        if (is_signed_by(webhook, &configs.items[i])) {
            is_signed = true;
            names_a_signer |= claims_to_be(webhook, &configs.items[i]);
        }
    }
    if (!is_signed)
        return WEBHOOK_BAD_SIGNATURE;
    int64_t id = topic_named(webhook->body);
    if (!id)
        return WEBHOOK_IGNORED;

    /* A forum may know itself by another URL than we do. Then every signer gets the hint. */
    for (size_t i = 0; i < configs.count; i++) {
        const SourceConfig *config = &configs.items[i];
        if ((!names_a_signer || claims_to_be(webhook, config)) && is_signed_by(webhook, config) &&
            !queue_hint(store, config->address.name, id, error))
            return WEBHOOK_FAILED;
    }
    return WEBHOOK_QUEUED;
}
