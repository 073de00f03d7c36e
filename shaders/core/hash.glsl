// An integer hash.
#ifndef FL_CORE_HASH_GLSL
#define FL_CORE_HASH_GLSL

// Mixes the bits of a word, so that neighbouring inputs give unrelated outputs. Each shift carries
// high bits down, and each product with a large odd number carries low bits up.
uint fl_hash(uint x)
{
    x = (x ^ (x >> 16)) * 0x9e3779b1u;
    x = (x ^ (x >> 15)) * 0x85ebca77u;
    return x ^ (x >> 16);
}

#endif
