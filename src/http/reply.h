#pragma once

#include "http/exchange.h"

/* Queues the request's reply or problem, with every header that goes with it. */
enum MHD_Result reply_send(struct request *request);

/* A 500 that needs no more memory to be sent. NULL if even that cannot be had. */
struct MHD_Response *reply_create_last_resort(void);
