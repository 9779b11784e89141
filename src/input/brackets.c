#include "input/brackets.h"

#include "input/lines.h"
#include "input/title.h"

#define OPENERS "[{("
#define CLOSERS "]})"
#define MAX_DEPTH 8
#define MAX_NAME_LENGTH 200

/* Stands where a row ends if the array proves to be flat, as MATLAB's is. */
#define FLAT_BREAK '\v'

struct group {
    const char *opening;
    enum {
        HOLDS_NOTHING,
        HOLDS_CELLS,
        HOLDS_ROWS,
        HOLDS_TABLE,
    } holds;
};

struct scan {
    struct reader *reader;
    const char *line_name;
    struct span text, rest;
    char *out;
    size_t depth;
    struct group groups[MAX_DEPTH + 1]; /* the first stands for the whole text */
    struct printed_array *array;
    size_t rows, flat_breaks;
    const char *row_start;   /* the first cell since the last row ended; or NULL */
    bool is_line_empty;      /* so far, but for a comment */
    struct span first_group; /* that holds cells, without its opening bracket */
    enum read_result failure;
    bool is_nested;          /* a row is in brackets that are more than a function's */
    const char *long_string; /* the first of more than one character */
    char last;               /* a bracket, a quote, a comma, or 0 after a bare cell */
    char before_comma;
};

bool brackets_hold_object(struct span text) {
    struct span inside = span_skip(text, "[{" WHITE_SPACE);
    return span_find((struct span){text.start, inside.start}, '{') && !is_digit(*inside.start) &&
           span_find(text, ':');
}

const char *brackets_find(struct span text) {
    if (span_find(text, '\0')) {
        return NULL;
    }
    struct span line;
    do {
        if (!lines_next(&text, &line)) {
            return NULL;
        }
    } while (is_comment(line) || span_starts_with(line, "//"));
    struct span rest = span_skip((struct span){line.start, text.end}, WHITE_SPACE);
    const char *end = line.start + min_size(span_length(line), MAX_NAME_LENGTH);
    const char *equals = span_find((struct span){line.start, end}, '=');
    bool is_named = is_letter(*rest.start) || *rest.start == '_';
    if (is_named && equals && !span_find((struct span){line.start, equals}, ',')) {
        rest.start = equals + 1;
    }
    for (size_t length = 0; is_named && length < MAX_NAME_LENGTH && !span_is_empty(rest);
         length++) {
        bool is_type = span_starts_with(rest, "[]");
        if (!is_type && !is_letter(*rest.start) && !is_digit(*rest.start) &&
            !is_one_of(*rest.start, "_.:<-!" WHITE_SPACE)) {
            break;
        }
        rest.start += 1 + is_type;
    }
    return !span_is_empty(rest) && is_one_of(*rest.start, OPENERS) ? rest.start : NULL;
}

static char *out_at(const struct scan *scan, const char *at) {
    return scan->out + (at - scan->text.start);
}

static void keep_prose(struct scan *scan, struct span prose) {
    char *out = out_at(scan, prose.start) + span_length(scan->text);
    memcpy(out, prose.start, span_length(prose));
    if (prose.end < scan->text.end) {
        out[span_length(prose)] = '\n';
    }
}

/* A row of a flat array would end at `at`, if one has started. */
static void break_row(struct scan *scan, const char *at) {
    if (!scan->row_start) {
        return;
    }
    if (scan->rows + scan->flat_breaks == 0) {
        scan->array->first_row = (struct span){scan->row_start, at + 1};
    }
    *out_at(scan, at) = FLAT_BREAK;
    scan->flat_breaks++;
    scan->row_start = NULL;
}

static bool unexpected(struct scan *scan) {
    struct span rest = scan->rest;
    struct span token = span_take_word(&rest, WHITE_SPACE ",;" OPENERS CLOSERS);
    token = token.start == scan->rest.start ? token
                                            : (struct span){scan->rest.start, scan->rest.start + 1};
    return scan->groups[scan->depth].holds == HOLDS_CELLS
               ? reader_fail(scan->reader, token.start,
                             "Found \"%s\" where the %s should go on with a number, or end.",
                             excerpt(token).text, scan->line_name)
               : reader_fail(
                     scan->reader, token.start,
                     "Found \"%s\" where the array should go on with a %s in brackets, or end.",
                     excerpt(token).text, scan->line_name);
}

