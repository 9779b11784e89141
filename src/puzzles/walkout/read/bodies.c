#include "puzzles/walkout/read/bodies.h"

#include <ctype.h>

#include "api/check.h"
#include "api/members.h"
#include "puzzles/walkout/read/builder.h"
#include "puzzles/walkout/read/fold.h"
#include "puzzles/walkout/read/grid_json.h"
#include "puzzles/walkout/read/pbm.h"
#include "puzzles/walkout/read/text.h"

#define GRID_NAMES "grid|maze"
#define EXAMPLE "{\"grid\": [\"001\", \"111\"]}"
#define ATTEMPT_EXAMPLE "{\"grid\": [\"001\", \"111\"], \"path\": \"RRD\"}"

#define AT(member) offsetof(struct walkout_case, member)

const struct option_spec walkout_options[] = {
    {"with_path", OPTION_SWITCH, AT(with_path),
     .help = "After each answer, print a shortest walk that writes it"},
    {"with_grid", OPTION_SWITCH, .offset = AT(with_grid)},
    {"with_trace", OPTION_SWITCH, .offset = AT(with_trace)},
    {"reveal", OPTION_CHOICE, AT(reveal), .choices = reveal_names},
    {0},
};

enum {
    GRID,
    ROWS,
    COLS,
    HEIGHT,
    WIDTH,
};

static bool check_side(struct reader *reader, const cJSON *member, const char *unit, size_t actual,
                       size_t other_side) {
    size_t stated = 0;
    if (!member || (json_to_count(member, &stated) && stated == actual)) {
        return true;
    }
    return json_fail(reader, member, "\"%s\" is %s, but the grid has %zu %s%s.%s", member->string,
                     json_describe(member).text, actual, unit, plural(actual),
                     stated == other_side ? " Are the rows and the columns swapped?" : "");
}

/* Whether those of the two that are given are numbers of cells, and not such as "100px". */
static bool read_width_and_height(const cJSON *const *members, size_t *width, size_t *height) {
    return (!members[WIDTH] || json_to_count(members[WIDTH], width)) &&
           (!members[HEIGHT] || json_to_count(members[HEIGHT], height));
}

/* Some files give both in another unit, such as a maze's rooms or "100px". Then neither is a side
 * of the grid, and together they do not make its cells. */
static bool check_width_and_height(struct reader *reader, const cJSON *const *members,
                                   const struct grid *grid) {
    size_t width = 0;
    size_t height = 0;
    bool are_counts = read_width_and_height(members, &width, &height);
    bool are_unrelated = width && height && width != grid->cols && height != grid->rows &&
                         width * height != grid->rows * grid->cols && grid->rows > 1 &&
                         grid->cols > 1;
    if (are_counts && !are_unrelated) {
        return check_side(reader, members[WIDTH], "column", grid->cols, grid->rows) &&
               check_side(reader, members[HEIGHT], "row", grid->rows, grid->cols);
    }
    for (size_t side = HEIGHT; side <= WIDTH; side++) {
        if (members[side]) {
            json_warn_ignored(reader, members[side]);
        }
    }
    return true;
}

static bool read_grid(struct reader *reader, const cJSON *const *members, struct grid *grid) {
    size_t width = 0;
    size_t height = 0;
    bool has_size = members[ROWS] || members[COLS] ||
                    (read_width_and_height(members, &width, &height) && width + height > 0);
    return grid_read_json(reader, members[GRID], has_size, grid) &&
           check_width_and_height(reader, members, grid) &&
           check_side(reader, members[ROWS], "row", grid->rows, grid->cols) &&
           check_side(reader, members[COLS], "column", grid->cols, grid->rows);
}

static bool is_case(const cJSON *item) {
    return cJSON_IsObject(item);
}

static bool read_case(struct reader *reader, const cJSON *const *members, void *item) {
    return read_grid(reader, members, &((struct walkout_case *)item)->grid);
}

static void compact(void *item, struct memory *memory) {
    case_compact(item, memory);
}

