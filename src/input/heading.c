/* How it decides. It looks at one line at a time, from the top, and at up to three lines below
 * that. The question is always whether the line could be a row of cells with one slip in it. If it
 * could, it is data, and the slip is reported later. If not, these are tried in order: a label
 * before a row ("Input: 0 1 1"), a header with a corner cell, a header without one, and a title or
 * a comment. A header must have one name for each column of the line below, and an index must count
 * up from 0 or 1 past what a cell can be. Only a title or a comment lets the search go on to the
 * next line. */
#include "input/heading.h"

#include "input/title.h"

#define MOST_TITLES 100

/* A line, looked at as a row. */
struct shape {
    struct span text;
    char separator;
    size_t cells;
    size_t strays; /* that cannot be cells */
    struct span first;
};

static bool is_cell(struct span field, struct cell_rules rules) {
    uint64_t value;
    return field_to_value(field, &value) && value >= rules.least && value <= rules.most;
}

/* Digits with nothing between them. Each character is a cell. */
static void measure_packed(struct shape *shape, struct cell_rules rules) {
    shape->cells = shape->strays = 0;
    for (struct span rest = shape->first; !span_is_empty(rest); shape->cells++) {
        checkpoint();
        uint32_t code;
        shape->strays += !is_digit(*rest.start) || (uint64_t)(*rest.start - '0') > rules.most;
        rest.start += is_digit(*rest.start) ? 1 : max_size(1, utf8_decode(rest, &code));
    }
}

static struct shape shape_of(struct span line, struct cell_rules rules) {
    struct fields fields = fields_of(line);
    struct shape shape = {line, fields.separator, .first = {line.start, line.start}};
    for (struct span field; fields_next(&fields, &field); shape.cells++) {
        shape.first = shape.cells == 0 ? field : shape.first;
        shape.strays += !is_cell(field, rules);
    }
    if (!shape.separator && shape.strays > 0 && rules.width == 0) {
        measure_packed(&shape, rules);
    }
    return shape;
}

size_t count_cells(struct span line, struct cell_rules rules) {
    return shape_of(line, rules).cells;
}

struct opening {
    struct reader *reader;
    struct cell_rules rules;
    struct table table; /* its `rest` starts with the line in question */
    struct span line;
    struct table below; /* the same, from the next line */
};

/* The shape of the line `distance` below the one in question, from 1. No cells if there is none. */
static struct shape shape_below(const struct opening *opening, size_t distance) {
    struct table below = opening->below;
    struct span line = {below.rest.end, below.rest.end};
    while (distance-- > 0) {
        if (!table_peek(&below, &line)) {
            line.start = line.end;
        }
    }
    return shape_of(line, opening->rules);
}

static size_t count_empty_cells(struct span line, char separator) {
    size_t count = 0;
    for (; !span_is_empty(line) && *line.start == separator; count++) {
        line = span_skip((struct span){line.start + 1, line.end}, " ");
    }
    return count;
}

/* A header's corner is empty too, but then the line below starts with an index. */
static void find_margin(struct opening *opening) {
    char separator = *opening->line.start;
    if (opening->table.margin > 0 || !is_one_of(separator, ",;\t")) {
        return;
    }
    struct span next = shape_below(opening, 1).text;
    size_t margin = count_empty_cells(span_is_empty(next) ? opening->line : next, separator);
    opening->table.margin = min_size(margin, count_empty_cells(opening->line, separator));
    opening->table.separator = separator;
    if (opening->table.margin > 0) {
        warnings_add(opening->reader->warnings,
                     "Ignored the empty cells at the start of each line.");
        opening->below = opening->table;
        table_peek(&opening->below, &opening->line);
    }
}

static bool is_row_behind_label(const struct opening *opening) {
    struct shape row = shape_of(after_label(opening->line), opening->rules);
    if (row.cells == 0 || row.strays > (row.cells > 2)) {
        return false;
    }
    struct shape next = shape_below(opening, 1);
    next = span_is_empty(after_label(next.text)) ? next
                                                 : shape_of(after_label(next.text), opening->rules);
    return next.cells == 0 ||
           (next.cells == row.cells && next.separator == row.separator && next.strays <= 1);
}

/* A word and a number, such as "Level 1", stays a title over two columns too. */
static bool is_row_but_for_one_cell(const struct opening *opening) {
    struct shape row = shape_of(opening->line, opening->rules);
    if (row.strays != 1 ||
        (row.cells == 2 && row.separator == ' ' && *opening->line.start != '#')) {
        return false;
    }
    struct shape next = shape_below(opening, 1);
    return next.cells == row.cells && next.separator == row.separator && next.strays == 0;
}

