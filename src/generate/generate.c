#include "generate/generate.h"

#include "api/call.h"

const char *const difficulty_names[] = {"easy", "medium", "hard", NULL};
const char *const edition_names[] = {"1", "2", NULL};

bool generate_read_options(struct call *call, struct generate_options *options) {
    if (!call_read_query(call, options)) {
        return false;
    }
    if (options->edition != EDITION_UNNAMED && options->difficulty == DIFFICULTY_ANY) {
        warnings_add(&call->warnings, "Ignored edition, which is for levels. Add a difficulty.");
    }
    call->never_changes =
        options->difficulty == DIFFICULTY_ANY || options->edition != EDITION_UNNAMED;
    options->edition = options->edition == EDITION_UNNAMED ? EDITION_2 : options->edition;
    return true;
}

bool generate_reply_json(struct call *call, const struct generate_options *options,
                         void (*fill)(void *context, cJSON *object), void *context) {
    struct json_scope scope;
    json_scope_init(&scope, &call->memory);
    cJSON *document = cJSON_CreateObject();
    cJSON *cases = options->cases ? json_add(document, "cases", cJSON_CreateArray()) : NULL;
    for (size_t i = 0; i < generate_count(options); i++) {
        checkpoint();
        cJSON *object = options->cases ? cJSON_CreateObject() : document;
        cJSON_AddItemToArray(cases, object);
        fill(context, object);
    }
    json_print(document, &call->reply);
    json_scope_finish(&scope);
    return call_check_generated_size(call, call->reply.length);
}
