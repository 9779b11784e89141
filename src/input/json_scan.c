#include "input/json_scan.h"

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
    size_t items, max_items;
};

struct scan {
    struct reader *reader;
    const struct json_layout *layout;
    const char *at, *end;
    struct json_findings found;
    bool is_foreign; /* cJSON will stop here */

    size_t depth;
    struct level *levels; /* at each depth from 1 */
    struct span name;     /* of the last member */
    bool is_cut;          /* an array has too many items, so the copy ends there */

    json_fold_function *fold; /* or NULL */
    const char *copied;       /* how far the copy has got in the text */
    size_t spared;            /* the bytes that cJSON would have allocated for what is folded */
};

/* Strings and numbers */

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

/* Returns the length of the escape that the scan is at, or sets the cause. */
static size_t scan_escape(struct scan *scan) {
    const char *at = scan->at;
    long unit = escaped_unit(at);
    bool is_half = unit >= 0xd800 && unit <= 0xdfff;
    long next = is_half && unit < 0xdc00 ? escaped_unit(at + 6) : -1;
    if (at + 1 == scan->end) {
        return 1;
    }
    if (!is_one_of(at[1], "\"\\/bfnrtu")) {
        scan->found.cause = "This backslash starts no escape that JSON has";
    } else if (at[1] == 'u' && unit < 0) {
        scan->found.cause = "An escape with \\u needs four hexadecimal digits";
    } else if (unit == 0) {
        scan->found.cause = "A string cannot hold the NUL character";
    } else if (is_half && (next < 0xdc00 || next > 0xdfff)) {
        scan->found.cause = "This escape is half of a surrogate pair, and so no character";
    }
    size_t length = is_half ? 12 : unit > 0 ? 6 : 2;
    scan->found.need -= length - 1; /* it stands for one byte at least */
    return length;
}

/* Returns the length of the character or escape that the scan is at, or sets the cause. */
static size_t scan_character(struct scan *scan) {
    const char *at = scan->at;
    uint32_t code = (uint8_t)*at;
    size_t length = code < 0x80 ? 1 : utf8_decode((struct span){at, scan->end}, &code);
    if (length == 0) {
        scan->found.cause = "JSON must be UTF-8";
    } else if (code < ' ' && !is_space(*at)) {
        scan->found.cause = "A string cannot hold a control character";
    } else if (code < ' ') {
        scan->found.nonstandard = scan->found.nonstandard ? scan->found.nonstandard : at;
    } else if (*at == '\\') {
        length = scan_escape(scan);
    }
    return scan->found.cause ? 0 : length;
}

/* Whether it is ASCII that stands for itself in a string. */
static bool is_plain(char byte) {
    return (signed char)byte >= ' ' && byte != '"' && byte != '\\';
}

static void scan_string(struct scan *scan) {
    const char *opening = scan->at++;
    while (!scan->found.cause) {
        checkpoint();
        const char *at = scan->at;
        const char *last = at + min_size((size_t)(scan->end - at), BYTES_BETWEEN_CHECKPOINTS / 16);
        while (last - at >= 8 && (load_le64(at) & ~each_byte(1)) == each_byte('0')) {
            at += 8; /* most of a large body is 0s and 1s */
        }
        while (at < last && is_plain(*at)) {
            at++;
        }
        if (at == scan->end) {
            scan->at = opening;
            scan->found.cause = "This string never ends, so the text may be cut off";
        } else if (*at == '"') {
            scan->at = at + 1;
            scan->found.need += (size_t)(at - opening);
            return;
        } else {
            scan->at = at;
            scan->at += scan_character(scan);
        }
    }
}

static void scan_number(struct scan *scan) {
    if (scan->at[0] == '0' && is_digit(scan->at[1])) {
        scan->found.cause = "A number cannot start with 0, so a row of digits needs double quotes";
        return;
    }
    for (; is_digit(*scan->at) || is_one_of(*scan->at, ".eE+-"); scan->at++) {
        checkpoint();
        if (*scan->at == '.' && !(is_digit(scan->at[-1]) && is_digit(scan->at[1])) &&
            !scan->found.nonstandard) {
            scan->found.nonstandard = scan->at;
        }
    }
}

