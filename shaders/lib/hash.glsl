// Mixes the bits of a word, so that neighbouring inputs give unrelated outputs.
uint fl_hash(uint x)
{
    x = (x ^ x >> 16) * 0x9e3779b1u;
    x = (x ^ x >> 15) * 0x85ebca77u;
    return x ^ x >> 16;
}
