#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/util.h"
#include "http/watchdog.h"
#include "unit.h"

#define SECONDS(count) ((int64_t)((count)*NS_PER_SECOND))

struct client {
    struct watch watch;
    int fd;
};

static struct watchdog dog;

static void connect_client(struct client *client, enum stage stage, int64_t now) {
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    client->fd = socket(AF_INET, SOCK_STREAM, 0);
    assert_false(bind(listener, (struct sockaddr *)&address, size) || listen(listener, 1) ||
                 getsockname(listener, (struct sockaddr *)&address, &size) ||
                 connect(client->fd, (struct sockaddr *)&address, size));
    watchdog_add(&dog, &client->watch, accept(listener, NULL, NULL), now);
    watchdog_enter(&dog, &client->watch, stage, now);
    close(listener);
}

static bool is_cut(const struct client *client) {
    char byte;
    bool shut = recv(client->watch.fd, &byte, 1, MSG_DONTWAIT) == 0;
    assert_int_equal(shut, client->watch.stage == STAGE_CLOSING);
    return shut;
}

static int reset(void **state) {
    (void)state;
    watchdog_init(&dog, SECONDS(60), SECONDS(75));
    return 0;
}

TEST(each_stage_has_its_deadline_and_work_has_none) {
    struct client clients[STAGE_CLOSING];
    for (enum stage stage = 0; stage < STAGE_CLOSING; stage++) {
        connect_client(&clients[stage], stage, SECONDS(stage));
    }
    watchdog_enter(&dog, &clients[STAGE_ARRIVING].watch, STAGE_ARRIVING, SECONDS(30)); /* a drip */
    assert_int_equal(watchdog_expire(&dog, SECONDS(61) - 1), SECONDS(61));
    assert_false(is_cut(&clients[STAGE_ARRIVING]));
    assert_int_equal(watchdog_expire(&dog, SECONDS(61)), SECONDS(64));
    assert_true(is_cut(&clients[STAGE_ARRIVING]) && !is_cut(&clients[STAGE_SENDING]));
    assert_int_equal(watchdog_expire(&dog, SECONDS(64)), SECONDS(75));
    assert_true(is_cut(&clients[STAGE_SENDING]) && !is_cut(&clients[STAGE_IDLE]));
    assert_int_equal(watchdog_expire(&dog, SECONDS(1000)), INT64_MAX);
    assert_true(is_cut(&clients[STAGE_IDLE]) && !is_cut(&clients[STAGE_WORKING]));
    assert_false(is_cut(&clients[STAGE_WAITING]));
}

TEST(room_is_made_one_at_a_time_from_the_longest_idle_and_then_slow_headers) {
    struct client uploading, in_headers, reused, idle;
    connect_client(&uploading, STAGE_ARRIVING, 0);
    uploading.watch.has_headers = true;
    connect_client(&in_headers, STAGE_ARRIVING, 0);
    connect_client(&reused, STAGE_SENDING, 0);
    connect_client(&idle, STAGE_IDLE, 0);
    assert_false(watchdog_make_room(&dog, SECONDS(0.05)));
    watchdog_enter(&dog, &reused.watch, STAGE_IDLE, SECONDS(1));

    struct client *const order[] = {&idle, &reused, &in_headers, &uploading};
    for (size_t i = 0; i + 1 < ARRAY_SIZE(order); i++) {
        assert_true(watchdog_make_room(&dog, SECONDS(2)) && watchdog_make_room(&dog, SECONDS(2)));
        assert_true(is_cut(order[i]) && !is_cut(order[i + 1]));
        watchdog_remove(&dog, &order[i]->watch);
    }
    assert_false(watchdog_make_room(&dog, SECONDS(2)));
    assert_int_equal(dog.count, 1);
}

