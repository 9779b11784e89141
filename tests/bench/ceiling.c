/* Bare libmicrohttpd on one thread, returning a constant: the most that a service on it can do.
 * Usage: ceiling PORT */
#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <unistd.h>

#define CONNECTION_MEMORY ((size_t)64 * 1024) /* as in puzzled */

static enum MHD_Result answer(void *response, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *bytes,
                              size_t *count, void **slot) {
    (void)path, (void)method, (void)version, (void)bytes;
    if (!*slot || *count > 0) {
        *slot = connection;
        *count = 0;
        return MHD_YES;
    }
    return MHD_queue_response(connection, MHD_HTTP_OK, response);
}

int main(int argc, char **argv) {
    static char body[] = "{\"answer\":\"101\"}";
    if (argc != 2) {
        return EXIT_FAILURE;
    }
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)atoi(argv[1])),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Response *response =
        MHD_create_response_from_buffer(sizeof body - 1, body, MHD_RESPMEM_PERSISTENT);
    MHD_add_response_header(response, "Content-Type", "application/json");
    if (!MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD, 0, NULL, NULL, answer, response,
                          MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
                          CONNECTION_MEMORY, MHD_OPTION_END)) {
        return EXIT_FAILURE;
    }
    pause();
    return EXIT_SUCCESS;
}
