/* What every puzzle's generator has in common. The same order gives the same bytes in every later
 * version, so nothing that a generator draws may change. */
#pragma once

#include "api/query.h"

enum difficulty {
    DIFFICULTY_EASY,
    DIFFICULTY_MEDIUM,
    DIFFICULTY_HARD,
    DIFFICULTY_ANY,
};

/* By difficulty, with NULL for the last. */
extern const char *const difficulty_names[];

/* A seed's level in a named edition is promised for good, so better levels are a new edition. */
enum edition {
    EDITION_1, /* saved playground links name it */
    EDITION_2,
    EDITION_UNNAMED,
};

extern const char *const edition_names[];

struct order {
    uint64_t seed;
    uint64_t cases; /* 0 for one case that is not a batch */
    size_t difficulty, edition;
};

#define DEFAULT_ORDER                                                                              \
    ((struct order){.seed = 1, .difficulty = DIFFICULTY_ANY, .edition = EDITION_UNNAMED})

/* The options that fill an order, in a structure that starts with one. */
/* clang-format off */
#define ORDER_OPTIONS                                                                              \
    {"difficulty", QUERY_CHOICE, offsetof(struct order, difficulty), .choices = difficulty_names,  \
     .help = "Make a level to play"},                                                              \
    {"edition", QUERY_CHOICE, offsetof(struct order, edition), .choices = edition_names,           \
     .help = "Of the levels. 2 by default"},                \
    {"seed", QUERY_SEED, offsetof(struct order, seed),                                             \
     .help = "A number or a short text; the same gives the same bytes. 1 by default"},             \
    {"cases", QUERY_NUMBER, offsetof(struct order, cases), .least = 1,                             \
     .help = "Make a batch of this many"}
/* clang-format on */

/* Reads the query into the structure that starts with `order`. */
bool order_read(struct call *call, struct order *order);

static inline size_t order_count(const struct order *order) {
    return order->cases ? order->cases : 1;
}

/* Refuses an output that the solving route would refuse for its length. */
bool order_check_length(struct call *call, size_t length);

/* Makes the reply from one object for each case, which `fill` is called to complete. */
bool order_reply_json(struct call *call, const struct order *order,
                      void (*fill)(void *context, cJSON *object), void *context);
