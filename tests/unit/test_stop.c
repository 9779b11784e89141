/* Each call is called off at every `should_stop` in turn. It must give up cleanly each time. */
#include <zlib.h>

#include "puzzles/list.h"
#include "unit.h"

#define GRID "0001000010\n0101011010\n0100010010\n0111110110\n0000000111\n1101101101\n"
#define LIST "1 2\n3 3\n3 1\n1 1\n2 2\n2 3\n3 2\n2 1\n1 3\n"
#define ROWS "[[0,0,1,0,0,0,1,1],[1,0,0,0,1,1,0,1]]"
#define AT(member) offsetof(struct puzzle, member)

static const struct scene {
    size_t operation;
    const char *query, *body;
} scenes[] = {
    {AT(solve), "with_path&with_trace&with_grid", GRID},
    {AT(solve), "format=explain", "2\n6 10\n" GRID "1 1\n1\n"},
    {AT(solve), "format=svg", "```\n" GRID "```\n"},
    {AT(solve), "format=text&with_path", "{\"cases\": [{\"grid\": " ROWS "}, {\"grid\": \"01\"}]}"},
    {AT(solve), "", "a = [0 1; 1 1]"},
    {AT(solve), "", "Level (one) of two\n001\n0x1\n001\n"},
    {AT(solve), "", ",a,b\n0,0,1\n1,1,x\n"},
    {AT(solve), "", "P1\n2 2\n0 1\n1 1\n"},
    {AT(solve), "with_trace", LIST},
    {AT(solve), "format=explain", LIST},
    {AT(check), "", "{\"grid\": " ROWS ", \"path\": \"RD\"}"},
    {AT(check), "", "{\"grid\": [\"001\", \"111\", \"101\"], \"claim\": \"111\"}"},
    {AT(check), "", "{\"ranks\": [[4,1,9],[8,5,6],[3,7,2]], \"claim\": \"1 1 2 2\"}"},
    {AT(diagnose), "",
     "{\"input\": \"4/1 1/0/1 2/11/1 2/10/1 1/1\", \"output\": \"1\\n101\\n0\\n11\"}"},
    {AT(diagnose), "", "{\"input\": \"2/1 2/11/1 3/101\", \"output\": \"a: 3\\nb: 5\"}"},
    {AT(diagnose), "", "{\"input\": \"1 2/3 3/3 1/1 1/2 2/2 3/3 2/2 1/1 3\", \"output\": \"1 3\"}"},
    {AT(generate), "shape=maze&rows=7&cols=7&cases=2", ""},
    {AT(generate), "shape=mixed&rows=6&cols=6&cases=8&format=text", ""},
    {AT(generate), "difficulty=easy&rows=5&cols=5", ""},
    {AT(generate), "difficulty=hard&rows=5&cols=5", ""},
    {AT(generate), "difficulty=medium&edition=2&rows=6&cols=6", ""},
};

static size_t countdown;

static void count_down(struct interrupt *interrupt) {
    interrupt->flags = --countdown > 0 ? INTERRUPT_NUDGE : INTERRUPT_STOP;
}

static void fill_body(struct buffer *body, const char *text, bool zipped) {
    z_stream stream = {.next_in = (Bytef *)text, .avail_in = (uInt)strlen(text)};
    if (!zipped) {
        buffer_append_text(body, text);
        return;
    }
    deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 1, Z_DEFAULT_STRATEGY);
    stream.next_out = (Bytef *)buffer_reserve(body, stream.avail_out = KIB);
    deflate(&stream, Z_FINISH);
    buffer_commit(body, stream.total_out);
    deflateEnd(&stream);
}

/* Returns whether it was stopped. */
static bool stop_at(size_t turn, const struct operation *operation, const struct scene *scene) {
    const struct input_settings settings = {MIB, MIB, KIB, KIB, .avx2 = cpu_has_avx2()};
    struct interrupt interrupt = {INTERRUPT_NUDGE, .on_nudge = count_down};
    struct budget budget = {.limit = 64 * MIB};
    struct parameter parameters[8];
    struct call call;
    call_init(&call, &settings, &budget);
    call.operation = operation;
    call.parameters = parameters;
    for (struct span rest = span_of(scene->query); !span_is_empty(rest); call.parameter_count++) {
        parameters[call.parameter_count].value = span_cut(&rest, '&');
        parameters[call.parameter_count].name =
            span_cut(&parameters[call.parameter_count].value, '=');
    }
    fill_body(&call.body, scene->body, scene == scenes);
    countdown = turn;
    current_interrupt = &interrupt;
    call_run(&call);
    current_interrupt = NULL;
    if (countdown == 0) {
        assert_ptr_equal(call.problem.kind, &problem_shutting_down);
        assert_true(budget.used == 0 && !call.timed);
    }
    call_finish(&call);
    return countdown == 0;
}

TEST(every_call_can_be_stopped_anywhere) {
    size_t stops = 0;
    for (const struct scene *scene = scenes; scene < scenes + LENGTH(scenes); scene++) {
        for (size_t i = 0; i < puzzle_count; i++) {
            const struct operation *const *operation =
                (const void *)((const char *)puzzles[i] + scene->operation);
            for (size_t turn = 1; stop_at(turn, *operation, scene); turn++) {
                stops++;
            }
        }
    }
    assert_in_range(stops, 2000, SIZE_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_call_can_be_stopped_anywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
