#pragma once

#include "http/state.h"

/* Makes the response for the request's reply or problem. A worker does this for its job, to keep
 * the work off the event loop. For lack of memory the problem becomes a 500, and there is no
 * response. */
void reply_build(struct request *request);

/* The response to queue, which it builds if need be. Never NULL. */
struct MHD_Response *reply_complete(struct request *request);

/* A 500 that needs no more memory to be sent. NULL if even that cannot be had. */
struct MHD_Response *reply_create_fallback(void);
