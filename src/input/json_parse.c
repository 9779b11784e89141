/* cJSON cuts a string at a NUL or a bad \u escape, lets invalid UTF-8 through, and reads 001 as 1.
 * One pass over the bytes finds those first. It builds no tree: the parsing is cJSON's. */
#include "input/json_parse.h"

#include <ctype.h>
#include <stdlib.h>

/* Past the limits, a table may have an empty last row, or be of a puzzle with a fixed size. */
#define SPARE_ITEMS 100

/* What a value is to the reader that will get the document. */
enum role {
    ROLE_OTHER,
    ROLE_CASE,
    ROLE_BATCH,
    ROLE_TABLE,
};

/* An array or an object that is open. */
struct level {
    char bracket;
    enum role role;
    size_t items;
};

struct screen {
    const char *at, *end;
    const char *cause; /* of the fault at `at`, if there is one */
    const char
        *nonstandard; /* the first place that JSON forbids but cJSON reads rightly; or NULL */
    bool is_foreign;  /* cJSON will stop here */
    size_t need;      /* the least that cJSON will allocate */
    size_t depth;
    struct level *levels; /* at each depth from 1 */
    struct span name;     /* of the last member */

    const struct json_layout *layout;
    size_t most_items; /* of a table or a batch */
    bool is_cut;       /* one has more, so the copy ends there */
    json_fold_function *fold;
    struct buffer row, copy; /* the copy for cJSON, if anything has been folded */
    const char *copied;      /* how far that has got in the text */
};

/* The UTF-16 unit that an escape such as \u00e9 stands for; or -1 if there is no such escape. */
static long escaped_unit(const char *escape) {
    char digits[5] = "";
    for (size_t i = 0; i < 4; i++) {
        if (escape[0] != '\\' || escape[1] != 'u' || !isxdigit((unsigned char)escape[2 + i])) {
            return -1;
        }
        digits[i] = escape[2 + i];
    }
    return strtol(digits, NULL, 16);
}

/* Returns the length of the escape that the screen is at, or sets the cause. */
static size_t screen_escape(struct screen *screen) {
    const char *at = screen->at;
    long unit = escaped_unit(at);
    bool is_half = unit >= 0xd800 && unit <= 0xdfff;
    long next = is_half && unit < 0xdc00 ? escaped_unit(at + 6) : -1;
    if (at + 1 == screen->end) {
        return 1;
    }
    if (!is_one_of(at[1], "\"\\/bfnrtu")) {
        screen->cause = "This backslash starts no escape that JSON has";
    } else if (at[1] == 'u' && unit < 0) {
        screen->cause = "An escape with \\u needs four hexadecimal digits";
    } else if (unit == 0) {
        screen->cause = "A string cannot hold the NUL character";
    } else if (is_half && (next < 0xdc00 || next > 0xdfff)) {
        screen->cause = "This escape is half of a surrogate pair, and so no character";
    }
    size_t length = is_half ? 12 : unit > 0 ? 6 : 2;
    screen->need -= length - 1; /* it stands for one byte at least */
    return length;
}

/* Returns the length of the character or escape that the screen is at, or sets the cause. */
static size_t screen_character(struct screen *screen) {
    const char *at = screen->at;
    uint32_t code = (uint8_t)*at;
    size_t length = code < 0x80 ? 1 : utf8_decode((struct span){at, screen->end}, &code);
    if (length == 0) {
        screen->cause = "JSON must be UTF-8";
    } else if (code < ' ' && !is_space(*at)) {
        screen->cause = "A string cannot hold a control character";
    } else if (code < ' ') {
        screen->nonstandard = screen->nonstandard ? screen->nonstandard : at;
    } else if (*at == '\\') {
        length = screen_escape(screen);
    }
    return screen->cause ? 0 : length;
}

static void screen_string(struct screen *screen) {
    const char *opening = screen->at++;
    while (!screen->cause) {
        checkpoint();
        const char *at = screen->at;
        while (screen->end - at >= 8 && (load_le64(at) & ~each_byte(1)) == each_byte('0')) {
            at += 8; /* nearly all of a large body is 0s and 1s */
        }
        if (at == screen->end) {
            screen->at = opening;
            screen->cause = "This string never ends, so the text may be cut off";
        } else if (*at == '"') {
            screen->at = at + 1;
            screen->need += (size_t)(at - opening);
            return;
        } else {
            screen->at = at;
            screen->at += screen_character(screen);
        }
    }
}