static const struct members walkout_members = {
    .names = {[GRID] = GRID_NAMES,
              [ROWS] = "rows|n",
              [COLS] = "cols|m",
              [HEIGHT] = "height",
              [WIDTH] = "width"},
    .first_name = "grid",
    .example = EXAMPLE,
    .options = walkout_options,
    .is_case = is_case,
    .read = read_case,
    .compact = compact,
    .moves_name = "path",
    .attempt_example = ATTEMPT_EXAMPLE,
};

static bool read_json(struct reader *reader, const cJSON *root, void *cases) {
    return members_read_cases(reader, root, &walkout_members, cases);
}

static bool read_path(struct reader *reader, const cJSON *member, struct walkout_attempt *attempt) {
    reader->invalid = &problem_invalid_moves;
    if (member && !cJSON_IsString(member)) {
        return json_fail(reader, member, "The path is %s, but must be a string such as \"RRD\".",
                         json_describe(member).text);
    }
    struct span letters = span_of(member ? member->valuestring : "");
    char *path = attempt->path = memory_alloc_zeroed(reader->memory, span_length(letters) + 1);
    struct cell at = {0, 0};
    for (size_t step = 0; step < span_length(letters); step++) {
        checkpoint();
        path[step] = (char)toupper((unsigned char)letters.start[step]);
        if (!is_one_of(path[step], "UDLR")) {
            return json_fail(reader, member,
                             "Step %zu must be U, D, L or R, but the path goes on "
                             "\"%s\".",
                             step + 1,
                             excerpt((struct span){letters.start + step, letters.end}).text);
        }
        if (!grid_step(&attempt->grid, &at, path[step])) {
            return json_fail(reader, member,
                             "Step %zu, %c, leaves the grid from row %zu, column %zu.", step + 1,
                             path[step], at.row + 1, at.col + 1);
        }
    }
    return true;
}

static bool read_claim(struct reader *reader, const cJSON *member, struct buffer *claim) {
    *claim = (struct buffer){.memory = reader->memory};
    if (member && !cJSON_IsString(member)) {
        return json_fail(reader, member,
                         "The claim is %s, but must be a string such as \"101\". A number would "
                         "lose its leading zeros, and its last digits too.",
                         json_describe(member).text);
    }
    if (member) {
        buffer_append_text(claim, member->valuestring);
    }
    return true;
}

static bool read_attempt(struct reader *reader, const cJSON *root, void *out) {
    struct walkout_attempt *attempt = out;
    struct attempt_members found;
    return members_find_attempt(reader, root, &walkout_members, &attempt->reveal, &found) &&
           read_grid(reader, found.puzzle, &attempt->grid) &&
           read_path(reader, found.moves, attempt) &&
           read_claim(reader, found.claim, &attempt->claim);
}

const struct body_format walkout_format = {
    .invalid = &problem_invalid_grid,
    .example = EXAMPLE,
    .field_example = "grid=001/111/101",
    .line_name = "row",
    .layout = &(const struct json_layout){GRID_NAMES, .takes_batch = true, .fold = fold_rows},
    .read_json = read_json,
    .read_text = walkout_read_text,
    .read_raw = walkout_read_raw,
    .find_binary = pbm_find_raw,
};

bool walkout_read_cases(struct call *call, struct cases *cases) {
    struct walkout_case defaults = {0};
    *cases = (struct cases){sizeof defaults, .defaults = &defaults};
    bool ok = call_read(call, &walkout_format, cases);
    for (size_t i = 0; ok && i < cases->count; i++) {
        case_expand(cases_at(cases, i), &call->memory);
    }
    cases->defaults = NULL;
    return ok;
}

const struct body_format walkout_attempt_format = {
    .invalid = &problem_invalid_grid,
    .example = ATTEMPT_EXAMPLE,
    .layout = &(const struct json_layout){GRID_NAMES, .fold = fold_rows},
    .read_json = read_attempt,
};
