#include "base/near_miss.h"

#include <ctype.h>
#include <stdio.h>

#include "base/util.h"

#define LONGEST sizeof((struct near_miss *)0)->name
#define SHORTEST 3 /* anything shorter is near to too much */

static void normalise(struct span text, char *out) {
    for (; !span_is_empty(text); text.start++) {
        *out++ = (char)(*text.start == '-' ? '_' : tolower((unsigned char)*text.start));
    }
}

/* The fewest letters to add, drop, change, or swap with a neighbour. */
static size_t edit_distance(const char *a, const char *b) {
    size_t cost[LONGEST][LONGEST];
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

void near_miss_consider(struct near_miss *miss, struct span name) {
    size_t length = span_length(miss->typed);
    if (length < SHORTEST || max_size(length, span_length(name)) >= LONGEST ||
        !is_text(miss->typed)) {
        return;
    }
    char typed[LONGEST] = "";
    char known[LONGEST] = "";
    normalise(miss->typed, typed);
    normalise(name, known);
    size_t distance = edit_distance(typed, known);
    bool is_near = distance <= (length < 8 ? 1 : 2) || strstr(known, typed);
    if (is_near && (!*miss->name || distance < miss->distance)) {
        miss->distance = distance;
        snprintf(miss->name, sizeof miss->name, "%.*s", (int)span_length(name), name.start);
    }
}

struct phrase near_miss_question(const struct near_miss *miss, const char *prefix) {
    struct phrase question = {""};
    if (*miss->name) {
        snprintf(question.text, sizeof question.text, " Did you mean \"%s%s\"?", prefix,
                 miss->name);
    }
    return question;
}
