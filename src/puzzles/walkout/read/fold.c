#include "puzzles/walkout/read/fold.h"

#include "base/util.h"
#include "input/lines.h"
#include "puzzles/walkout/read/spellings.h"

#define FEWEST_CELLS 8

#define RING 16384 /* digits: a power of two */
#define AT_ONCE 256

struct scan {
    struct span rest;
    char *digits;
    size_t wrap; /* the digit of cell i goes to i & wrap */
    size_t cells;
};

static inline char *next_digit(const struct scan *scan) {
    return scan->digits + (scan->cells & scan->wrap);
}

static inline const char *skip_space(const char *at) {
    while (is_space(*at)) {
        at++;
    }
    return at;
}

/* Reads 0, 1, 0.0, 1.0, "0", "1", false or true, and returns its length, or 0. */
static inline size_t read_cell(const char *at, bool *digit) {
    *digit = *at == '1' || *at == 't' || (*at == '"' && at[1] == '1');
    if (*at == '0' || *at == '1') {
        return at[1] == '.' && at[2] == '0' ? 3 : 1;
    }
    if (*at == '"') {
        return (at[1] == '0' || at[1] == '1') && at[2] == '"' ? 3 : 0;
    }
    return strncmp(at, "true", 4) == 0 ? 4 : strncmp(at, "false", 5) == 0 ? 5 : 0;
}

/* Takes cells four at a time while they read like "0,1,1,0,", as most do. */
static inline void take_compact(struct scan *scan) {
    const uint64_t any_digits = UINT64_C(0xfffefffefffefffe);
    const char *at = scan->rest.start;
    for (; scan->rest.end - at >= 8 && (load_le64(at) & any_digits) == load_le64("0,0,0,0,");
         at += 8, scan->cells += 4) {
        memcpy(next_digit(scan), (char[]){at[0], at[2], at[4], at[6]}, 4);
    }
    scan->rest.start = at;
}

/* Returns how many cells a plain row has, and sets `row_end` past its bracket; or returns 0. */
static size_t scan_row(struct scan scan, const char **row_end) {
    struct spellings spellings;
    spellings_init(&spellings);
    while (!should_stop()) {
        take_compact(&scan);
        struct span rest = scan.rest;
        size_t count = spellings_take(&spellings, &rest, next_digit(&scan), AT_ONCE);
        if (count == 0) {
            bool digit;
            const char *cell = skip_space(rest.start);
            size_t length = read_cell(cell, &digit);
            const char *after = skip_space(cell + length);
            if (length == 0 || (*after != ',' && *after != ']')) {
                break;
            }
            spellings_learn(&spellings, digit, (struct span){rest.start, after + 1}, rest.end);
            rest.start = after + 1;
            *next_digit(&scan) = digit ? '1' : '0';
            count = 1;
            if (*after == ']') {
                *row_end = rest.start;
                return scan.cells + 1;
            }
        }
        scan.rest = rest;
        scan.cells += count;
    }
    return 0;
}

/* `text` does not end in one. Counting into a byte lets the compiler take many bytes at once. */
static size_t count_line_breaks(struct span text) {
    size_t total = 0;
    for (; span_length(text) > 1; text.start += min_size(span_length(text) - 1, 240)) {
        const char *at = text.start;
        uint8_t count = 0;
        for (size_t i = 0; i < min_size(span_length(text) - 1, 240); i++) {
            count += (uint8_t)((at[i] == '\n') | ((at[i] == '\r') & (at[i + 1] != '\n')));
        }
        total += count;
    }
    return total;
}

bool fold_row(char **at, const char *end) {
    char *array = *at;
    struct span row = {array, array};
    char ring[RING + AT_ONCE];
    size_t cells = scan_row((struct scan){{array + 1, end}, ring, .wrap = RING - 1}, &row.end);
    if (cells < FEWEST_CELLS) {
        return false;
    }
    size_t length = span_length(row);
    size_t breaks = count_line_breaks(row);
    size_t last_line = length;
    while (breaks > 0 && !is_line_break(array[last_line - 1])) {
        last_line--;
    }
    size_t string_length = cells + 3;
    if (string_length + breaks > last_line) {
        return false; /* the string would run into the line breaks, which have to stay */
    }
    if (cells > RING) {
        /* Read it again, into the array itself: each digit lands behind its cell. */
        scan_row((struct scan){{array + 1, end}, array, .wrap = SIZE_MAX}, &row.end);
    }
    memmove(array + 2, cells > RING ? array : ring, cells);
    array[0] = array[string_length - 1] = '"';
    array[1] = FOLD_MARK;
    memset(array + string_length, ' ', length - string_length);
    memset(array + last_line - breaks, '\n', breaks);
    *at = array + length;
    return true;
}