/* Whether the first fields of the next lines count up from 0 or 1, as far as three lines show. */
static bool counts_up(const struct opening *opening, size_t from_distance, uint64_t *first,
                      bool *past_cells) {
    *past_cells = false;
    for (size_t i = 0; i < 3; i++) {
        struct shape row = i + from_distance == 0 ? shape_of(opening->line, opening->rules)
                                                  : shape_below(opening, i + from_distance);
        uint64_t number;
        if (row.cells == 0) {
            return i > 0;
        }
        if (!row.separator || !span_to_number(row.first, &number) ||
            (i == 0 ? number > 1 : number != *first + i)) {
            return false;
        }
        *first = i == 0 ? number : *first;
        *past_cells |= opening->rules.width ? row.cells == opening->rules.width + 1
                                            : number > opening->rules.most;
    }
    return true;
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

/* pandas prints its header indented, and ending where the rows do. A title may be indented too, so
 * for names both must hold. */
static bool is_aligned_over(const struct opening *opening, struct span row, bool are_names) {
    struct span header = opening->line;
    const char *top = opening->table.rest.start;
    while (header.start > top && header.start[-1] == ' ') {
        header.start--;
    }
    size_t indent = (size_t)(opening->line.start - header.start);
    while (row.start[-1] == ' ' && indent > 0) {
        row.start--;
        indent--;
    }
    return indent > 0 && (!are_names || span_length(header) == span_length(row));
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
    uint64_t first = 0;
    bool past_cells;
    bool counting = counts_up(opening, 1, &first, &past_cells);
    bool is_empty = span_is_empty(corner);
    if (labels.count == 0 || !(labels.are_numbers || (is_empty && labels.are_names)) ||
        !(is_empty ||
          (is_name(corner) && !labels.could_be_cells && counting && row.cells == labels.count + 1 &&
           fields.separator == row.separator && labels.count > 1))) {
        return false;
    }
    bool unmistakable = is_empty && !labels.could_be_cells && row.cells == labels.count + 1;
    set_index(&opening->table, unmistakable ? INDEX_ANY : INDEX_COUNTING, counting ? first : 0,
              (struct shape){.cells = labels.count + 1, .separator = fields.separator});
    if (!is_empty) {
        warnings_add(opening->reader->warnings,
                     "Took the line \"%s\" for the names of the columns.",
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
    uint64_t first = 0;
    bool past_cells;
    bool counting = counts_up(opening, 1, &first, &past_cells);
    bool is_marked =
        *opening->line.start == '"' || is_aligned_over(opening, row.text, labels.are_names);
    if (labels.count + 1 == row.cells && is_marked && (counting || is_name(row.first))) {
        set_index(&opening->table, counting ? INDEX_COUNTING : INDEX_ANY, first, row);
    } else if (labels.count != row.cells || labels.count < 2 || fields.separator != row.separator ||
               labels.could_be_cells ||
               /* Two numbers over a grid are its size, and too many over a list are a row with an
                  index. */
               (labels.are_numbers && (opening->rules.width ? labels.count != opening->rules.width
                                                            : labels.count == 2))) {
        return false;
    }
    warnings_add(opening->reader->warnings, "Took the line \"%s\" for the names of the columns.",
                 excerpt(opening->line).text);
    return true;
}

static void find_bare_index(struct opening *opening) {
    uint64_t first = 0;
    bool past_cells;
    if (opening->table.index == INDEX_NONE && fields_of(opening->line).separator &&
        counts_up(opening, 0, &first, &past_cells) && past_cells) {
        set_index(&opening->table, INDEX_COUNTING, first, shape_of(opening->line, opening->rules));
        warnings_add(opening->reader->warnings,
                     "Took the first column for the numbers of the rows.");
    }
}

static bool load_line(struct opening *opening) {
    opening->below = opening->table;
    return table_peek(&opening->below, &opening->line);
}

static void pass_line(struct opening *opening) {
    opening->table.heading = opening->line;
    opening->table.rest = opening->below.rest;
}

/* Passes over the line if it is a title or a comment. */
static bool pass_title(struct opening *opening, size_t *titles) {
    struct span line = opening->line;
    bool is_title = starts_as_title(line) && ++*titles <= MOST_TITLES;
    if (!is_title && !is_comment(line)) {
        return false;
    }
    /* A lone "#" is a comment in what numpy writes, but over one column it could be a cell. */
    bool is_lone = !is_title && span_is_empty(span_skip(line, "#,; \t"));
    if (is_row_but_for_one_cell(opening) && !is_lone) {
        return false;
    }
    if (is_title || (is_lone && shape_below(opening, 1).cells == 1 &&
                     !is_comment(shape_below(opening, 1).text))) {
        warnings_add(opening->reader->warnings, "Ignored the title line \"%s\".",
                     excerpt(line).text);
    }
    pass_line(opening);
    return true;
}

struct table table_open(struct reader *reader, struct span text, struct cell_rules rules) {
    struct opening opening = {reader, rules, .table = {text, .heading = {text.start, text.start}}};
    size_t titles = 0;
    while (!reader->is_flattened && load_line(&opening)) {
        find_margin(&opening);
        bool is_indented = opening.line.start > text.start && opening.line.start[-1] == ' ';
        if (is_digit(*opening.line.start) && !is_indented && !fields_of(opening.line).separator) {
            break; /* a count of cases, or a row of digits */
        }
        if (is_row_behind_label(&opening)) {
            struct span label = span_trim_end(
                (struct span){opening.line.start, after_label(opening.line).start}, " \t");
            warnings_add(reader->warnings, "Ignored the label \"%s\".", excerpt(label).text);
            opening.table.is_labelled = true;
            break;
        }
        struct shape row =
            *opening.line.start == '#' ? (struct shape){0} : shape_below(&opening, 1);
        if (row.cells > 0 && row.strays <= 1 + row.cells / 2 &&
            (take_header_with_corner(&opening, row) || take_plain_header(&opening, row))) {
            pass_line(&opening);
            if (load_line(&opening)) {
                find_bare_index(&opening);
            }
            break;
        }
        if (!pass_title(&opening, &titles)) {
            find_bare_index(&opening);
            break;
        }
    }
    return opening.table;
}
