/* Everything one request allocates, charged to a budget that all requests share. */
#pragma once

#include "base/budget.h"

enum memory_failure {
    MEMORY_OK,
    MEMORY_NEVER_FITS, /* this request alone would pass the limit */
    MEMORY_BUSY,       /* other requests hold too much for now */
    MEMORY_SYSTEM,     /* the system refused */
    MEMORY_STOPPED,    /* the work was called off: see stop.h */
};

/* Starts zeroed but for `budget`. One thread uses it at a time. */
struct memory {
    struct budget *budget; /* NULL for no limit */
    bool on_worker;        /* a worker may wait for memory, which the event loop must not */
    /* The first one. It stays, so a caller may check once at the end. */
    enum memory_failure failure;
    size_t held;
    size_t foreseen; /* the least that it is known to hold at its peak */
    struct block *blocks, *spare_slots;
    size_t tiny_count; /* of the allocations that would fit a slot */
};

/* Each returns NULL and sets `failure` when it cannot allocate. */
void *memory_alloc(struct memory *memory, size_t size);
void *memory_alloc_zeroed(struct memory *memory, size_t size);
/* Like realloc, but it never shrinks. `data` is NULL, or what this returned before. */
void *memory_grow(struct memory *memory, void *data, size_t size);

/* Announces that at least `size` more bytes will be needed. If they could never fit, that becomes
 * the failure at once, whatever other requests hold, and it returns false. */
bool memory_foresee(struct memory *memory, size_t size);

/* How much more this request could hold if it were alone. */
size_t memory_room(const struct memory *memory);

/* Returns one allocation early. Accepts NULL. */
void memory_free(struct memory *memory, void *data);

/* Frees every allocation except `keep`, which is NULL or came from `memory_grow`. */
void memory_release(struct memory *memory, const void *keep);
