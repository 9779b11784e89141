#include "http/accept.h"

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

static void apply(struct rank *rank, struct span range, unsigned quality, const char *family,
                  const char *type) {
    unsigned precision = span_is(range, type)     ? 3
                         : span_is(range, family) ? 2
                                                  : span_is(range, "*/*");
    if (precision > rank->precision) {
        *rank = (struct rank){precision, quality};
    }
}

void accept_add(struct accept *accept, struct span header) {
    while (!span_is_empty(header)) {
        struct span item = span_cut(&header, ',');
        struct span range = span_trim(span_cut(&item, ';'), " \t");
        unsigned quality = read_quality(item);
        apply(&accept->text, range, quality, "text/*", "text/plain");
        apply(&accept->json, range, quality, "application/*", "application/json");
    }
}
