#include "api/members.h"

#include <assert.h>

#include "api/check.h"

/* The members that an object may have, and those that it has. The puzzle's own come first. */
struct object {
    size_t count, own_count;
    const char *names[2 * MAX_OWN_MEMBERS];
    const cJSON *found[2 * MAX_OWN_MEMBERS];
};

/* Returns where the member will be found. */
static const cJSON **expect(struct object *object, const char *name) {
    assert(object->count < ARRAY_SIZE(object->names));
    object->names[object->count] = name;
    return &object->found[object->count++];
}

static struct object expect_puzzle(const struct members *members,
                                   const struct option_spec *options) {
    struct object object = {0};
    while (object.own_count < MAX_OWN_MEMBERS && members->names[object.own_count]) {
        expect(&object, members->names[object.own_count++]);
    }
    for (const struct option_spec *option = options; option->name; option++) {
        expect(&object, option->name);
    }
    return object;
}

/* JSON has its own true and false, so a switch takes no other words here. */
static bool read_option(struct reader *reader, const struct option_spec *option,
                        const cJSON *member, void *values) {
    struct excerpt shown = json_describe(member);
    struct span text = span_of(cJSON_IsString(member) ? member->valuestring : shown.text);
    if ((option->kind != OPTION_SWITCH || span_is_among(text, "true|false", NULL)) &&
        option_read(option, text, values)) {
        return true;
    }
    problem_set(reader->problem, &problem_bad_request, "\"%s\" is %s, but must be %s.",
                member->string, shown.text, option_expected(option).text);
    return json_locate_problem(reader, member);
}

/* An option changes only if the object says so. */
static bool read_object(struct reader *reader, const cJSON *item, struct object *object,
                        const struct option_spec *options, void *values) {
    bool ok = json_members(reader, item, object->names, object->count, object->found);
    for (size_t i = 0; ok && options[i].name; i++) {
        const cJSON *member = object->found[object->own_count + i];
        ok = !member || read_option(reader, &options[i], member, values);
    }
    return ok;
}

static bool has_puzzle(struct reader *reader, const cJSON *item, const struct members *members,
                       const struct object *object) {
    return object->found[0] ||
           json_fail_missing(reader, item, members->first_name, members->example);
}

/* Reads an object that is a case or a batch. Its member "cases", or NULL, goes to `batch`. */
static bool read_case_object(struct reader *reader, const cJSON *item,
                             const struct members *members, struct object *object,
                             const cJSON **batch, void *values) {
    *object = expect_puzzle(members, members->options);
    const cJSON **cases = expect(object, "cases");
    if (!read_object(reader, item, object, members->options, values)) {
        return false;
    }
    *batch = *cases;
    return !*cases || !object->found[0] || json_fail_twice(reader, object->found[0], *cases);
}

static bool read_batch(struct reader *reader, const cJSON *array, const struct members *members,
                       struct cases *cases) {
    if (!cJSON_IsArray(array)) {
        return json_fail(reader, array, "Found %s, but \"cases\" is an array of objects.",
                         json_describe(array).text);
    }
    if (!cases_init(cases, reader, (size_t)cJSON_GetArraySize(array))) {
        return json_locate_problem(reader, array);
    }
    cases->batch = true;
    size_t index = 0;
    for (const cJSON *item = array->child; item; item = item->next) {
        if (!cJSON_IsObject(item)) {
            return json_fail(reader, item, "Found %s, but each case of a batch is an object.",
                             json_describe(item).text);
        }
        void *next = cases_at(cases, index++);
        struct object object;
        const cJSON *inner;
        if (!read_case_object(reader, item, members, &object, &inner, next) ||
            !has_puzzle(reader, item, members, &object) ||
            !members->read(reader, object.found, next)) {
            return false;
        }
        if (members->compact) {
            members->compact(next, reader->memory);
        }
    }
    return true;
}

bool members_read_cases(struct reader *reader, const cJSON *root, const struct members *members,
                        struct cases *cases) {
    struct object object = {0};
    const cJSON *batch = NULL;
    if (cJSON_IsArray(root)) {
        *(members->is_case(root->child) ? &batch : &object.found[0]) = root;
    } else if (!read_case_object(reader, root, members, &object, &batch, cases->defaults)) {
        return false;
    }
    if (!batch) {
        return cases_init(cases, reader, 1) && has_puzzle(reader, root, members, &object) &&
               members->read(reader, object.found, cases->items);
    }
    for (size_t i = 0; i < object.own_count; i++) {
        if (object.found[i]) {
            json_warn_ignored(reader, object.found[i]);
        }
    }
    return read_batch(reader, batch, members, cases);
}

bool members_find_attempt(struct reader *reader, const cJSON *root, const struct members *members,
                          size_t *reveal, struct attempt_members *attempt) {
    if (!cJSON_IsObject(root)) {
        return json_fail(reader, root, "Found an array, but need an object: %s.",
                         members->attempt_example);
    }
    struct object object = expect_puzzle(members, check_options);
    const cJSON **moves = expect(&object, members->moves_name);
    const cJSON **claim = expect(&object, "claim");
    if (!read_object(reader, root, &object, check_options, reveal)) {
        return false;
    }
    if (*moves && *claim) {
        problem_set(reader->problem, &problem_bad_request,
                    "\"%s\" is an alternative to \"%s\". Send one of them.", (*claim)->string,
                    (*moves)->string);
        return json_locate_problem(reader, *claim);
    }
    *attempt = (struct attempt_members){.moves = *moves, .claim = *claim};
    memcpy(attempt->puzzle, object.found, object.own_count * sizeof(const cJSON *));
    return has_puzzle(reader, root, members, &object);
}
