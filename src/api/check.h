/* What checking a player's own moves, or a program's answer, has in common for every puzzle. */
#pragma once

#include "api/call.h"

/* The puzzle is sound, but the moves break its rules. */
extern const struct problem_kind problem_invalid_moves;

/* How much a reply may give away. Each shows all that the one before does. */
enum reveal {
    REVEAL_NONE, /* only what the player's own moves have led to */
    REVEAL_HINT, /* how they stand against the best, and how to go on */
    REVEAL_ALL,  /* the answer */
};

extern const char *const reveal_names[];

/* For a solving operation, where only a picture uses the option. */
void reveal_warn_unless_drawn(struct call *call, size_t reveal);

/* The options of a checking operation. They go into a structure that starts with a size_t for the
 * `enum reveal`. */
extern const struct option_spec check_options[];

/* What is to be said of an answer that someone's program printed. */
struct claim_verdict {
    const char *reason; /* a stable name for what is wrong; NULL if it is right */
    char detail[640];
};

/* Sets the reason, and starts the detail. */
PRINTF_LIKE(3)
void verdict_set(struct claim_verdict *verdict, const char *reason, const char *format, ...);
/* Adds a sentence to the detail. */
PRINTF_LIKE(2) void verdict_append(struct claim_verdict *verdict, const char *format, ...);

/* Adds `claim`, which borrows from the verdict. */
void json_add_claim(cJSON *object, const struct claim_verdict *verdict, enum reveal reveal);
