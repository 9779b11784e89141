/* Each recorded request is cancelled at each of its checkpoints in turn. */
#include <stdio.h>
#include <stdlib.h>

#include "../support/cancelling.h"
#include "base/text.h"
#include "http/routes.h"
#include "unit.h"

/* A long job goes round the same loops, so past this many its checkpoints are only sampled. */
#define ALL_UP_TO 1000

static struct span recorded; /* as tests/release/calls.py writes them */

static size_t take_count(struct span *rest) {
    uint64_t count = 0;
    assert_true(span_to_number(span_cut(rest, ':'), &count));
    return count;
}

static struct span take_text(struct span *rest) {
    size_t length = take_count(rest);
    rest->start += length;
    return (struct span){rest->start - length, rest->start};
}

/* Returns how many checkpoints the call came to, and moves `rest` past it. */
static size_t cancel_at(size_t checkpoint, const struct routes *routes, struct span *rest) {
    const struct input_settings settings = {MIB, MIB, 10 * KIB, KIB, .avx2 = cpu_has_avx2()};
    struct budget budget;
    struct call call;
    budget_init(&budget, 64 * MIB, 0);
    call_init(&call, &settings, &budget);
    size_t parameters = (take_count(rest) - 3) / 2;
    struct excerpt path = excerpt(take_text(rest));
    struct span type = take_text(rest);
    struct span body = take_text(rest);
    call.operation = routes_find(routes, "OPTIONS", path.text, &call.problem).route->operation;
    buffer_append(&call.body, body.start, span_length(body));
    while (parameters-- > 0) {
        struct span name = take_text(rest);
        struct span value = take_text(rest);
        if (call.operation && is_body_field(&call, name) && call.body.length == 0) {
            buffer_append(&call.body, value.start, span_length(value));
            call.body_is_value = true;
        } else {
            call_add_parameter(&call, name, value);
        }
    }
    size_t passed = call.operation ? run_until(checkpoint, &call, type) : 0;
    assert_true(passed < checkpoint || (was_cancelled_cleanly(&call) && budget.used == 0));
    call_finish(&call);
    return passed;
}

TEST(every_recorded_request_can_be_cancelled_anywhere) {
    struct routes *routes = routes_create();
    size_t calls = 0;
    size_t cancels = 0;
    for (struct span rest = recorded; !span_is_empty(rest);) {
        struct span call = rest;
        size_t count = cancel_at(SIZE_MAX, routes, &rest);
        calls += count > 0;
        for (size_t turn = 1; turn <= count; turn += turn < ALL_UP_TO ? 1 : turn / 2, cancels++) {
            assert_int_equal(cancel_at(turn, routes, &(struct span){call.start, call.end}), turn);
        }
    }
    free(routes);
    print_message("%zu calls were cancelled %zu times\n", calls, cancels);
    assert_in_range(calls, 400, SIZE_MAX);
}

TEST(a_long_text_is_gone_through_in_pieces) {
    static char bytes[3 * BYTES_BETWEEN_CHECKPOINTS];
    const struct span text = {bytes, bytes + sizeof bytes};
    const char euro[] = "€";
    struct countdown countdown = {{.pending = true, .heed = count_checkpoint}, .last = SIZE_MAX};
    for (size_t at = BYTES_BETWEEN_CHECKPOINTS - 4; at < BYTES_BETWEEN_CHECKPOINTS + 4; at++) {
        memset(bytes, 'a', sizeof bytes);
        memcpy(bytes + at, euro, sizeof euro - 1);
        assert_ptr_equal(span_search(text, euro), bytes + at);
        assert_true(is_text(text));
        assert_false(is_text((struct span){bytes, bytes + at + 2}));
        bytes[at + 2] = 'a';
        assert_false(is_text(text));
    }
    memset(bytes, 'a', sizeof bytes);
    current_interrupt = &countdown.interrupt;
    bool is_plain = is_text(text) && !span_search(text, euro);
    current_interrupt = NULL;
    assert_true(is_plain);
    assert_int_equal(countdown.passed, 6);
}

static void give_up(void *context) {
    (void)context;
    unwind(UNWIND_MEMORY_FULL);
}

static void catch_and_give_up(void *inner) {
    *(enum unwinding *)inner = unwind_catch(give_up, NULL);
    unwind(UNWIND_TOO_LARGE);
}

TEST(work_unwinds_to_the_nearest_catch) {
    enum unwinding inner = UNWIND_NONE;
    assert_int_equal(unwind_catch(catch_and_give_up, &inner), UNWIND_TOO_LARGE);
    assert_int_equal(inner, UNWIND_MEMORY_FULL);
}

int main(int argc, char **argv) {
    static char bytes[16 * MIB];
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
    recorded = (struct span){bytes, bytes + (file ? fread(bytes, 1, sizeof bytes, file) : 0)};
    (void)(file && fclose(file));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_unwinds_to_the_nearest_catch),
        cmocka_unit_test(a_long_text_is_gone_through_in_pieces),
        cmocka_unit_test(every_recorded_request_can_be_cancelled_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
