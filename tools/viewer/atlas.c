#include "atlas.h"

#include "arrays.h"
#include "gui_canvas.h"

#include <limits.h>
#include <math.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { WIDTH = SLOTS_PER_SIDE * SLOT_WIDTH, HEIGHT = SLOTS_PER_SIDE * SLOT_HEIGHT, CHANNELS = 4 };

floret_image decode_picture(const void *bytes, size_t length)
{
    int width = 0, height = 0, channels_in_file;
    void *pixels = NULL;
    if (bytes && length <= INT_MAX)
        pixels =
            stbi_load_from_memory(bytes, (int)length, &width, &height, &channels_in_file, CHANNELS);
    return (floret_image){.width = (uint32_t)width,
                          .height = (uint32_t)height,
                          .channels = CHANNELS,
                          .row_bytes = (size_t)width * CHANNELS,
                          .pixels = pixels};
}

floret_image read_picture(const char *path)
{
    size_t length = 0;
    void *bytes = SDL_LoadFile(path, &length);
    floret_image picture = decode_picture(bytes, length);
    SDL_free(bytes);
    return picture;
}

/* Returns the index of the slot with that name, or the number of slots if there is none. */
static size_t find(const atlas *a, const char *name)
{
    uint64_t hash = XXH3_64bits(name, strlen(name));
    size_t index = 0;
    while (index < COUNT_OF(a->slots) && a->slots[index].name_hash != hash)
        index++;
    return index;
}

static floret_rect slot_area(const atlas *a, size_t index)
{
    return (floret_rect){.x = (uint32_t)(index % SLOTS_PER_SIDE) * SLOT_WIDTH,
                         .y = (uint32_t)(index / SLOTS_PER_SIDE) * SLOT_HEIGHT,
                         .width = a->slots[index].size.width,
                         .height = a->slots[index].size.height};
}

static size_t least_recently_used(const atlas *a)
{
    size_t oldest = 0;
    for (size_t i = 1; i < COUNT_OF(a->slots); i++)
        if (a->slots[i].last_use < a->slots[oldest].last_use) oldest = i;
    return oldest;
}

void atlas_put(atlas *a, const char *name, const floret_image *picture, floret_rect part)
{
    size_t index = find(a, name);
    if (index == COUNT_OF(a->slots)) index = least_recently_used(a);
    a->slots[index] =
        (struct atlas_slot){.name_hash = XXH3_64bits(name, strlen(name)), .last_use = ++a->clock};
    if (!a->pixels) a->pixels = calloc((size_t)WIDTH * HEIGHT, CHANNELS);
    bool fits = part.width <= SLOT_WIDTH && part.height <= SLOT_HEIGHT &&
                part.x + part.width <= picture->width && part.y + part.height <= picture->height;
    if (!a->pixels || !picture->pixels || !fits) return;
    a->slots[index].size = (floret_extent){part.width, part.height};
    floret_rect to = slot_area(a, index);
    for (size_t y = 0; y < part.height; y++)
        memcpy(a->pixels + ((to.y + y) * WIDTH + to.x) * CHANNELS,
               (const char *)picture->pixels + (part.y + y) * picture->row_bytes +
                   (size_t)part.x * CHANNELS,
               (size_t)part.width * CHANNELS);
    a->needs_upload = true;
}

bool atlas_has(const atlas *a, const char *name)
{
    return find(a, name) < COUNT_OF(a->slots);
}

gui_box fit_box(floret_extent shape, gui_box room)
{
    float scale = fminf(room.width / (float)shape.width, room.height / (float)shape.height);
    float width = fmaxf(roundf(scale * (float)shape.width), 1),
          height = fmaxf(roundf(scale * (float)shape.height), 1);
    return (gui_box){floorf(room.x + fmaxf(room.width - width, 0) / 2),
                     floorf(room.y + fmaxf(room.height - height, 0) / 2), width, height};
}

bool atlas_draw(atlas *a, const char *name, gui_box box)
{
    size_t index = find(a, name);
    if (index == COUNT_OF(a->slots)) return false;
    a->slots[index].last_use = ++a->clock;
    floret_rect area = slot_area(a, index);
    if (area.width == 0) return false;
    /* The texture coordinates run between the centres of the outermost texels, so that filtering
     * does not blend in a neighbouring slot. */
    gui_box part = {((float)area.x + 0.5F) / WIDTH, ((float)area.y + 0.5F) / HEIGHT,
                    ((float)area.width - 1) / WIDTH, ((float)area.height - 1) / HEIGHT};
    gui_draw_picture(fit_box(a->slots[index].size, box), part);
    return true;
}

bool atlas_upload(atlas *a, floret_live *live, floret_error *err)
{
    if (!a->needs_upload || !a->pixels) return true;
    a->needs_upload = false;
    floret_image whole = {.width = WIDTH,
                          .height = HEIGHT,
                          .channels = CHANNELS,
                          .row_bytes = (size_t)WIDTH * CHANNELS,
                          .pixels = a->pixels};
    return floret_live_set_atlas(live, &whole, err);
}

void atlas_destroy(atlas *a)
{
    free(a->pixels);
    a->pixels = NULL;
}
