/* Receiving a request's body, within the limits and the memory that there is. */
#pragma once

#include "http/exchange.h"

/* Refuses a body of this length if it is past a limit. */
bool upload_check_length(struct request *request, size_t length);

/* Refuses a body that its headers rule out. */
void upload_prepare(struct request *request);

/* Keeps a piece of the body, or drops it if the request is refused. Returns false if the request
 * has to wait for memory first: it is then suspended, and the piece must be offered again. */
bool upload_receive(struct request *request, const char *bytes, size_t count);

/* Lets the uploads that wait for memory try again. */
void uploads_retry(struct service *service);

/* Frees what has arrived. The rest is dropped as it comes, and then the reply is a 503. */
void upload_shed(struct request *request);
