#include "input/lines.h"

#include "base/unwind.h"
#include "base/util.h"

#define SEPARATORS " \t,;"

/* Not zero if one of eight bytes is `byte`: only that one turns to zero, and borrows. */
static uint64_t find_byte(uint64_t bytes, uint8_t byte) {
    bytes ^= each_byte(byte);
    return (bytes - each_byte(1)) & ~bytes & each_byte(0x80);
}

static bool holds_break(uint64_t bytes) {
    return find_byte(bytes, '\n') | find_byte(bytes, '\r');
}

/* The first line break, or the end. */
static const char *find_line_end(struct span text) {
    while (span_length(text) >= 8 && !holds_break(load_le64(text.start))) {
        checkpoint();
        text.start += 8;
    }
    while (text.start < text.end && !is_line_break(*text.start)) {
        text.start++;
    }
    return text.start;
}

bool has_line_break(struct span text) {
    return find_line_end(text) < text.end;
}

bool lines_next(struct span *rest, struct span *line) {
    while (!span_is_empty(*rest)) {
        checkpoint();
        struct span next = {rest->start, find_line_end(*rest)};
        rest->start = next.end + (next.end < rest->end);
        if (!span_is_empty(span_skip(next, SEPARATORS))) {
            *line = span_trim(next, " ");
            return true;
        }
    }
    return false;
}

struct span line_of_string(const char *string) {
    struct span bare = span_trim(span_of(string), " \t\r\n");
    return span_find(bare, '\t') ? span_trim(span_of(string), " \r\n") : bare;
}

struct fields fields_of(struct span line) {
    /* Tabs at the end are padding, unless tabs are what separates the fields. */
    struct span inner = span_trim_end(line, " \t");
    for (const char *separator = ";,\t "; *separator; separator++) {
        if (span_find(inner, *separator)) {
            return (struct fields){*separator == '\t' ? line : inner, *separator};
        }
    }
    return (struct fields){inner, 0};
}

static inline const char *skip_spaces(const char *at, const char *end) {
    while (at < end && *at == ' ') {
        checkpoint();
        at++;
    }
    return at;
}

bool fields_next(struct fields *fields, struct span *field) {
    const char *end = fields->rest.end;
    const char *start = skip_spaces(fields->rest.start, end);
    if (start == end) {
        return false;
    }
    checkpoint();
    const char *stop = fields->separator ? start : end;
    while (stop < end && *stop != fields->separator) {
        checkpoint();
        stop++;
    }
    fields->rest.start = stop + (stop < end);
    while (stop > start && stop[-1] == ' ') {
        checkpoint();
        stop--;
    }
    bool quoted = stop - start >= 2 && (*start == '"' || *start == '\'') && stop[-1] == *start;
    *field =
        quoted ? span_trim((struct span){start + 1, stop - 1}, " ") : (struct span){start, stop};
    return true;
}

bool fields_exactly(struct span line, size_t count, struct span *fields) {
    struct fields rest = fields_of(span_trim_end(line, SEPARATORS));
    for (size_t i = 0; i < count; i++) {
        if (!fields_next(&rest, &fields[i])) {
            return false;
        }
    }
    return span_is_empty(rest.rest);
}

bool field_to_number(struct span field, uint64_t *value) {
    bool leading_zero = span_length(field) > 1 && field.start[0] == '0' && is_digit(field.start[1]);
    uint64_t number;
    if (leading_zero || !span_take_number(&field, &number)) {
        return false;
    }
    if (!span_is_empty(field) && *field.start == '.') {
        field.start++;
        field = span_skip(field, "0");
    }
    if (span_length(field) > 1 && is_one_of(*field.start, "eE")) {
        field.start += span_length(field) > 2 && is_one_of(field.start[1], "+-") ? 2 : 1;
        field = span_skip(field, "0");
    }
    if (!span_is_empty(field)) {
        return false;
    }
    *value = number;
    return true;
}

bool field_to_value(struct span field, uint64_t *value) {
    size_t index;
    if (field_to_number(field, value)) {
        return true;
    }
    if (!span_is_among(field, "false|true", &index)) {
        return false;
    }
    *value = index;
    return true;
}

const char *separator_name(char separator) {
    static const char *const names[] = {"spaces", "tabs", "commas", "semicolons", "nothing"};
    return names[strcspn(SEPARATORS, (char[]){separator, '\0'})];
}
