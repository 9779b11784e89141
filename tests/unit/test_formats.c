/* A grid in any input format reads back the same, and one typo never makes it another grid.
 * format_samples.py writes the bodies. */
#include "../fuzz/harness.h"
#include "../support/recorded.h"
#include "puzzles/walkout/puzzle.h"
#include "unit.h"

#define TYPOS "0123xSO#-:=?О迷%*"
#define GAPS " ,;.\n"
#define GRID_MEMBER "\"grid\":"

/* Here a typo has made a valid contest's file, of one grid with 13 rows and 1 column. */
#define ALSO_A_CONTEST_FILE "1  13 1  0\n1  1  1  1\n1  1  1  0\n0  1  0  0\n"

#define REFUSED (SIZE_MAX - 1)
#define OTHER_SIZE SIZE_MAX

static struct span samples;

struct sample {
    struct span grid; /* as a reply has it */
    struct span body, mask;
};

static struct sample take_sample(struct span *rest) {
    struct sample sample;
    sample.grid = take_text(rest);
    sample.body = take_text(rest);
    sample.mask = take_text(rest);
    return sample;
}

/* Takes one character off a text that is UTF-8. */
static struct span take_character(struct span *rest) {
    const char *start = rest->start;
    rest->start += utf8_decode(*rest, &(uint32_t){0});
    return (struct span){start, rest->start};
}

/* How many cells of the reply's only grid differ from `grid`; or OTHER_SIZE. */
static size_t compare_reply(struct span reply, struct span grid) {
    reply.start = span_search(reply, GRID_MEMBER);
    if (!reply.start) {
        return OTHER_SIZE;
    }
    reply.start += strlen(GRID_MEMBER);
    if (span_search(reply, GRID_MEMBER) || span_length(reply) < span_length(grid)) {
        return OTHER_SIZE;
    }
    size_t wrong = 0;
    for (const char *a = reply.start, *b = grid.start; b < grid.end; a++, b++) {
        if (*a != *b && !(is_digit(*a) && is_digit(*b))) {
            return OTHER_SIZE;
        }
        wrong += *a != *b;
    }
    return wrong;
}

/* Solves `body`, and returns how many cells were read wrongly; or REFUSED or OTHER_SIZE. */
static size_t count_wrong_cells(struct span body, struct span grid) {
    const struct input_settings settings = {MIB, MIB, KIB, KIB, .avx2 = cpu_has_avx2()};
    struct call call;
    fuzz_call_init(&call, &settings, &solve_walkout, body);
    call_add_parameter(&call, span_of("with_grid"), span_of(""));
    fuzz_call_run(&call);
    size_t wrong = call.problem.kind ? REFUSED : compare_reply(buffer_span(&call.reply), grid);
    call_finish(&call);
    return wrong;
}

static void report(const char *what, struct span body) {
    print_error("%s:\n%.*s\n", what, (int)min_size(span_length(body), 600), body.start);
}

TEST(a_grid_in_any_format_and_encoding_reads_back_the_same) {
    size_t count = 0;
    size_t failures = 0;
    for (struct span rest = samples; !span_is_empty(rest); count++) {
        struct sample sample = take_sample(&rest);
        if (span_is_empty(sample.mask) && count_wrong_cells(sample.body, sample.grid) > 0) {
            report("This is not read as its grid", sample.body);
            failures++;
        }
    }
    assert_int_equal(failures, 0);
    assert_in_range(count, 9000, SIZE_MAX);
}

struct tally {
    size_t tried, refused, misread;
};

/* Puts each of `typos` in the place of one character of the sample's body. */
static void try_typos(const struct sample *sample, struct span character, const char *typos,
                      struct tally *tally) {
    for (struct span rest = span_of(typos); !span_is_empty(rest);) {
        struct span typo = take_character(&rest);
        struct memory memory = {0};
        struct buffer body = {.memory = &memory};
        buffer_append(&body, sample->body.start, (size_t)(character.start - sample->body.start));
        buffer_append(&body, typo.start, span_length(typo));
        buffer_append(&body, character.end, (size_t)(sample->body.end - character.end));
        size_t wrong = count_wrong_cells(buffer_span(&body), sample->grid);
        tally->tried++;
        tally->refused += wrong == REFUSED;
        if (wrong > 1 && wrong != REFUSED && strcmp(body.data, ALSO_A_CONTEST_FILE) != 0) {
            report("This is read as another grid", buffer_span(&body));
            tally->misread++;
        }
        memory_release(&memory, NULL);
    }
}

TEST(one_typo_gives_an_error_or_changes_at_most_one_cell) {
    struct tally tally = {0};
    for (struct span rest = samples; !span_is_empty(rest);) {
        struct sample sample = take_sample(&rest);
        struct span body = sample.body;
        for (const char *mask = sample.mask.start; mask < sample.mask.end; mask++) {
            const char *typos = *mask == 'g' ? TYPOS GAPS : *mask == 'c' ? TYPOS : "";
            try_typos(&sample, take_character(&body), typos, &tally);
        }
    }
    print_message("%zu of %zu typos were refused\n", tally.refused, tally.tried);
    assert_int_equal(tally.misread, 0);
    assert_in_range(tally.refused, 100000, tally.tried - 1);
}

int main(int argc, char **argv) {
    samples = recorded_load(argc > 1 ? argv[1] : "");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_in_any_format_and_encoding_reads_back_the_same),
        cmocka_unit_test(one_typo_gives_an_error_or_changes_at_most_one_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
