/* Where a language's compiler or runtime really is, and its version. */
#pragma once

#include "base/problem.h"
#include "base/text.h"
#include "judge/program/languages.h"
#include "judge/program/runner.h"

struct toolchain {
    char tool[PATH_MAX];
    struct phrase version; /* the first line that it prints of that; empty until it is found */
};

/* Finds it, unless that has been done, and sees that it works as the runner will run it. The runner
 * must have a folder, with nothing in it yet. */
bool toolchain_find(struct toolchain *toolchain, const struct language *language,
                    struct runner *runner, struct problem *problem);

/* Fails if the runner is to confine, and this system does not let it. */
bool check_confinement(struct runner *runner, struct problem *problem);
