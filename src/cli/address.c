#include "cli/address.h"

struct addrinfo *address_resolve(const struct options *options) {
    char host[NI_MAXHOST];
    char port[8];
    struct span bare = span_trim(span_of(options->host), "[]");
    snprintf(host, sizeof host, "%.*s", (int)span_length(bare), bare.start);
    snprintf(port, sizeof port, "%zu", options->port);

    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    int error = getaddrinfo(host, port, &hints, &found);
    if (error != 0) {
        complain("--host (PUZZLED_HOST) is \"%s\", which is no address: %s.",
                 excerpt(span_of(options->host)).text, gai_strerror(error));
        return NULL;
    }
    return found;
}

struct url address_url(const struct sockaddr *address, socklen_t size) {
    char host[NI_MAXHOST] = "";
    char port[8] = "";
    getnameinfo(address, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    struct url url;
    snprintf(url.text, sizeof url.text,
             address->sa_family == AF_INET6 ? "http://[%s]:%s" : "http://%s:%s", host, port);
    return url;
}