TEST(it_is_quiet_once_all_have_been_idle_for_a_moment) {
    struct client client;
    connect_client(&client, STAGE_IDLE, 0);
    for (enum stage stage = STAGE_ARRIVING; stage < STAGE_CLOSING; stage++) {
        watchdog_enter(&dog, &client.watch, stage, 0);
        assert_false(watchdog_is_idle(&dog, SECONDS(9)));
    }
    watchdog_enter(&dog, &client.watch, STAGE_IDLE, SECONDS(9));
    assert_false(watchdog_is_idle(&dog, SECONDS(9.05)));
    assert_true(watchdog_is_idle(&dog, SECONDS(10)));
}

TEST(an_upload_is_stalled_if_its_pace_would_miss_the_read_timeout) {
    struct client client;
    connect_client(&client, STAGE_ARRIVING, 0);
    assert_false(watchdog_is_stalled(&dog, &client.watch, MIB, 0, SECONDS(1)));
    assert_false(watchdog_is_stalled(&dog, &client.watch, MIB, 0, SECONDS(1) + RATE_WINDOW - 1));
    assert_false(watchdog_is_stalled(&dog, &client.watch, 58500, 1000, SECONDS(2)));
    assert_true(watchdog_is_stalled(&dog, &client.watch, 59500, 2000, SECONDS(3)));
    assert_false(watchdog_is_stalled(&dog, &client.watch, GIB, GIB - 6000, SECONDS(49)));
    assert_false(watchdog_is_stalled(&dog, &client.watch, GIB, GIB - 5000, SECONDS(50)));
    assert_true(watchdog_is_stalled(&dog, &client.watch, GIB, GIB - 4600, SECONDS(51)));
}

TEST(a_reply_is_counted_from_its_own_first_byte) {
    static char bytes[1000];
    struct client client;
    connect_client(&client, STAGE_SENDING, 0);
    assert_int_equal(send(client.fd, bytes, 1, 0) + recv(client.watch.fd, bytes, 1, 0), 2);
    for (int second = 0; second < 3; second++) {
        size_t count = second == 0 ? sizeof bytes : 10;
        /* The answer carries the acknowledgement. */
        assert_int_equal(send(client.watch.fd, bytes, count, 0), count);
        assert_int_equal(recv(client.fd, bytes, count, MSG_WAITALL), count);
        assert_int_equal(send(client.fd, bytes, 1, 0) + recv(client.watch.fd, bytes, 1, 0), 2);
        if (second == 0) {
            watchdog_mark_reply_start(&client.watch);
        } else {
            assert_int_equal(watchdog_is_stalled(&dog, &client.watch, 1000, 0, SECONDS(second)),
                             second == 2);
        }
    }
}

/* A socket that has received nothing shows the same counts as a kernel that keeps none. */
TEST(a_reader_is_stalled_only_if_the_kernel_keeps_counts) {
    char byte = 0;
    struct client client;
    connect_client(&client, STAGE_SENDING, 0);
    assert_false(watchdog_is_stalled(&dog, &client.watch, MIB, 0, SECONDS(1)));
    assert_false(watchdog_is_stalled(&dog, &client.watch, MIB, 0, SECONDS(2)));
    assert_int_equal(send(client.fd, &byte, 1, 0) + recv(client.watch.fd, &byte, 1, 0), 2);
    assert_true(watchdog_is_stalled(&dog, &client.watch, MIB, 0, SECONDS(3)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(each_stage_has_its_deadline_and_work_has_none, reset),
        cmocka_unit_test_setup(
            room_is_made_one_at_a_time_from_the_longest_idle_and_then_slow_headers, reset),
        cmocka_unit_test_setup(it_is_quiet_once_all_have_been_idle_for_a_moment, reset),
        cmocka_unit_test_setup(an_upload_is_stalled_if_its_pace_would_miss_the_read_timeout, reset),
        cmocka_unit_test_setup(a_reply_is_counted_from_its_own_first_byte, reset),
        cmocka_unit_test_setup(a_reader_is_stalled_only_if_the_kernel_keeps_counts, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
