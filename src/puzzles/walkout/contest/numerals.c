#include "puzzles/walkout/contest/numerals.h"

#include "base/unwind.h"

#define DOUBLE_RANGE 1024 /* bits; past it a double is infinite */
#define NEARLY_FULL 10    /* the low bits of a number seldom start with more zeros */

static bool is_binary(struct span text) {
    return !span_is_empty(text) && span_is_empty(span_skip(text, "01"));
}

/* Whether they add up to a power of two above both, as a negative number's bits and size do. */
static bool is_negation(struct span bits, struct span size) {
    unsigned carry = 0;
    for (size_t i = 1; i <= span_length(bits); i++) {
        unsigned sum =
            carry + (*(bits.end - i) == '1') + (i <= span_length(size) && *(size.end - i) == '1');
        if (sum % 2) {
            return false;
        }
        carry = sum / 2;
    }
    return carry && span_length(size) <= span_length(bits);
}

static bool is_low_bits(size_t bits, struct span answer, struct span printed) {
    struct span low = {answer.end - bits, answer.end};
    if (span_starts_with(printed, "-")) {
        printed.start++;
        return *low.start == '1' && is_binary(printed) && is_negation(low, printed);
    }
    return is_binary(printed) && span_length(printed) <= bits &&
           span_equals(span_skip(low, "0"), span_skip(printed, "0"));
}

/* Modulo 2 to the 64th. */
static uint64_t value_of(struct span bits, unsigned base) {
    uint64_t value = 0;
    for (; !span_is_empty(bits); bits.start++) {
        value = base * value + (*bits.start == '1');
    }
    return value;
}

/* Down or up: a number that is built a digit at a time is rounded at every step. */
static bool is_rounded(size_t bits, struct span answer, struct span printed) {
    size_t dropped = span_length(answer) - bits;
    if (span_length(answer) >= DOUBLE_RANGE && span_is_among(printed, "inf|infinity", NULL)) {
        return true;
    }
    if (!is_binary(printed) || span_length(printed) - span_length(answer) > 1 ||
        span_find((struct span){printed.end - dropped, printed.end}, '1')) {
        return false;
    }
    uint64_t kept = value_of((struct span){printed.start, printed.end - dropped}, 2);
    return kept - value_of((struct span){answer.start, answer.start + bits}, 2) <= 1;
}

static enum evidence weigh_double(const struct narrow_type *type, struct span answer,
                                  struct span printed) {
    bool is_right = span_equals(answer, printed);
    if (span_length(answer) < type->digits ? is_right : is_rounded(type->bits, answer, printed)) {
        return EVIDENCE_EXACT;
    }
    return is_right ? EVIDENCE_AGAINST : EVIDENCE_NONE;
}

/* The program does `number = 2 * number + cell`. */
static enum evidence weigh_bits(const struct narrow_type *type, struct span answer,
                                struct span printed) {
    if (span_length(answer) < type->digits ? span_equals(answer, printed)
                                           : is_low_bits(type->bits, answer, printed)) {
        return EVIDENCE_EXACT;
    }
    size_t length = span_length(span_skip(printed, "-"));
    if (length > type->digits) {
        return EVIDENCE_AGAINST;
    }
    bool fills = span_length(answer) > type->digits && length + NEARLY_FULL > type->digits;
    return fills ? EVIDENCE_FILLS : EVIDENCE_NONE;
}

/* The program does `number = 10 * number + cell`, so that the number looks binary when printed.
 * Once it has wrapped round it seldom does. */
static enum evidence weigh_tens(const struct narrow_type *type, struct span answer,
                                struct span printed) {
    uint64_t mask = UINT64_MAX >> (64 - type->bits);
    bool is_negative = span_starts_with(printed, "-");
    struct span digits = {printed.start + is_negative, printed.end};
    uint64_t size;
    if (span_length(digits) > type->digits || !span_to_number(digits, &size) || size > mask ||
        (*digits.start == '0' && span_length(printed) > 1)) {
        return EVIDENCE_AGAINST;
    }
    if (((value_of(answer, 10) - (is_negative ? -size : size)) & mask) == 0) {
        return EVIDENCE_EXACT;
    }
    bool is_garbled = span_length(answer) > type->digits && !is_binary(digits);
    return is_garbled ? EVIDENCE_SUITS : EVIDENCE_NONE;
}

#define LOW "just its low"
#define IN_TENS ", as if it were a number in base ten"
#define WRAPPED "that number wrapped round to"

const struct narrow_type narrow_types[] = {
    {64, 64, weigh_bits, "a 64-bit integer", LOW},
    {63, 63, weigh_bits, "a signed 64-bit integer", LOW},
    {32, 32, weigh_bits, "a 32-bit integer", LOW},
    {31, 31, weigh_bits, "a signed 32-bit integer", LOW},
    {128, 128, weigh_bits, "a 128-bit integer", LOW},
    {127, 127, weigh_bits, "a signed 128-bit integer", LOW},
    {53, 53, weigh_double, "a double", "that rounded to"},
    {64, 19, weigh_tens, "a 64-bit integer" IN_TENS, WRAPPED},
    {64, 20, weigh_tens, "an unsigned 64-bit integer" IN_TENS, WRAPPED},
    {32, 10, weigh_tens, "a 32-bit integer" IN_TENS, WRAPPED},
    {0},
};

void decimal_to_binary(struct span decimal, size_t most_bits, struct buffer *out) {
    size_t length = span_length(decimal);
    if (length == 0 || length > most_bits / 3 + 1 ||
        !span_is_empty(span_skip(decimal, "0123456789"))) {
        return;
    }
    /* Nine digits at a time go into words of 32 bits, the lowest first. */
    uint32_t *words = memory_alloc_zeroed(out->memory, (length / 9 + 1) * sizeof *words);
    size_t count = 0;
    while (!span_is_empty(decimal)) {
        checkpoint();
        uint64_t carry = 0;
        uint64_t scale = 1;
        for (; scale < 1000000000 && !span_is_empty(decimal); scale *= 10) {
            carry = 10 * carry + (uint64_t)(*decimal.start++ - '0');
        }
        for (size_t i = 0; i < count || carry > 0; i++) {
            carry += words[i] * scale;
            words[i] = (uint32_t)carry;
            carry >>= 32;
            count = max_size(count, i + 1);
        }
    }
    size_t bits = count > 0 ? 32 * count - (size_t)__builtin_clz(words[count - 1]) : 1;
    char *room = buffer_reserve(out, bits);
    for (size_t bit = 0; bit < bits; bit++) {
        room[bits - 1 - bit] = (char)('0' + (words[bit / 32] >> bit % 32 & 1));
    }
    buffer_commit(out, bits);
    memory_free(out->memory, words);
}
