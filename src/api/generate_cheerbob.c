#include "api/game_output.h"
#include "api/generate.h"
#include "api/operations.h"

#define CASE_LENGTH 73

static bool read_query(struct call *call, struct order *order) {
    *order = DEFAULT_ORDER;
    const struct query_option options[] = {ORDER_OPTIONS(*order)};
    if (!query_read(call, options, LENGTH(options))) {
        return false;
    }
    if (order->cases && order->format == FORMAT_TEXT) {
        return problem_set(&call->problem, PROBLEM_BAD_REQUEST,
                           "Bob's text holds one list, so cases cannot go with format=text.");
    }
    return check_case_count(call->settings, &call->problem, order_count(order));
}

static bool fill_json(void *random, cJSON *object) {
    struct squares list = squares_shuffled(random);
    return json_add(object, "preferences", squares_to_json(&list)) != NULL;
}

static bool run(struct call *call) {
    struct order order;
    if (!read_query(call, &order)) {
        return false;
    }
    struct random random = {order.seed};
    if (order.format == FORMAT_JSON) {
        return order_reply_json(call, &order, fill_json, &random);
    }
    struct squares list = squares_shuffled(&random);
    call->content_type = TEXT_TYPE;
    squares_print(&list, &call->reply);
    return order_check_length(call, call->reply.length);
}

static size_t output_size(struct call *call) {
    struct order order;
    return read_query(call, &order) ? order_count(&order) * CASE_LENGTH : 0;
}

const struct operation generate_cheerbob = {.run = run, .output_size = output_size};
