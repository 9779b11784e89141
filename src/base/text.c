#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <unictype.h>
#include <unistr.h>

#include "base/unwind.h"
#include "base/util.h"

size_t utf8_decode(struct span span, uint32_t *code) {
    int length = u8_mbtoucr(code, (const uint8_t *)span.start, span_length(span));
    return length > 0 ? (size_t)length : 0;
}

bool is_text(struct span span) {
    while (!span_is_empty(span)) {
        checkpoint();
        size_t piece = min_size(span_length(span), BYTES_BETWEEN_CHECKPOINTS);
        const char *bad = (const char *)u8_check((const uint8_t *)span.start, piece);
        if (bad == span.start || memchr(span.start, '\0', piece)) {
            return false;
        }
        span.start = bad ? bad : span.start + piece; /* the piece may have cut a character */
    }
    return true;
}

bool is_any_letter(uint32_t code) {
    return uc_is_general_category(code, UC_LETTER);
}

/* Controls, odd spaces, and the marks that hide or reorder the text around them. */
static bool is_invisible(uint32_t code) {
    const uint32_t categories = UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Cf | UC_CATEGORY_MASK_Z;
    return code != ' ' && uc_is_general_category_withtable(code, categories);
}

char *escape_character(struct span *rest, char *out) {
    uint32_t code = (uint8_t)*rest->start;
    bool plain = code >= ' ' && code <= '~'; /* as is every request's method and path */
    size_t length = plain ? 1 : utf8_decode(*rest, &code);
    const char *start = rest->start;
    rest->start += length > 0 ? length : 1;
    if (plain || (length > 0 && !is_invisible(code))) {
        return mempcpy(out, start, length);
    }
    char escape[sizeof "\\u00000"];
    int count = length > 1 ? snprintf(escape, sizeof escape, "\\u%04x", code & 0xfffff)
                           : snprintf(escape, sizeof escape, "\\x%02x", (uint8_t)*start);
    return mempcpy(out, escape, (size_t)count);
}

struct excerpt excerpt(struct span span) {
    struct excerpt out;
    char *at = out.text;
    const char *full = out.text + sizeof out.text - sizeof "\\u00000...";
    while (!span_is_empty(span) && at <= full) {
        at = escape_character(&span, at);
    }
    stpcpy(at, span_is_empty(span) ? "" : "...");
    return out;
}

char *print_fixed(char *out, uint64_t value, unsigned decimals) {
    char digits[20];
    unsigned count = 0;
    for (; value > 0 || count <= decimals; value /= 10) {
        digits[count++] = (char)('0' + value % 10);
    }
    while (count > 0) {
        if (count == decimals) {
            *out++ = '.';
        }
        *out++ = digits[--count];
    }
    *out = '\0';
    return out;
}

void phrase_add(struct phrase *phrase, const char *item, bool is_last, const char *last_separator) {
    size_t length = strlen(phrase->text);
    const char *joint = length == 0 ? "" : is_last ? last_separator : ", ";
    snprintf(phrase->text + length, sizeof phrase->text - length, "%s%s", joint, item);
}

struct phrase phrase_of_list(const char *const *items, const char *last_separator) {
    struct phrase phrase = {""};
    for (; *items; items++) {
        phrase_add(&phrase, *items, !items[1], last_separator);
    }
    return phrase;
}

/* Suggestions
 *
 * "Did you mean…", by one rule for every kind of name. */

#define MAX_LENGTH sizeof((struct suggestion *)0)->name
#define MIN_LENGTH 3 /* a shorter word is close to too many names */

static void normalise(struct span text, char *out) {
    for (; !span_is_empty(text); text.start++) {
        *out++ = (char)(*text.start == '-' ? '_' : tolower((unsigned char)*text.start));
    }
}

/* The Damerau-Levenshtein distance: the fewest letters to add, drop, change, or swap with a
 * neighbour. */
static size_t edit_distance(const char *a, const char *b) {
    size_t cost[MAX_LENGTH][MAX_LENGTH];
    size_t rows = strlen(a);
    size_t cols = strlen(b);
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= cols; j++) {
            cost[i][j] = i == 0 || j == 0 ? i + j
                                          : min_size(min_size(cost[i - 1][j], cost[i][j - 1]) + 1,
                                                     cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = min_size(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][cols];
}

void suggestion_consider(struct suggestion *suggestion, struct span name) {
    size_t length = span_length(suggestion->typed);
    if (length < MIN_LENGTH || max_size(length, span_length(name)) >= MAX_LENGTH ||
        !is_text(suggestion->typed)) {
        return;
    }
    char typed[MAX_LENGTH] = "";
    char known[MAX_LENGTH] = "";
    normalise(suggestion->typed, typed);
    normalise(name, known);
    size_t distance = edit_distance(typed, known);
    bool is_near = distance <= (length < 8 ? 1 : 2) || strstr(known, typed);
    if (is_near && (!*suggestion->name || distance < suggestion->distance)) {
        suggestion->distance = distance;
        snprintf(suggestion->name, sizeof suggestion->name, "%.*s", (int)span_length(name),
                 name.start);
    }
}

struct phrase suggestion_question(const struct suggestion *suggestion, const char *prefix) {
    struct phrase question = {""};
    if (*suggestion->name) {
        snprintf(question.text, sizeof question.text, " Did you mean \"%s%s\"?", prefix,
                 suggestion->name);
    }
    return question;
}
