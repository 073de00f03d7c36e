#include "passes/textures.h"

#include <stdlib.h>

resource textures_resource(void)
{
    return (resource){.name = "textures", .kind = GPU_BUFFER_STORAGE, .bytes = sizeof(int4)};
}

/* Returns the first key that has the same image as this one, which must have one. */
static int first_key_with(const floret_scene *scene, int key)
{
    for (int i = 0;; i++) {
        const texture *t = scene->attachments[i].texture;
        if (t && t->file_hash == scene->attachments[key].texture->file_hash) return i;
    }
}

/* Returns the key's image if it takes room in the buffer, and otherwise NULL. */
static const texture *own_texture(const floret_scene *scene, int key)
{
    const texture *t = scene->attachments[key].texture;
    return t && first_key_with(scene, key) == key ? t : NULL;
}

static size_t texels_before(const floret_scene *scene, int key)
{
    size_t count = 0;
    for (int i = 0; i < key; i++)
        if (own_texture(scene, i)) count += own_texture(scene, i)->texel_count;
    return count;
}

void texture_pack(const floret_scene *scene, int key, int4 image)
{
    const texture *t = scene->attachments[key].texture;
    memset(image, 0, sizeof(int4));
    if (!t) return;
    image[0] = (int32_t)texels_before(scene, first_key_with(scene, key));
    image[1] = (int32_t)t->size.width;
    image[2] = (int32_t)t->size.height;
    /* This is the number of the last mipmap level. */
    image[3] = ilogb(MAX(t->size.width, t->size.height));
}

static cache_key textures_key(const floret_scene *scene)
{
    cache_key key = {0};
    for (int i = 0; i < scene_key_count(scene); i++)
        if (own_texture(scene, i))
            cache_key_add(&key, &own_texture(scene, i)->file_hash, sizeof(uint64_t));
    return key;
}

bool holds_textures(const workspace *space, const floret_scene *scene)
{
    cache_key key = textures_key(scene);
    return cache_keys_equal(key, (cache_key){0}) || cache_keys_equal(key, space->textures);
}

bool upload_textures(workspace *space, gpu_commands *commands, const floret_scene *scene,
                     floret_error *err)
{
    if (holds_textures(space, scene)) return true;
    resource r = textures_resource();
    r.bytes = texels_before(scene, scene_key_count(scene)) * sizeof(uint32_t);
    size_t max_bytes =
        MIN(gpu_device_info(space->gpu)->max_storage_buffer_bytes, (size_t)INT32_MAX);
    if (r.bytes > max_bytes)
        return REFUSE(
            err, "the textures take %zu MiB, but this device's limit is %zu MiB; make them smaller",
            r.bytes >> 20, max_bytes >> 20);
    char *bytes = allocate(r.bytes, 1, err), *next = bytes;
    if (!bytes) return false;
    for (int i = 0; i < scene_key_count(scene); i++) {
        const texture *t = own_texture(scene, i);
        if (!t) continue;
        memcpy(next, t->texels, t->texel_count * sizeof *t->texels);
        next += t->texel_count * sizeof *t->texels;
    }
    gpu_buffer *buffer = workspace_reserve_buffer(space, r, err);
    bool ok = buffer && gpu_upload_buffer(commands, buffer, bytes, r.bytes, err);
    space->textures = ok ? textures_key(scene) : (cache_key){0};
    free(bytes);
    return ok;
}
