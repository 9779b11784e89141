#include "cli/address.h"

#include <arpa/inet.h>
#include <stdio.h>

static bool is_v6(const union address *address) {
    return address->any.sa_family == AF_INET6;
}

union address address_of(const struct settings *settings) {
    union address address;
    memcpy(&address, &settings->host, sizeof address);
    *(is_v6(&address) ? &address.v6.sin6_port : &address.v4.sin_port) =
        htons((uint16_t)settings->port);
    return address;
}

socklen_t address_size(const union address *address) {
    return is_v6(address) ? sizeof address->v6 : sizeof address->v4;
}

struct url address_url(const union address *address) {
    char host[INET6_ADDRSTRLEN];
    struct url url;
    if (is_v6(address)) {
        inet_ntop(AF_INET6, &address->v6.sin6_addr, host, sizeof host);
        snprintf(url.text, sizeof url.text, "http://[%s]:%u", host, ntohs(address->v6.sin6_port));
    } else {
        inet_ntop(AF_INET, &address->v4.sin_addr, host, sizeof host);
        snprintf(url.text, sizeof url.text, "http://%s:%u", host, ntohs(address->v4.sin_port));
    }
    return url;
}
