#include "api/generate.h"

#include "api/query.h"

const char *const difficulty_names[] = {"easy", "medium", "hard", NULL};
const char *const edition_names[] = {"1", "2", NULL};

bool order_read(struct call *call, struct order *order) {
    if (!query_read(call, order)) {
        return false;
    }
    if (order->edition == EDITION_2 && order->difficulty == DIFFICULTY_ANY) {
        warnings_add(&call->warnings, "Ignored edition, which is for levels. Add a difficulty.");
    }
    call->never_changes = order->difficulty == DIFFICULTY_ANY || order->edition != EDITION_UNNAMED;
    order->edition = order->edition == EDITION_UNNAMED ? EDITION_2 : order->edition;
    return true;
}

bool order_check_length(struct call *call, size_t length) {
    size_t limit = call->settings->max_body;
    return length <= limit ||
           problem_over_limit(&call->problem, "The body asked for", limit, "bytes", "--max-body");
}

bool order_reply_json(struct call *call, const struct order *order,
                      void (*fill)(void *context, cJSON *object), void *context) {
    struct json_scope scope;
    json_scope_init(&scope, &call->memory);
    cJSON *document = cJSON_CreateObject();
    cJSON *cases = order->cases ? json_add(document, "cases", cJSON_CreateArray()) : NULL;
    for (size_t i = 0; i < order_count(order); i++) {
        checkpoint();
        cJSON *object = order->cases ? cJSON_CreateObject() : document;
        cJSON_AddItemToArray(cases, object);
        fill(context, object);
    }
    json_print(document, &call->reply);
    json_scope_finish(&scope);
    return order_check_length(call, call->reply.length);
}
