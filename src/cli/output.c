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

static bool put(FILE *file, struct span text) {
    return fwrite(text.start, 1, span_length(text), file) == span_length(text) && fflush(file) == 0;
}

bool print_text(struct span text) {
    return put(stdout, text) || complain("Cannot write the answer: %s.", strerror(errno));
}

bool print_outcome(const struct call *call) {
    for (size_t i = 0; i < call->warnings.count; i++) {
        complain("warning: %s", call->warnings.list[i]);
    }
    return call->problem.kind ? complain("%s", call->problem.detail)
                              : print_text(buffer_span(&call->reply));
}

bool write_file(const char *path, const char *mode, struct span text) {
    FILE *file = fopen(path, mode);
    bool ok = (file && put(file, text)) || complain("Cannot write %s: %s.", path, strerror(errno));
    if (file) {
        fclose(file);
    }
    return ok;
}
