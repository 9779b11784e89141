#include "puzzles/walkout/read/fold.h"

#include "puzzles/walkout/read/cells.h"
#include "puzzles/walkout/read/pack.h"
#include "puzzles/walkout/solver/grid.h"

#define MIN_STRING_CELLS 16 /* cells; cJSON is as quick with fewer as with a token */
#define WORTH_LEARNING 8    /* cells of a row that were read one by one */

/* Tokens
 *
 * A number is written six bits to a byte, the lowest first. The top bit keeps each byte apart from
 * a quote and a backslash, and the one below it says that more follow. */

static char *put_number(char *out, uint64_t number) {
    for (; number >= 0x40; number >>= 6) {
        *out++ = (char)(0xc0 | (number & 0x3f));
    }
    *out++ = (char)(0x80 | number);
    return out;
}

static uint64_t take_number(const char **at) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 6) {
        uint8_t byte = (uint8_t) * (*at)++;
        number |= (uint64_t)(byte & 0x3f) << shift;
        if (byte < 0xc0) {
            return number;
        }
    }
}

static bool fits_in_token(const struct folded_rows *folded) {
    return folded->rows == 1 && folded->cols <= 64;
}

struct folded_rows unfold(const char *token) {
    struct folded_rows folded;
    folded.cols = take_number(&token);
    folded.bits_or_place = take_number(&token);
    folded.rows = *token ? take_number(&token) : 1;
    return folded;
}

const uint64_t *folded_row(const struct reader *reader, const struct folded_rows *folded,
                           size_t row) {
    if (fits_in_token(folded)) {
        return &folded->bits_or_place;
    }
    const uint64_t *words = (const void *)reader->folded->data;
    return words + folded->bits_or_place + row * divide_up(folded->cols, 64);
}

/* Arrays */

static inline const char *skip_space(const char *at) {
    while (is_space(*at)) {
        checkpoint();
        at++;
    }
    return at;
}

/* Returns the end of a cell that is plainly valid JSON, or NULL. Any other is left to cJSON. */
static inline const char *take_cell(const char *at, bool *digit) {
    if (*at == '"') {
        return at[1] && at[2] == '"' && cell_read((struct span){at + 1, at + 2}, digit) ? at + 3
                                                                                        : NULL;
    }
    const char *end = is_digit(*at) && (at[1] == ',' || at[1] == ']')
                          ? at + 1
                          : at + strspn(at, is_digit(*at) ? "01." : "truefals");
    return end > at && end[-1] != '.' && cell_read((struct span){at, end}, digit) ? end : NULL;
}

/* Takes several cells with each load, while they are written like `zeros` but for the lowest bit of
 * each digit. `stride` bytes make a cell. Returns how many, which is `max` at most. */
static inline size_t take_run(struct span *rest, uint64_t *bits, size_t max, const char *zeros,
                              size_t stride) {
    const size_t at_once = 8 / stride;
    uint64_t compared = UINT64_MAX >> 8 * (8 % stride);
    for (size_t i = 0; i < at_once; i++) {
        compared ^= UINT64_C(1) << 8 * stride * i;
    }
    const char *at = rest->start;
    uint64_t word = 0;
    size_t count = 0;
    for (; count + at_once <= max && rest->end - at >= 8;
         count += at_once, at += stride * at_once) {
        uint64_t differing = load_le64(at) ^ load_le64(zeros);
        if (differing & compared) {
            break;
        }
        uint64_t digits = 0;
        for (size_t i = 0; i < at_once; i++) {
            digits |= differing >> (8 * stride - 1) * i;
        }
        word |= (digits & word_mask(at_once)) << count;
    }
    rest->start = at;
    *bits = word;
    return count;
}

