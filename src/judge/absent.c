/* Stands in for the judge in a build that leaves it out. */

#include "cli/command.h"

const struct command judge_command = {
    .name = "judge",
    .summary = "Find an input on which your program fails (not in this build)",
    .operands = "",
    .settings = "",
    .unavailable_message =
        "This build has no judge. To get one, install libseccomp's development files and "
        "build with -Djudge=enabled, as ./dev build does. Or build its image: docker "
        "build --target judge .",
};