/* Roles */

/* Of the value that the scan is at. */
static enum role role_of_value(const struct scan *scan) {
    const struct json_layout *layout = scan->layout;
    bool is_object = *scan->at == '{';
    if (!layout) {
        return ROLE_OTHER;
    }
    if (scan->depth == 0) {
        struct span inside = span_skip((struct span){scan->at + 1, scan->end}, " \t\r\n");
        return is_object ? ROLE_CASE : *inside.start == '{' ? ROLE_BATCH : ROLE_TABLE;
    }
    enum role outer = scan->levels[scan->depth].role;
    if (is_object || outer != ROLE_CASE) {
        return is_object && outer == ROLE_BATCH ? ROLE_CASE : ROLE_OTHER;
    }
    if (scan->depth == 1 && layout->takes_batch && span_equals_nocase(scan->name, "cases")) {
        return ROLE_BATCH;
    }
    return span_is_among(scan->name, layout->table_names, NULL) ? ROLE_TABLE : ROLE_OTHER;
}

static void open_level(struct scan *scan) {
    enum role role = role_of_value(scan);
    const struct input_settings *settings = scan->reader->settings;
    size_t max = role == ROLE_BATCH   ? settings->max_cases + SPARE_ITEMS
                 : role == ROLE_TABLE ? settings->max_side + SPARE_ITEMS
                                      : SIZE_MAX;
    scan->levels[++scan->depth] = (struct level){*scan->at++, role, 0, max};
}

/* The copy */

static void copy_up_to(struct scan *scan, const char *end) {
    buffer_append(&scan->found.copy, scan->copied, (size_t)(end - scan->copied));
    scan->copied = end;
}

/* Ends the copy with one item in place of all that are left, and closes every bracket. */
static void truncate_document(struct scan *scan) {
    copy_up_to(scan, scan->at);
    buffer_append_text(&scan->found.copy, "null");
    for (size_t depth = scan->depth; depth > 0; depth--) {
        buffer_append_text(&scan->found.copy, scan->levels[depth].bracket == '[' ? "]" : "}");
    }
    scan->is_cut = true;
}

/* An array is folded wherever it could be a row, since one that is ignored would cost as much. A
 * string is folded only where it is surely a row or a table, since its text may be wanted. */
static bool may_fold(const struct scan *scan, char previous) {
    const struct level *level = &scan->levels[scan->depth];
    bool is_array = *scan->at == '[';
    if (previous == ':') {
        return !is_array && role_of_value(scan) == ROLE_TABLE;
    }
    return level->bracket == '[' && (previous == '[' || previous == ',') &&
           (is_array || level->role == ROLE_TABLE);
}

static bool fold_value(struct scan *scan, char previous) {
    struct buffer *copy = &scan->found.copy;
    bool is_array = *scan->at == '[';
    size_t cell_cost = is_array ? sizeof(cJSON) : 1;
    struct fold fold;
    fold.rest = (struct span){scan->at, scan->end};
    fold.is_table = previous == ':';
    size_t copy_cost = copy->length + (size_t)(scan->at - scan->copied);
    bool can_pay = copy_cost <= scan->spared + span_length(fold.rest) * cell_cost;
    if (!scan->fold || !can_pay || !may_fold(scan, previous) || !scan->fold(scan->reader, &fold)) {
        return false;
    }
    copy_up_to(scan, scan->at);
    char *out = buffer_reserve(copy, sizeof fold.token + strlen("\"#\""));
    out[0] = '"';
    out[1] = is_array ? FOLDED_ARRAY : FOLDED_STRING;
    memcpy(out + 2, fold.token, sizeof fold.token); /* a fixed size takes no call */
    out[2 + fold.token_length] = '"';
    buffer_commit(copy, fold.token_length + strlen("\"#\""));
    scan->spared += fold.cells * cell_cost;
    scan->copied = scan->at = fold.end;
    return true;
}

/* Where most of a document is something other than rows, its copy would take more memory than
 * folding saves, and is dropped. */
