#include "contest/contest.h"

struct test contest_named_test(const struct contest *contest, void *plan, size_t index,
                               struct memory *memory) {
    size_t small = contest->named[TEST_SMALL];
    struct test test = {.memory = memory};
    contest->make_test(plan, index < small ? TEST_SMALL : TEST_LARGE,
                       index < small ? index : index - small, &test);
    return test;
}

struct test contest_round(const struct contest *contest, size_t number, struct memory *memory) {
    void *plan = contest->plan(memory, 1);
    if (!contest->rounds) {
        return contest_named_test(contest, plan, number - 1, memory);
    }
    const struct round *round = &contest->rounds[number - 1];
    struct test all = {memory, .topic = round->topic};
    struct buffer items = {.memory = memory};
    for (size_t i = number > 1 ? round[-1].end : 0; i < round->end; i++) {
        struct cases part = contest_named_test(contest, plan, i, memory).cases;
        buffer_append(&items, part.items, part.count * part.item_size);
        all.cases = (struct cases){part.item_size, .items = items.data,
                                   .count = all.cases.count + part.count};
    }
    return all;
}

struct cases contest_copy(const struct contest *contest, const struct cases *cases,
                          struct memory *memory) {
    struct cases copy = *cases;
    size_t size = cases->count * cases->item_size;
    copy.items = memcpy(memory_alloc(memory, size), cases->items, size);
    for (size_t i = 0; contest->copy_parts && i < copy.count; i++) {
        contest->copy_parts(cases_at(&copy, i), memory);
    }
    return copy;
}
