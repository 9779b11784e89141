#include "api/call.h"
#include "base/arena.h"
#include "base/buffer.h"
#include "base/poison.h"
#include "unit.h"

struct asking {
    struct memory *memory;
    size_t hinted, size;
};

static void allocate(void *context) {
    const struct asking *asking = context;
    memory_size_hint(asking->memory, asking->hinted);
    memory_alloc(asking->memory, asking->size);
}

static enum unwinding ask(struct memory *memory, size_t hinted, size_t size) {
    return unwind_catch(allocate, &(struct asking){memory, hinted, size});
}

TEST(a_refusal_tells_never_from_not_now) {
    struct budget budget;
    budget_init(&budget, 10 * KIB, 0);
    struct memory first = {.budget = &budget};
    struct memory second = {.budget = &budget};
    assert_int_equal(ask(&first, 0, 6 * KIB), UNWIND_NONE);
    assert_int_equal(ask(&second, 0, 6 * KIB), UNWIND_MEMORY_FULL);
    assert_int_equal(ask(&second, 0, 11 * KIB), UNWIND_TOO_LARGE);
    memory_release(&first, NULL);
    assert_int_equal(budget.used, 0);
}

TEST(what_is_hinted_never_to_fit_is_not_put_down_to_others) {
    struct budget budget;
    budget_init(&budget, 10 * KIB, 0);
    budget.used = 9 * KIB;
    struct memory memory = {.budget = &budget};
    assert_int_equal(ask(&memory, 10 * KIB, 1), UNWIND_MEMORY_FULL);
    assert_int_equal(ask(&memory, 10 * KIB + 1, 1), UNWIND_TOO_LARGE);
}

struct blocked_job {
    struct job_context context;
    struct budget budget;
    bool is_to_be_cancelled;
    size_t blocks, resumes;
};

static void on_block(struct job_context *context) {
    container_of(context, struct blocked_job, context)->blocks++;
}

static void on_resume(struct job_context *context) {
    container_of(context, struct blocked_job, context)->resumes++;
}

static void *end_the_wait(void *argument) {
    struct blocked_job *job = argument;
    while (job->budget.waiting == 0) {
        sched_yield();
    }
    if (job->is_to_be_cancelled) {
        job->context.cancelled = true;
    } else {
        budget_release(&job->budget, MIB);
    }
    return NULL;
}

TEST(a_job_is_blocked_until_there_is_memory_or_it_is_cancelled) {
    for (int cancels = 0; cancels < 2; cancels++) {
        struct blocked_job job = {{.block = on_block, .resume = on_resume},
                                  .is_to_be_cancelled = cancels};
        budget_init(&job.budget, MIB, 60 * NS_PER_SECOND);
        job.budget.used = MIB;
        struct memory memory = {.budget = &job.budget};
        pthread_t other;
        pthread_create(&other, NULL, end_the_wait, &job);
        current_job = &job.context;
        enum unwinding cause = ask(&memory, 0, 1);
        current_job = NULL;
        pthread_join(other, NULL);
        assert_int_equal(cause, cancels ? UNWIND_CANCELLED : UNWIND_NONE);
        assert_true(job.blocks == 1 && job.resumes == !cancels && job.budget.waiting == 0);
        memory_release(&memory, NULL);
        assert_int_equal(job.budget.used, cancels ? MIB : 0);
    }
}

TEST(an_arena_aligns_nodes_and_wastes_nothing_on_text) {
    uint64_t start[16];
    if (RED_ZONE) {
        skip(); /* there it keeps them apart */
    }
    struct arena arena;
    arena_init(&arena, NULL, start, sizeof start);
    char *first = arena_alloc(&arena, 3);
    assert_ptr_equal(arena_alloc(&arena, 64), start);
    assert_ptr_equal(arena_alloc(&arena, 61), first - 61);
    assert_int_equal(arena.room, 0);
}

TEST(a_buffer_keeps_its_bytes_through_every_kind_of_growth) {
    struct budget budget;
    budget_init(&budget, 64 * MIB, 0);
    struct memory memory = {.budget = &budget};
    struct buffer buffer = {.memory = &memory};
    for (uint32_t i = 0; i < 3000000; i++) {
        buffer_append(&buffer, &i, sizeof i);
        if (i % 100000 == 0) {
            memory_alloc(&memory, 100);
        }
    }
    memory_release(&memory, buffer.data);
    for (uint32_t i = 0; i < 3000000; i++) {
        assert_memory_equal(buffer.data + i * sizeof i, &i, sizeof i);
    }
    assert_in_range(budget.used, buffer.length, 3 * buffer.length / 2);
    buffer_clear(&buffer);
    assert_int_equal(budget.used, 0);
}

