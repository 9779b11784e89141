/* All that the rest of the program knows of a puzzle. Its routes, its command, its lines in --help
 * and its labels in the metrics follow from this. */
#pragma once

#include "api/call.h"

struct puzzle {
    const char *name;  /* in paths and commands */
    const char *title; /* in sentences */

    const struct operation *solve;    /* /NAME, and the command NAME */
    const struct operation *check;    /* /NAME/check, or NULL */
    const struct operation *generate; /* /NAME/generate and the command, or NULL */
    const struct operation *diagnose; /* /NAME/diagnose, or NULL */
    const struct operation *tests;    /* /NAME/tests, or NULL */
    const struct contest *contest;    /* for the commands judge and tests, or NULL */

    /* The refusals that it adds to the shared ones, then NULL. */
    const struct problem_kind *const *problems;

    /* The settings that it uses beside those that every puzzle does, as "a|b"; or NULL. */
    const char *settings;
};
