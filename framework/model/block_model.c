#include "model/block_model.h"

#if defined(__x86_64__)
__attribute__((target("popcnt"))) static uint64_t count_with_popcnt(const gs_block *blocks,
                                                                    size_t count) {
    uint64_t states = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) states += (uint64_t)__builtin_popcountll(blocks[i].lanes);
    return states;
}
#endif

uint64_t gs_count_states(const gs_block *blocks, size_t count) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("popcnt")) return count_with_popcnt(blocks, count);
#endif
    uint64_t states = 0;
    for (size_t i = 0; i < count; i++) states += gs_count_lanes(blocks[i].lanes);
    return states;
}
