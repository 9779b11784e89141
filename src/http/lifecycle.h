/* A request's life, as the library's callbacks drive it. */
#pragma once

#include "http/access_log.h"

/* The request line has come. NULL for lack of memory. */
struct request *request_create(struct service *service, struct connection *connection,
                               const char *target);

/* The headers have come. */
enum MHD_Result request_begin(struct request *request, const char *method, const char *path,
                              const char *version);

/* The body has ended. It is called again and again until a reply is queued. */
enum MHD_Result request_continue(struct request *request);

/* The library is done with the request, which is recorded now or when its job returns. */
void request_end(struct request *request, enum ending ending);

/* Takes over the jobs that the pool has run. */
void requests_collect(struct service *service);
