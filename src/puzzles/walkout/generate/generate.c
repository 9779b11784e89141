/* GET /walkout/generate: shapes, and levels. */
#include "generate/generate.h"
#include "puzzles/walkout/generate/levels.h"
#include "puzzles/walkout/generate/patterns.h"
#include "puzzles/walkout/generate/shapes.h"
#include "puzzles/walkout/output.h"
#include "puzzles/walkout/puzzle.h"
#include "puzzles/walkout/read/builder.h"

#define NO_SHAPE SIZE_MAX

struct generator {
    struct generate_options options;
    size_t shape;
    size_t rows, cols;
    struct memory *memory;
    struct random random;
    struct grid grid;
};

/* The digits and a line break for each row: all of the text, and most of the JSON. */
static size_t min_length(const struct generator *generator) {
    return generate_count(&generator->options) * generator->rows * (generator->cols + 1);
}

/* JSON holds the rows twice: as they are made, and then printed. Reading them back takes a node and
 * a word for each too, and what the solving route could not hold is not made. */
static size_t json_need(const struct generator *generator) {
    size_t rows = generate_count(&generator->options) * generator->rows;
    return 2 * min_length(generator) + rows * (sizeof(cJSON) + sizeof(uint64_t));
}

static bool check_level(struct call *call, const struct generator *generator) {
    enum difficulty difficulty = (enum difficulty)generator->options.difficulty;
    if (difficulty == DIFFICULTY_ANY) {
        return true;
    }
    if (generator->shape != NO_SHAPE) {
        return problem_set(
            &call->problem, &problem_bad_request,
            "A difficulty chooses the grid's shape. Give difficulty or shape, and not both.");
    }
    struct level_size min = level_min_size(difficulty);
    return (min_size(generator->rows, generator->cols) >= min.side &&
            generator->rows + generator->cols >= min.sum) ||
           problem_set(&call->problem, &problem_bad_request,
                       "That is too small to be %s: rows and cols must each be at least %zu, and "
                       "add up to at least %zu.",
                       difficulty_names[difficulty], min.side, min.sum);
}

static bool read_query(struct call *call, struct generator *generator) {
    *generator =
        (struct generator){.options = GENERATE_DEFAULTS, .shape = NO_SHAPE, .rows = 10, .cols = 10};
    if (!generate_read_options(call, &generator->options)) {
        return false;
    }
    /* Each check keeps the product in the next from overflowing. */
    size_t count = generate_count(&generator->options);
    size_t rows = generator->rows;
    size_t cols = generator->cols;
    return check_case_count(call->settings, &call->problem, count) &&
           check_grid_size(call->settings, &call->problem, rows, cols, 0) &&
           check_grid_size(call->settings, &call->problem, rows, cols, (count - 1) * rows * cols) &&
           call_check_generated_size(call, min_length(generator)) && check_level(call, generator);
}

static void draw(struct generator *generator) {
    enum difficulty difficulty = (enum difficulty)generator->options.difficulty;
    struct grid *grid = &generator->grid;
    if (difficulty != DIFFICULTY_ANY) {
        (generator->options.edition == EDITION_1 ? edition_1_draw : edition_2_draw)(
            grid, generator->memory, difficulty, &generator->random);
    } else if (generator->shape == SHAPE_MIXED) {
        mixed_draw(grid, generator->memory, generator->rows, generator->cols, &generator->random);
    } else {
        enum shape shape =
            generator->shape == NO_SHAPE ? SHAPE_RANDOM : (enum shape)generator->shape;
        shape_draw(grid, generator->memory, shape, &generator->random);
    }
}

static void fill_json(void *context, cJSON *object) {
    struct generator *generator = context;
    draw(generator);
    json_add_grid(object, &generator->grid);
}

static bool reply_text(struct call *call, struct generator *generator) {
    size_t count = generate_count(&generator->options);
    call->reply.expected = min_length(generator) + (count + 1) * sizeof "100000000 100000000";
    buffer_printf(&call->reply, "%zu\n", count);
    for (size_t i = 0; i < count; i++) {
        draw(generator);
        grid_print(&generator->grid, &call->reply);
    }
    return call_check_generated_size(call, call->reply.length);
}

static bool run(struct call *call) {
    struct generator generator;
    if (!read_query(call, &generator)) {
        return false;
    }
    generator.memory = &call->memory;
    generator.random.state = generator.options.seed;
    size_t need = call->format == FORMAT_JSON ? json_need(&generator) : min_length(&generator);
    memory_size_hint(&call->memory, need + generator.rows * generator.cols / 8);
    grid_init(&generator.grid, &call->memory, generator.rows, generator.cols);
    return call->format == FORMAT_TEXT
               ? reply_text(call, &generator)
               : generate_reply_json(call, &generator.options, fill_json, &generator);
}

static const struct option_spec table[] = {
    {"shape", OPTION_CHOICE, offsetof(struct generator, shape), .choices = shape_names,
     .help = "What the grid looks like; random by default"},
    {"rows", OPTION_COUNT, offsetof(struct generator, rows), .min = 1,
     .help = "Number of rows (for mixed, the maximum); 10 by default"},
    {"cols", OPTION_COUNT, offsetof(struct generator, cols), .min = 1,
     .help = "Number of columns (for mixed, the maximum); 10 by default"},
    GENERATE_OPTIONS,
    {0},
};

const struct operation generate_walkout = {
    .run = run,
    .takes_no_body = true,
    .options = table,
    .formats = OFFERS(FORMAT_JSON) | OFFERS(FORMAT_TEXT),
};
