#include "puzzles/walkout/read/fold.h"

#include "puzzles/walkout/read/cell.h"
#include "puzzles/walkout/read/spellings.h"

#define FEWEST_CELLS 8
#define AT_ONCE ((size_t)1024)

static inline const char *skip_space(const char *at) {
    while (is_space(*at)) {
        at++;
    }
    return at;
}

/* Returns the end of a cell that is plainly valid JSON, or NULL. Any other is left to cJSON. */
static const char *take_cell(const char *at, bool *digit) {
    if (*at == '"') {
        return at[1] && at[2] == '"' && cell_read((struct span){at + 1, at + 2}, digit) ? at + 3
                                                                                        : NULL;
    }
    const char *end = at + strspn(at, is_digit(*at) ? "01." : "truefals");
    return end > at && end[-1] != '.' && cell_read((struct span){at, end}, digit) ? end : NULL;
}

/* Takes cells four at a time while they read like "0,1,1,0,", as most do. Returns how many. */
static inline size_t take_compact(struct span *rest, char *digits) {
    const uint64_t any_digits = UINT64_C(0xfffefffefffefffe);
    const char *at = rest->start;
    const char *end = at + min_size(span_length(*rest), 2 * AT_ONCE);
    size_t count = 0;
    for (; end - at >= 8 && (load_le64(at) & any_digits) == load_le64("0,0,0,0,");
         at += 8, count += 4) {
        memcpy(digits + count, (char[]){at[0], at[2], at[4], at[6]}, 4);
    }
    rest->start = at;
    return count;
}

const char *fold_row(struct span rest, struct buffer *digits) {
    struct spellings spellings;
    spellings_init(&spellings);
    rest.start++;
    for (;;) {
        checkpoint();
        char *room = buffer_reserve(digits, AT_ONCE);
        size_t count = take_compact(&rest, room);
        count = count > 0 ? count : spellings_take(&spellings, &rest, room, AT_ONCE);
        digits->length += max_size(count, 1);
        if (count > 0) {
            continue;
        }
        bool digit = false;
        const char *end = take_cell(skip_space(rest.start), &digit);
        const char *after = end ? skip_space(end) : "";
        *room = digit ? '1' : '0';
        if (*after != ',') {
            return *after == ']' && digits->length >= FEWEST_CELLS ? after + 1 : NULL;
        }
        spellings_learn(&spellings, digit, (struct span){rest.start, after + 1}, rest.end);
        rest.start = after + 1;
    }
}
