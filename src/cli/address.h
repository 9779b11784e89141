#pragma once

#include <netdb.h>

#include "cli/options.h"

/* Resolves --host and --port. Returns NULL, having said why, or a list for freeaddrinfo. */
struct addrinfo *address_resolve(const struct options *options);

struct url {
    char text[NI_MAXHOST + 32];
};

/* "http://127.0.0.1:8080" or "http://[::1]:8080". */
struct url address_url(const struct sockaddr *address, socklen_t size);
