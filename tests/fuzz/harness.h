/* What the fuzz targets share. */
#pragma once

#include "puzzles/list.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts unless `condition` holds, whatever NDEBUG says. */
#define REQUIRE(condition) require(condition, #condition)
void require(bool holds, const char *text);

/* Limits that small inputs can reach. */
struct input_settings fuzz_settings(void);

struct span fuzz_span(const uint8_t *data, size_t size);
bool is_utf8(struct span text);

/* Starts a call of the operation with this body. */
void fuzz_call_init(struct call *call, const struct input_settings *settings,
                    const struct operation *operation, struct span body);

/* Runs a call and checks what must hold of any outcome. */
void fuzz_call_run(struct call *call);

/* Runs the body with the plain settings and with every shortcut off, and requires one outcome. */
void fuzz_compare(const struct operation *operation, struct span body);