static bool open_group(struct scan *scan) {
    if (scan->depth == MAX_DEPTH || scan->groups[scan->depth].holds == HOLDS_CELLS) {
        return unexpected(scan);
    }
    scan->groups[++scan->depth] = (struct group){scan->rest.start++, HOLDS_NOTHING};
    return true;
}

/* Makes the innermost group, which has ended, a part of the one around it. */
static bool leave_group(struct scan *scan) {
    struct group group = scan->groups[scan->depth--];
    struct group *outer = &scan->groups[scan->depth];
    bool is_row = group.holds == HOLDS_CELLS;
    if (outer->holds != HOLDS_NOTHING && !(is_row && outer->holds == HOLDS_ROWS)) {
        scan->failure = READ_REFUSED;
        return reader_fail(scan->reader, group.opening,
                           "A second table starts here. Send one at a time.");
    }
    if (scan->depth > 0 && *outer->opening == '{' && *group.opening == '(') {
        scan->failure = READ_REFUSED;
        return reader_fail(scan->reader, outer->opening,
                           "This could be a Python set, which has no order. If the order is right, "
                           "put square brackets in place of the curly ones.");
    }
    outer->holds = is_row ? HOLDS_ROWS : HOLDS_TABLE;
    scan->rows += is_row;
    scan->is_nested |=
        is_row && scan->depth > 0 && (*outer->opening != '(' || *group.opening == '(');
    return true;
}

static bool close_group(struct scan *scan) {
    const char *at = scan->rest.start;
    if (scan->depth == 0) {
        return reader_fail(scan->reader, at, "This \"%c\" closes no bracket.", *at);
    }
    struct group group = scan->groups[scan->depth];
    if (*at != (*group.opening == '[' ? ']' : *group.opening == '{' ? '}' : ')')) {
        return reader_fail(scan->reader, at, "This \"%c\" does not match the \"%c\" that is open.",
                           *at, *group.opening);
    }
    if (group.holds == HOLDS_NOTHING) {
        return reader_fail(scan->reader, at, "These brackets are empty, but should hold a %s.",
                           scan->line_name);
    }
    if (scan->rows == 0) {
        scan->first_group = (struct span){group.opening + 1, at + 1};
    }
    *out_at(scan, scan->rest.start++) = '\n';
    scan->row_start = NULL;
    return leave_group(scan);
}

static bool take_string(struct scan *scan) {
    const char *opening = scan->rest.start;
    struct span inside = {opening + 1, opening + 1};
    for (; inside.end < scan->rest.end && *inside.end != *opening; inside.end++) {
        checkpoint();
        if (*inside.end < ' ' || *inside.end > '~' || *inside.end == '\\') {
            break;
        }
    }
    struct group *group = &scan->groups[scan->depth];
    if (inside.end == scan->rest.end || *inside.end != *opening || span_is_empty(inside) ||
        scan->depth == 0 || group->holds > HOLDS_CELLS) {
        return unexpected(scan);
    }
    scan->rest.start = inside.end + 1;
    memcpy(out_at(scan, inside.start), inside.start, span_length(inside));
    scan->row_start = inside.start;
    break_row(scan, inside.end);
    scan->long_string = scan->long_string || span_length(inside) == 1 ? scan->long_string : opening;
    group->holds = HOLDS_CELLS;
    return true;
}

static bool take_word(struct scan *scan) {
    struct group *group = &scan->groups[scan->depth];
    struct span rest = scan->rest;
    struct span word = span_take_word(&rest, WHITE_SPACE ",;:\"'" OPENERS CLOSERS);
    if (span_starts_with(word, "...") || span_starts_with(word, "\u2026")) {
        scan->failure = READ_REFUSED;
        return reader_fail(scan->reader, word.start,
                           "Part of the array is left out here, as when numpy prints a large one. "
                           "Save all of it with numpy.savetxt.");
    }
    /* Such as dtype=int8. */
    bool is_argument = group->holds >= HOLDS_ROWS && scan->depth > 0 && *group->opening == '(' &&
                       is_letter(*word.start) && span_find(word, '=');
    if (is_argument) {
        for (size_t open = 1; !span_is_empty(rest) &&
                              (open += (size_t)(*rest.start == '(') - (*rest.start == ')')) > 0;) {
            checkpoint();
            rest.start++;
        }
    } else if (word.start != scan->rest.start || span_is_empty(word) || scan->depth == 0 ||
               group->holds > HOLDS_CELLS) {
        return unexpected(scan);
    } else {
        memcpy(out_at(scan, word.start), word.start, span_length(word));
        group->holds = HOLDS_CELLS;
        scan->row_start = scan->row_start ? scan->row_start : word.start;
    }
    scan->rest = rest;
    return true;
}

