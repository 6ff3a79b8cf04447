/* POST /webhooks/discourse */
#include "sync/discourse/webhook.h"

#include "handlers/routes/handlers.h"
#include "handlers/service.h"
#include "http/problem.h"

void handle_webhook(Exchange *exchange)
{
    const Service *service = exchange->service;
    if (!webhooks_enabled(service->forums)) {
        refuse(
            exchange, PROBLEM_NOT_FOUND,
            "Webhooks are off. Set PRECEDENT_WEBHOOK_SECRET, or a forum's `webhook_secret_env`.");
        return;
    }
    Webhook webhook = {buf_str(&exchange->body),
                       request_header(exchange, "X-Discourse-Event-Signature"),
                       request_header(exchange, "X-Discourse-Instance")};
    Error error;
    WebhookOutcome outcome = webhook_receive(service->store, service->forums, &webhook, &error);
    if (outcome == WEBHOOK_FAILED) {
        refuse_for_store(exchange, &error);
    } else if (outcome == WEBHOOK_BAD_SIGNATURE) {
        refuse(
            exchange, PROBLEM_INVALID_SIGNATURE,
            "X-Discourse-Event-Signature is missing or wrong. Give the forum's webhook the secret "
            "that this service has.");
    } else {
        emit_bool(reply_json_begin(exchange), "queued", outcome == WEBHOOK_QUEUED);
        reply_json_end(exchange);
    }
}
