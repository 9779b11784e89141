#include "api/generate.h"
#include "puzzles/cheerbob/operations.h"
#include "puzzles/cheerbob/output.h"

#define CASE_LENGTH 73

static bool read_query(struct call *call, struct order *order) {
    *order = DEFAULT_ORDER;
    if (!query_read(call, order)) {
        return false;
    }
    if (order->cases && call->format == FORMAT_TEXT) {
        return problem_set(&call->problem, &problem_bad_request,
                           "Bob's text holds one list, so cases needs the format json.");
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
    if (call->format == FORMAT_JSON) {
        return order_reply_json(call, &order, fill_json, &random);
    }
    struct squares list = squares_shuffled(&random);
    squares_print(&list, &call->reply);
    return order_check_length(call, call->reply.length);
}

static size_t output_size(struct call *call) {
    struct order order;
    return read_query(call, &order) ? order_count(&order) * CASE_LENGTH : 0;
}

static const struct query_option options[] = {SEED_OPTION, CASES_OPTION, {NULL}};

const struct operation generate_cheerbob = {
    .run = run,
    .output_size = output_size,
    .options = options,
    .formats = OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT),
};
