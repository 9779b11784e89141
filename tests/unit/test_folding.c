/* Folding changes no result and no error, and a folded row has the cells that were written. */
#include "../fuzz/harness.h"
#include "base/random.h"
#include "puzzles/cheerbob/puzzle.h"
#include "puzzles/walkout/puzzle.h"
#include "puzzles/walkout/read/bodies.h"
#include "unit.h"

#define DOCUMENTS 4000
#define PICK(random, choices) ((choices)[random_below((random), ARRAY_SIZE(choices))])

struct document {
    struct random *random;
    struct memory memory;
    struct buffer text;
    struct buffer cells; /* the digits of all its grids */
};

static void write_array(struct document *document, struct span digits) {
    static const char *const spellings[][2] = {
        {"0", "1"}, {"0", "1"}, {"0.0", "1.0"}, {"false", "true"}, {"\"0\"", "\"1\""}, {"0", "1e0"},
    };
    static const char *const commas[] = {",", ",", ", ", ", ", " ,", ",\r\n      "};
    struct random *random = document->random;
    const char *const *spelling = PICK(random, spellings);
    const char *comma = PICK(random, commas);
    buffer_append_text(&document->text, random_below(random, 4) ? "[" : "[ ");
    for (const char *at = digits.start; at < digits.end; at++) {
        spelling = random_below(random, 100) ? spelling : PICK(random, spellings);
        comma = random_below(random, 100) ? comma : PICK(random, commas);
        buffer_printf(&document->text, "%s%s", at > digits.start ? comma : "",
                      spelling[*at == '1']);
    }
    buffer_append_text(&document->text, random_below(random, 4) ? "]" : "\n]");
}

static struct span draw_row(struct document *document, size_t cols) {
    uint32_t ones_in_four = random_below(document->random, 5);
    for (size_t col = 0; col < cols; col++) {
        buffer_append_text(&document->cells,
                           random_below(document->random, 4) < ones_in_four ? "1" : "0");
    }
    struct span all = buffer_span(&document->cells);
    return (struct span){all.end - cols, all.end};
}

/* Its width is often near a multiple of 16, where folding changes its way. */
static void write_grid(struct document *document) {
    static const char *const line_breaks[] = {"\\n", "\\n", "\\r\\n", "\\r"};
    struct random *random = document->random;
    size_t rows = 1 + random_below(random, 4);
    size_t cols = random_below(random, 2)
                      ? 1 + random_below(random, 200)
                      : 15 + 16 * random_below(random, 9) + random_below(random, 3);
    const char *line_break = random_below(random, 4) ? NULL : PICK(random, line_breaks);
    buffer_append_text(&document->text, line_break ? "\"" : "[");
    for (size_t row = 0; row < rows; row++) {
        struct span digits = draw_row(document, cols);
        if (line_break) {
            bool is_ended = row + 1 < rows || rows == 1 || random_below(random, 2);
            buffer_printf(&document->text, "%.*s%s", (int)cols, digits.start,
                          is_ended ? line_break : "");
            continue;
        }
        buffer_append_text(&document->text, row > 0 ? "," : "");
        if (random_below(random, 2)) {
            write_array(document, digits);
        } else {
            buffer_printf(&document->text, "\"%.*s\"", (int)cols, digits.start);
        }
    }
    buffer_append_text(&document->text, line_break ? "\"" : "]");
}

static void write_list(struct document *document) {
    static const char *const squares[] = {"[%u,%u]", "[%u,%u]", "[ %u , %u ]", "[%u.0,%u]",
                                          "\"%u %u\""};
    unsigned first = random_below(document->random, 9);
    for (unsigned i = 0; i < 9; i++) {
        unsigned square = (first + 4 * i) % 9;
        buffer_append_text(&document->text, i > 0 ? "," : "[");
        buffer_printf(&document->text, PICK(document->random, squares), square / 3 + 1,
                      square % 3 + 1);
    }
    buffer_append_text(&document->text, "]");
}

/* A case or a batch, with other members that look like rows. */
static void write_document(struct document *document, const char *name,
                           void (*write)(struct document *)) {
    static const char *const others[] = {
        "",
        "",
        "\"junk\": [[0,1],[1,2], \"0110100101101001\"], ",
        "\"claim\": \"0110100101101001\", ",
        "\"junk\": {\"grid\": [\"0110100101101001\"]}, ",
    };
    struct random *random = document->random;
    document->text = document->cells = (struct buffer){.memory = &document->memory};
    size_t cases = random_below(random, 2) ? 0 : 1 + random_below(random, 3);
    bool is_bare = random_below(random, 2);
    buffer_append_text(&document->text, cases == 0 ? "" : is_bare ? "[" : "{\"cases\": [");
    for (size_t i = 0; i < max_size(cases, 1); i++) {
        buffer_printf(&document->text, "%s{%s\"%s\": ", i > 0 ? "," : "", PICK(random, others),
                      name);
        write(document);
        buffer_append_text(&document->text, "}");
    }
    buffer_append_text(&document->text, cases == 0 ? "" : is_bare ? "]" : "]}");
}

/* Compares the document as it is, and then with more and more damage. */
static void compare_damaged(const struct operation *solve, const struct operation *check,
                            struct document *document) {
    static const char slips[] = "0123[]{},:\"\\ n.e\xff\xfe";
    struct buffer *text = &document->text;
    for (size_t turn = 0; turn < 4 && text->length > 2; turn++) {
        fuzz_compare(solve, buffer_span(text));
        fuzz_compare(check, buffer_span(text));
        size_t at = 1 + random_below(document->random, (uint32_t)text->length - 1);
        if (random_below(document->random, 2)) {
            text->data[at] = PICK(document->random, slips);
        } else {
            memmove(text->data + at, text->data + at + 1, text->length-- - at);
        }
    }
    memory_release(&document->memory, NULL);
}

static void check_cells(const struct document *document) {
    struct input_settings settings = fuzz_settings();
    struct call call;
    struct cases cases;
    fuzz_call_init(&call, &settings, NULL, buffer_span(&document->text));
    assert_true(walkout_read_cases(&call, &cases));
    const char *expected = document->cells.data;
    for (size_t i = 0; i < cases.count; i++) {
        const struct grid *grid = &((struct walkout_case *)cases_at(&cases, i))->grid;
        for (size_t row = 0; row < grid->rows; row++, expected += grid->cols) {
            char digits[200];
            grid_print_row(grid, row, digits);
            assert_memory_equal(digits, expected, grid->cols);
        }
    }
    assert_int_equal(*expected, '\0');
    call_finish(&call);
}

TEST(grids_are_read_alike_with_and_without_folding) {
    for (uint64_t seed = 0; seed < DOCUMENTS; seed++) {
        struct document document = {.random = &(struct random){seed}};
        write_document(&document, seed % 2 ? "grid" : "Maze", write_grid);
        check_cells(&document);
        compare_damaged(&solve_walkout, &check_walkout, &document);
    }
}

TEST(lists_are_read_alike_with_and_without_folding) {
    for (uint64_t seed = 0; seed < DOCUMENTS; seed++) {
        struct document document = {.random = &(struct random){seed}};
        write_document(&document, seed % 8 ? "preferences" : "ranks", write_list);
        compare_damaged(&solve_cheerbob, &check_cheerbob, &document);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_are_read_alike_with_and_without_folding),
        cmocka_unit_test(lists_are_read_alike_with_and_without_folding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
