#include "puzzles/walkout/read/pack.h"

#include "base/util.h"

/* Packs up to 64 digits. After the XOR a digit is the byte 0 or 1, so `seen` gains other bits only
 * from other characters. The multiplier moves bit 0 of byte i to bit 56 + i, without carries. */
static inline uint64_t pack_word(const char *digits, size_t count, uint64_t *seen) {
    uint64_t word = 0;
    size_t i = 0;
    for (; i + 8 <= count; i += 8) {
        uint64_t bytes = load_le64(digits + i) ^ each_byte('0');
        *seen |= bytes;
        word |= (bytes * UINT64_C(0x0102040810204080) >> 56) << i;
    }
    for (; i < count; i++) {
        uint64_t byte = (uint8_t)digits[i] ^ '0';
        *seen |= byte;
        word |= byte << i;
    }
    return word;
}

bool pack_portable(const char *digits, size_t count, uint64_t *row) {
    uint64_t seen = 0;
    for (; count >= 64; count -= 64, digits += 64) {
        *row++ = pack_word(digits, 64, &seen);
    }
    if (count > 0) {
        *row = pack_word(digits, count, &seen);
    }
    return (seen & ~each_byte(1)) == 0;
}

pack_function *pack_choose(bool avx2) {
#ifdef __x86_64__
    return avx2 ? pack_avx2 : pack_portable;
#else
    (void)avx2;
    return pack_portable;
#endif
}
