/* Frees memory for the requests that wait for it. budget.h says who may wait. */
#pragma once

#include "http/service.h"

/* Call it every few milliseconds while there are jobs or hungry uploads. */
void relieve_shortage(struct service *service, int64_t now);
