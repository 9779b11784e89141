#include "contest/answers.h"

#include "contest/words.h"

#define DIGITS "0123456789"

struct line {
    struct span text; /* without the white space around it */
    size_t number;
    bool is_numeric; /* each word is a number, in some form that a program prints */
    size_t count;    /* of its numbers */
    struct answer first, last;
};

struct scan {
    struct readings *readings;
    const struct contest *contest;
    size_t max;
    struct answer running;
    struct span line_above;
};

static const char nothing[] = "";
static const struct answer no_answer = {{{nothing, nothing}, {nothing, nothing}}};

static void add_answer(struct scan *scan, enum layout layout, const struct answer *answer) {
    struct answers *answers = &scan->readings->in[layout];
    if (answers->count++ < scan->max) {
        buffer_append(&answers->kept, answer, sizeof *answer);
    }
}

static void add_extra_text(struct extra_text *extra_text, struct span text,
                           const struct line *line) {
    if (extra_text->count++ == 0) {
        extra_text->text = text;
        extra_text->line = line->number;
    }
}

static bool is_numeric(struct span rest) {
    for (struct span word; !span_is_empty(word = span_take_word(&rest, WHITE_SPACE));) {
        if (!is_one_of(*word.start, "-" DIGITS) || !is_digit(word.end[-1]) ||
            !span_is_empty(span_skip(word, DIGITS "-+.eE"))) {
            return false;
        }
    }
    return true;
}

/* Takes the next number that could be an answer, unlike those in "#1", "1:" and "32m". It is empty
 * if there is none. */
static struct span take_number(const struct line *line, struct span *rest) {
    if (line->is_numeric) {
        return span_take_word(rest, WHITE_SPACE);
    }
    for (;;) {
        checkpoint();
        while (!span_is_empty(*rest) && !is_digit(*rest->start)) {
            checkpoint();
            rest->start++;
        }
        struct span number = {rest->start, span_skip(*rest, DIGITS).start};
        char before = (char)(number.start > line->text.start ? number.start[-1] : ' ');
        char after = (char)(number.end < rest->end ? *number.end : ' ');
        rest->start = number.end;
        if (span_is_empty(number) || (before != '#' && after != ':' && !is_letter(after))) {
            number.start -= before == '-' && !span_is_empty(number);
            return number;
        }
    }
}

static void read_numbers(struct scan *scan, struct line *line) {
    size_t width = scan->contest->answer_width;
    struct span rest = line->text;
    for (struct span number; !span_is_empty(number = take_number(line, &rest)); line->count++) {
        if (line->count < width) {
            line->first.numbers[line->count] = number;
        }
        line->last.numbers[0] = line->last.numbers[width - 1];
        line->last.numbers[width - 1] = number;
        scan->running.numbers[scan->readings->numbers++ % width] = number;
        if (scan->readings->numbers % width == 0) {
            add_answer(scan, LAYOUT_TOKEN_STREAM, &scan->running);
        }
    }
}

/* The line's part in one layout: that answer and perhaps a label, or with NULL, no answer. */
static void place(struct scan *scan, enum layout layout, const struct line *line,
                  const struct answer *answer) {
    struct answers *answers = &scan->readings->in[layout];
    if (!answer) {
        add_extra_text(&answers->other_lines, line->text, line);
        return;
    }
    struct span text = answer_text(answer);
    if (text.end < line->text.end) {
        add_extra_text(&answers->labels, line->text, line);
    } else if (text.start > line->text.start) {
        add_extra_text(&answers->labels,
                       span_trim_end((struct span){line->text.start, text.start}, WHITE_SPACE),
                       line);
    }
    add_answer(scan, layout, answer);
}

static void read_line(struct scan *scan, struct line *line) {
    struct readings *readings = scan->readings;
    read_numbers(scan, line);
    bool has_answer = line->count >= scan->contest->answer_width;
    bool is_plausible = has_answer && scan->contest->could_be_answer(&line->last);
    bool is_bare = line->is_numeric && line->count == scan->contest->answer_width;
    readings->starts_bare |= is_bare && readings->numbers == line->count;
    bool is_odd = readings->in[LAYOUT_BARE].count % 2 == 0;
    place(scan, LAYOUT_BARE, line, is_bare ? &line->last : NULL);
    place(scan, LAYOUT_PLAUSIBLE, line, is_bare && is_plausible ? &line->last : NULL);
    place(scan, LAYOUT_ODD, line, is_bare && is_odd ? &line->last : NULL);
    place(scan, LAYOUT_EVEN, line, is_bare && !is_odd ? &line->last : NULL);
    place(scan, LAYOUT_AFTER_TEXT, line, has_answer ? &line->last : NULL);
    place(scan, LAYOUT_BEFORE_TEXT, line, has_answer ? &line->first : NULL);
    place(scan, LAYOUT_WITH_BLANKS, line, is_bare ? &line->last : NULL);
    if (!line->is_numeric) {
        add_extra_text(&readings->in[LAYOUT_TOKEN_STREAM].labels, line->text, line);
    }
    readings->has_other_candidates |= !is_bare && is_plausible;
    readings->is_uniform =
        readings->is_uniform && is_plausible && !line->is_numeric &&
        (readings->lines == 0 || same_but_for(line->text, scan->line_above, DIGITS));
    readings->lines++;
    scan->line_above = line->text;
}

void answers_read(struct readings *readings, const struct contest *contest, struct memory *memory,
                  struct span output, size_t first_line, size_t max) {
    *readings = (struct readings){.is_uniform = true};
    for (size_t layout = 0; layout < LAYOUTS; layout++) {
        readings->in[layout].kept.memory = memory;
    }
    struct scan scan = {readings, contest, max, .running = no_answer};
    for (size_t number = first_line; !span_is_empty(output); number++) {
        checkpoint();
        struct span text = span_trim(span_cut(&output, '\n'), WHITE_SPACE);
        if (span_is_empty(text)) {
            add_answer(&scan, LAYOUT_WITH_BLANKS, &no_answer);
        } else {
            read_line(&scan,
                      &(struct line){text, number, is_numeric(text), 0, no_answer, no_answer});
        }
    }
}
