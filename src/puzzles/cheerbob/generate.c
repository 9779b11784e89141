#include "api/generate.h"
#include "puzzles/cheerbob/level.h"
#include "puzzles/cheerbob/operations.h"
#include "puzzles/cheerbob/output.h"

struct generator {
    struct order order;
    struct random random;
};

static struct squares draw(struct generator *generator) {
    enum difficulty difficulty = (enum difficulty)generator->order.difficulty;
    enum edition edition = (enum edition)generator->order.edition;
    struct squares list;
    do {
        list = squares_shuffled(&generator->random);
    } while (difficulty != DIFFICULTY_ANY && !list_is_level(&list, difficulty, edition));
    return list;
}

static bool read_query(struct call *call, struct order *order) {
    *order = DEFAULT_ORDER;
    if (!order_read(call, order)) {
        return false;
    }
    if (order->cases && call->format == FORMAT_TEXT) {
        return problem_set(&call->problem, &problem_bad_request,
                           "Bob's text holds one list, so cases needs the format json.");
    }
    return check_case_count(call->settings, &call->problem, order_count(order));
}

static void fill_json(void *generator, cJSON *object) {
    struct squares list = draw(generator);
    json_add(object, "preferences", squares_to_json(&list));
}

static bool run(struct call *call) {
    struct order order;
    if (!read_query(call, &order)) {
        return false;
    }
    struct generator generator = {order, {order.seed}};
    if (call->format == FORMAT_JSON) {
        return order_reply_json(call, &order, fill_json, &generator);
    }
    struct squares list = draw(&generator);
    squares_print(&list, &call->reply);
    return order_check_length(call, call->reply.length);
}

static const struct query_option options[] = {ORDER_OPTIONS, {0}};

const struct operation generate_cheerbob = {
    .run = run,
    .takes_no_body = true,
    .options = options,
    .formats = OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT),
};
