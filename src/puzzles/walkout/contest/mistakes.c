/* The usual ways to spoil a right answer while keeping or printing it. Each is worked out for every
 * case, and is named only if that gives the whole output. */
#include <inttypes.h>

#include "contest/diagnosis.h"
#include "contest/words.h"
#include "puzzles/walkout/check.h"
#include "puzzles/walkout/contest/contest.h"

/* Appends what becomes of the binary number `answer` in a type of so many bits. */
typedef void printer(struct span answer, unsigned bits, struct buffer *out);

static uint64_t mask_of(unsigned bits) {
    return UINT64_MAX >> (64 - bits);
}

/* As `number = base * number + digit` leaves it. */
static uint64_t wrapped(struct span answer, unsigned base, unsigned bits) {
    uint64_t value = 0;
    for (; !span_is_empty(answer); answer.start++) {
        value = base * value + (*answer.start == '1');
    }
    return value & mask_of(bits);
}

/* Appends the sign that the value has in a signed type, and returns its size. */
static uint64_t print_sign(uint64_t value, unsigned bits, const char *minus, struct buffer *out) {
    bool is_negative = value >> (bits - 1);
    buffer_append_text(out, is_negative ? minus : "");
    return is_negative ? -value & mask_of(bits) : value;
}

static void print_binary(uint64_t value, const char *one, struct buffer *out) {
    for (int bit = value ? 63 - __builtin_clzll(value) : 0; bit >= 0; bit--) {
        buffer_append_text(out, value >> bit & 1 ? one : "0");
    }
}

static void low_bits(struct span answer, unsigned bits, struct buffer *out) {
    struct span low =
        span_skip((struct span){answer.end - min_size(bits, span_length(answer)), answer.end}, "0");
    low.start -= span_is_empty(low);
    buffer_append(out, low.start, span_length(low));
}

static void without_sign_bit(struct span answer, unsigned bits, struct buffer *out) {
    low_bits(answer, bits - 1, out);
}

static void signed_binary(struct span answer, unsigned bits, struct buffer *out) {
    print_binary(print_sign(wrapped(answer, 2, bits), bits, "-", out), "1", out);
}

/* A loop `while (number > 0)` prints nothing of a negative one. */
static void while_positive(struct span answer, unsigned bits, struct buffer *out) {
    if (wrapped(answer, 2, bits) >> (bits - 1) == 0) {
        low_bits(answer, bits, out);
    }
}

/* In C, a negative number's `% 2` is -1. */
static void remainders(struct span answer, unsigned bits, struct buffer *out) {
    uint64_t value = wrapped(answer, 2, bits);
    print_binary(print_sign(value, bits, "", out), value >> (bits - 1) ? "-1" : "1", out);
}

static void signed_decimal(struct span answer, unsigned bits, struct buffer *out) {
    buffer_printf(out, "%" PRIu64, print_sign(wrapped(answer, 2, bits), bits, "-", out));
}

static void unsigned_decimal(struct span answer, unsigned bits, struct buffer *out) {
    buffer_printf(out, "%" PRIu64, wrapped(answer, 2, bits));
}

static void signed_tens(struct span answer, unsigned bits, struct buffer *out) {
    buffer_printf(out, "%" PRIu64, print_sign(wrapped(answer, 10, bits), bits, "-", out));
}

static void unsigned_tens(struct span answer, unsigned bits, struct buffer *out) {
    buffer_printf(out, "%" PRIu64, wrapped(answer, 10, bits));
}

/* As atoll() and strtoull() read the digits: what is too large becomes the largest. */
static void parsed(struct span answer, unsigned bits, struct buffer *out) {
    uint64_t value;
    bool fits = span_to_number(answer, &value) && value <= mask_of(bits);
    buffer_printf(out, "%" PRIu64, fits ? value : mask_of(bits));
}

/* A double is rounded once if it is made of the whole answer, and else at each digit. */
static void print_double(struct span answer, bool is_rounded_once, struct buffer *out) {
    size_t kept = min_size(span_length(answer), 63);
    struct span rest = {answer.start + kept, answer.end};
    uint64_t top = wrapped((struct span){answer.start, rest.start}, 2, 64);
    double value = 0;
    for (size_t i = 0; i < kept; i++) {
        value = 2 * value + (answer.start[i] == '1');
    }
    value = is_rounded_once ? (double)(top | (span_find(rest, '1') != NULL)) : value;
    print_binary((uint64_t)value, "1", out);
    fill_bytes(buffer_reserve(out, span_length(rest)), '0', span_length(rest));
    buffer_commit(out, span_length(rest));
}

static void rounded_once(struct span answer, unsigned bits, struct buffer *out) {
    (void)bits;
    print_double(answer, true, out);
}

