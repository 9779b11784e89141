#include "input/table.h"

static bool strip_margin(const struct table *table, struct span *line) {
    for (size_t i = 0; i < table->margin; i++) {
        if (span_is_empty(*line) || *line->start != table->separator) {
            return false;
        }
        *line = span_skip((struct span){line->start + 1, line->end}, " ");
    }
    return true;
}

bool table_peek(struct table *table, struct span *line) {
    bool found = lines_next(&table->rest, line);
    if (found) {
        strip_margin(table, line);
    }
    return found;
}

static bool strip_index(struct reader *reader, struct table *table, struct span *line) {
    struct fields fields = fields_of(*line);
    struct span field = *line;
    uint64_t index;
    if (!fields_next(&fields, &field) ||
        (table->index == INDEX_COUNTING &&
         (!span_to_number(field, &index) || index != table->next_index))) {
        return reader_fail(reader, line->start,
                           "The first column numbers the rows, so this line should start with the "
                           "index %zu, not \"%s\".",
                           table->next_index, excerpt(field).text);
    }
    table->next_index++;
    *line = span_skip(fields.rest, " ");
    size_t count = 0;
    while (fields.separator == table->separator && fields_next(&fields, &field)) {
        count++;
    }
    return count == table->columns ||
           reader_fail(
               reader, line->start,
               "The table has an index and %zu column%s, with %s between, and this line differs.",
               table->columns, plural(table->columns), separator_name(table->separator));
}

bool table_strip(struct reader *reader, struct table *table, struct span *line) {
    const char *start = line->start;
    if (!strip_margin(table, line)) {
        return reader_fail(reader, start,
                           "The lines above start with %zu empty cell%s, and this one does not.",
                           table->margin, plural(table->margin));
    }
    return table->index == INDEX_NONE || strip_index(reader, table, line);
}
