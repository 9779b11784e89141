#include "puzzles/walkout/solver/walkout.h"

#include "base/unwind.h"
#include "base/util.h"
#include "puzzles/walkout/solver/flood.h"
#include "puzzles/walkout/solver/outline.h"
#include "puzzles/walkout/solver/sweep.h"

#define SCRATCH_WORDS 512 /* enough that a small grid allocates nothing but its results */

static const struct cell start = {0, 0};

/* Ends a number of `length` digits. With none, it is zero. */
static void end_number(char *digits, size_t length) {
    if (length == 0) {
        digits[length++] = '0';
    }
    digits[length] = '\0';
}

static char *write_answer(const struct grid *grid, struct arena *scratch, struct frontier *frontier,
                          struct trail *trail) {
    struct memory *memory = scratch->memory;
    size_t written = grid_get(grid, start);
    size_t length = written + grid_last_diagonal(grid) - frontier->diagonal;
    char *answer = memory_alloc(memory, length + 2);
    if (trail) {
        trail_init(trail, scratch, grid, frontier);
    }
    sweep_to_exit(grid, scratch, frontier, answer + written, trail);
    memset(answer, '1', written);
    end_number(answer, length);
    return answer;
}

/* Fills `trail`, unless it is NULL, with the sweep's frontiers. Those live in the scratch. */
static char *find_answer(const struct grid *grid, struct arena *scratch, struct trail *trail) {
    size_t words = divide_up(grid->rows, 64);
    struct frontier frontier = {.rows = arena_alloc_zeroed(scratch, words * sizeof(uint64_t))};
    if (grid_get(grid, start)) {
        bit_put(frontier.rows, start.row, true);
    } else {
        outline_find_farthest(grid, scratch, &frontier);
    }
    return write_answer(grid, scratch, &frontier, trail);
}

static size_t count_digits(const char *number) {
    return number[0] == '0' ? 0 : strlen(number);
}

void walkout_solve(const struct grid *grid, struct memory *memory, bool with_path,
                   struct walkout_solution *solution) {
    uint64_t room[SCRATCH_WORDS];
    struct arena scratch;
    struct trail trail;
    arena_init(&scratch, memory, room, sizeof room);
    *solution =
        (struct walkout_solution){find_answer(grid, &scratch, with_path ? &trail : NULL), NULL};
    if (with_path) {
        trail_prune(&trail);
        solution->path = path_find(grid, &scratch, &trail, start);
    }
    arena_finish(&scratch);
}

void walkout_trace(const struct grid *grid, struct memory *memory, struct walkout_steps *steps) {
    walkout_solve(grid, memory, true, &steps->solution);
    steps->digits = count_digits(steps->solution.answer);
    uint64_t room[SCRATCH_WORDS];
    struct arena scratch;
    arena_init(&scratch, memory, room, sizeof room);
    flood_zeros(grid, &scratch, &steps->flooded);
    memory_free(memory, find_answer(grid, &scratch, &steps->kept));
    trail_keep(&steps->kept, memory);
    arena_finish(&scratch);
}

void walkout_steps_finish(struct walkout_steps *steps, struct memory *memory) {
    memory_free(memory, steps->kept.segments);
    grid_finish(&steps->flooded, memory);
}

struct cell steps_cell_on(const struct walkout_steps *steps, size_t diagonal) {
    struct cell at = {steps->flooded.rows - 1, steps->flooded.cols - 1};
    const char *step = strchr(steps->solution.path, '\0');
    while (at.row + at.col > diagonal) {
        *(*--step == 'D' ? &at.row : &at.col) -= 1;
    }
    return at;
}

/* A walker on leading zeros can still go anywhere that they lead. From its first 1 on, it must be
 * on the trail, with exactly as many digits left to write as there are diagonals ahead. */
static void replay(const struct grid *grid, const struct trail *trail, const char *path,
                   struct walkout_verdict *verdict) {
    size_t exit = grid_last_diagonal(grid);
    size_t answer_length = count_digits(verdict->answer);
    size_t length = 0;
    struct cell at = start;
    for (size_t step = 0;; step++) {
        if (length > 0 || grid_get(grid, at)) {
            verdict->written[length++] = grid_get(grid, at) ? '1' : '0';
            bool on_course =
                length + exit - (at.row + at.col) == answer_length && trail_has(trail, at);
            if (!on_course && !verdict->first_mistake) {
                verdict->first_mistake = step;
            }
        }
        checkpoint();
        if (!grid_step(grid, &at, path[step])) {
            break;
        }
    }
    end_number(verdict->written, length);
    verdict->position = at;
    verdict->at_exit = at.row + at.col == exit;
    verdict->optimal = verdict->at_exit && !verdict->first_mistake;
}

void walkout_check(const struct grid *grid, struct memory *memory, const char *path,
                   bool with_continuation, struct walkout_verdict *verdict) {
    uint64_t room[SCRATCH_WORDS];
    struct arena scratch;
    struct trail trail;
    arena_init(&scratch, memory, room, sizeof room);
    *verdict = (struct walkout_verdict){.answer = find_answer(grid, &scratch, &trail)};
    trail_prune(&trail);
    verdict->written = memory_alloc(memory, strlen(path) + 2);
    replay(grid, &trail, path, verdict);
    if (with_continuation && !verdict->first_mistake) {
        verdict->continuation = path_find(grid, &scratch, &trail, verdict->position);
    }
    arena_finish(&scratch);
}
