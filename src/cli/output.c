#include "cli/output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/complain.h"

bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && terminal &&
           strcmp(terminal, "dumb") != 0;
}

bool print_text(struct span text) {
    return (fwrite(text.start, 1, span_length(text), stdout) == span_length(text) &&
            fflush(stdout) == 0) ||
           complain("Cannot write the answer: %s.", strerror(errno));
}

bool print_outcome(const struct call *call) {
    for (size_t i = 0; i < call->warnings.count; i++) {
        complain("warning: %s", call->warnings.list[i]);
    }
    return call->problem.kind ? complain("%s", call->problem.detail)
                              : print_text(buffer_span(&call->reply));
}
