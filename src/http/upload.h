/* Receiving a request's body, within the limits and the memory that there is. */
#pragma once

#include "http/request.h"

/* Refuses a body of this length if it is past a limit. */
bool upload_check_length(struct request *request, size_t length);

/* Refuses a body that its headers rule out. */
void upload_prepare(struct request *request);

/* Keeps a piece of the body, or drops it if the request is refused. Returns false if the request
 * has to wait for memory first: it is then suspended, and the piece must be offered again. */
bool upload_receive(struct request *request, const char *bytes, size_t count);

/* Gives the bodies that wait their turn, and takes memory from stalled clients while any request
 * waits for it. Call it every millisecond or so. */
void relieve_shortage(struct service *service, int64_t now);
