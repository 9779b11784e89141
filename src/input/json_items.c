#include "input/json_items.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "input/json_scan.h"
#include "input/lines.h"

#define MAX_POINTER_DEPTH 5 /* /cases/0/member/0/member */

/* Writes the way from `from` down to `target`. It passes only through members that a reader knew,
 * whose names are short and need no escapes. NOLINTNEXTLINE(misc-no-recursion) */
static bool write_pointer(const cJSON *from, const cJSON *target, size_t depth, char *pointer,
                          size_t size) {
    if (from == target) {
        return true;
    }
    size_t index = 0;
    for (const cJSON *child = from->child; child && depth > 0; child = child->next, index++) {
        checkpoint();
        if (write_pointer(child, target, depth - 1, pointer, size)) {
            char step[32];
            int length = child->string ? snprintf(step, sizeof step, "/%.16s", child->string)
                                       : snprintf(step, sizeof step, "/%zu", index);
            size_t kept = min_size(strlen(pointer), size - (size_t)length - 1);
            memmove(pointer + length, pointer, kept);
            memcpy(pointer, step, (size_t)length);
            return true;
        }
    }
    return false;
}

bool json_locate_problem(struct reader *reader, const cJSON *item) {
    struct problem *problem = reader->problem;
    if (problem->has_pointer) {
        return false;
    }
    struct problem plain = *problem;
    write_pointer(reader->root, item, MAX_POINTER_DEPTH, plain.pointer, sizeof plain.pointer);
    if (item != reader->root) {
        problem_set(problem, plain.kind, "At %s: %s", plain.pointer, plain.detail);
    }
    memcpy(problem->pointer, plain.pointer, sizeof plain.pointer);
    problem->has_pointer = true;
    return false;
}

bool json_fail(struct reader *reader, const cJSON *item, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_set_v(reader->problem, reader->invalid, format, arguments);
    va_end(arguments);
    return json_locate_problem(reader, item);
}

struct excerpt json_describe(const cJSON *item) {
    struct excerpt out;
    if (cJSON_IsArray(item) || json_folded(item)) {
        return (struct excerpt){"an array"};
    }
    if (cJSON_IsString(item)) {
        out = excerpt(span_of(item->valuestring));
        size_t length = strlen(out.text);
        if (length + sizeof "\"\"" > sizeof out.text) {
            return (struct excerpt){"a long string"};
        }
        memmove(out.text + 1, out.text, length);
        out.text[0] = out.text[length + 1] = '"';
        out.text[length + 2] = '\0';
        return out;
    }
    if (cJSON_IsNumber(item)) {
        snprintf(out.text, sizeof out.text, "%.15g", item->valuedouble);
        if (strtod(out.text, NULL) != item->valuedouble) {
            snprintf(out.text, sizeof out.text, "%.17g", item->valuedouble);
        }
        return out;
    }
    return excerpt(span_of(cJSON_IsObject(item) ? "an object"
                           : cJSON_IsNull(item) ? "null"
                           : cJSON_IsTrue(item) ? "true"
                                                : "false"));
}

bool json_to_count(const cJSON *item, size_t *count) {
    if (cJSON_IsString(item)) {
        uint64_t number;
        bool ok = field_to_number(span_of(item->valuestring), &number);
        *count = ok ? number : *count;
        return ok;
    }
    double value = cJSON_IsNumber(item) ? item->valuedouble : -1;
    if (!(value >= 0 && value <= 0x1p53) || (double)(size_t)value != value) {
        return false;
    }
    *count = (size_t)value;
    return true;
}

void json_warn_ignored(struct reader *reader, const cJSON *member) {
    warnings_add(reader->warnings, "Ignored the member \"%s\".",
                 excerpt(span_of(member->string)).text);
}

bool json_fail_twice(struct reader *reader, const cJSON *first, const cJSON *second) {
    problem_set(reader->problem, &problem_bad_request,
                "One thing is given twice, as \"%s\" and as \"%s\". Keep one of them.",
                first->string, second->string);
    return json_locate_problem(reader, second);
}

/* An object's first unknown members. Any after these are skipped, to bound the work. */
struct unknown_members {
    size_t count;
    const char *names[64];
};

static struct phrase suggest_member(const cJSON *member, const char *const *names, size_t count) {
    struct suggestion suggestion = {.typed = span_of(member->string)};
    for (size_t i = 0; i < count; i++) {
        for (struct span rest = span_of(names[i]); !span_is_empty(rest);) {
            suggestion_consider(&suggestion, span_cut(&rest, '|'));
        }
    }
    return suggestion_question(&suggestion, "");
}

static bool note_unknown(struct reader *reader, const cJSON *object, const cJSON *member,
                         const char *const *names, size_t count, struct unknown_members *unknown) {
    if (unknown->count == ARRAY_SIZE(unknown->names)) {
        return true;
    }
    for (size_t i = 0; i < unknown->count; i++) {
        if (strcmp(unknown->names[i], member->string) == 0) {
            problem_set(reader->problem, &problem_bad_request,
                        "The member \"%s\" is given twice. Keep one.",
                        excerpt(span_of(member->string)).text);
            return json_locate_problem(reader, object);
        }
    }
    unknown->names[unknown->count++] = member->string;
    warnings_add(reader->warnings, "Ignored the member \"%s\".%s",
                 excerpt(span_of(member->string)).text, suggest_member(member, names, count).text);
    return true;
}

bool json_members(struct reader *reader, const cJSON *object, const char *const *names,
                  size_t count, const cJSON **found) {
    struct unknown_members unknown = {0};
    for (size_t i = 0; i < count; i++) {
        found[i] = NULL;
    }
    bool ok = true;
    for (const cJSON *member = object->child; ok && member; member = member->next) {
        checkpoint();
        if (cJSON_IsNull(member)) {
            continue;
        }
        struct span name = span_of(member->string);
        size_t i = 0;
        while (i < count && !span_is_among(name, names[i], NULL)) {
            i++;
        }
        if (i == count) {
            ok = note_unknown(reader, object, member, names, count, &unknown);
        } else {
            ok = !found[i] || json_fail_twice(reader, found[i], member);
            found[i] = member;
        }
    }
    return ok;
}

bool json_fail_missing(struct reader *reader, const cJSON *object, const char *name,
                       const char *example) {
    char present[300] = "";
    struct phrase question = {""};
    size_t length = 0;
    for (const cJSON *member = object->child; member && length < 200; member = member->next) {
        checkpoint();
        question =
            *question.text || cJSON_IsNull(member) ? question : suggest_member(member, &name, 1);
        if (!cJSON_IsNull(member)) {
            length += (size_t)snprintf(present + length, sizeof present - length, "%s \"%s\"",
                                       length == 0 ? ", but there is" : ",",
                                       excerpt(span_of(member->string)).text);
        }
    }
    return json_fail(reader, object, "There is no \"%s\"%s.%s It should look like %s.", name,
                     present, question.text, example);
}
