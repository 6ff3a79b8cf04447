/* Discourse's webhooks, taken as hints. Of a signed payload we read the topic's id alone, and queue
 * that topic; whichever process crawls the forum then asks the forum itself. So a replayed or
 * reordered event costs a request, and can change nothing. */
#pragma once

#include "sync/source_config.h"

typedef struct {
    Str body;      /* exactly as sent */
    Str signature; /* X-Discourse-Event-Signature */
    Str instance;  /* X-Discourse-Instance; it only chooses among forums that share a secret */
} Webhook;

typedef enum {
    WEBHOOK_QUEUED,
    WEBHOOK_IGNORED,       /* signed, but names no topic: a ping, or an event of another type */
    WEBHOOK_BAD_SIGNATURE, /* missing, or made with no forum's secret */
    WEBHOOK_FAILED,        /* the store's failure, in `error` */
} WebhookOutcome;

/* Has any forum a secret? */
bool webhooks_enabled(SourceConfigs configs);

/* Waits on the database, once the signature is verified. */
MUST_CHECK WebhookOutcome webhook_receive(Store *store, SourceConfigs configs,
                                          const Webhook *webhook, Error *error);
