#include "http/routes.h"

#include "api/operations.h"
#include "http/request.h"
#include "runtime/prometheus.h"

static void answer_health(struct request *request) {
    request->fixed_body = span_of("{\"status\":\"ok\"}\n");
}

static void answer_readiness(struct request *request) {
    if (request->service->unready) {
        request_refuse_stopping(request);
    } else {
        answer_health(request);
    }
}

static void answer_metrics(struct request *request) {
    struct call *call = &request->call;
    call->memory.budget = NULL; /* metrics matter most when the budget is spent */
    call->content_type = PROMETHEUS_TYPE;
    metrics_print(request->service, &call->reply);
    if (call->memory.failure != MEMORY_OK) {
        problem_from_memory(&call->problem, &call->memory);
    }
}

static void answer_asset(struct request *request) {
    const struct asset *asset = request->asset;
    request->fixed_body = (struct span){asset->bytes, asset->bytes + asset->size};
    request->call.content_type = asset->type;
}

const struct route routes[] = {
    {"/walkout", .is_post = true, .operation = &solve_walkout},
    {"/cheerbob", .is_post = true, .operation = &solve_cheerbob},
    {"/walkout/check", .is_post = true, .operation = &check_walkout},
    {"/cheerbob/check", .is_post = true, .operation = &check_cheerbob},
    {"/walkout/generate", .operation = &generate_walkout},
    {"/cheerbob/generate", .operation = &generate_cheerbob},
    {"/healthz", .answer = answer_health},
    {"/readyz", .answer = answer_readiness},
    {"/metrics", .answer = answer_metrics},
    {"/openapi.yaml", .answer = answer_asset},
    {"/", .answer = answer_asset},
    {"other", .answer = answer_asset},
};

const char *route_methods(const struct route *route) {
    return route->is_post ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
}

static const struct asset *find_asset(const char *path) {
    for (const struct asset *asset = assets; asset->path; asset++) {
        if (strcmp(asset->path, path) == 0) {
            return asset;
        }
    }
    return NULL;
}

void route_request(struct request *request, const char *method, const char *path) {
    struct problem *problem = &request->call.problem;
    const struct route *route = routes;
    while (route < &routes[ROUTE_COUNT - 1] && strcmp(route->path, path) != 0) {
        route++;
    }
    request->route = route;
    request->asset = route->answer == answer_asset ? find_asset(path) : NULL;
    request->is_options = strcmp(method, "OPTIONS") == 0;
    bool allowed = route->is_post ? strcmp(method, "POST") == 0
                                  : strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    if (route->answer == answer_asset && !request->asset) {
        problem_set(problem, PROBLEM_NOT_FOUND,
                    "There is no route \"%s\". Puzzles go to POST /walkout and POST /cheerbob, and "
                    "/openapi.yaml lists the rest.",
                    request->path.text);
    } else if (!allowed && !request->is_options) {
        problem_set(problem, PROBLEM_METHOD_NOT_ALLOWED, "%s takes %s, not %s.", request->path.text,
                    route->is_post ? "POST" : "GET", request->method.text);
    }
}
