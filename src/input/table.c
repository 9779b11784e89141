#include "input/table.h"

#define MOST_TITLES 100

/* What programs write where a number should be. */
#define STAND_INS "nan|inf|infinity|null|none|true|false"

/* Whether a line such as "NaN,0,1" is data, whatever word it starts with. */
static bool is_all_values(struct span line) {
    struct fields fields = fields_of(line);
    uint64_t number;
    for (struct span field; fields_next(&fields, &field);) {
        if (!span_is_among(field, STAND_INS, NULL) && !field_to_number(field, &number)) {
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
    while (!span_is_empty(rest) && !should_stop()) {
        uint32_t code = 0;
        size_t length = utf8_decode(rest, &code);
        /* Older spreadsheets save Latin-1. Such a byte may be damage too, so it needs a word. */
        code = length > 0 ? code : (uint8_t)*rest.start;
        bool foreign = code >= 0x80 && is_any_letter(code);
        if (foreign && length > 0 && letters == 0) {
            return true;
        }
        if (!foreign && !is_letter(*rest.start)) {
            break;
        }
        letters++;
        only_lookalikes &= is_one_of(*rest.start, "OoIl");
        rest.start += max_size(length, 1);
    }
    return letters >= 3 && !only_lookalikes && !is_all_values(line);
}

static bool is_comment(struct span line) {
    return span_starts_with(line, "# ") || span_is(span_trim_end(line, " \t,;"), "#");
}

/* How many columns ",0,1,2" announces; 0 for any other line. */
static size_t pandas_columns(struct fields fields) {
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
    size_t titles = 0;
    for (struct span line; lines_next(&text, &line); table.rest = text) {
        if (is_title(line) && ++titles <= MOST_TITLES) {
            warnings_add(reader->warnings, "Ignored the title line \"%s\".", excerpt(line).text);
        } else if (!is_comment(line)) {
            struct fields fields = fields_of(line);
            table.indexed_columns = pandas_columns(fields);
            table.separator = fields.separator;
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
    size_t count = 0;
    while (fields.separator == table->separator && fields_next(&fields, &field)) {
        count++;
    }
    return count == table->indexed_columns ||
           reader_fail(
               reader, line->start,
               "The pandas header lists %zu column%s with %s between, and this line differs.",
               table->indexed_columns, plural(table->indexed_columns),
               separator_name(table->separator));
}