/* A comment may only follow a row, so that a stray "#" drops no cells. */
static bool starts_comment(const struct scan *scan) {
    bool follows_string =
        is_one_of(scan->last, "\"'") || (scan->last == ',' && is_one_of(scan->before_comma, "\"'"));
    bool in_row = scan->groups[scan->depth].holds == HOLDS_CELLS && !follows_string;
    return !in_row && scan->rows + scan->flat_breaks > 0 &&
           (span_starts_with(scan->rest, "//") || is_one_of(*scan->rest.start, "#%"));
}

/* A line break after a comma only wraps a long row. Outside all brackets an empty line is kept, as
 * it may stand between two tables. */
static void take_gap(struct scan *scan) {
    const char *at = scan->rest.start++;
    bool ends_line = *at == '\n' || (*at == '\r' && !span_starts_with(scan->rest, "\n"));
    if (*at == ';' || (is_line_break(*at) && scan->last != ',')) {
        break_row(scan, at);
    }
    if (ends_line && scan->is_line_empty && scan->depth == 0) {
        *out_at(scan, at) = '\n';
    }
    scan->is_line_empty |= ends_line;
}

static bool take_token(struct scan *scan) {
    char byte = *scan->rest.start;
    if (is_space(byte) || byte == ';') {
        take_gap(scan);
        return true;
    }
    if (starts_comment(scan)) {
        keep_prose(scan, span_take_word(&scan->rest, "\r\n"));
        return true;
    }
    scan->is_line_empty = false;
    if (byte == ',' && is_one_of(scan->last, "," OPENERS)) {
        return reader_fail(scan->reader, scan->rest.start, "There is nothing before this comma.");
    }
    scan->before_comma = scan->last;
    scan->last = (char)(is_one_of(byte, ",\"'" OPENERS CLOSERS) ? byte : '\0');
    scan->rest.start += byte == ',';
    return byte == ',' || (is_one_of(byte, OPENERS)   ? open_group(scan)
                           : is_one_of(byte, CLOSERS) ? close_group(scan)
                           : is_one_of(byte, "\"'")   ? take_string(scan)
                                                      : take_word(scan));
}

/* numpy prints a flat array with no commas, and wraps it before the 76th character of a line. */
static bool may_be_wrapped(const struct scan *scan, const char *first) {
    const char *end = scan->array->first_row.end - 1;
    return is_line_break(*end) && end - first >= 70 && end - first <= 75;
}

static bool finish(struct scan *scan, const char *first, bool is_flat) {
    if (scan->depth > 0) {
        return reader_fail(scan->reader, scan->text.end,
                           "The text ends while a \"%c\" is still open. Is it cut off?",
                           *scan->groups[scan->depth].opening);
    }
    scan->failure = READ_REFUSED;
    if (is_flat && (scan->flat_breaks == 0 || may_be_wrapped(scan, first))) {
        return reader_fail(
            scan->reader, first,
            "A flat array does not say where its %ss end. Put each %s in brackets of its own.",
            scan->line_name, scan->line_name);
    }
    return is_flat || !scan->long_string ||
           reader_fail(scan->reader, scan->long_string,
                       "This string is inside a %s, so it can be only one number. Send one table "
                       "at a time.",
                       scan->line_name);
}

enum read_result brackets_flatten(struct reader *reader, struct span text, const char *first,
                                  const char *line_name, char *out, struct printed_array *array) {
    size_t length = span_length(text);
    *array = (struct printed_array){.prose = {out + length, out + 2 * length}};
    struct scan scan = {reader,
                        line_name,
                        text,
                        {first, text.end},
                        fill_bytes(out, ' ', 2 * length),
                        .array = array,
                        .failure = READ_UNRECOGNISED};
    keep_prose(&scan, (struct span){text.start, first});
    while (!span_is_empty(scan.rest)) {
        checkpoint();
        if (!take_token(&scan)) {
            return scan.failure;
        }
    }
    bool is_flat = scan.rows == 1 && !scan.is_nested;
    if (!finish(&scan, first, is_flat)) {
        return scan.failure;
    }
    array->first_row = is_flat ? array->first_row : scan.first_group;
    for (char *at = out; (at = memchr(at, FLAT_BREAK, length - (size_t)(at - out)));) {
        checkpoint();
        *at = is_flat ? '\n' : ' ';
    }
    return READ_DONE;
}
