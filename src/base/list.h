/* An intrusive, circular, doubly linked list. The list head is one more link in the ring, so an
 * item can be removed without knowing its list. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct link {
    struct link *previous, *next;
};

/* The structure of this `type` whose `member` is at `pointer`. */
#define container_of(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

/* Makes an empty list, or a link that is in none. */
static inline void list_init(struct link *list) {
    list->previous = list->next = list;
}

/* The oldest link, or NULL. */
static inline struct link *list_first(const struct link *list) {
    return list->next == list ? NULL : list->next;
}

/* Accepts a link that is in no list. */
static inline void list_remove(struct link *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    list_init(link);
}

/* Moves `link` to the end of `list`, from wherever it was. */
static inline void list_append(struct link *list, struct link *link) {
    list_remove(link);
    *link = (struct link){list->previous, list};
    list->previous->next = link;
    list->previous = link;
}
