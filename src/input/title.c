#include "input/title.h"

#include "base/text.h"
#include "base/unwind.h"
#include "base/util.h"
#include "input/lines.h"

#define STAND_INS "nan|inf|infinity|null|none|true|false"

/* Whether a line such as "NaN,0,1" is data, whatever word it starts with. */
static bool is_all_values(struct span line) {
    struct fields fields = fields_of(line);
    uint64_t number;
    for (struct span field; fields_next(&fields, &field);) {
        if (!span_is_among(field, STAND_INS, NULL) && !field_to_number(field, &number)) {
            return false;
        }
    }
    return true;
}

/* A row with a typo in it, such as S01 or OO1, must never pass for a title. */
bool starts_as_title(struct span line) {
    struct span rest = span_skip(line, "\"'");
    size_t letters = 0;
    bool only_lookalikes = true;
    while (!span_is_empty(rest)) {
        checkpoint();
        uint32_t code = 0;
        size_t length = utf8_decode(rest, &code);
        /* Older spreadsheets save Latin-1. Such a byte may be damage too, so it needs a word. */
        code = length > 0 ? code : (uint8_t)*rest.start;
        bool foreign = code >= 0x80 && is_any_letter(code);
        if (foreign && length > 0 && letters == 0) {
            return true;
        }
        if (!foreign && !is_letter(*rest.start)) {
            break;
        }
        letters++;
        only_lookalikes &= is_one_of(*rest.start, "OoIl");
        rest.start += max_size(length, 1);
    }
    return letters >= 3 && !only_lookalikes && !is_all_values(line);
}

static struct span after_character(struct span text) {
    uint32_t code;
    text.start += span_is_empty(text) ? 0 : max_size(1, utf8_decode(text, &code));
    return text;
}

bool is_written_like(struct span text, struct span row) {
    size_t typos = 0;
    for (; typos < 2 && !span_is_empty(text) && !span_is_empty(row); row.start++) {
        checkpoint();
        typos += *text.start != *row.start &&
                 !(is_one_of(*text.start, "01") && is_one_of(*row.start, "01"));
        text = after_character(text);
    }
    return typos < 2 && span_is_empty(text) && span_is_empty(row);
}

/* Whether the text's first word is `word`, in any letter case. */
static bool starts_with_word(struct span text, const char *word) {
    size_t length = strlen(word);
    return span_starts_with_nocase(text, word) &&
           (span_length(text) == length || !is_letter(text.start[length]));
}

/* The one typo may be a letter that is dropped, changed, added, or swapped with the next. */
static bool starts_nearly_as(struct span text, const char *word) {
    while (*word && !span_is_empty(text) && (*text.start | ' ') == *word) {
        text.start++;
        word++;
    }
    bool is_swapped = *word && span_length(text) > 1 && (text.start[0] | ' ') == word[1] &&
                      (text.start[1] | ' ') == word[0];
    return !*word || is_swapped || starts_with_word(text, word + 1) ||
           starts_with_word(after_character(text), word + 1) ||
           starts_with_word(after_character(text), word);
}

bool starts_nearly_as_boolean(struct span text) {
    text = span_skip(text, "\"'");
    return starts_nearly_as(text, "true") || starts_nearly_as(text, "false");
}

bool is_comment(struct span line) {
    return span_starts_with(line, "# ") || span_equals_nocase(span_trim_end(line, " \t,;"), "#");
}

bool is_name(struct span field) {
    uint32_t code;
    return !span_is_empty(field) && utf8_decode(field, &code) > 0 && is_any_letter(code) &&
           !span_is_among(field, STAND_INS, NULL);
}