/* Leaves the last word, which may be the only one, in `folded`. */
static bool pack_array(struct reader *reader, struct fold *fold, struct folded_rows *folded) {
    struct spellings spellings;
    spellings_init(&spellings);
    struct span rest = {fold->rest.start + 1, fold->rest.end};
    uint64_t word = 0;
    for (size_t col = 0, singles = 0;;) {
        uint64_t bits = 0;
        size_t max = 64 - col % 64;
        /* JSON.stringify writes the first, and json.dumps the second. */
        size_t count = singles > WORTH_LEARNING ? spellings_match(&spellings, &rest, &bits, max)
                       : rest.start[0] && rest.start[1] == ',' && rest.start[2] == ' '
                           ? take_run(&rest, &bits, max, "0, 0, 0,", 3)
                           : take_run(&rest, &bits, max, "0,0,0,0,", 2);
        if (count == 0) {
            bool digit = false;
            const char *start = skip_space(rest.start);
            const char *end = take_cell(start, &digit);
            end = end ? skip_space(end) : "";
            if (*end != ',') {
                *folded = (struct folded_rows){1, col + 1, word | (uint64_t)digit << col % 64};
                fold->end = end + 1;
                return *end == ']';
            }
            rest.start = skip_space(end + 1);
            if (++singles > WORTH_LEARNING) {
                spellings_learn(&spellings, digit, (struct span){start, rest.start}, rest.end);
            }
            bits = digit;
            count = 1;
        }
        word |= bits << col % 64;
        col += count;
        if (col % 64 == 0) {
            checkpoint();
            buffer_append(reader->folded, &word, sizeof word);
            word = 0;
        }
    }
}

static bool fold_array(struct reader *reader, struct fold *fold, struct folded_rows *folded) {
    if (!pack_array(reader, fold, folded)) {
        return false;
    }
    if (!fits_in_token(folded)) {
        buffer_append(reader->folded, &folded->bits_or_place, sizeof(uint64_t));
    }
    return true;
}

/* Strings */

/* Appends the row's words. Fails unless it is all 0s and 1s. */
static bool pack_digits(struct reader *reader, const char *digits, size_t count) {
    pack_function *pack = pack_choose(reader->settings->avx2);
    for (size_t piece; count > 0; digits += piece, count -= piece) {
        checkpoint();
        piece = min_size(count, BYTES_BETWEEN_CHECKPOINTS);
        size_t size = divide_up(piece, 64) * sizeof(uint64_t);
        if (!pack(digits, piece, (void *)buffer_reserve(reader->folded, size))) {
            return false;
        }
        buffer_commit(reader->folded, size);
    }
    return true;
}

static bool fold_string(struct reader *reader, struct fold *fold, struct folded_rows *folded) {
    const char *digits = fold->rest.start + 1;
    const char *quote = strchrnul(digits, '"');
    *folded = (struct folded_rows){.rows = 1, .cols = (size_t)(quote - digits)};
    fold->end = quote + 1;
    if (folded->cols < MIN_STRING_CELLS || !*quote) {
        return false;
    }
    return fits_in_token(folded)
               ? pack_choose(reader->settings->avx2)(digits, folded->cols, &folded->bits_or_place)
               : pack_digits(reader, digits, folded->cols);
}

/* Two or more rows of one length, each with an escaped line break after it, or but for the last. */
static bool fold_lines(struct reader *reader, struct fold *fold, struct folded_rows *folded) {
    struct span rest = {fold->rest.start + 1, fold->rest.end};
    size_t cols = strcspn(rest.start, "\\\"");
    *folded = (struct folded_rows){.cols = cols};
    for (; *rest.start != '"'; folded->rows++) {
        if (cols < MIN_STRING_CELLS || span_length(rest) <= cols ||
            !pack_digits(reader, rest.start, cols)) {
            return false;
        }
        rest.start += cols;
        size_t line_break = span_starts_with(rest, "\\n")      ? 2
                            : span_starts_with(rest, "\\r\\n") ? 4
                                                               : 0;
        if (line_break == 0 && *rest.start != '"') {
            return false;
        }
        rest.start += line_break;
    }
    fold->end = rest.start + 1;
    return folded->rows > 1;
}

bool fold_rows(struct reader *reader, struct fold *fold) {
    size_t before = reader->folded->length;
    struct folded_rows folded;
    bool is_plain = *fold->rest.start == '[' ? fold_array(reader, fold, &folded)
                    : fold->is_table         ? fold_lines(reader, fold, &folded)
                                             : fold_string(reader, fold, &folded);
    if (!is_plain) {
        reader->folded->length = before;
        return false;
    }
    char *end = put_number(fold->token, folded.cols);
    end =
        put_number(end, fits_in_token(&folded) ? folded.bits_or_place : before / sizeof(uint64_t));
    end = folded.rows > 1 ? put_number(end, folded.rows) : end;
    fold->token_length = (size_t)(end - fold->token);
    fold->cells = folded.rows * folded.cols;
    return true;
}
