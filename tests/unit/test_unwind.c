/* Each recorded request is cancelled at each of its checkpoints in turn. */
#include <stdlib.h>

#include "../support/recorded.h"
#include "base/text.h"
#include "unit.h"

/* A long job goes round the same loops, so past this many its checkpoints are only sampled. Those
 * of a large generated grid are one for each row, and its shape is recorded at small sizes too. */
#define ALL_UP_TO 1000
#define ALL_UP_TO_IN_A_LARGE_GRID 30

static struct span recordings;

/* Returns how many checkpoints the job came to. */
static size_t cancel_at(size_t checkpoint, const struct message *message) {
    const struct input_settings settings = {MIB, MIB, 10 * KIB, KIB, .avx2 = cpu_has_avx2()};
    struct test_job job;
    job_init(&job, &settings, message);
    size_t passed = job_run(&job, checkpoint);
    assert_true(passed < checkpoint || was_cancelled_cleanly(&job));
    job_finish(&job);
    return passed;
}

static bool generates_large_grid(const struct message *message) {
    uint64_t rows = 0;
    for (size_t i = 0; i < message->query_count; i++) {
        if (span_equals_nocase(message->query[i].name, "rows")) {
            span_to_number(message->query[i].value, &rows);
        }
    }
    return rows >= 200;
}

TEST(every_recorded_request_can_be_cancelled_anywhere) {
    struct routes *routes = routes_create();
    size_t calls = 0;
    size_t cancels = 0;
    for (struct span rest = recordings; !span_is_empty(rest);) {
        struct recorded recorded;
        recorded_take(&rest, routes, &recorded);
        const struct message *message = &recorded.message;
        size_t count = message->route->operation ? cancel_at(SIZE_MAX, message) : 0;
        calls += count > 0;
        size_t all = generates_large_grid(message) ? ALL_UP_TO_IN_A_LARGE_GRID : ALL_UP_TO;
        for (size_t turn = 1; turn <= count; turn += turn < all ? 1 : turn / 2, cancels++) {
            assert_int_equal(cancel_at(turn, message), turn);
        }
    }
    free(routes);
    print_message("%zu calls were cancelled %zu times\n", calls, cancels);
    assert_in_range(calls, 400, SIZE_MAX);
}

static void search_text(void *text) {
    assert_true(is_text(*(struct span *)text) && !span_search(*(struct span *)text, "€"));
}

TEST(a_checkpoint_acts_only_inside_a_catch) {
    struct test_job job = {0};
    struct span text = span_of("a");
    job_watch(&job, 1);
    search_text(&text);
    size_t outside = job.checkpoints;
    enum unwinding cause = unwind_catch(search_text, &text);
    search_text(&text);
    current_job = NULL;
    assert_int_equal(outside, 0);
    assert_int_equal(cause, UNWIND_CANCELLED);
}

TEST(a_long_text_is_gone_through_in_pieces) {
    static char bytes[3 * BYTES_BETWEEN_CHECKPOINTS];
    struct span text = {bytes, bytes + sizeof bytes};
    const char euro[] = "€";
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
    struct test_job job = {0};
    job_watch(&job, SIZE_MAX);
    unwind_catch(search_text, &text);
    current_job = NULL;
    assert_int_equal(job.checkpoints, 6);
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
    recordings = recorded_load(argc > 1 ? argv[1] : "");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_unwinds_to_the_nearest_catch),
        cmocka_unit_test(a_checkpoint_acts_only_inside_a_catch),
        cmocka_unit_test(a_long_text_is_gone_through_in_pieces),
        cmocka_unit_test(every_recorded_request_can_be_cancelled_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