static void finish_copy(struct scan *scan) {
    struct buffer *copy = &scan->found.copy;
    if (!copy->data || scan->is_cut) {
        return;
    }
    if (copy->length + (size_t)(scan->end - scan->copied) <= scan->spared) {
        copy_up_to(scan, scan->end);
    } else {
        buffer_clear(copy);
        buffer_clear(scan->reader->folded);
        scan->found.need += scan->spared;
    }
}

/* The two differ only at tokens. A folded value has no closing bracket or quote within it. */
const char *json_place_in_text(struct span text, const char *copy, const char *place) {
    for (; copy < place && text.start < text.end; copy++, text.start++) {
        checkpoint();
        if (copy[0] == '"' && is_fold_mark(copy[1]) && copy[1] != text.start[1]) {
            text.start = strchr(text.start + 1, copy[1] == FOLDED_ARRAY ? ']' : '"');
            copy = strchr(copy + 1, '"');
        }
    }
    return text.start;
}

/* The pass */

/* A value, or the punctuation between values. */
static void scan_other(struct scan *scan, char previous) {
    char byte = *scan->at;
    if (byte == '"') {
        if (!fold_value(scan, previous)) {
            scan_string(scan);
        }
    } else if (byte == '{' && scan->depth == 0 && previous == '}') {
        scan->found.cause = "A second object starts here, as in JSON Lines. Send them together, as "
                            "{\"cases\": [first, second]}";
    } else if (is_digit(byte) || byte == '.') {
        scan_number(scan);
    } else if ((unsigned char)byte < ' ') {
        scan->found.cause = "JSON cannot hold a control character";
    } else if (byte != '[' && byte != '{') {
        scan->is_foreign |= !is_one_of(byte, ",:]}-aeflnrstu");
        scan->depth -= (byte == ']' || byte == '}') && scan->depth > 0;
        scan->at++;
    } else if (scan->depth == CJSON_NESTING_LIMIT) {
        scan->found.cause = "Arrays and objects are nested too deeply";
    } else if (byte == '{' || !fold_value(scan, previous)) {
        open_level(scan);
    }
}

static void scan_token(struct scan *scan, char previous) {
    const char *start = scan->at;
    char byte = *start;
    struct level *level = &scan->levels[scan->depth];
    bool starts_item = scan->depth > 0 && (previous == ',' || previous == '[' || previous == '{');
    bool starts_member = starts_item && level->bracket == '{';
    if (starts_item && byte != ']' && byte != '}') {
        scan->found.need += sizeof(cJSON);
        level->items++;
    }
    if (level->items > level->max_items) {
        truncate_document(scan);
    } else if (byte == '/' && is_one_of(start[1], "/*")) {
        scan->found.cause = "JSON cannot hold a comment";
    } else if (byte == '"' && starts_member) {
        scan_string(scan);
        scan->name = (struct span){start + 1, scan->at - 1};
    } else if (starts_member && (byte != '}' || previous == ',')) {
        scan->found.cause = "A member's name in double quotes should come here";
    } else {
        scan_other(scan, previous);
    }
}

struct json_findings json_scan(struct reader *reader, struct span text,
                               const struct json_layout *layout) {
    const struct input_settings *settings = reader->settings;
    struct level levels[CJSON_NESTING_LIMIT + 1];
    levels[0] = (struct level){0};
    struct scan scan = {
        .reader = reader,
        .layout = layout,
        .at = text.start,
        .end = text.end,
        .found.copy.memory = reader->memory,
        .levels = levels,
        .name = span_of(""),
        .fold = layout && !settings->never_fold ? layout->fold : NULL,
        .copied = text.start,
    };
    char previous = 0;
    while (scan.at < scan.end && !scan.found.cause && !scan.is_foreign && !scan.is_cut) {
        checkpoint();
        if (is_space(*scan.at)) {
            scan.at++;
            continue;
        }
        const char *start = scan.at;
        scan_token(&scan, previous);
        if (scan.at > start) {
            previous = scan.at[-1];
        }
    }
    finish_copy(&scan);
    scan.found.at = scan.at;
    return scan.found;
}
