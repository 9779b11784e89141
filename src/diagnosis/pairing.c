#include "diagnosis/pairing.h"

/* A short answer is often equal by chance, so a gap in the middle must gain more than one. */
#define LEAST_GAIN 2

struct sides {
    struct pairing *pairing;
    const struct answers *shorter, *longer;
};

static bool are_equal(const struct sides *sides, size_t in_shorter, size_t in_longer) {
    return answer_equals(&sides->shorter->at[in_shorter], &sides->longer->at[in_longer]);
}

static void join(const struct sides *sides, size_t in_shorter, size_t in_longer) {
    struct pairing *pairing = sides->pairing;
    bool printed_fewer = sides->shorter == &pairing->printed;
    pairing->given[printed_fewer ? in_longer : in_shorter] =
        &pairing->printed.at[printed_fewer ? in_shorter : in_longer];
    pairing->paired++;
    pairing->equal += are_equal(sides, in_shorter, in_longer);
}

/* Returns whether all of the shorter is found. */
static bool find_in_order(const struct sides *sides, bool and_join) {
    size_t found = 0;
    for (size_t i = 0; i < sides->longer->count && found < sides->shorter->count; i++) {
        if (are_equal(sides, found, i)) {
            if (and_join) {
                join(sides, found, i);
            }
            found++;
        }
    }
    return found == sides->shorter->count;
}

/* Where in the shorter the gap is: the place that makes the most pairs equal. */
static size_t find_gap(const struct sides *sides) {
    size_t gap = sides->longer->count - sides->shorter->count;
    size_t best = sides->shorter->count;
    ptrdiff_t gain = 0;
    ptrdiff_t best_gain = LEAST_GAIN - 1;
    for (size_t i = sides->shorter->count; i-- > 0;) {
        gain += are_equal(sides, i, i + gap) - are_equal(sides, i, i);
        if (gain > best_gain) {
            best = i;
            best_gain = gain;
        }
    }
    return best;
}

void pairing_make(struct pairing *pairing, struct memory *memory, const struct answers *right) {
    const struct answers *printed = &pairing->printed;
    /* It is an array of pointers. NOLINTNEXTLINE(bugprone-sizeof-expression) */
    pairing->given = memory_alloc_zeroed(memory, (right->count + 1) * sizeof *pairing->given);
    bool printed_fewer = printed->count < right->count;
    struct sides sides = {pairing, printed_fewer ? printed : right,
                          printed_fewer ? right : printed};
    size_t count = sides.shorter->count;
    size_t gap = sides.longer->count - count;
    /* A few answers will be found somewhere among many, by chance. */
    bool can_tell = !printed_fewer || gap == 1 || gap <= count;
    if (can_tell && find_in_order(&sides, false)) {
        find_in_order(&sides, true);
        return;
    }
    size_t place = find_gap(&sides);
    for (size_t i = 0; i < count; i++) {
        join(&sides, i, i < place ? i : i + gap);
    }
}

void pairing_finish(struct pairing *pairing, struct memory *memory) {
    answers_finish(&pairing->printed, memory);
    memory_free(memory, pairing->given);
    *pairing = (struct pairing){0};
}

size_t pairing_first_missing(const struct pairing *pairing, const struct answers *right) {
    size_t index = 0;
    while (index < right->count && pairing->given[index]) {
        index++;
    }
    return index;
}
