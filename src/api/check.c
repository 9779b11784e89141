#include "api/check.h"

#include <stdio.h>

const struct problem_kind problem_invalid_moves = {"invalid_moves", .status = 422};

void claim_say(struct claim_verdict *verdict, const char *reason, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    verdict->reason = reason;
    vsnprintf(verdict->detail, sizeof verdict->detail, format, arguments);
    va_end(arguments);
}

void claim_add(struct claim_verdict *verdict, const char *format, ...) {
    size_t length = min_size(strlen(verdict->detail), sizeof verdict->detail - 2);
    va_list arguments;
    va_start(arguments, format);
    verdict->detail[length++] = ' ';
    vsnprintf(verdict->detail + length, sizeof verdict->detail - length, format, arguments);
    va_end(arguments);
}

void json_add_claim(cJSON *object, const struct claim_verdict *verdict) {
    cJSON *claim = json_add(object, "claim", cJSON_CreateObject());
    json_add(claim, "right", cJSON_CreateBool(!verdict->reason));
    json_add(claim, "reason",
             verdict->reason ? cJSON_CreateStringReference(verdict->reason) : cJSON_CreateNull());
    json_add_text(claim, "detail", verdict->detail);
}

bool claim_stands_alone(struct reader *reader, const cJSON *claim, const cJSON *moves) {
    if (!claim || !moves) {
        return true;
    }
    problem_set(reader->problem, &problem_bad_request,
                "\"%s\" stands in place of \"%s\". Send one of them.", claim->string,
                moves->string);
    return json_blame(reader, claim);
}
