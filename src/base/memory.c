#include "base/memory.h"

#include <stdalign.h>

#include "base/pages.h"
#include "base/poison.h"

/* A batch of tiny cases asks for thousands of tiny blocks. After its first few, these are slots
 * that are cut from a slab, and go back to the request alone. That makes 10,000 3x3 grids 1.4 times
 * as fast. */
#define SLOT_SIZE 48
#define SLOTS_FROM 64
#define MOST_IN_SLAB 1024

struct block {
    struct block *next, **link; /* `link` is whatever points at this block, or NULL in a slot */
    size_t size;
    alignas(max_align_t) char data[];
};

static struct block *block_of(void *data) {
    return (struct block *)((char *)data - offsetof(struct block, data));
}

size_t memory_room(const struct memory *memory) {
    return memory->budget ? memory->budget->limit - memory->held : SIZE_MAX;
}

void memory_foresee(struct memory *memory, size_t size) {
    if (size > memory_room(memory)) {
        unwind(UNWIND_TOO_LARGE);
    }
    memory->to_come = size;
}

/* Nothing may unwind while the budget knows of the waiter, which is on this stack. */
static void wait_to_take(struct memory *memory, size_t size, struct interrupt *job) {
    struct budget *budget = memory->budget;
    struct claim claim = memory_claim(memory);
    struct waiter waiter = {0};
    bool taken = false;
    job->step_aside(job);
    while (!taken && !job->cancelled && budget_keep_waiting(budget, &waiter, claim, clock_now())) {
        /* The more there are, the less often each asks. */
        struct timespec pause = clock_timespec((int64_t)(2 + budget->waiting / 8) * NS_PER_MS);
        nanosleep(&pause, NULL);
        taken = budget_take(budget, claim, size);
    }
    budget_stop_waiting(budget, &waiter);
    if (!taken) {
        unwind(job->cancelled ? UNWIND_CANCELLED : UNWIND_MEMORY_FULL);
    }
    job->come_back(job);
}

static void charge(struct memory *memory, size_t size) {
    checkpoint();
    memory_foresee(memory, max_size(size, memory->to_come));
    if (memory->budget && !budget_take(memory->budget, memory_claim(memory), size)) {
        if (!current_interrupt) {
            unwind(UNWIND_MEMORY_FULL); /* only a job can wait here */
        }
        wait_to_take(memory, size, current_interrupt);
    }
    memory->held += size;
    memory->to_come -= size;
}

static void refund(struct memory *memory, size_t size) {
    memory->held -= size;
    if (memory->budget) {
        budget_return(memory->budget, size);
    }
}

void *memory_grow(struct memory *memory, void *data, size_t size) {
    if (size > SIZE_MAX / 2) {
        unwind(UNWIND_TOO_LARGE);
    }
    struct block *old = data ? block_of(data) : NULL;
    size_t old_size = old ? old->size : 0;
    size_t new_size = pages_round(sizeof(struct block) + size);
    if (new_size <= old_size) {
        UNPOISON(data, size);
        return data;
    }
    charge(memory, new_size - old_size);
    struct block *block = old ? pages_grow(old, old_size, new_size) : pages_alloc(new_size);
    if (!block) {
        refund(memory, new_size - old_size);
        unwind(UNWIND_NO_MEMORY);
    }
    if (!old) {
        block->next = memory->blocks;
        block->link = &memory->blocks;
    }
    block->size = new_size;
    *block->link = block;
    if (block->next) {
        block->next->link = &block->next;
    }
    POISON(block->data + size, new_size - sizeof *block - size);
    return block->data;
}

static void spare_slot(struct memory *memory, struct block *slot) {
    *slot = (struct block){.next = memory->spare_slots};
    memory->spare_slots = slot;
    POISON(slot->data, SLOT_SIZE + 2 * RED_ZONE);
}

static void *take_slot(struct memory *memory, size_t size) {
    if (!memory->spare_slots) {
        size_t stride = sizeof(struct block) + SLOT_SIZE + 2 * RED_ZONE;
        size_t count = min_size(memory->tiny_count, MOST_IN_SLAB);
        char *slab = memory_grow(memory, NULL, count * stride);
        for (size_t i = count; i-- > 0;) {
            spare_slot(memory, (struct block *)(slab + i * stride));
        }
    }
    struct block *slot = memory->spare_slots;
    memory->spare_slots = slot->next;
    UNPOISON(slot->data, size);
    return slot->data;
}

void *memory_alloc(struct memory *memory, size_t size) {
    bool is_slot = size <= SLOT_SIZE && ++memory->tiny_count >= SLOTS_FROM;
    return is_slot ? take_slot(memory, size) : memory_grow(memory, NULL, size);
}

void *memory_alloc_zeroed(struct memory *memory, size_t size) {
    return memset(memory_alloc(memory, size), 0, size);
}

void memory_free(struct memory *memory, void *data) {
    if (!data) {
        return;
    }
    struct block *block = block_of(data);
    if (!block->link) {
        spare_slot(memory, block);
        return;
    }
    size_t size = block->size;
    *block->link = block->next;
    if (block->next) {
        block->next->link = block->link;
    }
    pages_free(block, size);
    refund(memory, size);
}

void memory_release(struct memory *memory, const void *keep) {
    memory->spare_slots = NULL;
    memory->tiny_count = memory->to_come = 0;
    struct block *next;
    for (struct block *block = memory->blocks; block; block = next) {
        next = block->next;
        if (block->data != keep) {
            memory_free(memory, block->data);
        }
    }
}
