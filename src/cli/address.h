#pragma once

#include <netinet/in.h>

#include "cli/settings.h"

union address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

/* --host and --port together. */
union address address_of(const struct settings *settings);

socklen_t address_size(const union address *address);

struct url {
    char text[INET6_ADDRSTRLEN + sizeof "http://[]:65535"];
};

/* "http://127.0.0.1:8080" or "http://[::1]:8080". */
struct url address_url(const union address *address);
