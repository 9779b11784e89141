#include "puzzles/walkout/read/bodies.h"

#include <ctype.h>

#include "api/check.h"
#include "puzzles/walkout/read/fold.h"
#include "puzzles/walkout/read/grid_json.h"
#include "puzzles/walkout/read/limits.h"
#include "puzzles/walkout/read/pbm.h"
#include "puzzles/walkout/read/text.h"

#define EXAMPLE "{\"grid\": [\"001\", \"111\"]}"
#define ATTEMPT_EXAMPLE "{\"grid\": [\"001\", \"111\"], \"path\": \"RRD\"}"

/* A case and an attempt start with the same members. */
enum {
    GRID,
    ROWS,
    COLS,
    HEIGHT,
    WIDTH,
    REVEAL,
    SHARED_MEMBERS
};
enum {
    WITH_PATH = SHARED_MEMBERS,
    WITH_GRID,
    WITH_TRACE,
    CASES,
    CASE_MEMBERS
};
enum {
    PATH = SHARED_MEMBERS,
    CLAIM,
    ATTEMPT_MEMBERS
};
#define SHARED_NAMES "grid|maze", "rows|n", "cols|m", "height", "width", "reveal"
static const char *const case_names[CASE_MEMBERS] = {SHARED_NAMES, "with_path", "with_grid",
                                                     "with_trace", "cases"};
static const char *const attempt_names[ATTEMPT_MEMBERS] = {SHARED_NAMES, "path", "claim"};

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

/* Some files give both in another unit, such as a maze's rooms or "100px". Then neither is a side
 * of the grid, and together they do not make its cells. */
static bool check_width_and_height(struct reader *reader, const cJSON **members,
                                   const struct grid *grid) {
    size_t width = 0;
    size_t height = 0;
    bool are_counts = (!members[WIDTH] || json_to_count(members[WIDTH], &width)) &&
                      (!members[HEIGHT] || json_to_count(members[HEIGHT], &height));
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

static bool read_grid(struct reader *reader, const cJSON *object, const cJSON **members,
                      struct grid *grid) {
    if (!members[GRID]) {
        return json_fail_missing(reader, object, "grid", EXAMPLE);
    }
    return grid_read_json(reader, members[GRID], grid) &&
           check_width_and_height(reader, members, grid) &&
           check_side(reader, members[ROWS], "row", grid->rows, grid->cols) &&
           check_side(reader, members[COLS], "column", grid->cols, grid->rows);
}

/* Reads the members of a case or a batch. An option changes only if the object says so. */
static bool read_members(struct reader *reader, const cJSON *object, const cJSON **members,
                         struct walkout_case *item) {
    if (!json_members(reader, object, case_names, CASE_MEMBERS, members)) {
        return false;
    }
    if (members[CASES] && members[GRID]) {
        return json_fail_twice(reader, members[GRID], members[CASES]);
    }
    return json_read_flag(reader, members[WITH_PATH], &item->with_path) &&
           json_read_flag(reader, members[WITH_GRID], &item->with_grid) &&
           json_read_flag(reader, members[WITH_TRACE], &item->with_trace) &&
           reveal_read_json(reader, members[REVEAL], &item->reveal);
}

static bool read_case(struct reader *reader, const cJSON *object, void *out) {
    struct walkout_case *item = out;
    const cJSON *members[CASE_MEMBERS];
    if (!read_members(reader, object, members, item) ||
        !read_grid(reader, object, members, &item->grid)) {
        return false;
    }
    case_squeeze(item, reader->memory);
    return true;
}

static bool read_json(struct reader *reader, const cJSON *root, void *out) {
    struct cases *cases = out;
    const cJSON *members[CASE_MEMBERS] = {NULL};
    if (cJSON_IsArray(root)) {
        members[cJSON_IsObject(root->child) ? CASES : GRID] = root;
    } else if (!read_members(reader, root, members, cases->blank)) {
        return false;
    }
    if (members[CASES]) {
        for (size_t side = ROWS; side <= WIDTH; side++) {
            if (members[side]) {
                json_warn_ignored(reader, members[side]);
            }
        }
        return json_read_batch(reader, members[CASES], read_case, cases);
    }
    if (!cases_init(cases, reader, 1)) {
        return false;
    }
    struct walkout_case *item = cases->items;
    return read_grid(reader, root, members, &item->grid);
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
    const cJSON *members[ATTEMPT_MEMBERS];
    if (!cJSON_IsObject(root)) {
        return json_fail(reader, root, "Found an array, but need an object: " ATTEMPT_EXAMPLE ".");
    }
    return json_members(reader, root, attempt_names, ATTEMPT_MEMBERS, members) &&
           read_grid(reader, root, members, &attempt->grid) &&
           reveal_read_json(reader, members[REVEAL], &attempt->reveal) &&
           claim_stands_alone(reader, members[CLAIM], members[PATH]) &&
           read_path(reader, members[PATH], attempt) &&
           read_claim(reader, members[CLAIM], &attempt->claim);
}

const struct body_format walkout_format = {
    .invalid = &problem_invalid_grid,
    .example = EXAMPLE,
    .field_example = "grid=001/111/101",
    .line_name = "row",
    .fold = fold_row,
    .read_json = read_json,
    .read_text = walkout_read_text,
    .read_raw = walkout_read_raw,
    .find_binary = pbm_find_raw,
};

bool walkout_read_cases(struct call *call, struct cases *cases) {
    struct walkout_case blank = {0};
    *cases = (struct cases){sizeof blank, .blank = &blank};
    bool ok = call_read(call, &walkout_format, cases);
    for (size_t i = 0; ok && i < cases->count; i++) {
        case_expand(cases_at(cases, i), &call->memory);
    }
    cases->blank = NULL;
    return ok;
}

const struct body_format walkout_attempt_format = {
    .invalid = &problem_invalid_grid,
    .example = ATTEMPT_EXAMPLE,
    .fold = fold_row,
    .read_json = read_attempt,
};
