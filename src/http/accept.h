/* Which reply format Accept headers rank highest. */
#pragma once

#include "api/format.h"
#include "base/span.h"

/* Starts zeroed. */
struct accept {
    struct rank {
        unsigned precision; /* of the range that set it: the most precise one counts */
        unsigned quality;   /* in thousandths */
    } ranks[FORMAT_COUNT];
};

void accept_add(struct accept *accept, struct span header);

/* The best of the `offered` set; of equals, the first. */
enum format accept_choose(const struct accept *accept, unsigned offered);
