/* The JSON bodies that every puzzle takes: a case, a batch of cases, and an attempt. A puzzle reads
 * only the members that are its own. */
#pragma once

#include "api/options.h"
#include "input/json_items.h"

#define MAX_OWN_MEMBERS 8

struct members {
    /* Those that give one puzzle, as for `json_members`. The first is the puzzle itself. */
    const char *names[MAX_OWN_MEMBERS];
    const char *first_name, *example; /* for when that one is missing */

    const struct option_spec *options; /* of a case; a batch's apply to all its cases */

    /* Whether a bare array that starts with this is a batch, and not one puzzle. */
    bool (*is_case)(const cJSON *item);
    /* Reads the puzzle into a case. `found` has an entry for each name, or NULL. */
    bool (*read)(struct reader *reader, const cJSON *const *found, void *item);
    /* Compacts a case of a batch while it waits to be solved; or NULL. */
    void (*compact)(void *item, struct memory *memory);

    const char *moves_name, *attempt_example;
};

bool members_read_cases(struct reader *reader, const cJSON *root, const struct members *members,
                        struct cases *cases);

/* A puzzle, and either a player's moves or a program's answer. What is absent is NULL. */
struct attempt_members {
    const cJSON *puzzle[MAX_OWN_MEMBERS];
    const cJSON *moves, *claim;
};

/* Finds an attempt's members, and reads its option `reveal`. */
bool members_find_attempt(struct reader *reader, const cJSON *root, const struct members *members,
                          size_t *reveal, struct attempt_members *attempt);
