/* POST /classify/batch */
#include "base/map.h"
#include "handlers/render/json.h"
#include "handlers/request/keep_policy.h"
#include "handlers/routes/handlers.h"
#include "http/body.h"
#include "http/limits.h"
#include "http/memory.h"
#include "http/problem.h"

/* The items that share a fingerprint. */
typedef struct {
    HashText fingerprint;
    const Kind *kind;
    Str message;
    size_t first_item;
    json_t *ids;
} Group;

typedef struct {
    Exchange *exchange;
    Keeper *keeper; /* NULL if no item is to be kept */
    IndexState index;
    VEC(Group) groups;
    Map group_by_fingerprint;
} Batch;

static void add_to_group(Batch *batch, const Diagnosis *diagnosis, size_t number, json_t *id)
{
    const LoggedError *cause = diagnosis->cause;
    uint32_t at = map_get(&batch->group_by_fingerprint, cause->fingerprint);
    if (at >= batch->groups.count) {
        at = (uint32_t)batch->groups.count;
        map_put(&batch->group_by_fingerprint, cause->fingerprint, at);
        Str message = arena_str(&batch->exchange->arena, cause->message);
        vec_push(&batch->groups,
                 (Group){fingerprint_text(cause), diagnosis->kind, message, number, json_array()});
    }
    json_array_append(batch->groups.items[at].ids, id ? id : json_null());
}

static int by_count(const void *left, const void *right)
{
    const Group *a = left, *b = right;
    int order = ORDER(json_array_size(b->ids), json_array_size(a->ids));
    return order ? order : ORDER(a->first_item, b->first_item);
}

static void render_and_free_groups(Buf *out, Batch *batch)
{
    SORT(batch->groups.items, batch->groups.count, by_count);
    emit_list(out, "groups");
    vec_each(group, &batch->groups) {
        emit_object(out, NULL);
        emit_name(out, "fingerprint", group->fingerprint.text);
        emit_name(out, "kind", group->kind->id);
        emit_name(out, "title", group->kind->title);
        emit_text(out, "message", group->message);
        emit_count(out, "count", json_array_size(group->ids));
        emit_value(out, "ids", group->ids);
        emit_end_object(out);
        json_decref(group->ids);
    }
    emit_end_list(out);
    vec_free(&batch->groups);
    map_free(&batch->group_by_fingerprint);
}

/* An item's options are its own, over the batch's. */
static Params params_of(Arena *arena, const Exchange *exchange, json_t *item)
{
    Params params = {.arena = arena};
    params_merge(&params, exchange->params.values);
    params_merge(&params, item);
    return params;
}

static void answer_item(Buf *out, Batch *batch, size_t number, json_t *item)
{
    Arena arena = {0};
    Params params = params_of(&arena, batch->exchange, item);
    Service *service = batch->exchange->service;
    Paste paste = {0};
    paste_open(&paste, note_follower_acquire(service->notes));
    ClassifyOptions options = read_classify_options(&params);
    if (options.wants_excerpt || should_keep(service->keep_jobs, options.keep))
        paste_collect_excerpt(&paste);
    paste_feed_option(&paste, &params);

    json_t *id = json_object_get(item, "id");
    emit_object(out, NULL);
    emit_value(out, "id", id);
    if (!json_is_object(item)) {
        emit_problem(out, PROBLEM_INVALID_JSON, S("An item must be an object with a `traceback`."));
    } else if (params.bad_name) {
        emit_problem(out, PROBLEM_INVALID_OPTION, params_complaint(&params));
    } else if (!is_answerable(&options, &paste)) {
        emit_problem(out, PROBLEM_EMPTY_PASTE, S("The item's `traceback` is missing or empty."));
    } else {
        ClassifyResult result =
            classify_or_keep(service, batch->keeper, &arena, batch->index, &options, &paste);
        render_result(out, &result);
        if (result.diagnosis->cause)
            add_to_group(batch, result.diagnosis, number, id);
    }
    emit_end_object(out);
    paste_close(&paste);
    params_free(&params);
    arena_free(&arena);
}

/* Memory is asked for the whole reply, as the items so far foretell it. A refusal then comes early,
 * before many items are counted that a second try would count again. */
static bool may_go_on(Exchange *exchange, size_t bytes, size_t items_done, size_t items)
{
    if (items_done && !memory_hold(exchange, MIN(bytes / items_done * items, MAX_BATCH_REPLY)))
        refuse_for_memory(exchange);
    return request_may_go_on(exchange);
}

static void answer_items(Exchange *exchange, Keeper *keeper)
{
    const json_t *items = param_json(&exchange->params, "items");
    Batch batch = {exchange, keeper};
    read_classify_options(&exchange->params); /* a bad option for all items fails the batch */
    if (!open_index(exchange, &batch.index))
        return;

    Buf out = {0};
    emit_object(&out, NULL);
    emit_list(&out, "results");
    size_t count = json_array_size(items);
    for (size_t i = 0; i < count && may_go_on(exchange, out.len, i, count); i++) {
        answer_item(&out, &batch, i, json_array_get(items, i));
        if (out.len > MAX_BATCH_REPLY)
            refuse(exchange, PROBLEM_TOO_LARGE,
                   "The reply would be over %zu bytes. Lower `limit`, or split the batch.",
                   MAX_BATCH_REPLY);
    }
    emit_end_list(&out);
    render_and_free_groups(&out, &batch);
    snapshot_release(batch.index.snapshot);

    if (exchange->status) {
        buf_free(&out);
        return;
    }
    exchange->content = out;
    reply_json_end(exchange);
}

static void keep_and_answer_items(Exchange *exchange, bool may_wait)
{
    Keeper keeper = keeper_for(exchange, may_wait);
    answer_items(exchange, &keeper);
}

/* May refuse the request. */
static bool any_is_to_be_kept(Exchange *exchange, const json_t *items)
{
    const Service *service = exchange->service;
    bool is_any = false;
    for (size_t i = 0; i < json_array_size(items) && !exchange->status; i++) {
        Params params = params_of(&exchange->arena, exchange, json_array_get(items, i));
        KeepWish wish = read_keep_wish(&params);
        is_any |= check_keep_origin(exchange, &wish) && should_keep(service->keep_jobs, wish);
        params_free(&params);
    }
    return is_any && !exchange->status;
}

void handle_batch(Exchange *exchange)
{
    json_t *body = body_require_object(exchange);
    if (!body)
        return;
    const json_t *items = json_object_get(body, "items");
    params_merge(&exchange->params, body);
    json_object_del(exchange->params.values, "traceback");
    if (!json_is_array(items))
        refuse(
            exchange, PROBLEM_INVALID_JSON,
            "The body has no list of `items`. Send {\"items\": [{\"id\": …, \"traceback\": …}]}.");
    else if (json_array_size(items) > MAX_BATCH_ITEMS)
        refuse(exchange, PROBLEM_TOO_LARGE,
               "The batch has %zu items, over the limit of %d. Split it.", json_array_size(items),
               MAX_BATCH_ITEMS);
    else if (json_object_size(exchange->params.values) > MAX_FORM_FIELDS)
        refuse(exchange, PROBLEM_TOO_LARGE,
               "The batch has over %d options. Leave out the unused ones.", MAX_FORM_FIELDS);
    else if (any_is_to_be_kept(exchange, items))
        exchange->finish_with_database = keep_and_answer_items;
    else if (!exchange->status)
        answer_items(exchange, NULL);
    json_decref(body);
}
