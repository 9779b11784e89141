#include "puzzles/cheerbob/read/bodies.h"

#include "api/check.h"
#include "api/members.h"
#include "puzzles/cheerbob/read/squares.h"

#define LIST_NAMES "preferences|ranks"
#define LIST "[[1,2],[3,3],[3,1],[1,1],[2,2],[2,3],[3,2],[2,1],[1,3]]"
#define EXAMPLE "{\"preferences\": " LIST "}"
#define ATTEMPT_EXAMPLE "{\"preferences\": " LIST ", \"moves\": [[1,1]]}"

#define AT(member) offsetof(struct cheerbob_case, member)

const struct option_spec cheerbob_options[] = {
    {"with_preferences", OPTION_SWITCH, .offset = AT(with_preferences)},
    {"with_trace", OPTION_SWITCH, .offset = AT(with_trace)},
    {"reveal", OPTION_CHOICE, AT(reveal), .choices = reveal_names},
    {0},
};

static bool read_list(struct reader *reader, const cJSON *member, struct squares *list) {
    bool ranks = member->string && span_equals_nocase(span_of(member->string), "ranks");
    return ranks ? preferences_read_ranks(reader, member, list)
                 : preferences_read_json(reader, member, list);
}

static bool read_case(struct reader *reader, const cJSON *const *members, void *item) {
    return read_list(reader, members[0], &((struct cheerbob_case *)item)->list);
}

static bool is_case(const cJSON *item) {
    const cJSON *row = cJSON_GetObjectItem(item, "row");
    return cJSON_IsObject(item) && (!row || cJSON_IsNull(row));
}

static const struct members cheerbob_members = {
    .names = {LIST_NAMES},
    .first_name = "preferences",
    .example = EXAMPLE,
    .options = cheerbob_options,
    .is_case = is_case,
    .read = read_case,
    .moves_name = "moves",
    .attempt_example = ATTEMPT_EXAMPLE,
};

static bool read_json(struct reader *reader, const cJSON *root, void *cases) {
    return members_read_cases(reader, root, &cheerbob_members, cases);
}

static bool read_text(struct reader *reader, struct span text, void *out) {
    struct cases *cases = out;
    return cases_init(cases, reader, 1) &&
           preferences_read_text(reader, text, &((struct cheerbob_case *)cases->items)->list);
}

static bool play_moves(struct reader *reader, const cJSON *moves, struct game *game) {
    if (!cJSON_IsArray(moves)) {
        return json_fail(reader, moves, "Found %s, but moves are an array of squares.",
                         json_describe(moves).text);
    }
    for (const cJSON *move = moves->child; move; move = move->next) {
        size_t number = game->your_moves.count + 1;
        unsigned square = 0;
        if (!square_read_json(reader, move, &square)) {
            return false;
        }
        if (game_state(game) != GAME_IN_PLAY) {
            return json_fail(reader, move, "Move %zu comes after the end of the game.", number);
        }
        if (!game_is_free(game, square)) {
            return json_fail(reader, move, "Move %zu goes to [%u, %u], which %s already taken.",
                             number, square / 3 + 1, square % 3 + 1,
                             game->bob >> square & 1 ? "Bob has" : "you have");
        }
        game_play(game, square);
    }
    return true;
}

/* A claim may be wrong in any way, so its values are only written out, for the judge to read.
 * Squares nest two deep. NOLINTNEXTLINE(misc-no-recursion) */
static bool read_claim(struct reader *reader, const cJSON *item, size_t depth,
                       struct buffer *claim) {
    if (cJSON_IsString(item) || cJSON_IsNumber(item)) {
        buffer_printf(claim, "%s ",
                      cJSON_IsString(item) ? item->valuestring : json_describe(item).text);
        return true;
    }
    if (cJSON_IsObject(item) && depth == 1) {
        unsigned square = 0;
        if (!square_read_json(reader, item, &square)) {
            return false;
        }
        buffer_printf(claim, "%u %u ", square / 3 + 1, square % 3 + 1);
        return true;
    }
    if (!cJSON_IsArray(item) || depth == 2) {
        return json_fail(reader, item,
                         "Found %s, but a claim is a program's output, or an array of squares.",
                         json_describe(item).text);
    }
    buffer_append_text(claim, ""); /* an empty array is a claim too */
    bool ok = true;
    for (const cJSON *child = item->child; ok && child; child = child->next) {
        checkpoint();
        ok = read_claim(reader, child, depth + 1, claim);
    }
    return ok;
}

static bool read_attempt(struct reader *reader, const cJSON *root, void *out) {
    struct cheerbob_attempt *attempt = out;
    struct attempt_members found;
    struct squares list;
    if (!members_find_attempt(reader, root, &cheerbob_members, &attempt->reveal, &found) ||
        !read_list(reader, found.puzzle[0], &list)) {
        return false;
    }
    game_init(&attempt->game, &list);
    attempt->claim = (struct buffer){.memory = reader->memory};
    reader->invalid = &problem_invalid_moves;
    return found.claim ? read_claim(reader, found.claim, 0, &attempt->claim)
                       : !found.moves || play_moves(reader, found.moves, &attempt->game);
}

const struct body_format cheerbob_format = {
    .invalid = &problem_invalid_preferences,
    .example = EXAMPLE,
    .field_example = "preferences=1,2/3,3/3,1/1,1/2,2/2,3/3,2/2,1/1,3",
    .line_name = "square",
    .layout = &(const struct json_layout){LIST_NAMES, .takes_batch = true, .fold = fold_square},
    .read_json = read_json,
    .read_text = read_text,
};

bool cheerbob_read_one(struct call *call, struct cases *cases) {
    struct cheerbob_case defaults = {0};
    *cases = (struct cases){sizeof defaults, .defaults = &defaults};
    bool ok = call_read(call, &cheerbob_format, cases);
    cases->defaults = NULL;
    return ok &&
           (cases->count == 1 ||
            problem_set(&call->problem, &problem_bad_request,
                        "It has %zu lists, but the contest gives a program one.", cases->count));
}

const struct body_format cheerbob_attempt_format = {
    .invalid = &problem_invalid_preferences,
    .example = ATTEMPT_EXAMPLE,
    .layout = &(const struct json_layout){LIST_NAMES, .takes_batch = false},
    .read_json = read_attempt,
};
