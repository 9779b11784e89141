#include "http/routes.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "puzzles/list.h"

static const struct route own_routes[] = {
    {"/healthz", .answer = ANSWER_HEALTH},
    {"/readyz", .answer = ANSWER_READINESS},
    {"/metrics", .answer = ANSWER_METRICS},
    {"/openapi.yaml", .answer = ANSWER_ASSET},
    {"/openapi.json", .answer = ANSWER_ASSET},
    {"/docs", .answer = ANSWER_ASSET},
    {"/", .answer = ANSWER_ASSET},
    {"other", .answer = ANSWER_ASSET},
};

static const struct {
    const char *suffix;
    size_t offset;
} puzzle_routes[] = {
    {"", offsetof(struct puzzle, solve)},
    {"/check", offsetof(struct puzzle, check)},
    {"/generate", offsetof(struct puzzle, generate)},
    {"/diagnose", offsetof(struct puzzle, diagnose)},
    {"/tests", offsetof(struct puzzle, tests)},
};

static void add_puzzle(struct routes *routes, const struct puzzle *puzzle) {
    for (size_t i = 0; i < ARRAY_SIZE(puzzle_routes); i++) {
        const struct operation *const *operation =
            (const void *)((const char *)puzzle + puzzle_routes[i].offset);
        if (*operation) {
            struct route *route = &routes->list[routes->count++];
            *route = (struct route){.answer = ANSWER_OPERATION, .operation = *operation};
            snprintf(route->path, sizeof route->path, "/%s%s", puzzle->name,
                     puzzle_routes[i].suffix);
        }
    }
}

struct routes *routes_create(void) {
    size_t max = puzzle_count * ARRAY_SIZE(puzzle_routes) + ARRAY_SIZE(own_routes);
    struct routes *routes = calloc(1, sizeof *routes + max * sizeof(struct route));
    if (!routes) {
        return NULL;
    }
    for (size_t i = 0; i < puzzle_count; i++) {
        add_puzzle(routes, puzzles[i]);
    }
    memcpy(routes->list + routes->count, own_routes, sizeof own_routes);
    routes->count += ARRAY_SIZE(own_routes);
    return routes;
}

bool route_takes_body(const struct route *route) {
    return route->operation && operation_takes_body(route->operation);
}

static bool takes_get(const struct route *route) {
    return !route_takes_body(route) || route->operation->field;
}

const char *route_methods(const struct route *route) {
    return !route_takes_body(route) ? "GET, HEAD, OPTIONS"
           : takes_get(route)       ? "GET, HEAD, POST, OPTIONS"
                                    : "POST, OPTIONS";
}

static const struct asset *find_asset(const char *path) {
    for (const struct asset *asset = assets; asset->path; asset++) {
        if (strcmp(asset->path, path) == 0) {
            return asset;
        }
    }
    return NULL;
}

static void refuse_path(const struct routes *routes, struct problem *problem, const char *path) {
    struct suggestion suggestion = {.typed = span_of(path)};
    for (const struct route *route = routes->list; route < routes_other(routes); route++) {
        suggestion_consider(&suggestion, span_of(route->path));
    }
    struct phrase solving = {""};
    for (size_t i = 0; i < puzzle_count; i++) {
        char route[64];
        snprintf(route, sizeof route, "POST /%s", puzzles[i]->name);
        phrase_add(&solving, route, i + 1 == puzzle_count, " and ");
    }
    problem_set(problem, &problem_not_found,
                "There is no route \"%s\".%s Puzzles go to %s, and /docs lists the rest.",
                excerpt(span_of(path)).text, suggestion_question(&suggestion, "").text,
                solving.text);
}

struct route_match routes_find(const struct routes *routes, const char *method, const char *path,
                               struct problem *problem) {
    /* Its files are named relative to it, so the page cannot be served under both. */
    bool has_slash = strcmp(path, "/docs/") == 0;
    path = has_slash ? "/docs" : path;
    const struct route *route = routes->list;
    while (route < routes_other(routes) && strcmp(route->path, path) != 0) {
        route++;
    }
    struct route_match found = {
        .route = route,
        .asset = route->answer == ANSWER_ASSET ? find_asset(path) : NULL,
        .location = has_slash ? "../docs" : NULL,
        .is_post = strcmp(method, "POST") == 0,
        .is_options = strcmp(method, "OPTIONS") == 0,
    };
    bool is_get = strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    bool allowed = found.is_post ? route_takes_body(route) : is_get && takes_get(route);
    if (route->answer == ANSWER_ASSET && !found.asset) {
        refuse_path(routes, problem, path);
    } else if (!allowed && !found.is_options) {
        problem_set(problem, &problem_method_not_allowed, "%s takes %s, not %s.",
                    excerpt(span_of(path)).text,
                    !route_takes_body(route) ? "GET"
                    : takes_get(route)       ? "GET or POST"
                                             : "POST",
                    excerpt(span_of(method)).text);
    }
    return found;
}
