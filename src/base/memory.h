/* A region allocator for all that one request allocates. The region is charged to a budget that all
 * requests share, and is freed as a whole. An allocation never returns NULL. A job waits for memory
 * that others hold; if there is none to be had, the allocation unwinds. */
#pragma once

#include <stddef.h>

#include "base/budget.h"
#include "base/unwind.h"

/* Returns to the system what a burst left in the heap, and all but a few cached mappings. */
void pages_trim(void);

/* Starts zeroed but for `budget`. One thread uses it at a time. */
struct memory {
    struct budget *budget; /* NULL for no limit */
    struct account account;
    enum claimant claimant; /* unless this thread is running a job */
    size_t held;
    size_t pending; /* what it is known to need on top of that */
    struct block *blocks, *free_list;
    size_t tiny_count; /* of the allocations that would fit a slot */
};

#define NEVER_NULL __attribute__((returns_nonnull))

NEVER_NULL void *memory_alloc(struct memory *memory, size_t size);
NEVER_NULL void *memory_alloc_zeroed(struct memory *memory, size_t size);
/* Like realloc, but it never shrinks. `data` is NULL, or what this returned before. */
NEVER_NULL void *memory_grow(struct memory *memory, void *data, size_t size);

/* Announces that `size` more bytes will be needed. If they could never fit it unwinds at once,
 * whatever other requests hold. */
void memory_size_hint(struct memory *memory, size_t size);

/* How many more bytes this request could hold if it were alone. */
size_t memory_available(const struct memory *memory);

static inline struct claim memory_claim(struct memory *memory) {
    return (struct claim){&memory->account, memory->held, memory->pending,
                          current_job ? CLAIMANT_JOB : memory->claimant};
}

/* Frees one allocation early. Accepts NULL. */
void memory_free(struct memory *memory, void *data);

/* Frees every allocation except `keep`, which is NULL or came from `memory_grow`, and closes the
 * request's account with the budget. */
void memory_release(struct memory *memory, const void *keep);