TEST(tiny_blocks_stay_apart_and_are_charged_and_used_again) {
    enum {
        COUNT = 5000,
        LARGEST = 60
    };
    static unsigned char *blocks[COUNT];
    struct budget budget;
    budget_init(&budget, 64 * MIB, 0);
    struct memory memory = {.budget = &budget};
    for (size_t round = 0; round < 40; round++) {
        for (size_t i = round % 2; i < COUNT; i += 2) {
            memory_free(&memory, blocks[i]);
            blocks[i] = memory_alloc(&memory, i % LARGEST + 1);
            assert_int_equal((uintptr_t)blocks[i] % _Alignof(max_align_t), 0);
            memset(blocks[i], (unsigned char)i, i % LARGEST + 1);
        }
    }
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t byte = 0; byte <= i % LARGEST; byte++) {
            assert_int_equal(blocks[i][byte], (unsigned char)i);
        }
    }
    assert_in_range(budget.used, COUNT * LARGEST / 2, 2 * COUNT * (LARGEST + RED_ZONE));
    memory_release(&memory, NULL);
    assert_int_equal(budget.used, 0);
    assert_null(memory.free_list);

    budget.limit = 20 * KIB;
    size_t count = 0;
    while (count < COUNT && ask(&memory, 0, 8) == UNWIND_NONE) {
        count++;
    }
    assert_in_range(count, 100, budget.limit / 8);
    assert_int_equal(ask(&memory, 0, 8), UNWIND_TOO_LARGE);
    memory_release(&memory, NULL);
}

TEST(a_request_hinted_to_be_large_is_large_from_its_first_byte) {
    struct budget budget;
    budget_init(&budget, 64 * MIB, 0);
    budget.used = 32 * MIB;
    struct memory memory = {.budget = &budget};
    assert_int_equal(ask(&memory, 17 * MIB, 1), UNWIND_MEMORY_FULL);
}

static bool reply_and_leave_a_block(struct call *call) {
    memory_alloc(&call->memory, MIB);
    buffer_append_text(&call->reply, "reply");
    return true;
}

TEST(a_call_that_has_run_holds_only_its_reply) {
    struct budget budget;
    budget_init(&budget, 64 * MIB, 0);
    struct call call;
    call_init(&call, NULL, &budget);
    call.operation = &(const struct operation){.run = reply_and_leave_a_block};
    assert_true(call_run(&call));
    assert_string_equal(call.reply.data, "reply");
    assert_in_range(budget.used, 1, KIB);
    call_finish(&call);
}

TEST(address_sanitizer_sees_inside_slabs_arenas_and_mappings) {
#if RED_ZONE
    struct memory memory = {0};
    struct arena arena;
    char *slot = NULL;
    for (size_t i = 0; i < 100; i++) {
        slot = memory_alloc(&memory, 48);
    }
    arena_init(&arena, &memory, NULL, 0);
    char *blocks[] = {slot, arena_alloc(&arena, 48), memory_alloc(&memory, MIB + 48)};
    arena_alloc(&arena, 8);
    blocks[2] += MIB;
    for (size_t i = 0; i < ARRAY_SIZE(blocks); i++) {
        assert_ptr_equal(__asan_region_is_poisoned(blocks[i], 49), blocks[i] + 48);
    }
    memory_free(&memory, slot);
    memory_free(&memory, blocks[2] - MIB);
    assert_true(__asan_address_is_poisoned(slot) && __asan_address_is_poisoned(blocks[2]));
    memory_release(&memory, NULL);
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_tells_never_from_not_now),
        cmocka_unit_test(what_is_hinted_never_to_fit_is_not_put_down_to_others),
        cmocka_unit_test(a_job_is_blocked_until_there_is_memory_or_it_is_cancelled),
        cmocka_unit_test(an_arena_aligns_nodes_and_wastes_nothing_on_text),
        cmocka_unit_test(a_buffer_keeps_its_bytes_through_every_kind_of_growth),
        cmocka_unit_test(tiny_blocks_stay_apart_and_are_charged_and_used_again),
        cmocka_unit_test(a_request_hinted_to_be_large_is_large_from_its_first_byte),
        cmocka_unit_test(address_sanitizer_sees_inside_slabs_arenas_and_mappings),
        cmocka_unit_test(a_call_that_has_run_holds_only_its_reply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
