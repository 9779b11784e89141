#include "base/json.h"

#include <limits.h>
#include <pthread.h>

#include "base/text.h"

static _Thread_local struct arena *current;

static void *allocate(size_t size) {
    checkpoint();
    return arena_alloc(current, size);
}

static void leave_to_scope(void *data) {
    (void)data;
}

static void install_hooks(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, leave_to_scope});
}

void json_scope_init(struct json_scope *scope, struct memory *memory) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_hooks);
    arena_init(&scope->arena, memory, scope->start, sizeof scope->start);
    current = &scope->arena;
}

void json_scope_finish(struct json_scope *scope) {
    arena_finish(&scope->arena);
    current = NULL;
}

void json_scope_abandon(void) {
    current = NULL;
}

cJSON *json_add(cJSON *object, const char *name, cJSON *item) {
    cJSON_AddItemToObjectCS(object, name, item);
    return item;
}

void json_add_text(cJSON *object, const char *name, const char *text) {
    json_add(object, name, cJSON_CreateStringReference(text));
}

void json_add_text_or_null(cJSON *object, const char *name, const char *text) {
    json_add(object, name, text ? cJSON_CreateStringReference(text) : cJSON_CreateNull());
}

void json_add_raw(cJSON *object, const char *name, const char *text) {
    cJSON *item = json_add(object, name, cJSON_CreateStringReference(text));
    item->type = (item->type & ~cJSON_String) | cJSON_Raw; /* cJSON_CreateRaw would copy it */
}

static cJSON *create_fixed(uint64_t value, unsigned decimals) {
    char number[24];
    print_fixed(number, value, decimals);
    return cJSON_CreateRaw(number);
}

void json_add_count(cJSON *object, const char *name, size_t count) {
    json_add(object, name, create_fixed(count, 0));
}

void json_add_micros(cJSON *object, const char *name, int64_t ns) {
    json_add(object, name, create_fixed((uint64_t)ns, 3));
}

cJSON *json_count_or_null(size_t count) {
    return count > 0 ? create_fixed(count, 0) : cJSON_CreateNull();
}

/* Enough unless strings need escapes. Replies are shallow. NOLINTNEXTLINE(misc-no-recursion) */
static size_t printed_size(const cJSON *item) {
    size_t size = sizeof "false,";
    size += item->string ? strlen(item->string) + sizeof "\"\":" : 0;
    size += item->valuestring ? strlen(item->valuestring) : 0;
    for (const cJSON *child = item->child; child; child = child->next) {
        checkpoint();
        size += printed_size(child);
    }
    return size;
}

void json_print(cJSON *document, struct buffer *out) {
    for (size_t size = printed_size(document) + 64; size <= INT_MAX; size += size / 8 + KIB) {
        char *room = buffer_reserve(out, size);
        if (cJSON_PrintPreallocated(document, room, (int)size, false)) {
            buffer_commit(out, strlen(room));
            buffer_append(out, "\n", 1);
            return;
        }
    }
    unwind(UNWIND_NO_MEMORY); /* cJSON counts in an int */
}
