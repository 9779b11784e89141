/* Whether Accept headers rank plain text above JSON. */
#pragma once

#include "base/span.h"

/* Starts zeroed. */
struct accept {
    struct rank {
        unsigned precision; /* of the range that set it: the most precise one counts */
        unsigned quality;   /* in thousandths */
    } text, json;
};

void accept_add(struct accept *accept, struct span header);

static inline bool accept_prefers_text(const struct accept *accept) {
    return accept->text.quality > accept->json.quality;
}
