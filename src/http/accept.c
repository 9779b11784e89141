#include "http/accept.h"

#include <strings.h>

static unsigned read_quality(struct span parameters) {
    while (!span_is_empty(parameters)) {
        struct span value = span_trim(span_cut(&parameters, ';'), " \t");
        if (!span_is(span_cut(&value, '='), "q")) {
            continue;
        }
        unsigned quality = span_is(span_cut(&value, '.'), "1") ? 1000 : 0;
        for (unsigned unit = 100; !span_is_empty(value) && is_digit(*value.start); unit /= 10) {
            quality += unit * (unsigned)(*value.start++ - '0');
        }
        return quality;
    }
    return 1000;
}

/* 3 for the type itself, 2 for its family's wildcard, 1 for any type, and 0 for another. */
static unsigned precision_for(struct span range, const char *type) {
    if (span_is(range, type)) {
        return 3;
    }
    size_t family = strcspn(type, "/") + 1;
    bool is_family = span_length(range) == family + 1 && range.end[-1] == '*' &&
                     strncasecmp(range.start, type, family) == 0;
    return is_family ? 2 : span_is(range, "*/*");
}

static void apply(struct rank *rank, struct span range, unsigned quality, const char *type) {
    unsigned precision = type ? precision_for(range, type) : 0;
    if (precision > rank->precision) {
        *rank = (struct rank){precision, quality};
    }
}

void accept_add(struct accept *accept, struct span header) {
    while (!span_is_empty(header)) {
        struct span item = span_cut(&header, ',');
        struct span range = span_trim(span_cut(&item, ';'), " \t");
        unsigned quality = read_quality(item);
        for (enum format format = 0; format < FORMAT_COUNT; format++) {
            apply(&accept->ranks[format], range, quality, formats[format].accepted_as);
        }
    }
}

enum format accept_choose(const struct accept *accept, unsigned offered) {
    enum format best = FORMAT_JSON;
    for (enum format format = 0; format < FORMAT_COUNT; format++) {
        if (offered & OFFERS(format) &&
            accept->ranks[format].quality > accept->ranks[best].quality) {
            best = format;
        }
    }
    return best;
}
