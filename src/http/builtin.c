#include "http/builtin.h"

static bool answer_metrics(struct call *call, void *context) {
    struct request *request = context;
    struct service *service = request->service;
    const struct gauges gauges = {
        .load = pool_load(service->pool),
        .memory_used = service->budget.used,
        .memory_limit = service->budget.limit,
        .connections = service->watchdog.count,
        .dropped_lines = service->log ? log_dropped(service->log) : 0,
        .avx2 = service->settings->input.avx2,
    };
    call->memory.budget = NULL; /* metrics matter most when the budget is spent */
    request->content_type = PROMETHEUS_TYPE;
    metrics_print(service->metrics, &gauges, &call->reply);
    return true;
}

void builtin_answer(struct request *request) {
    enum answer answer = request->to.route->answer;
    const struct asset *asset = request->to.asset;
    if (answer == ANSWER_METRICS) {
        call_try(&request->call, answer_metrics, request);
    } else if (request->to.location) {
        request->fixed_body = span_of("");
    } else if (answer == ANSWER_ASSET) {
        request->fixed_body = (struct span){asset->bytes, asset->bytes + asset->size};
        request->content_type = asset->type;
    } else if (answer == ANSWER_READINESS && request->service->unready) {
        problem_stopping(&request->call.problem);
    } else {
        request->fixed_body = span_of("{\"status\":\"ok\"}\n");
    }
}
