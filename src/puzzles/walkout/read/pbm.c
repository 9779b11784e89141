#include "puzzles/walkout/read/pbm.h"

#include "base/buffer.h"
#include "input/lines.h"
#include "puzzles/walkout/read/case.h"

static bool is_gap(struct span rest) {
    return !span_is_empty(rest) && is_one_of(*rest.start, WHITE_SPACE "#");
}

bool is_pbm(struct span text, char kind) {
    return span_starts_with(text, (char[]){'P', kind, '\0'}) &&
           is_gap((struct span){text.start + 2, text.end});
}

static struct span skip_comment(struct span rest) {
    if (span_starts_with(rest, "#")) {
        while (!span_is_empty(rest) && !is_line_break(*rest.start)) {
            checkpoint();
            rest.start++;
        }
    }
    return rest;
}

static struct span skip_gap(struct span rest) {
    while (is_gap(rest)) {
        checkpoint();
        rest = skip_comment(span_skip(rest, WHITE_SPACE));
    }
    return rest;
}

static bool read_side(struct reader *reader, struct span *rest, const char *name, size_t *side) {
    *rest = skip_gap(*rest);
    const char *at = rest->start;
    uint64_t value = 0;
    if (!span_take_number(rest, &value) || value == 0 || !is_gap(*rest)) {
        return reader_fail(reader, at,
                           "A PBM header needs the %s here, as a number from 1 with a space or a "
                           "line break after it.",
                           name);
    }
    *side = value;
    return true;
}

/* The search goes on after a gap, as an image cannot start in one of its comments. */
const char *pbm_find_raw(struct span text) {
    for (const char *at; (at = span_find(text, 'P'));) {
        checkpoint();
        text.start = at + 1;
        if (is_pbm((struct span){at, text.end}, '4')) {
            text = skip_gap((struct span){at + 2, text.end});
            if (is_digit(*text.start)) {
                return at + 2;
            }
        }
    }
    return text.end;
}

static bool cut_off(struct reader *reader, const char *at, size_t rows, size_t cols) {
    return reader_fail(reader, at,
                       "The PBM header says %zu wide and %zu high, but the data is cut off before "
                       "that.",
                       cols, rows);
}

static bool read_plain(struct reader *reader, struct span *rest, struct grid *grid) {
    for (size_t row = 0; row < grid->rows; row++) {
        checkpoint();
        for (size_t col = 0; col < grid->cols; col++, rest->start++) {
            rest->start += !span_is_empty(*rest) && *rest->start == ' ';
            *rest = span_is_empty(*rest) || is_digit(*rest->start) ? *rest : skip_gap(*rest);
            if (span_is_empty(*rest)) {
                return cut_off(reader, rest->end, grid->rows, grid->cols);
            }
            if (*rest->start != '0' && *rest->start != '1') {
                return reader_fail(
                    reader, rest->start, "Cell %zu of row %zu is \"%s\", but must be 0 or 1.",
                    col + 1, row + 1, excerpt((struct span){rest->start, rest->start + 1}).text);
            }
            grid_put(grid, (struct cell){row, col}, *rest->start == '1');
        }
    }
    return true;
}

/* PBM starts each byte at its highest bit, and the grid at its lowest. */
static uint64_t reverse_bits(unsigned byte) {
    byte = (byte & 0x0f) << 4 | byte >> 4;
    byte = (byte & 0x33) << 2 | (byte >> 2 & 0x33);
    return (byte & 0x55) << 1 | (byte >> 1 & 0x55);
}

static void read_raw(struct span *rest, struct grid *grid) {
    for (size_t row = 0; row < grid->rows; row++) {
        checkpoint();
        uint64_t *words = grid_row(grid, row);
        for (size_t col = 0; col < grid->cols; col += 8) {
            words[col / 64] |= reverse_bits((uint8_t)*rest->start++) << col % 64;
        }
    }
}

/* One whitespace byte ends the header, and any byte may start the raster. So CRLF ends it only in a
 * file that has a byte to spare, or that ends its other lines so. */
static struct span find_raster(struct span text, struct span rest, size_t length) {
    rest = skip_comment(rest);
    bool crlf =
        span_starts_with(rest, "\r\n") &&
        (span_length(rest) > 1 + length || span_find((struct span){text.start, rest.start}, '\n'));
    rest.start += crlf ? 2 : !span_is_empty(rest);
    return rest;
}

/* Reads the image that `images` starts with, and moves on to the next or the end. */
static bool read_image(struct reader *reader, struct span *images, struct grid *grid) {
    struct span text = *images;
    bool raw = is_pbm(text, '4');
    reader->fault = text.start;
    struct span rest = {text.start + 2, text.end};
    size_t rows = 0;
    size_t cols = 0;
    if (!read_side(reader, &rest, "width", &cols) || !read_side(reader, &rest, "height", &rows) ||
        !check_grid_size(reader->settings, reader->problem, rows, cols, reader->cells)) {
        return false;
    }
    size_t length = rows * (raw ? divide_up(cols, 8) : cols);
    rest = raw ? find_raster(text, rest, length) : skip_gap(rest);
    if (span_length(rest) < length) {
        return cut_off(reader, raw ? text.start : text.end, rows, cols);
    }
    /* A line break may follow a raster, unless the spare bytes could as well be the header's. */
    const char *may_follow = is_space(*rest.start) ? "" : "\r\n";
    grid_init(grid, reader->memory, rows, cols);
    grid_fill(grid, false);
    if (raw) {
        read_raw(&rest, grid);
    } else if (!read_plain(reader, &rest, grid)) {
        return false;
    }
    *images = rest = raw ? span_skip(rest, may_follow) : skip_gap(rest);
    reader->cells += rows * cols;
    return span_is_empty(rest) || is_pbm(rest, '1') || is_pbm(rest, '4') ||
           reader_fail(reader, raw ? text.start : rest.start,
                       "The PBM header says %zu wide and %zu high, but more data follows that.",
                       cols, rows);
}

bool pbm_read(struct reader *reader, struct span text, struct cases *cases) {
    struct buffer items = {.memory = reader->memory};
    size_t count = 0;
    do {
        struct walkout_case item = *(struct walkout_case *)cases->defaults;
        if (!check_case_count(reader->settings, reader->problem, ++count) ||
            !read_image(reader, &text, &item.grid)) {
            return false;
        }
        case_compact(&item, reader->memory);
        buffer_append(&items, &item, sizeof item);
    } while (!span_is_empty(text));
    cases->items = items.data;
    cases->count = count;
    cases->batch = count > 1;
    return true;
}