static void screen_number(struct screen *screen) {
    if (screen->at[0] == '0' && is_digit(screen->at[1])) {
        screen->cause = "A number cannot start with 0, so a row of digits needs double quotes";
        return;
    }
    for (; is_digit(*screen->at) || is_one_of(*screen->at, ".eE+-"); screen->at++) {
        checkpoint();
        if (*screen->at == '.' && !(is_digit(screen->at[-1]) && is_digit(screen->at[1])) &&
            !screen->nonstandard) {
            screen->nonstandard = screen->at;
        }
    }
}

static bool fold_array(struct screen *screen) {
    screen->row.length = 0;
    const char *end = screen->fold((struct span){screen->at, screen->end}, &screen->row);
    if (end) {
        buffer_append(&screen->copy, screen->copied, (size_t)(screen->at - screen->copied));
        buffer_append(&screen->copy, (char[]){'"', FOLD_MARK}, 2);
        buffer_append(&screen->copy, screen->row.data, screen->row.length);
        buffer_append(&screen->copy, "\"", 1);
        screen->need += screen->row.length;
        screen->copied = screen->at = end;
    }
    return end != NULL;
}

/* Where a place in the copy lies in the text. The two differ only at folds. */
static const char *place_in_text(struct span text, const char *copy, const char *place) {
    for (; copy < place && text.start < text.end; copy++, text.start++) {
        checkpoint();
        if (*copy != *text.start) {
            copy = strchr(copy + 1, '"');
            text.start = span_find(text, ']');
        }
    }
    return text.start;
}

/* Of the value that the screen is at. */
static enum role role_of_value(const struct screen *screen) {
    const struct json_layout *layout = screen->layout;
    bool is_object = *screen->at == '{';
    if (screen->depth == 0) {
        struct span inside = span_skip((struct span){screen->at + 1, screen->end}, " \t\r\n");
        return is_object ? ROLE_CASE : *inside.start == '{' ? ROLE_BATCH : ROLE_TABLE;
    }
    enum role outer = screen->levels[screen->depth].role;
    if (is_object || outer != ROLE_CASE) {
        return is_object && outer == ROLE_BATCH ? ROLE_CASE : ROLE_OTHER;
    }
    if (screen->depth == 1 && layout->takes_batch && span_is(screen->name, "cases")) {
        return ROLE_BATCH;
    }
    return span_is_among(screen->name, layout->table_names, NULL) ? ROLE_TABLE : ROLE_OTHER;
}

static void open_level(struct screen *screen) {
    enum role role = screen->layout ? role_of_value(screen) : ROLE_OTHER;
    screen->levels[++screen->depth] = (struct level){*screen->at++, role, 0};
}

/* Ends the copy with an item in place of all that are left, and closes every bracket. */
static void cut_document(struct screen *screen) {
    buffer_append(&screen->copy, screen->copied, (size_t)(screen->at - screen->copied));
    buffer_append_text(&screen->copy, "null");
    for (size_t depth = screen->depth; depth > 0; depth--) {
        buffer_append_text(&screen->copy, screen->levels[depth].bracket == '[' ? "]" : "}");
    }
    screen->copied = screen->end;
    screen->is_cut = true;
}

static void screen_token(struct screen *screen, char previous) {
    const char *start = screen->at;
    char byte = *start;
    struct level *level = &screen->levels[screen->depth];
    bool starts_item = screen->depth > 0 && is_one_of(previous, "[{,");
    bool starts_member = starts_item && level->bracket == '{';
    bool may_be_row = starts_item && !starts_member && byte == '[';
    if (starts_item && byte != ']' && byte != '}') {
        screen->need += sizeof(cJSON);
        level->items++;
    }
    if (level->role >= ROLE_BATCH && level->items > screen->most_items) {
        cut_document(screen);
    } else if (byte == '"') {
        screen_string(screen);
        screen->name = starts_member ? (struct span){start + 1, screen->at - 1} : screen->name;
    } else if (starts_member && (byte != '}' || previous == ',')) {
        screen->cause = "A member's name in double quotes should come here";
    } else if (byte == '{' && screen->depth == 0 && previous == '}') {
        screen->cause = "A second object starts here, as in JSON Lines. Send them together, as "
                        "{\"cases\": [first, second]}";
    } else if (is_digit(byte) || byte == '.') {
        screen_number(screen);
    } else if ((unsigned char)byte < ' ') {
        screen->cause = "JSON cannot hold a control character";
    } else if (byte != '[' && byte != '{') {
        screen->is_foreign |= !is_one_of(byte, ",:]}-aeflnrstu");
        screen->depth -= (byte == ']' || byte == '}') && screen->depth > 0;
        screen->at++;
    } else if (screen->depth == CJSON_NESTING_LIMIT) {
        screen->cause = "Arrays and objects are nested too deeply";
    } else if (!may_be_row || !screen->fold || !fold_array(screen)) {
        open_level(screen);
    }
}

