#include "diagnosis/answers.h"

#include <assert.h>

#include <strings.h>

#include "base/unwind.h"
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

/* What a runtime says of a crash. */
#define ERROR_WORDS "error|exception|traceback|fault|abort|panic|killed|terminate|overflow|signal"
/* What an editor or a shell says around any run. */
#define CHATTER_WORDS "exit|process|execution|press|running"

static bool mentions(struct span line, const char *words) {
    struct span start = {line.start, line.start + min_size(span_length(line), LONGEST_MESSAGE)};
    for (; !span_is_empty(start); start.start++) {
        for (struct span rest = span_of(words); is_letter(*start.start) && !span_is_empty(rest);) {
            struct span word = span_cut(&rest, '|');
            if (span_length(start) >= span_length(word) &&
                strncasecmp(start.start, word.start, span_length(word)) == 0) {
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

/* Takes the next number that could be an answer, unlike those in "#1", "1:" and "32m". It is empty
 * if there is none. */
static struct span take_number(struct span line, struct span *rest) {
    while (!span_is_empty(*rest)) {
        checkpoint();
        char before = (char)(rest->start > line.start ? rest->start[-1] : ' ');
        bool is_dash = *rest->start == '-' && (is_digit(before) || is_letter(before));
        struct span number = {rest->start, is_dash ? rest->start : number_end(*rest)};
        rest->start = number.end + span_is_empty(number);
        char after = (char)(span_is_empty(*rest) ? ' ' : *rest->start);
        if (!span_is_empty(number) && before != '#' && after != ':' && !is_letter(after)) {
            return number;
        }
    }
    return (struct span){line.end, line.end};
}

/* A label may have one number of its own. One that has nothing after it labels an empty answer. */
static bool read_beside_text(struct scan *scan, struct span line, bool comes_last) {
    struct span numbers[MOST_NUMBERS + 2];
    struct span rest = line;
    size_t count = 0;
    while (count < scan->width + 2 && !span_is_empty(numbers[count] = take_number(line, &rest))) {
        count++;
    }
    bool is_empty = count == 0 && scan->width == 1 && is_one_of(line.end[-1], ":=");
    if (!is_empty && (count < scan->width || count > scan->width + 1)) {
        return false;
    }
    struct answer answer = blank_answer(scan);
    for (size_t i = 0; i < scan->width; i++) {
        answer.numbers[i] = numbers[i + (comes_last && count > scan->width)];
    }
    struct span text = answer_text(&answer);
    bool is_clean_end = text.end == line.end && is_all_numbers(text);
    if (!is_clean_end || text.start > line.start) {
        struct span before = span_trim_end((struct span){line.start, text.start}, WHITE_SPACE);
        clutter_add(&scan->answers->labels, is_clean_end ? before : line, scan->line);
    }
    add(scan, answer);
    return true;
}

static bool read_after_text(struct scan *scan, struct span line) {
    return read_beside_text(scan, line, true);
}

static bool read_before_text(struct scan *scan, struct span line) {
    return read_beside_text(scan, line, false);
}

static bool read_list(struct scan *scan, struct span line) {
    assert(scan->width > 0);
    size_t count = 0;
    for (struct span rest = line; !span_is_empty(take_number(line, &rest));) {
        count++;
    }
    struct span rest = line;
    if (count > 0 && !is_all_numbers(line)) {
        clutter_add(&scan->answers->labels, line, scan->line);
    } else if (count > scan->width && count % scan->width == 1 && scan->list.length == 0) {
        /* A number too many on a long line is taken to be a count of the answers. */
        clutter_add(&scan->answers->labels, take_number(line, &rest), scan->line);
    }
    scan->answers->share_lines |= count > 0 && count != scan->width;
    for (struct span number; !span_is_empty(number = take_number(line, &rest));) {
        scan->partial = scan->partial_count == 0 ? blank_answer(scan) : scan->partial;
        scan->partial.numbers[scan->partial_count++] = number;
        if (scan->partial_count == scan->width) {
            add(scan, scan->partial);
            scan->partial_count = 0;
        }
    }
    return count > 0;
}

static bool read_running(struct scan *scan, struct span line) {
    return is_all_numbers(line) && read_list(scan, line);
}

static bool read_any_text(struct scan *scan, struct span line) {
    struct answer answer = blank_answer(scan);
    answer.numbers[0] = line;
    add(scan, answer);
    return true;
}

void answers_read(struct answers *answers, struct memory *memory, struct span output, size_t echoed,
                  size_t width, enum layout layout) {
    static bool (*const readers[LAYOUTS])(struct scan *, struct span) = {
        read_bare, read_after_text, read_before_text, read_running,
        read_list, read_any_text,   read_any_text,
    };
    const char *echo_end = output.start + echoed;
    *answers = (struct answers){0};
    struct scan scan = {answers, {.memory = memory}, width, .line = 1};
    for (; !span_is_empty(output); scan.line++) {
        checkpoint();
        struct span line = span_trim(span_cut(&output, '\n'), WHITE_SPACE);
        if (span_is_empty(line) && layout != LAYOUT_EACH_LINE) {
            continue;
        }
        if (mentions(line, ERROR_WORDS)) {
            clutter_add(&answers->errors, line, scan.line);
        }
        /* An error's later lines have numbers in them too. */
        bool is_chatter =
            line.start < echo_end ||
            (!is_all_numbers(line) && (answers->errors.count > 0 || mentions(line, CHATTER_WORDS)));
        answers->chatter += is_chatter;
        if (is_chatter || !readers[layout](&scan, line)) {
            clutter_add(&answers->extra_lines, line, scan.line);
        }
    }
    if (scan.partial_count > 0) {
        scan.list.length = 0; /* the numbers do not pair up, so this is not how it was meant */
    }
    answers->at = (struct answer *)scan.list.data;
    answers->count = scan.list.length / sizeof *answers->at;
}

void answers_finish(struct answers *answers, struct memory *memory) {
    memory_free(memory, answers->at);
    *answers = (struct answers){0};
}
