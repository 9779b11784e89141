#include "input/table.h"

#include "input/title.h"

static bool strip_margin(const struct table *table, struct span *line) {
    for (size_t i = 0; i < table->margin; i++) {
        checkpoint();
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

/* Finding the heading
 *
 * How it decides. It looks at one line at a time, from the top, and at up to four lines below that.
 * If the line could be a row of cells with one typo in it, it is data, and the typo is reported
 * later. If not, these are tried in order: a label before a row ("Input: 0 1 1"), a header with a
 * corner cell, a header without one, and a title or a comment. Only a title or a comment lets the
 * search go on to the next line.
 *
 * Numbers that count up are a header or an index if two of them cannot be cells. With only one,
 * that may be the typo, and the text is refused. */

#define MAX_TITLES 100

/* A line, looked at as a row. */
struct shape {
    struct span text;
    char separator;
    size_t cells;
    size_t invalid_cells; /* that cannot be cells */
    struct span last_invalid;
    struct span first;
};

static bool is_cell(struct span field, struct cell_rules rules) {
    uint64_t value;
    return field_to_value(field, &value) && value >= rules.min && value <= rules.max;
}

/* Digits with nothing between them. Each character is a cell. */
static void measure_packed(struct shape *shape, struct cell_rules rules) {
    shape->cells = shape->invalid_cells = 0;
    for (struct span rest = shape->first; !span_is_empty(rest); shape->cells++) {
        checkpoint();
        uint32_t code;
        if (!is_digit(*rest.start) || (uint64_t)(*rest.start - '0') > rules.max) {
            shape->invalid_cells++;
            shape->last_invalid = (struct span){rest.start, rest.start + 1};
        }
        rest.start += is_digit(*rest.start) ? 1 : max_size(1, utf8_decode(rest, &code));
    }
}

static struct shape shape_of(struct span line, struct cell_rules rules) {
    struct fields fields = fields_of(line);
    struct shape shape = {line, fields.separator, .first = {line.start, line.start}};
    for (struct span field; fields_next(&fields, &field); shape.cells++) {
        shape.first = shape.cells == 0 ? field : shape.first;
        if (!is_cell(field, rules)) {
            shape.invalid_cells++;
            shape.last_invalid = field;
        }
    }
    if (!shape.separator && shape.invalid_cells > 0 && rules.width == 0) {
        measure_packed(&shape, rules);
    }
    return shape;
}

size_t count_cells(struct span line, struct cell_rules rules) {
    return shape_of(line, rules).cells;
}

enum row_match table_match_rows(struct table table, struct cell_rules rules, const char **typo) {
    struct shape first = {0};
    size_t invalid_cells = 0;
    struct span line;
    for (size_t lines = 0; (lines < 4 || invalid_cells > 0) && table_peek(&table, &line); lines++) {
        struct shape row = shape_of(line, rules);
        first = lines == 0 ? row : first;
        invalid_cells += row.invalid_cells;
        *typo = row.invalid_cells > 0 ? row.last_invalid.start : *typo;
        if (invalid_cells > 1 || span_length(row.last_invalid) > 1 || row.cells != first.cells ||
            row.separator != first.separator) {
            return NOT_ROWS;
        }
    }
    return invalid_cells > 0 ? ROWS_WITH_A_TYPO : ROWS;
}

struct opening {
    struct reader *reader;
    struct cell_rules rules;
    struct table table; /* its `rest` starts with the line in question */
    struct span line;
    struct table below; /* the same, from the next line */
};

/* The shape of the line `distance` below the one in question. No cells if there is none. */
static struct shape shape_below(const struct opening *opening, size_t distance) {
    struct table below = opening->below;
    struct span line = opening->line;
    while (distance-- > 0) {
        if (!table_peek(&below, &line)) {
            line = (struct span){below.rest.end, below.rest.end};
        }
    }
    return shape_of(line, opening->rules);
}

static size_t count_empty_cells(struct span line, char separator) {
    size_t count = 0;
    for (; !span_is_empty(line) && *line.start == separator; count++) {
        checkpoint();
        line = span_skip((struct span){line.start + 1, line.end}, " ");
    }
    return count;
}

/* A header's corner is empty too, but then the line below starts with an index. So it takes two
 * lines to show a margin: in a sheet of one row, the other is an empty one above. */
static void find_margin(struct opening *opening) {
    char separator = *opening->line.start;
    if (opening->table.margin > 0 || !is_one_of(separator, ",;\t")) {
        return;
    }
    struct span other = shape_below(opening, 1).text;
    if (span_is_empty(other)) {
        other = span_skip((struct span){opening->table.rest.start, opening->line.start}, " \r\n");
    }
    opening->table.margin =
        min_size(count_empty_cells(other, separator), count_empty_cells(opening->line, separator));
    opening->table.separator = separator;
    if (opening->table.margin > 0) {
        warnings_add(opening->reader->warnings,
                     "Ignored the empty cells at the start of each line.");
        opening->below = opening->table;
        table_peek(&opening->below, &opening->line);
    }
}

static bool is_like(struct shape row, struct shape next) {
    return next.cells == row.cells && next.separator == row.separator && next.invalid_cells == 0;
}

/* What follows a label such as "Input:" or "grid=" at the start of a line; empty if there is none.
 * Any other word could start a title, as in "Level: 101". */
static struct span after_label(struct span line, struct cell_rules rules) {
    struct span rest = line;
    struct span word = span_take_word(&rest, ":= \t");
    rest = span_skip(rest, " \t");
    bool is_label = word.start == line.start && span_is_among(word, rules.labels, NULL) &&
                    !span_is_empty(rest) && is_one_of(*rest.start, ":=");
    return span_skip((struct span){is_label ? rest.start + 1 : line.end, line.end}, " \t");
}

/* Skips a label if a row follows it, even one with a typo in it or in the row below. */
static bool skip_label(struct opening *opening) {
    struct shape row = shape_of(after_label(opening->line, opening->rules), opening->rules);
    if (row.cells == 0) {
        return false;
    }
    struct shape next = shape_below(opening, 1);
    bool is_as_wide =
        next.cells == 0 || (next.cells == row.cells && next.separator == row.separator);
    bool is_a_cell_off = row.cells > 1 && next.separator == row.separator &&
                         (row.cells + 1 == next.cells || row.cells == next.cells + 1);
    if (!(is_as_wide && row.invalid_cells + next.invalid_cells <= 1) &&
        !(is_a_cell_off && row.invalid_cells + next.invalid_cells == 0) &&
        !(next.invalid_cells == 0 && is_written_like(row.text, next.text)) &&
        !(row.invalid_cells == 0 && is_written_like(next.text, row.text))) {
        return false;
    }
    struct span label = span_trim_end((struct span){opening->line.start, row.text.start}, " \t");
    warnings_add(opening->reader->warnings, "Ignored the label \"%s\".", excerpt(label).text);
    opening->table.rest.start = row.text.start;
    return true;
}

/* Whether the line is like the row below but for one cell. A word and a number, such as "Level 1",
 * stay a title over two columns too. */
static bool is_row_with_typo(const struct opening *opening) {
    struct shape row = shape_below(opening, 0);
    struct shape next = shape_below(opening, 1);
    bool is_word_and_number = row.cells == 2 && row.separator == ' ';
    return (row.invalid_cells == 1 && !is_word_and_number && is_like(row, next)) ||
           (next.invalid_cells == 0 && is_written_like(row.text, next.text));
}

static bool is_row_of_booleans(struct shape row) {
    return row.cells > 0 && row.invalid_cells == 0 && is_letter(*row.first.start);
}

/* True and False are words, so a typo in one looks like a title, a label or a name. The typo may be
 * a line break, and then the next whole row is two lines below. */
static bool is_boolean_with_typo(const struct opening *opening) {
    if (!starts_nearly_as_boolean(opening->line)) {
        return false;
    }
    struct shape next = shape_below(opening, 1);
    return next.cells == 0 || is_row_of_booleans(next) ||
           is_row_of_booleans(shape_below(opening, 2));
}

/* The first fields of some lines. */
struct first_column {
    bool counts_up; /* from 0 or 1, as far as four lines show */
    uint64_t first;
    size_t invalid_cells; /* that cannot be cells, for their value or for being one too many */
    const char *last_invalid;
};

static struct first_column read_first_column(const struct opening *opening, size_t distance) {
    struct first_column column = {0};
    struct cell_rules rules = opening->rules;
    for (size_t i = 0; i < 4; i++) {
        struct shape row = shape_below(opening, distance + i);
        uint64_t number = 0;
        if (row.cells == 0) {
            break;
        }
        column.counts_up = row.separator && span_to_number(row.first, &number) &&
                           (i == 0 ? number <= 1 : number == column.first + i);
        if (!column.counts_up) {
            column.counts_up = column.invalid_cells > 1; /* then the fault is in the index */
            break;
        }
        column.first = i == 0 ? number : column.first;
        if (rules.width ? row.cells == rules.width + 1 : number > rules.max) {
            column.invalid_cells++;
            column.last_invalid = row.first.start;
        }
    }
    return column;
}

/* The fields of a header, but for its corner. */
struct labels {
    size_t count;
    bool are_names, are_numbers; /* all of them; the numbers count up from 0 or 1 */
    bool could_be_cells;
};

static struct labels read_labels(struct fields fields, struct cell_rules rules) {
    struct labels labels = {0, true, true, true};
    struct span before = {fields.rest.start, fields.rest.start};
    uint64_t number = 0;
    uint64_t first = 0;
    for (struct span field; fields_next(&fields, &field); before = field, labels.count++) {
        labels.are_names &= is_name(field) && !span_equals(field, before);
        labels.are_numbers &=
            span_to_number(field, &number) &&
            (labels.count ? number == first + labels.count : (first = number) <= 1);
        labels.could_be_cells &= is_cell(field, rules);
    }
    return labels;
}

/* Whether the header is indented further than the row, as pandas prints it. `is_doubtful` says that
 * the header could also be an indented title, or a row that lacks its first cell. Then it must end
 * in the same column as the row, too. */
static bool is_aligned_over(const struct opening *opening, struct span row, bool is_doubtful) {
    struct span header = opening->line;
    const char *top = opening->table.rest.start;
    header.start = span_trim_end((struct span){top, header.start}, " ").end;
    const char *row_start = span_trim_end((struct span){top, row.start}, " ").end;
    bool is_further_in = opening->line.start - header.start > row.start - row_start;
    row.start = row_start;
    return is_further_in && (!is_doubtful || span_length(header) == span_length(row));
}

static void set_index(struct table *table, enum index_kind kind, uint64_t first, struct shape row) {
    table->index = kind;
    table->next_index = first;
    table->columns = row.cells - 1;
    table->separator = row.separator;
}

/* A header with a corner cell over the index: empty, or the index's own name. */
static bool take_header_with_corner(struct opening *opening, struct shape row) {
    struct fields fields = fields_of(opening->line);
    struct span corner;
    if (!fields_next(&fields, &corner)) {
        return false;
    }
    struct labels labels = read_labels(fields, opening->rules);
    struct first_column index = read_first_column(opening, 1);
    bool is_empty = span_is_empty(corner);
    if (labels.count == 0 || !(labels.are_numbers || (is_empty && labels.are_names)) ||
        !(is_empty || (is_name(corner) && !labels.could_be_cells && index.counts_up &&
                       row.cells == labels.count + 1 && fields.separator == row.separator &&
                       labels.count > 1))) {
        return false;
    }
    bool unmistakable = is_empty && !labels.could_be_cells && row.cells == labels.count + 1;
    set_index(&opening->table, unmistakable ? INDEX_ANY : INDEX_COUNTING, index.first,
              (struct shape){.cells = labels.count + 1, .separator = fields.separator});
    if (!is_empty) {
        warnings_add(opening->reader->warnings, "Read the line \"%s\" as a header.",
                     excerpt(opening->line).text);
    }
    return true;
}

/* A header with a name for each column: for the index too, or for all but that. */
static bool take_plain_header(struct opening *opening, struct shape row) {
    struct fields fields = fields_of(opening->line);
    struct labels labels = read_labels(fields, opening->rules);
    if (!(labels.are_names || labels.are_numbers) || !row.separator) {
        return false;
    }
    struct first_column index = read_first_column(opening, 1);
    bool is_marked = *opening->line.start == '"' ||
                     (index.invalid_cells > 1 && !opening->rules.width) ||
                     is_aligned_over(opening, row.text, labels.are_names || labels.could_be_cells);
    if (labels.count + 1 == row.cells && is_marked && (index.counts_up || is_name(row.first))) {
        set_index(&opening->table, index.counts_up ? INDEX_COUNTING : INDEX_ANY, index.first, row);
    } else if (labels.count != row.cells || labels.count < 2 || fields.separator != row.separator ||
               labels.could_be_cells ||
               (starts_as_title(opening->line) && starts_as_title(row.text)) ||
               /* Two numbers over a grid are its size, and too many over a list are a row with an
                * index. */
               (labels.are_numbers && (opening->rules.width ? labels.count != opening->rules.width
                                                            : labels.count == 2))) {
        return false;
    }
    warnings_add(opening->reader->warnings, "Read the line \"%s\" as a header.",
                 excerpt(opening->line).text);
    return true;
}

/* Refuses a header of numbers that could be a row with one typo. That cannot go unnoticed where the
 * puzzle has a fixed size, as Bob's list has: dropping a row leaves one too few. */
static bool check_header(const struct opening *opening) {
    struct shape header = shape_below(opening, 0);
    return opening->rules.width || opening->table.index != INDEX_NONE || header.invalid_cells > 1 ||
           reader_fail(
               opening->reader, header.last_invalid.start,
               "The line \"%s\" could number the columns, or be a row with a typo. If it is "
               "a row, make the 2 a 0 or a 1. If it is a header, remove it, or give the "
               "columns names, as in a,b,c.",
               excerpt(header.text).text);
}

static bool find_bare_index(struct opening *opening) {
    if (opening->table.index != INDEX_NONE || !fields_of(opening->line).separator) {
        return true;
    }
    struct first_column index = read_first_column(opening, 0);
    if (!index.counts_up || index.invalid_cells == 0) {
        return true;
    }
    if (index.invalid_cells == 1 && !opening->rules.width) {
        return reader_fail(opening->reader, index.last_invalid,
                           "The first column could number the rows, or be cells with a typo. If it "
                           "is cells, make this 2 a 0 or a 1. If it is an index, remove it, or put "
                           "a header with an empty corner above, as in ,a,b.");
    }
    set_index(&opening->table, INDEX_COUNTING, index.first, shape_below(opening, 0));
    warnings_add(opening->reader->warnings, "Read the first column as an index of row numbers.");
    return true;
}

static bool load_line(struct opening *opening) {
    opening->below = opening->table;
    return table_peek(&opening->below, &opening->line);
}

/* Skips the line if it is a title or a comment. */
static bool skip_title(struct opening *opening, size_t *titles) {
    struct span line = opening->line;
    bool is_title = starts_as_title(line) && ++*titles <= MAX_TITLES;
    if (!is_title && !is_comment(line)) {
        return false;
    }
    /* numpy writes a lone "#" too, but over cells so long that it is no typo for one. */
    bool is_numpys =
        span_length(line) == 1 && span_length(shape_below(opening, 1).first) > strlen("False");
    if (is_row_with_typo(opening) && !is_numpys) {
        return false;
    }
    if (is_title) {
        warnings_add(opening->reader->warnings, "Ignored the title line \"%s\".",
                     excerpt(line).text);
    }
    opening->table.rest = opening->below.rest;
    opening->table.prose.end = line.end;
    return true;
}

static bool skip_heading(struct opening *opening) {
    const char *top = opening->table.rest.start;
    for (size_t titles = 0; load_line(opening);) {
        find_margin(opening);
        struct span line = opening->line;
        bool is_indented = line.start > top && line.start[-1] == ' ';
        if ((is_digit(*line.start) && !is_indented && !fields_of(line).separator) ||
            is_boolean_with_typo(opening) || skip_label(opening)) {
            break; /* at a count of cases, or a row */
        }
        struct shape row = *line.start == '#' ? (struct shape){0} : shape_below(opening, 1);
        if (row.cells > 0 && row.invalid_cells <= 1 + row.cells / 2 &&
            (take_header_with_corner(opening, row) || take_plain_header(opening, row))) {
            if (!check_header(opening)) {
                return false;
            }
            opening->table.rest = opening->below.rest;
            opening->table.header = opening->line;
            return !load_line(opening) || find_bare_index(opening);
        }
        if (!skip_title(opening, &titles)) {
            return find_bare_index(opening);
        }
    }
    return true;
}

bool table_open(struct reader *reader, struct span text, struct cell_rules rules,
                struct table *table) {
    struct span none = {text.start, text.start};
    struct span prose = reader->array ? reader->array->prose : none;
    struct opening opening = {reader, rules,
                              .table = {.rest = text, .prose = prose, .header = none}};
    bool ok = reader->array || skip_heading(&opening);
    *table = opening.table;
    return ok;
}
