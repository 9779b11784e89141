/* What every puzzle's generator has in common. The same options give the same bytes in every later
 * version, so nothing that a generator draws may change. */
#pragma once

#include "api/call.h"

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

struct generate_options {
    uint64_t seed;
    size_t cases; /* 0 for one case that is not a batch */
    size_t difficulty, edition;
};

#define GENERATE_DEFAULTS                                                                          \
    ((struct generate_options){.seed = 1, .difficulty = DIFFICULTY_ANY, .edition = EDITION_UNNAMED})

/* The rows of a table that fills these, in a structure that starts with them. */
/* clang-format off */
#define GENERATE_OPTIONS                                                                           \
    {"difficulty", OPTION_CHOICE, offsetof(struct generate_options, difficulty),                   \
     .choices = difficulty_names, .help = "Make a level of this difficulty, to play"},             \
    {"edition", OPTION_CHOICE, offsetof(struct generate_options, edition),                         \
     .choices = edition_names, .help = "Version of the level generator; 2 by default"},            \
    {"seed", OPTION_SEED, offsetof(struct generate_options, seed),                                 \
     .help = "A number or a short text; the same seed gives the same bytes; 1 by default"},        \
    {"cases", OPTION_COUNT, offsetof(struct generate_options, cases),                              \
     .min = 1, .help = "Make a batch of this many cases"}
/* clang-format on */

/* Reads the query into the structure that starts with `options`. */
bool generate_read_options(struct call *call, struct generate_options *options);

static inline size_t generate_count(const struct generate_options *options) {
    return options->cases ? options->cases : 1;
}

/* Makes the reply from one object for each case, which `fill` is called to complete. */
bool generate_reply_json(struct call *call, const struct generate_options *options,
                         void (*fill)(void *context, cJSON *object), void *context);
