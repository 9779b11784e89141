#include "http/access_log.h"

static struct outcome find_outcome(const struct request *request, enum ending ending) {
    const struct call *call = &request->call;
    struct outcome outcome = {
        .route = request->to.route,
        .status = request->status,
        .refusal = call->problem.kind,
        .duration = clock_now() - call->started,
        .queue = request->job.pool ? &call->timing[PHASE_QUEUE] : NULL,
        .solve = call->timed ? &call->timing[PHASE_SOLVE] : NULL,
    };
    if (ending == ENDED_BY_LIBRARY) {
        outcome.refusal = request->status == 413 ? &problem_too_large : &problem_bad_request;
    } else if (ending != ENDED_DELIVERED) {
        outcome.refusal = ending == ENDED_CUT ? &problem_timeout : &problem_client_gone;
        outcome.status = outcome.refusal->status;
    }
    return outcome;
}

/* A problem's detail quotes the body, so it stays out of the log. */
static void log_request(const struct request *request, const struct outcome *outcome) {
    struct json_scope scope;
    json_scope_init(&scope, NULL);
    cJSON *entry = log_entry("request");
    json_add_text(entry, "id", request->id);
    json_add_text(entry, "method", request->method.text);
    json_add_text(entry, "path", request->path.text);
    json_add_count(entry, "status", outcome->status);
    if (outcome->refusal) {
        json_add_text(entry, "cause", cause_name(outcome->refusal));
    }
    json_add_count(entry, "body_bytes", request->received);
    if (request->call.timed) {
        json_add_timing(entry, &request->call);
    }
    json_add_micros(entry, "duration_us", outcome->duration);
    log_write(request->service->log, entry);
    json_scope_finish(&scope);
}

void access_log_add(const struct request *request, enum ending ending) {
    struct service *service = request->service;
    struct outcome outcome = find_outcome(request, ending);
    metrics_count(service->metrics, &outcome);
    if (service->log && (outcome.status >= 400 || !service->settings->log_only_errors)) {
        log_request(request, &outcome);
    }
}
