#include "input/json_parse.h"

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

const cJSON *json_parse(struct reader *reader, struct span text, const struct json_layout *layout) {
    struct json_findings found = json_scan(reader, text, layout);
    if (!found.cause) {
        /* The scope holds the first few kilobytes by itself. */
        memory_size_hint(reader->memory,
                         found.need - min_size(found.need, sizeof(struct json_scope)));
    }
    struct span parsed = found.copy.data ? buffer_span(&found.copy) : text;
    const char *stop = parsed.start;
    const cJSON *root =
        cJSON_ParseWithLengthOpts(parsed.start, span_length(parsed) + 1, &stop, true);
    stop = root ? text.end : json_place_in_text(text, parsed.start, stop);
    buffer_clear(&found.copy);
    if (found.cause && (root || found.at <= stop)) {
        refuse(reader, text, found.at, found.cause);
        return NULL;
    }
    if (root && found.nonstandard) {
        warn_of_nonstandard(reader, text, found.nonstandard);
    }
    if (!root) {
        refuse(reader, text, stop, cause_of_stop(text, stop));
    }
    return root;
}
