#include "puzzles/walkout/explain.h"

#define WINDOW_ROWS ((size_t)12)
#define WINDOW_COLS ((size_t)14)
#define MAX_DIGITS_TOLD ((size_t)24)
#define MAX_SHOWN_LENGTH 60 /* of an answer or a path */
#define MAX_CELLS_NAMED 3

struct explanation {
    const struct grid *grid;
    const struct walkout_steps *steps;
    struct call *call;
    struct buffer *out;
};

/* The part of the grid that is drawn, and the path within it. */
struct window {
    struct cell corner;
    size_t rows, cols;
    struct spot {
        bool on_path;
        char right, below; /* the arrow between this cell and that one, or 0 */
    } spots[WINDOW_ROWS][WINDOW_COLS];
};

static size_t place_side(size_t centre, size_t length, size_t whole) {
    return min_size(centre - min_size(centre, length / 2), whole - length);
}

static struct spot *spot_at(struct window *window, struct cell cell) {
    size_t row = cell.row - window->corner.row;
    size_t col = cell.col - window->corner.col;
    return row < window->rows && col < window->cols ? &window->spots[row][col] : NULL;
}

/* A large grid is shown around the place where the walk stops being free. */
static void open_window(struct window *window, const struct explanation *explanation) {
    const struct grid *grid = explanation->grid;
    struct cell centre = steps_cell_on(explanation->steps, explanation->steps->kept.first_diagonal);
    *window = (struct window){.rows = min_size(grid->rows, WINDOW_ROWS),
                              .cols = min_size(grid->cols, WINDOW_COLS)};
    window->corner = (struct cell){place_side(centre.row, window->rows, grid->rows),
                                   place_side(centre.col, window->cols, grid->cols)};
    struct cell at = {0, 0};
    for (const char *step = explanation->steps->solution.path;; step++) {
        checkpoint();
        struct cell from = at;
        struct spot *spot = spot_at(window, from);
        if (spot) {
            spot->on_path = true;
        }
        if (!grid_step(grid, &at, *step)) {
            break;
        }
        spot = spot_at(window, is_one_of(*step, "RD") ? from : at);
        if (spot) {
            static const char arrows[] = {['R'] = '>', ['L'] = '<', ['D'] = 'v', ['U'] = '^'};
            *(is_one_of(*step, "RL") ? &spot->right : &spot->below) = arrows[(uint8_t)*step];
        }
    }
}

static char or_space(char arrow) {
    return (char)(arrow ? arrow : ' ');
}

static void put_styled(const struct explanation *explanation, const char *style, char mark) {
    if (explanation->call->in_colour) {
        buffer_printf(explanation->out, "%s%c%s", style, mark, STYLE(explanation->call, "0"));
    } else {
        buffer_append(explanation->out, &mark, 1);
    }
}

static void draw_cell(const struct explanation *explanation, struct cell cell, struct spot spot) {
    const struct walkout_steps *steps = explanation->steps;
    const struct call *call = explanation->call;
    bool is_free = grid_get(&steps->flooded, cell);
    bool farthest = is_free && cell.row + cell.col == steps->kept.first_diagonal;
    int digit = '0' + grid_get(explanation->grid, cell);
    char mark = (char)(farthest ? '*' : is_free ? '.' : digit);
    const char *style = spot.on_path ? STYLE(call, "1;32")
                        : is_free    ? STYLE(call, "36")
                                     : STYLE(call, "2");
    put_styled(explanation, style, mark);
    buffer_append(explanation->out, (char[]){' ', or_space(spot.right), ' '}, 3);
}

/* Starts a line of the picture, and first takes the spaces off the end of the line before. */
static void new_line(struct buffer *out) {
    out->length = span_length(span_trim_end(buffer_span(out), " "));
    buffer_append_text(out, "\n");
}

static void draw_window(const struct explanation *explanation, const struct window *window) {
    struct buffer *out = explanation->out;
    size_t margin = window->corner.row + window->rows < 1000 ? 4 : 7;
    bool crowded = window->corner.col + window->cols > 999; /* then only every second is numbered */
    buffer_append_spaces(out, margin - 1);
    for (size_t col = 0; col < window->cols; col += 1 + crowded) {
        buffer_append_count(out, window->corner.col + col + 1, crowded && col > 0 ? 8 : 4);
    }
    for (size_t row = 0; row < window->rows; row++) {
        const struct spot *spots = window->spots[row];
        new_line(out);
        buffer_append_count(out, window->corner.row + row + 1, margin);
        buffer_append_text(out, "  ");
        for (size_t col = 0; col < window->cols; col++) {
            draw_cell(explanation,
                      (struct cell){window->corner.row + row, window->corner.col + col},
                      spots[col]);
        }
        new_line(out);
        buffer_append_spaces(out, margin + 2);
        for (size_t col = 0; col < window->cols; col++) {
            buffer_append(out, (char[]){or_space(spots[col].below), ' ', ' ', ' '}, 4);
        }
    }
    new_line(out);
}

static void tell_picture(const struct explanation *explanation) {
    const char *path = explanation->steps->solution.path;
    struct window window;
    open_window(&window, explanation);
    if (window.rows < explanation->grid->rows || window.cols < explanation->grid->cols) {
        buffer_paragraph(explanation->out, "",
                         "This is the part of the grid where the first digit is written:");
        buffer_append_text(explanation->out, "\n");
    }
    draw_window(explanation, &window);
    if (!grid_get(explanation->grid, (struct cell){0, 0})) {
        buffer_append_text(
            explanation->out,
            "  .  a free zero: zeros lead to it from the start, so nothing is written yet\n"
            "  *  a free zero that is as near to the exit as any\n");
    }
    if (*path) {
        buffer_printf(explanation->out, "  >  a best walk, of %zu step%s: %.*s%s\n", strlen(path),
                      plural(strlen(path)), MAX_SHOWN_LENGTH - 20, path,
                      strlen(path) > MAX_SHOWN_LENGTH - 20 ? "..." : "");
    }
    buffer_append_text(explanation->out, "\n");
}

