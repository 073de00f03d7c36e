#include "import/shadertoy_channels.h"

#include "scene/assign.h"

enum { CHANNELS = 4 };

/* The API and the site's own export have different names for some members. */
static const char *member_text(const json_t *object, const char *name, const char *other_name)
{
    const char *string = json_string_value(json_object_get(object, name));
    if (!string) string = json_string_value(json_object_get(object, other_name));
    return string ? string : "";
}

const char *channel_kind(const json_t *input)
{
    return member_text(input, "ctype", "type");
}

static const char *file_of(const json_t *input)
{
    return path_file_part(member_text(input, "src", "filepath"));
}

static const json_t *input_of(const json_t *inputs, int channel)
{
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *input = json_array_get(inputs, i);
        if (json_number_value(json_object_get(input, "channel")) == channel) return input;
    }
    return NULL;
}

static bool is_picture(const json_t *input)
{
    const char *kind = channel_kind(input);
    return strcmp(kind, "texture") == 0 || strcmp(kind, "video") == 0 ||
           strcmp(kind, "webcam") == 0;
}

static bool is_sound(const json_t *input)
{
    const char *kind = channel_kind(input);
    return starts_with_ignoring_case(kind, "music") || strcmp(kind, "mic") == 0;
}

static bool has_setting(const json_t *input, const char *name, const char *value)
{
    return strcmp(member_text(json_object_get(input, "sampler"), name, name), value) == 0;
}

/* Returns the width in texels of one of Shadertoy's square textures of white noise, or zero for any
 * other input. The site names its files by their hashes. */
static int white_noise_side(const json_t *input)
{
    static const struct {
        const char *hash;
        int side;
    } textures[] = {{"0a40562379b6", 64},
                    {"3083c722c0c7", 64},
                    {"0c7bf5fe9462", 256},
                    {"f735bee5b64e", 256},
                    {"cb49c003b454", 1024}};
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        if (starts_with_ignoring_case(file_of(input), textures[i].hash)) return textures[i].side;
    return 0;
}

static void write_picture(const json_t *input, int channel, text *glsl)
{
    static const struct {
        const char *name, *value, *function;
    } settings[] = {{"wrap", "clamp", "floret_clamped"},
                    {"filter", "nearest", "floret_nearest"},
                    {"vflip", "false", "floret_top_down"},
                    {"srgb", "true", "floret_srgb"}};
    int open = 0, side = white_noise_side(input);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (!has_setting(input, settings[i].name, settings[i].value)) continue;
        text_printf(glsl, "%s(", settings[i].function);
        open++;
    }
    if (side)
        text_printf(glsl, "floret_white_noise(iChannel%d, %d)", channel, side);
    else
        text_printf(glsl, "iChannel%d", channel);
    text_printf(glsl, "%.*s", open, "))))");
}

/* A macro's name is not expanded again within its own body, so there iChannelN still means the
 * uniform. */
void channels_write(const json_t *inputs, text *glsl)
{
    for (int channel = 0; channel < CHANNELS; channel++) {
        const json_t *input = input_of(inputs, channel);
        text_printf(glsl, "#define iChannel%d ", channel);
        if (is_picture(input))
            write_picture(input, channel, glsl);
        else if (strcmp(channel_kind(input), "cubemap") == 0)
            text_printf(glsl, "floret_cube(iChannel%d)", channel);
        else if (strcmp(channel_kind(input), "volume") == 0)
            text_add(glsl, "floret_volume()");
        else
            text_add(glsl, is_sound(input) ? "floret_sound()" : "floret_blank()");
        text_add(glsl, "\n");
    }
    text_add(glsl, "#define iChannelResolution vec3[4](floret_size(iChannel0), "
                   "floret_size(iChannel1), floret_size(iChannel2), floret_size(iChannel3))\n");
}

void channels_list_left_out(const json_t *inputs, text *left_out)
{
    for (int channel = 0; channel < CHANNELS; channel++) {
        const json_t *input = input_of(inputs, channel);
        const char *comma = left_out->length ? ", " : "";
        if (is_sound(input))
            text_printf(left_out, "%sthe sound in iChannel%d (a steady one stands in)", comma,
                        channel);
        if (strcmp(channel_kind(input), "keyboard") == 0)
            text_printf(left_out, "%sthe keyboard in iChannel%d (no key is down)", comma, channel);
    }
}

bool channels_load_images(floret_scene *scene, const json_t *inputs, const file_scope *scope,
                          floret_error *err)
{
    for (int channel = 0; channel < CHANNELS; channel++) {
        const json_t *input = input_of(inputs, channel);
        char name[32];
        snprintf(name, sizeof name, "params.iChannel%d", channel);
        int key = scene_find_key(scene, name, NULL);
        if (key < 0 || !is_picture(input) || !texture_has_ending(file_of(input))) continue;
        char *path = scope_find(scope, scope->path, file_of(input), NULL);
        bool ok = !path || scene_assign_text(scene, key, file_of(input), scope, err);
        free(path);
        if (!ok) return false;
    }
    scene_list_left_out(scene);
    return true;
}
