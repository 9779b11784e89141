/* Asks the local server for /healthz, for images that have no curl. */
#include <errno.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "cli/address.h"
#include "cli/command.h"

#define TIMEOUT_SECONDS 2

/* Returns NULL for a healthy server, or else what is wrong. Linux connects an address that means
 * "any", such as 0.0.0.0, to the loopback interface. */
static const char *probe(int fd, const union address *address) {
    static const char request[] =
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    const struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    char reply[1024] = "";
    if (setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout) != 0 ||
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) != 0 ||
        connect(fd, &address->any, address_size(address)) != 0 ||
        send(fd, request, sizeof request - 1, MSG_NOSIGNAL) < 0 ||
        recv(fd, reply, sizeof reply - 1, MSG_WAITALL) < 0) {
        return errno == EAGAIN || errno == EINPROGRESS ? "No answer in time" : strerror(errno);
    }
    return span_starts_with(span_of(reply), "HTTP/1.1 200 ") ? NULL : "The answer was not 200";
}

static int run(const struct invocation *invocation) {
    union address address = address_of(&invocation->settings);
    int fd = socket(address.any.sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const char *fault = fd < 0 ? strerror(errno) : probe(fd, &address);
    if (fd >= 0) {
        close(fd);
    }
    if (fault) {
        complain("%s is not healthy: %s.", address_url(&address).text, fault);
    }
    return fault ? EXIT_FAILURE : EXIT_SUCCESS;
}

const struct command healthcheck_command = {
    .name = "healthcheck",
    .summary = "Exit 0 if the local server is healthy",
    .settings = "host|port",
    .run = run,
};
