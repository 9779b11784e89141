/* What checking a player's own moves, or a program's answer, has in common for every puzzle. */
#pragma once

#include "input/json_items.h"

/* The puzzle is sound, but the moves break its rules. */
extern const struct problem_kind problem_invalid_moves;

/* What is to be said of an answer that someone's program printed. */
struct claim_verdict {
    const char *reason; /* a stable name for what is wrong; NULL if it is right */
    char detail[640];
};

/* Sets the reason, and starts the detail. */
PRINTF_LIKE(3)
void claim_say(struct claim_verdict *verdict, const char *reason, const char *format, ...);
/* Adds a sentence to the detail. */
PRINTF_LIKE(2) void claim_add(struct claim_verdict *verdict, const char *format, ...);

/* Adds `claim`, which borrows from the verdict. */
void json_add_claim(cJSON *object, const struct claim_verdict *verdict);

/* Refuses a `claim` beside the `moves` that it stands in place of. Either may be NULL. */
bool claim_stands_alone(struct reader *reader, const cJSON *claim, const cJSON *moves);
