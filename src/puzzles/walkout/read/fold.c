#include "puzzles/walkout/read/fold.h"

#include "base/span.h"
#include "base/util.h"

#define FEWEST_CELLS 8

struct row {
    size_t cells;
    size_t line_breaks;
    size_t last_break, length; /* offsets from the opening bracket */
};

static inline const char *skip_space(const char *at, const char *array, struct row *row) {
    for (; is_space(*at); at++) {
        if (*at == '\n' || *at == '\r') {
            row->line_breaks += !(at[0] == '\r' && at[1] == '\n');
            row->last_break = (size_t)(at - array);
        }
    }
    return at;
}

/* Reads 0, 1, 0.0, 1.0, false or true, and returns its length, or 0. */
static inline size_t read_cell(const char *at, char *digit) {
    *digit = (char)(*at == '1' || *at == 't' ? '1' : '0');
    if (*at == '0' || *at == '1') {
        return at[1] == '.' && at[2] == '0' ? 3 : 1;
    }
    return strncmp(at, "true", 4) == 0 ? 4 : strncmp(at, "false", 5) == 0 ? 5 : 0;
}

/* Whether eight bytes read like "0,1,1,0,". */
static inline bool is_four_cells(uint64_t bytes) {
    return (bytes & UINT64_C(0xfffefffefffefffe)) == UINT64_C(0x2c302c302c302c30);
}

/* Measures a plain row, and writes its digits unless `digits` is NULL. They may go to `array`
 * itself: each is written behind the place that it was read from. */
static inline bool scan(const char *array, const char *end, char *digits, struct row *result) {
    struct row row = {0};
    for (const char *at = array + 1;; at++) {
        for (; end - at >= 8 && is_four_cells(load_le64(at)); at += 8, row.cells += 4) {
            if (digits) {
                memcpy(digits + row.cells, (char[]){at[0], at[2], at[4], at[6]}, 4);
            }
        }
        char digit;
        at = skip_space(at, array, &row);
        size_t length = read_cell(at, &digit);
        at = skip_space(at + length, array, &row);
        if (length == 0 || (*at != ',' && *at != ']')) {
            return false;
        }
        if (digits) {
            digits[row.cells] = digit;
        }
        row.cells++;
        if (*at == ']') {
            row.length = (size_t)(at + 1 - array);
            *result = row;
            return true;
        }
    }
}

bool fold_row(char **at, const char *end) {
    char *array = *at;
    struct row row;
    if (!scan(array, end, NULL, &row) || row.cells < FEWEST_CELLS) {
        return false;
    }
    size_t string_length = row.cells + 3;
    if (row.line_breaks > 0 && string_length + row.line_breaks > row.last_break + 1) {
        return false; /* the string would run into the line breaks, which have to stay */
    }
    scan(array, end, array, &row);
    memmove(array + 2, array, row.cells);
    array[0] = array[string_length - 1] = '"';
    array[1] = FOLD_MARK;
    memset(array + string_length, ' ', row.length - string_length);
    memset(array + row.last_break + 1 - row.line_breaks, '\n', row.line_breaks);
    *at = array + row.length;
    return true;
}
