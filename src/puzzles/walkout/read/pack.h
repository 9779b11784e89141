/* Digits to bits: the only loop that touches every byte of a large grid. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Packs `count` characters into the words of a grid row. Returns false, with the row unset, if one
 * of them is neither 0 nor 1. Reads nothing beyond them. */
typedef bool pack_function(const char *digits, size_t count, uint64_t *row);

pack_function pack_portable;
#ifdef __x86_64__
pack_function pack_avx2;
#endif

/* `avx2` may be true only if the CPU has it. */
pack_function *pack_choose(bool avx2);
