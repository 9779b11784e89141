#include "api/check.h"

#include <stdio.h>

const struct problem_kind problem_invalid_moves = {"invalid_moves", .status = 422};

const char *const reveal_names[] = {"none", "hint", "all", NULL};

const struct option_spec check_options[] = {
    {"reveal", OPTION_CHOICE, .choices = reveal_names},
    {0},
};

void reveal_warn_unless_drawn(struct call *call, size_t reveal) {
    if (reveal != REVEAL_ALL && call->format != FORMAT_SVG) {
        warnings_add(&call->warnings,
                     "Ignored reveal: on this route it is only for the format svg.");
    }
}

void verdict_set(struct claim_verdict *verdict, const char *reason, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    verdict->reason = reason;
    vsnprintf(verdict->detail, sizeof verdict->detail, format, arguments);
    va_end(arguments);
}

void verdict_append(struct claim_verdict *verdict, const char *format, ...) {
    size_t length = min_size(strlen(verdict->detail), sizeof verdict->detail - 2);
    va_list arguments;
    va_start(arguments, format);
    verdict->detail[length++] = ' ';
    vsnprintf(verdict->detail + length, sizeof verdict->detail - length, format, arguments);
    va_end(arguments);
}

void json_add_claim(cJSON *object, const struct claim_verdict *verdict, enum reveal reveal) {
    const char *reason = verdict->reason && reveal == REVEAL_NONE ? "wrong" : verdict->reason;
    cJSON *claim = json_add(object, "claim", cJSON_CreateObject());
    json_add(claim, "right", cJSON_CreateBool(!reason));
    json_add_text_or_null(claim, "reason", reason);
    json_add_text(claim, "detail",
                  reason && reveal != REVEAL_ALL ? "That is not the answer." : verdict->detail);
}