/* The cells that the sweep kept on a diagonal, and how many it had to choose from. */
struct choice {
    size_t offered, kept;
    struct cell named[MAX_CELLS_NAMED];
};

static struct choice choice_on(const struct explanation *explanation, size_t diagonal) {
    struct choice choice = {0};
    size_t bottom = diagonal_bottom_row(explanation->grid, diagonal);
    for (size_t row = diagonal_top_row(explanation->grid, diagonal); row <= bottom; row++) {
        struct cell cell = {row, diagonal - row};
        choice.offered += steps_offered(explanation->steps, cell);
        if (trail_has(&explanation->steps->kept, cell) && choice.kept++ < MAX_CELLS_NAMED) {
            choice.named[choice.kept - 1] = cell;
        }
    }
    return choice;
}

/* A batch has these by the hundred thousand, and printf would take most of its time. */
static void put_count(struct buffer *out, const char *before, size_t count, const char *after) {
    buffer_append_text(out, before);
    buffer_append_count(out, count, 0);
    buffer_append_text(out, after);
}

/* "(1,4), (2,3), (3,2) or 5 more" */
static void put_places(struct buffer *out, const struct choice *choice) {
    for (size_t i = 0; i < min_size(choice->kept, MAX_CELLS_NAMED); i++) {
        buffer_append_text(out, i == 0 ? "" : i + 1 < choice->kept ? ", " : " or ");
        put_count(out, "(", choice->named[i].row + 1, ",");
        put_count(out, "", choice->named[i].col + 1, ")");
    }
    if (choice->kept > MAX_CELLS_NAMED) {
        put_count(out, " or ", choice->kept - MAX_CELLS_NAMED, " more");
    }
}

static void tell_length(const struct explanation *explanation) {
    const struct walkout_steps *steps = explanation->steps;
    if (steps->digits == 0) {
        buffer_paragraph(explanation->out, "",
                         "Zeros lead from the start all the way to the exit, so the walker never "
                         "has to write a 1.");
        return;
    }
    if (grid_get(explanation->grid, (struct cell){0, 0})) {
        buffer_paragraph(explanation->out, "",
                         "The start is a 1, so every cell counts. A shorter number is smaller, so "
                         "the walker goes only right and down, and writes %zu digit%s.",
                         steps->digits, plural(steps->digits));
    } else {
        struct choice farthest = choice_on(explanation, steps->kept.first_diagonal);
        struct buffer places = {.memory = explanation->out->memory};
        put_places(&places, &farthest);
        buffer_paragraph(
            explanation->out, "",
            "Leading zeros cost nothing, and a shorter number is smaller. So the walker "
            "first follows zeros, in any direction, as near to the exit as they go: to "
            "(row,column) %s. From there it goes only right and down, and writes %zu digit%s.",
            buffer_span(&places).start, steps->digits, plural(steps->digits));
        buffer_clear(&places);
    }
    buffer_append_text(explanation->out, "\n");
    buffer_paragraph(explanation->out, "",
                     "Among numbers of one length, the earlier 0 wins. So at each step it looks at "
                     "every cell that it could be on, and takes a 0 if there is one:");
    buffer_append_text(explanation->out, "\n");
}

static void tell_digit(const struct explanation *explanation, size_t number) {
    struct buffer *out = explanation->out;
    struct choice choice = choice_on(explanation, steps_diagonal_of(explanation->steps, number));
    char digit = explanation->steps->solution.answer[number - 1];
    buffer_append_text(out, "  digit ");
    buffer_append_count(out, number, 2);
    buffer_append_text(out, " is ");
    put_styled(explanation, STYLE(explanation->call, "1"), digit);
    if (choice.offered <= 1) {
        buffer_append_text(out, choice.offered ? ": no choice" : ": the start");
    } else if (digit == '1') {
        put_count(out, ": no 0 among ", choice.offered, " cells");
    } else {
        put_count(out, ": a 0 on ", choice.kept, " of ");
        put_count(out, "", choice.offered, " cells");
    }
    buffer_append_text(out, "; now on ");
    put_places(out, &choice);
    buffer_append_text(out, "\n");
}

static void tell_digits(const struct explanation *explanation) {
    const struct walkout_steps *steps = explanation->steps;
    size_t told = min_size(steps->digits, MAX_DIGITS_TOLD);
    for (size_t number = 1; number <= told; number++) {
        tell_digit(explanation, number);
    }
    if (told < steps->digits) {
        buffer_printf(explanation->out, "  and so on for %zu more.\n", steps->digits - told);
    }
}

void walkout_explain(const struct grid *grid, const struct walkout_steps *steps,
                     struct call *call) {
    const struct explanation explanation = {grid, steps, call, &call->reply};
    buffer_printf(explanation.out,
                  "Walk Out on %zu row%s and %zu column%s.\nThe answer is %s%.*s%s%s\n\n",
                  grid->rows, plural(grid->rows), grid->cols, plural(grid->cols), STYLE(call, "1"),
                  MAX_SHOWN_LENGTH, steps->solution.answer, STYLE(call, "0"),
                  steps->digits > MAX_SHOWN_LENGTH ? "..." : ".");
    tell_picture(&explanation);
    tell_length(&explanation);
    tell_digits(&explanation);
}