static void screen_text(struct screen *screen) {
    char previous = 0;
    while (screen->at < screen->end && !screen->cause && !screen->is_foreign && !screen->is_cut) {
        checkpoint();
        if (is_space(*screen->at)) {
            screen->at++;
            continue;
        }
        screen_token(screen, previous);
        if (!screen->cause) {
            previous = screen->at[-1];
        }
    }
}

static void warn_of_nonstandard(struct reader *reader, struct span text, const char *at) {
    struct problem place = {0};
    problem_locate(&place, text, at);
    warnings_add(reader->warnings, "This is not strictly JSON: line %zu, column %zu has %s.",
                 place.line, place.column,
                 *at == '.' ? "a point without a digit on each side"
                            : "a raw tab or line break in a string");
}

static void refuse(struct reader *reader, struct span text, const char *at, const char *cause) {
    struct span token = {at, at + 1};
    if (span_is_empty(span_skip((struct span){at, text.end}, " \t\r\n"))) {
        problem_set(reader->problem, &problem_invalid_json,
                    "The JSON ends before it is complete, so it may be cut off.");
    } else {
        while (token.end < text.end && span_length(token) < KIB &&
               !is_one_of(token.end[-1], "[]{},:") && !is_one_of(*token.end, "[]{},: \t\r\n")) {
            token.end++;
        }
        problem_set(reader->problem, &problem_invalid_json, "%s. Found: %s", cause,
                    excerpt(token).text);
    }
    reader->fault = at;
}

/* cJSON tells only where it stopped. */
static const char *cause_of_stop(struct span text, const char *stop) {
    struct span before = span_trim_end((struct span){text.start, stop}, WHITE_SPACE);
    return !span_is_empty(before) && is_one_of(before.end[-1], "[,:") && !is_one_of(*stop, ",:]}")
               ? "A JSON value is a number, a string in double quotes, true, false or null"
               : "This is not JSON, so look here for a missing or extra comma, bracket or quote";
}

const cJSON *json_parse(struct reader *reader, struct span whole,
                        const struct json_layout *layout) {
    const struct input_settings *settings = reader->settings;
    struct memory *memory = reader->memory;
    struct level levels[CJSON_NESTING_LIMIT + 1];
    levels[0] = (struct level){0};
    struct screen screen = {whole.start,
                            whole.end,
                            .levels = levels,
                            .name = span_of(""),
                            .layout = layout,
                            .most_items =
                                max_size(settings->max_side, settings->max_cases) + SPARE_ITEMS,
                            .fold = layout && !settings->never_fold ? layout->fold : NULL,
                            .row.memory = memory,
                            .copy.memory = memory,
                            .copied = whole.start};
    screen_text(&screen);
    if (screen.copy.data) {
        buffer_append(&screen.copy, screen.copied, (size_t)(whole.end - screen.copied));
    }
    buffer_clear(&screen.row);
    /* The scope holds the first few kilobytes by itself. */
    size_t need = screen.need - min_size(screen.need, sizeof(struct json_scope));
    if (!screen.cause) {
        memory_foresee(memory, need);
    }
    struct span parsed = screen.copy.data ? buffer_span(&screen.copy) : whole;
    const char *stop = parsed.start;
    const cJSON *root =
        cJSON_ParseWithLengthOpts(parsed.start, span_length(parsed) + 1, &stop, true);
    stop = root ? whole.end : place_in_text(whole, parsed.start, stop);
    buffer_clear(&screen.copy);
    if (screen.cause && (root || screen.at <= stop)) {
        refuse(reader, whole, screen.at, screen.cause);
        return NULL;
    }
    if (root && screen.nonstandard) {
        warn_of_nonstandard(reader, whole, screen.nonstandard);
    }
    if (!root) {
        refuse(reader, whole, stop, cause_of_stop(whole, stop));
    }
    return root;
}
