/* From the program's arguments to a command that has run. */
#pragma once

/* Returns the exit status. It may change the arguments. */
int arguments_run(int count, char **arguments);
