#include "input/prose.h"

#include "input/lines.h"

#define ANY_DIGIT '0'
#define ANY_BOOLEAN '\1'

static bool is_in_word(char byte) {
    return is_letter(byte) || is_digit(byte);
}

static bool is_cell(char byte) {
    return byte == ANY_DIGIT || byte == ANY_BOOLEAN;
}

/* Makes `out` the text's skeleton, which is the same for all rows of a table, whatever separates
 * their cells. Each word, and each run of cells, ends with a space. No other separator is kept:
 *
 *     grid 1, 0, True     "grid 00\1 " */
static struct span skeleton_of(struct span text, struct buffer *out) {
    char *start = buffer_reserve(out, 2 * span_length(text));
    char *end = start;
    while (!span_is_empty(text)) {
        checkpoint();
        char byte = *text.start;
        size_t boolean = span_starts_with_nocase(text, "true")    ? strlen("true")
                         : span_starts_with_nocase(text, "false") ? strlen("false")
                                                                  : 0;
        text.start += max_size(boolean, 1);
        char mark = (char)(boolean ? ANY_BOOLEAN : byte == '1' ? ANY_DIGIT : byte);
        bool follows_cell = end - start > 1 && end[-1] == ' ' && is_cell(end[-2]);
        end -= is_cell(mark) && follows_cell;
        if (!is_space(byte) && !is_one_of(byte, ",;")) {
            *end++ = mark;
        }
        if (is_in_word(byte) && (span_is_empty(text) || !is_in_word(*text.start))) {
            *end++ = ' ';
        }
    }
    return (struct span){start, end};
}

bool prose_check_for_rows(struct reader *reader, struct span prose, struct span row) {
    struct span line;
    if (!lines_next(&prose, &line)) {
        return true;
    }
    struct buffer buffers[2] = {{.memory = reader->memory}, {.memory = reader->memory}};
    struct span wanted = skeleton_of(row, &buffers[0]);
    do {
        struct span skeleton = skeleton_of(line, &buffers[1]);
        if (memmem(skeleton.start, span_length(skeleton), wanted.start, span_length(wanted))) {
            return reader_fail(reader, line.start,
                               "\"%s\" could be a title or a comment, or could hold a row. If it "
                               "holds a row, remove the other text from it. If not, remove it all.",
                               excerpt(line).text);
        }
    } while (lines_next(&prose, &line));
    buffer_clear(&buffers[0]);
    buffer_clear(&buffers[1]);
    return true;
}
