#include "schema/layers.h"

#include "base/common.h"

/* ROW(the name in floret.h and in the shaders, its floret_layer_info). A new layer needs a value in
 * both, a row here, and a shader that stores it. */
// clang-format off
#define LAYERS(ROW)                                                                                \
    ROW(PICTURE, .name = "picture", .channels = 4)                                                 \
    ROW(LINEAR, .name = "linear", FLOATS(3))                                                       \
    ROW(ALPHA, .name = "alpha", FLOATS(1))                                                         \
    ROW(DEPTH, .name = "depth", FLOATS(1), .is_geometry = true)                                    \
    ROW(NORMAL, .name = "normal", FLOATS(3), .is_geometry = true)                                  \
    ROW(POSITION, .name = "position", FLOATS(3), .is_geometry = true)                              \
    ROW(DEVELOPED, .name = "developed", FLOATS(4))                                                 \
    ROW(SAMPLES, .name = "samples", FLOATS(1))                                                     \
    ROW(STEPS, .name = "steps", FLOATS(3), .is_counted = true)                                     \
    ROW(OUT_OF_STEPS, .name = "out-of-steps", FLOATS(1), .is_counted = true)                       \
    ROW(LANES, .name = "lanes", FLOATS(1), .is_counted = true, .needs_ballots = true)              \
    ROW(WASTE, .name = "waste", FLOATS(1), .is_counted = true, .needs_ballots = true)              \
    ROW(ALBEDO, .name = "albedo", FLOATS(3), .is_guide = true)                                     \
    ROW(MEAN_NORMAL, .name = "mean-normal", FLOATS(3), .is_guide = true)                           \
    ROW(EMISSION, .name = "emission", FLOATS(3), .is_guide = true)                                 \
    ROW(OBJECT, .name = "object", FLOATS(1), .is_geometry = true)
// clang-format on
#define FLOATS(count) .channels = (count), .is_float = true

#define LAYER_INFO(id, ...) [FLORET_LAYER_##id] = {__VA_ARGS__},
static const floret_layer_info table[] = {LAYERS(LAYER_INFO)};

#define CHECK_NUMBER(id, ...)                                                                      \
    _Static_assert(FL_LAYER_##id == FLORET_LAYER_##id,                                             \
                   "the shaders number layers as floret.h does");
LAYERS(CHECK_NUMBER)
_Static_assert(COUNT_OF(table) == LAYER_COUNT, "every layer has a row");

const floret_layer_info *floret_layer_describe(floret_layer layer)
{
    return (size_t)layer < COUNT_OF(table) ? &table[layer] : NULL;
}

size_t layer_pixel_bytes(floret_layer layer)
{
    return table[layer].channels * (table[layer].is_float ? sizeof(float) : 1);
}

size_t layers_pixel_bytes(uint32_t layers)
{
    size_t bytes = 0;
    for (floret_layer layer = 0; layer < COUNT_OF(table); layer++)
        if (layers & FLORET_LAYER_BIT(layer)) bytes += layer_pixel_bytes(layer);
    return bytes;
}

typedef struct layer_sets {
    uint32_t geometry, counted, with_ballots, guides;
} layer_sets;

static layer_sets gather_sets(void)
{
    layer_sets sets = {0};
    for (floret_layer layer = 0; layer < COUNT_OF(table); layer++) {
        if (table[layer].is_geometry) sets.geometry |= FLORET_LAYER_BIT(layer);
        if (table[layer].is_counted) sets.counted |= FLORET_LAYER_BIT(layer);
        if (table[layer].needs_ballots) sets.with_ballots |= FLORET_LAYER_BIT(layer);
        if (table[layer].is_guide) sets.guides |= FLORET_LAYER_BIT(layer);
    }
    return sets;
}

uint32_t geometry_layers(void)
{
    return gather_sets().geometry;
}

uint32_t counted_layers(void)
{
    return gather_sets().counted;
}

uint32_t guide_layers(void)
{
    return gather_sets().guides;
}

uint32_t ballot_layers(void)
{
    return gather_sets().with_ballots;
}
