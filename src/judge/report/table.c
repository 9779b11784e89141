#include "judge/report/table.h"

#include <uniwidth.h>

#include "judge/figures.h"
#include "judge/report/page.h"
#include "judge/report/shown.h"

enum {
    VERDICT_WIDTH = 15,
    CPU_WIDTH = 18,
    MEMORY_WIDTH = 21,
};

/* A name is shown whole, as two students' may differ only at the end. Returns its width. */
static int print_name(const char *file, struct buffer *out) {
    size_t start = out->length;
    append_shown(out, span_of(file), "");
    return u8_width((const uint8_t *)buffer_span(out).start + start, out->length - start, "UTF-8");
}

void table_fit(struct file_table *table, const char *file) {
    struct memory memory = {0};
    int needed = print_name(file, &(struct buffer){.memory = &memory});
    memory_release(&memory, NULL);
    table->width = needed > table->width ? needed : table->width;
}

static void print_file(const struct file_table *table, const char *file, struct buffer *out) {
    int width = print_name(file, out);
    buffer_append_spaces(out, (size_t)(table->width + 2 - width));
}

void table_print_head(struct file_table *table, struct buffer *out) {
    table_fit(table, "Submission");
    print_file(table, "Submission", out);
    buffer_printf(out, "%-*s%-*s%-*sNotes\n", VERDICT_WIDTH, "Verdict", CPU_WIDTH, "CPU",
                  MEMORY_WIDTH, "Memory");
}

static void print_use(struct phrase used, struct phrase allowed, int width, struct buffer *out) {
    phrase_add(&used, allowed.text, true, " of ");
    buffer_printf(out, "%-*s ", width - 1, used.text);
}

static struct phrase notes_on(const struct judge *judge) {
    const struct failure *failure = &judge->failure;
    struct phrase notes = failure->summary;
    if (judge->verdict != VERDICT_ACCEPTED &&
        span_is_empty(span_skip(judge->program->source, WHITE_SPACE))) {
        return (struct phrase){"the file is empty"};
    }
    if (judge->verdict == VERDICT_WRONG_ANSWER && judge->cause) {
        phrase_add(&notes,
                   failure->got.length > 0 ? cause_names[judge->cause].in_words : "prints nothing",
                   false, "");
    }
    if (failure->number > 0) {
        struct phrase test;
        snprintf(test.text, sizeof test.text, "test %zu (%s)", failure->number,
                 failure->run.test.text);
        phrase_add(&notes, test.text, false, "");
    }
    if (is_limit(judge->verdict) && judge_answers_right(judge)) {
        bool all = judge->coverage.unfinished + judge_tests_missed(judge) == 0;
        phrase_add(&notes, all ? "answers right" : "right as far as it got", false, "");
    }
    if (judge->warnings.length > 0) {
        phrase_add(&notes, "has a warning", false, "");
    }
    return notes;
}

void table_print_row(const struct file_table *table, const char *file, const struct judge *judge,
                     struct buffer *out) {
    print_file(table, file, out);
    print_verdict(&(struct page){out, table->in_colour}, judge->verdict);
    buffer_printf(out, "%*s", VERDICT_WIDTH - (int)strlen(verdict_name(judge->verdict)), "");
    if (judge->verdict != VERDICT_COMPILE_ERROR) {
        struct limits allowed = judge_allowed(judge).limits;
        print_use(in_seconds(judge_worst_cpu(judge)), in_seconds(allowed.cpu), CPU_WIDTH, out);
        print_use(in_megabytes(judge_worst_memory(judge)), in_megabytes(allowed.memory),
                  MEMORY_WIDTH, out);
    }
    buffer_append_text(out, notes_on(judge).text);
    out->length = span_length(span_trim_end(buffer_span(out), " "));
    buffer_append_text(out, "\n");
}

void table_print_unjudged(const struct file_table *table, const char *file, const char *why,
                          struct buffer *out) {
    print_file(table, file, out);
    buffer_printf(out, "%-*s%s\n", VERDICT_WIDTH, "not judged", why);
}