static void rounded_by_steps(struct span answer, unsigned bits, struct buffer *out) {
    (void)bits;
    print_double(answer, false, out);
}

#define IN_TENS ", as if it were a number in base ten"
#define AND_DECIMAL ", and prints that in base ten"
#define INTEGER(bits)                                                                              \
    {low_bits, bits, "a " #bits "-bit integer", ""},                                               \
        {without_sign_bit, bits, "a " #bits "-bit integer", ""},                                   \
        {signed_binary, bits, "a " #bits "-bit integer", ""},                                      \
        {while_positive, bits, "a " #bits "-bit integer", ""},                                     \
        {remainders, bits, "a " #bits "-bit integer", ""},                                         \
        {signed_decimal, bits, "a " #bits "-bit integer", AND_DECIMAL},                            \
        {unsigned_decimal, bits, "a " #bits "-bit integer", AND_DECIMAL},                          \
        {signed_tens, bits, "a " #bits "-bit integer", IN_TENS}, {                                 \
        unsigned_tens, bits, "a " #bits "-bit integer", IN_TENS                                    \
    }

/* The rows of one type stand together. */
static const struct overflow {
    printer *print;
    unsigned bits;
    const char *type, *how;
} overflows[] = {
    INTEGER(32),
    INTEGER(64),
    {parsed, 63, "a 64-bit integer", IN_TENS},
    {parsed, 64, "a 64-bit integer", IN_TENS},
    {low_bits, 128, "a 128-bit integer", ""},
    {without_sign_bit, 128, "a 128-bit integer", ""},
    {rounded_once, 53, "a double", ""},
    {rounded_by_steps, 53, "a double", ""},
};

static struct span number_at(const struct answers *answers, size_t index) {
    return answer_at(answers, index)->numbers[0];
}

static bool prints_all(const struct diagnosis *diagnosis, printer *print, unsigned bits) {
    struct buffer text = {.memory = diagnosis->memory};
    bool matches = true;
    for (size_t i = 0; matches && i < diagnosis->expected.count; i++) {
        checkpoint();
        text.length = 0;
        print(number_at(&diagnosis->expected, i), bits, &text);
        matches = span_equals(buffer_span(&text), number_at(&diagnosis->printed, i));
    }
    buffer_clear(&text);
    return matches;
}

/* What digits in that base leave when they are divided by a prime of 57 bits. */
static uint64_t fingerprint(struct span digits, unsigned base) {
    const uint64_t prime = UINT64_C(123456789012345671);
    uint64_t remainder = 0;
    for (; !span_is_empty(digits); digits.start++) {
        checkpoint();
        remainder = (base * remainder + (uint64_t)(*digits.start - '0')) % prime;
    }
    return remainder;
}

/* Converting an answer to base ten would take the square of its length, so the two numbers are
 * compared by their fingerprints, as in the Rabin-Karp search. */
static bool is_in_base_ten(const struct diagnosis *diagnosis) {
    for (size_t i = 0; i < diagnosis->expected.count; i++) {
        struct span printed = number_at(&diagnosis->printed, i);
        bool is_number = !span_is_empty(printed) &&
                         span_is_empty(span_skip(printed, "0123456789")) &&
                         (*printed.start != '0' || span_length(printed) == 1);
        if (!is_number ||
            fingerprint(printed, 10) != fingerprint(number_at(&diagnosis->expected, i), 2)) {
            return false;
        }
    }
    return true;
}

/* All ones wrap round to -1, but programs print that for any trouble, so it proves nothing. */
static bool is_only_minus_one(const struct diagnosis *diagnosis) {
    for (size_t i = 0; i < diagnosis->expected.count; i++) {
        struct span printed = number_at(&diagnosis->printed, i);
        if (!span_equals_nocase(printed, "-1") &&
            !span_equals(printed, number_at(&diagnosis->expected, i))) {
            return false;
        }
    }
    return true;
}

/* Several types can give the same output, and then all of them are named. */
static bool match_overflow(struct diagnosis *diagnosis) {
    struct phrase types = {""};
    const struct overflow *match = NULL;
    for (const struct overflow *each = overflows; each < overflows + ARRAY_SIZE(overflows);
         each++) {
        if (!(match && strcmp(match->type, each->type) == 0) &&
            prints_all(diagnosis, each->print, each->bits)) {
            phrase_add(&types, each->type, true, " or ");
            match = each;
        }
    }
    if (match) {
        diagnosis->cause = CAUSE_OVERFLOW;
        diagnosis_say(diagnosis,
                      "This is just what a program prints if it keeps the answer in %s%s. The "
                      "contest's answers have up to 1,999 digits, so build each as a string.",
                      types.text, match->how);
    }
    return match != NULL;
}

/* From 1; or 0 if none is surely wrong. */
static size_t find_smallest_wrong(const struct diagnosis *diagnosis) {
    size_t number = 0;
    size_t min = SIZE_MAX;
    for (size_t i = 0; i < diagnosis->expected.count; i++) {
        const struct grid *grid = grid_at(diagnosis->cases, i);
        if (grid->rows * grid->cols < min && diagnosis->is_surely_wrong[i]) {
            min = grid->rows * grid->cols;
            number = i + 1;
        }
    }
    return number;
}

/* The other inputs that are known are the sample, and the rounds that the playground hands out. */
static bool match_other_input(struct diagnosis *diagnosis) {
    const struct contest *contest = diagnosis->contest;
    struct memory *memory = diagnosis->memory;
    if (diagnosis->printed.other_lines.count > 0) {
        return false;
    }
    for (size_t number = 0; number <= ROUNDS; number++) {
        if (diagnosis->printed.count != (number ? walkout_round_size(number) : SAMPLE_CASES)) {
            continue;
        }
        struct test test = number
                               ? contest_round(contest, number, memory)
                               : contest_named_test(contest, contest->plan(memory, 1), 0, memory);
        struct buffer output = {.memory = memory};
        contest->print_output(&test.cases, &output);
        if (same_words(buffer_span(&output), diagnosis->output)) {
            diagnosis->cause = CAUSE_OTHER_INPUT;
            diagnosis_say(
                diagnosis,
                number ? "This is the right output for some other input: test %zu."
                       : "This is the right output for some other input: the contest's sample.",
                number);
            return true;
        }
    }
    return false;
}

static void report_count(struct diagnosis *diagnosis) {
    size_t count = diagnosis->printed.count;
    size_t cases = diagnosis->expected.count;
    diagnosis_say(diagnosis,
                  "It has %zu answer%s for %zu case%s%s. The lines cannot be paired with the cases "
                  "beyond doubt, so no case is blamed.",
                  count, plural(count), cases, plural(cases),
                  diagnosis->is_unambiguous ? "" : ", and other lines that could hold answers");
    const struct answers *numbers = &diagnosis->numbers;
    for (size_t i = 0; i < min_size(numbers->count, cases + MAX_SURPLUS); i++) {
        if (!diagnosis->contest->could_be_answer(answer_at(numbers, i))) {
            diagnosis_say(diagnosis, "\"%s\" is not a binary number.",
                          excerpt(number_at(numbers, i)).text);
            return;
        }
    }
}

/* How many are wrong comes first, as that alone shows the output of another input. */
static void blame_smallest(struct diagnosis *diagnosis) {
    size_t cases = diagnosis->expected.count;
    size_t wrong = diagnosis->differing;
    diagnosis->blamed = find_smallest_wrong(diagnosis);
    if (!diagnosis->blamed) {
        diagnosis_say(
            diagnosis,
            "%zu of %zu answers are a line away from their place, as when one line is left out "
            "and another is added. The lines cannot be paired with the cases beyond doubt, so no "
            "case is blamed.",
            wrong, cases);
        return;
    }
    if (cases > 1) {
        diagnosis_say(diagnosis, "%zu of %zu answers %s wrong, %s case %zu.", wrong, cases,
                      wrong == 1 ? "is" : "are", wrong == 1 ? "that of" : "such as that of",
                      diagnosis->blamed);
    }
    if (is_only_minus_one(diagnosis) || !match_overflow(diagnosis)) {
        struct claim_verdict verdict;
        walkout_judge_claim(grid_at(diagnosis->cases, diagnosis->blamed - 1), diagnosis->memory,
                            number_at(&diagnosis->printed, diagnosis->blamed - 1), &verdict);
        diagnosis_say(diagnosis, "%s", verdict.detail);
    }
}

void walkout_find_mistake(struct diagnosis *diagnosis) {
    size_t count = diagnosis->printed.count;
    size_t cases = diagnosis->expected.count;
    if (count != cases && span_is_empty(span_skip(diagnosis->output, WHITE_SPACE))) {
        diagnosis->cause = CAUSE_STOPPED_EARLY;
        diagnosis->blamed = 1;
        diagnosis_say(diagnosis, "It printed nothing.");
    } else if (count != cases && match_other_input(diagnosis)) {
        return;
    } else if (count != cases || !diagnosis->is_unambiguous) {
        report_count(diagnosis);
    } else if (is_in_base_ten(diagnosis)) {
        diagnosis->cause = CAUSE_DECIMAL;
        diagnosis_say(diagnosis, "The numbers are right, but they are in base ten. Print them in "
                                 "binary, as the digits that the walk writes.");
    } else {
        blame_smallest(diagnosis);
    }
}
