#include "input/table.h"

/* The letters of the widely used scripts. Digits, marks and symbols that could stand for a cell
 * are not among them. */
static bool is_foreign_letter(uint32_t code) {
    static const uint32_t ranges[][2] = {
        {0x00c0, 0x00d6},   {0x00d8, 0x00f6}, {0x00f8, 0x02af}, /* Latin */
        {0x0386, 0x0587},   {0x05d0, 0x05ea}, {0x0620, 0x064a}, /* Greek to Arabic */
        {0x0671, 0x06d3},   {0x0e01, 0x0e44}, {0x0e81, 0x0ec4}, /* Persian, Thai, Lao */
        {0x1000, 0x102a},   {0x10a0, 0x135a}, {0x1780, 0x17b3}, /* Burmese to Khmer */
        {0x1e00, 0x1fbc},   {0x3041, 0x30fa}, {0x3400, 0x9fff}, /* more accents, kana, Han */
        {0xac00, 0xd7a3},   {0xff21, 0xff3a}, {0xff41, 0xff5a}, /* Hangul, wide Latin */
        {0x20000, 0x323af},
    };
    for (size_t i = 0; i < LENGTH(ranges); i++) {
        if (code >= ranges[i][0] && code <= ranges[i][1]) {
            return true;
        }
    }
    /* The scripts of India each take a block of 128, with the letters first and the digits last. */
    return code >= 0x0900 && code <= 0x0dff && code % 128 >= 0x04 && code % 128 <= 0x46;
}

/* What programs write where a number should be. */
static bool is_stand_in(struct span field) {
    static const char *const words[] = {"nan", "inf", "infinity", "null", "none", "true", "false"};
    for (size_t i = 0; i < LENGTH(words); i++) {
        if (span_is(field, words[i])) {
            return true;
        }
    }
    return false;
}

/* Whether a line such as "NaN,0,1" is data, whatever word it starts with. */
static bool is_all_values(struct span line) {
    struct fields fields = fields_of(line);
    uint64_t number;
    for (struct span field; fields_next(&fields, &field);) {
        if (!is_stand_in(field) && !field_to_number(field, &number)) {
            return false;
        }
    }
    return true;
}

/* A row with a typo in it, such as S01 or OO1, must never pass for a title. */
static bool is_title(struct span line) {
    struct span rest = span_skip(line, "\"'");
    size_t letters = 0;
    bool only_lookalikes = true;
    while (!span_is_empty(rest)) {
        uint32_t code;
        size_t length = utf8_decode(rest, &code);
        if (length == 0) {
            length = 1;
            code = (uint8_t)*rest.start; /* Latin-1, as older spreadsheets save it */
        }
        bool foreign = is_foreign_letter(code);
        if (foreign && letters == 0) {
            return true;
        }
        if (!foreign && !is_letter(*rest.start)) {
            break;
        }
        letters++;
        only_lookalikes &= is_one_of(*rest.start, "OoIl");
        rest.start += length;
    }
    return letters >= 3 && !only_lookalikes && !is_all_values(line);
}

static bool is_comment(struct span line) {
    return span_starts_with(line, "# ") || span_is(span_trim_end(line, " \t,;"), "#");
}

/* How many columns ",0,1,2" announces; 0 for any other line. */
static size_t pandas_columns(struct span line) {
    struct fields fields = fields_of(line);
    struct span field;
    if (!fields_next(&fields, &field) || !span_is_empty(field)) {
        return 0;
    }
    size_t count = 0;
    for (uint64_t label; fields_next(&fields, &field); count++) {
        if (!span_to_number(field, &label) || label != count) {
            return 0;
        }
    }
    return count;
}

struct table table_open(struct reader *reader, struct span text) {
    struct table table = {.rest = text};
    for (struct span line; lines_next(&text, &line); table.rest = text) {
        if (is_title(line)) {
            warnings_add(reader->warnings, "Ignored the title line \"%s\".", excerpt(line).text);
        } else if (!is_comment(line)) {
            table.indexed_columns = pandas_columns(line);
            table.rest = table.indexed_columns ? text : table.rest;
            break;
        }
    }
    return table;
}

bool table_strip_index(struct reader *reader, struct table *table, struct span *line) {
    if (table->indexed_columns == 0) {
        return true;
    }
    struct fields fields = fields_of(*line);
    struct span field = *line;
    uint64_t index;
    if (!fields_next(&fields, &field) || !span_to_number(field, &index) ||
        index != table->next_index) {
        return reader_fail(reader, line->start,
                           "The data starts with an empty cell, as a pandas header does, so this "
                           "line should start with the index %zu, not \"%s\".",
                           table->next_index, excerpt(field).text);
    }
    table->next_index++;
    *line = span_skip(fields.rest, " ");
    return true;
}
