#include "diagnosis/answers.h"

#include <strings.h>

#include "base/stop.h"
#include "diagnosis/words.h"

#define DIGITS "0123456789"
#define LONGEST_MESSAGE 200 /* of a line, only so much is searched for a word of error */

struct scan {
    struct answers *answers;
    struct buffer list; /* of struct answer */
    size_t width;
    size_t line;
    struct answer partial; /* running numbers that do not make a whole answer yet */
    size_t partial_count;
};

static struct answer blank_answer(const struct scan *scan) {
    return (struct answer){{span_of(""), span_of("")}, scan->line};
}

static void add(struct scan *scan, struct answer answer) {
    buffer_append(&scan->list, &answer, sizeof answer);
}

void clutter_add(struct clutter *clutter, struct span text, size_t line) {
    if (clutter->count++ == 0 || line < clutter->line) {
        clutter->text = text;
        clutter->line = line;
    }
}

static bool speaks_of_error(struct span line) {
    static const char *const words[] = {"error", "exception", "traceback", "fault",   "abort",
                                        "panic", "killed",    "terminate", "overflow"};
    struct span start = {line.start, line.start + min_size(span_length(line), LONGEST_MESSAGE)};
    for (; !span_is_empty(start); start.start++) {
        for (size_t i = 0; is_letter(*start.start) && i < LENGTH(words); i++) {
            size_t length = strlen(words[i]);
            if (span_length(start) >= length && strncasecmp(start.start, words[i], length) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* The end of the number that starts `text`, in any form that a program prints one; or its start. */
static const char *number_end(struct span text) {
    struct span rest = {text.start + span_starts_with(text, "-"), text.end};
    if (span_is_empty(rest) || !is_digit(*rest.start)) {
        return text.start;
    }
    static const char *const joints[] = {".", "e+", "E+", "e", "E"};
    rest = span_skip(rest, DIGITS);
    for (size_t i = 0; i < LENGTH(joints); i++) {
        size_t length = strlen(joints[i]);
        if (span_length(rest) > length && span_starts_with(rest, joints[i]) &&
            is_digit(rest.start[length])) {
            rest = span_skip((struct span){rest.start + length, rest.end}, DIGITS);
        }
    }
    return rest.start;
}

static bool is_all_numbers(struct span line) {
    for (struct span word; !span_is_empty(word = span_take_word(&line, WHITE_SPACE));) {
        if (number_end(word) != word.end) {
            return false;
        }
    }
    return true;
}

/* Each of these takes a line without the white space around it, and returns whether it found
 * answers in it. */

static bool read_bare(struct scan *scan, struct span line) {
    if (!is_all_numbers(line) || count_words(line) != scan->width) {
        return false;
    }
    struct answer answer = blank_answer(scan);
    for (size_t i = 0; i < scan->width; i++) {
        answer.numbers[i] = span_take_word(&line, WHITE_SPACE);
    }
    add(scan, answer);
    return true;
}

static bool read_labelled(struct scan *scan, struct span line) {
    struct answer answer = blank_answer(scan);
    size_t found = 0;
    for (struct span rest = line; !span_is_empty(rest) && !should_stop();) {
        /* After a digit or a letter, as in "1-2", a dash is no sign. */
        bool is_dash = *rest.start == '-' && rest.start > line.start &&
                       (is_digit(rest.start[-1]) || is_letter(rest.start[-1]));
        const char *end = is_dash ? rest.start : number_end(rest);
        if (end > rest.start) {
            answer.numbers[0] = answer.numbers[1];
            answer.numbers[scan->width - 1] = (struct span){rest.start, end};
            found++;
        }
        rest.start = end > rest.start ? end : end + 1;
    }
    if (found < scan->width) {
        return false;
    }
    struct span text = answer_text(&answer);
    if (count_words(line) != scan->width || !is_all_numbers(line)) {
        struct span before = span_trim_end((struct span){line.start, text.start}, WHITE_SPACE);
        bool is_prefix = text.end == line.end && is_all_numbers(text);
        clutter_add(&scan->answers->labels, is_prefix ? before : line, scan->line);
    }
    add(scan, answer);
    return true;
}

static bool read_running(struct scan *scan, struct span line) {
    if (!is_all_numbers(line)) {
        return false;
    }
    size_t count = count_words(line);
    scan->answers->share_lines |= count != scan->width;
    /* A number too many on a long line is taken to be a count of the answers. */
    if (count > scan->width && count % scan->width == 1 && scan->list.length == 0) {
        clutter_add(&scan->answers->labels, span_take_word(&line, WHITE_SPACE), scan->line);
    }
    for (struct span word; !span_is_empty(word = span_take_word(&line, WHITE_SPACE));) {
        scan->partial = scan->partial_count == 0 ? blank_answer(scan) : scan->partial;
        scan->partial.numbers[scan->partial_count++] = word;
        if (scan->partial_count == scan->width) {
            add(scan, scan->partial);
            scan->partial_count = 0;
        }
    }
    return true;
}

static bool read_any_text(struct scan *scan, struct span line) {
    struct answer answer = blank_answer(scan);
    answer.numbers[0] = line;
    add(scan, answer);
    return true;
}

bool answers_read(struct answers *answers, struct memory *memory, struct span output, size_t width,
                  enum layout layout) {
    static bool (*const readers[LAYOUTS])(struct scan *, struct span) = {
        read_bare, read_labelled, read_running, read_any_text, read_any_text,
    };
    *answers = (struct answers){0};
    struct scan scan = {answers, {.memory = memory}, width, .line = 1};
    for (; !span_is_empty(output) && memory->failure == MEMORY_OK && !should_stop(); scan.line++) {
        struct span raw = span_cut(&output, '\n');
        struct span line = span_trim(raw, WHITE_SPACE);
        if (span_is_empty(line) && layout != LAYOUT_EACH_LINE) {
            continue;
        }
        bool is_error = speaks_of_error(line);
        /* The frames of a stack trace are indented, and have numbers in them. */
        bool is_frame = answers->errors.count > 0 && line.start > raw.start;
        if (is_error) {
            clutter_add(&answers->errors, line, scan.line);
        }
        if (is_error || is_frame || !readers[layout](&scan, line)) {
            clutter_add(&answers->extra_lines, line, scan.line);
        }
    }
    if (scan.partial_count > 0) {
        clutter_add(&answers->extra_lines, scan.partial.numbers[0], scan.partial.line);
    }
    answers->at = (struct answer *)scan.list.data;
    answers->count = scan.list.length / sizeof *answers->at;
    return memory->failure == MEMORY_OK && !should_stop();
}

void answers_finish(struct answers *answers, struct memory *memory) {
    memory_free(memory, answers->at);
    *answers = (struct answers){0};
}
