#include "key_labels.h"

#include "arrays.h"

#include <string.h>

// clang-format off
static const key_section sections[] = {
    {PART_OBJECT, NULL, {
        {"material", "Material", RATE_RANGE},
        {"combine", "Combine", RATE_RANGE},
        {"position", "Position", RATE_VIEW},
        {"rotation", "Rotation", RATE_SHAPE},
        {"scale", "Size", RATE_RATIO}}},
    {PART_OBJECT, "Seam, copies and bounds", {
        {"blend", "Round the seam", RATE_RATIO},
        {"repeat", "Spacing of copies", RATE_VIEW},
        {"repeat_count", "Number of copies", RATE_RANGE},
        {"bound", "Bounding radius", RATE_RANGE},
        {"hollow", "Hollow", RATE_RANGE},
        {"step_scale", "Step length", RATE_RANGE}}},

    {PART_DEFAULT_MATERIAL, NULL, {
        {"material.colour", "Colour", RATE_RANGE},
        {"material.roughness", "Roughness", RATE_RANGE},
        {"material.metalness", "Metal", RATE_RANGE},
        {"material.emission", "Emission", RATE_RANGE},
        {"colour.gradient", "Gradient", RATE_RANGE},
        {"colour.source", "Colour by", RATE_RANGE},
        {"colour.scale", "Gradient scale", RATE_RANGE},
        {"colour.repeat", "Repeat gradient", RATE_RANGE},
        {"colour.offset", "Gradient shift", RATE_RANGE}}},
    {PART_DEFAULT_MATERIAL, "Gloss", {
        {"material.specular", "Highlights", RATE_RANGE},
        {"material.reflection", "Clear coat", RATE_RANGE}}},
    {PART_DEFAULT_MATERIAL, "Glass and wax", {
        {"material.transmission", "Glass", RATE_RANGE},
        {"material.ior", "Refraction", RATE_RANGE},
        {"material.absorption", "Absorption", RATE_RANGE},
        {"material.absorption_colour", "Glass colour", RATE_RANGE},
        {"material.translucency", "Translucency", RATE_RANGE},
        {"material.translucency_depth", "Translucent depth", RATE_RATIO}}},
    {PART_DEFAULT_MATERIAL, "Texture and bumps", {
        {"material.texture", "Image", RATE_RANGE},
        {"material.texture_size", "Tile size", RATE_RATIO},
        {"material.bump", "Bump height", RATE_RANGE},
        {"material.bump_texture", "Bump image", RATE_RANGE}}},
    {PART_DEFAULT_MATERIAL, "Orbit trap", {
        {"colour.trap_shape", "Trap shape", RATE_RANGE},
        {"colour.trap_centre", "Trap centre", RATE_RANGE},
        {"colour.trap_size", "Trap size", RATE_RANGE},
        {"colour.axis", "Axis", RATE_RANGE}}},
    {PART_DEFAULT_MATERIAL, "Along the gradient", {
        {"material.emission_band", "Part that shines", RATE_RANGE},
        {"material.roughness_change", "Added roughness", RATE_RANGE},
        {"material.metalness_change", "Added metal", RATE_RANGE},
        {"material.emission_change", "Added emission", RATE_RANGE},
        {"material.change_band", "Part that changes", RATE_RANGE}}},

    {PART_LIGHT, NULL, {
        {"type", "Type", RATE_RANGE},
        {"strength", "Strength", RATE_RATIO},
        {"colour", "Colour", RATE_RANGE},
        {"position", "Position", RATE_VIEW},
        {"radius", "Radius", RATE_RATIO},
        {"visible", "Seen by camera", RATE_RANGE},
        {"scatter", "Glow in fog", RATE_RANGE},
        {"halo", "Halo", RATE_RANGE},
        {"halo_size", "Halo size", RATE_RATIO}}},
    {PART_LIGHT, "Spot, area or sun", {
        {"target", "Aimed at", RATE_VIEW},
        {"angle", "Beam angle", RATE_RANGE},
        {"softness", "Beam softness", RATE_RANGE},
        {"size", "Size of the area", RATE_RATIO},
        {"sun_size", "Width of the sun", RATE_RANGE}}},

    {PART_CAMERA, NULL, {
        {"camera.fov", "Field of view", RATE_RANGE},
        {"camera.aperture", "Aperture", RATE_RANGE},
        {"camera.focus", "Focus distance", RATE_RANGE},
        {"camera.roll", "Roll", RATE_RANGE},
        {"camera.eye", "Position", RATE_VIEW},
        {"camera.target", "Looks at", RATE_VIEW},
        {"camera.up", "Up", RATE_RANGE}}},
    {PART_CAMERA, "Panorama and stereo", {
        {"camera.projection", "Projection", RATE_RANGE},
        {"camera.fisheye_angle", "Fisheye angle", RATE_RANGE},
        {"camera.fisheye_crop", "Crop the fisheye", RATE_RANGE},
        {"camera.find_target", "Find target on opening", RATE_RANGE},
        {"camera.mirror", "Mirror", RATE_RANGE},
        {"camera.stereo", "Stereo", RATE_RANGE},
        {"camera.eye_separation", "Eye separation", RATE_RANGE}}},

    {PART_SUN, NULL, {
        {"light.sun_strength", "Strength", RATE_RANGE},
        {"light.sun_colour", "Colour", RATE_RANGE},
        {"light.shadows", "Shadows", RATE_RANGE},
        {"light.shadow_softness", "Shadow softness", RATE_RANGE},
        {"light.sun_direction", "Direction", RATE_RANGE},
        {"light.shadow_fade", "Fade shadows", RATE_RANGE},
        {"light.shadow_reach", "Shadow reach", RATE_RATIO}}},
    {PART_SUN, "Headlight", {
        {"light.headlight", "Headlight", RATE_RANGE},
        {"light.headlight_colour", "Headlight colour", RATE_RANGE}}},
    {PART_SUN, "Lamp 1", {
        {"lamp1.strength", "Lamp 1 strength", RATE_RATIO},
        {"lamp1.colour", "Lamp 1 colour", RATE_RANGE},
        {"lamp1.position", "Lamp 1 position", RATE_VIEW},
        {"lamp1.radius", "Lamp 1 radius", RATE_RATIO}}},
    {PART_SUN, "Lamp 2", {
        {"lamp2.strength", "Lamp 2 strength", RATE_RATIO},
        {"lamp2.colour", "Lamp 2 colour", RATE_RANGE},
        {"lamp2.position", "Lamp 2 position", RATE_VIEW},
        {"lamp2.radius", "Lamp 2 radius", RATE_RATIO}}},

    {PART_SKY, NULL, {
        {"light.sky_strength", "Brightness", RATE_RANGE},
        {"sky.zenith", "Overhead", RATE_RANGE},
        {"sky.horizon", "Horizon", RATE_RANGE},
        {"sky.horizon_width", "Horizon width", RATE_RATIO},
        {"sky.ground", "Underfoot", RATE_RANGE},
        {"sky.daylight", "Daylight", RATE_RANGE},
        {"sky.haze", "Haze", RATE_RANGE},
        {"sky.environment", "Panorama", RATE_RANGE},
        {"sky.rotation", "Panorama turn", RATE_RANGE},
        {"sky.up", "Up", RATE_RANGE}}},
    {PART_SKY, "Backdrop", {
        {"backdrop.enabled", "Plain backdrop", RATE_RANGE},
        {"backdrop.centre", "Backdrop middle", RATE_RANGE},
        {"backdrop.edge", "Backdrop corners", RATE_RANGE},
        {"film.transparent", "Transparent", RATE_RANGE}}},

    {PART_GROUND, NULL, {
        {"ground.enabled", "Ground", RATE_RANGE},
        {"ground.height", "Height", RATE_VIEW},
        {"ground.colour", "Colour", RATE_RANGE},
        {"ground.reflection", "Mirror", RATE_RANGE},
        {"ground.roughness", "Roughness", RATE_RANGE},
        {"ground.shadow_catcher", "Only shadows", RATE_RANGE}}},

    {PART_FOG, NULL, {
        {"fog.amount", "Amount", RATE_RANGE},
        {"fog.colour", "Colour", RATE_RANGE},
        {"fog.shafts", "Light shafts", RATE_RANGE},
        {"fog.reach", "Reach", RATE_RATIO},
        {"fog.height", "Layer height", RATE_RATIO},
        {"fog.base", "Layer base", RATE_VIEW}}},
    {PART_FOG, "Clouds and mist", {
        {"fog.noise", "Clouds", RATE_RANGE},
        {"fog.noise_size", "Cloud size", RATE_RATIO},
        {"fog.drift", "Drift", RATE_VIEW},
        {"fog.mist", "Mist", RATE_RANGE},
        {"fog.mist_size", "Mist thickness", RATE_RATIO}}},
    {PART_FOG, "Surface fog", {
        {"surface_fog.amount", "Surface fog", RATE_RATIO},
        {"surface_fog.source", "Follows", RATE_RANGE},
        {"surface_fog.size", "Size", RATE_RATIO},
        {"surface_fog.first", "First colour", RATE_RANGE},
        {"surface_fog.second", "Second colour", RATE_RANGE},
        {"surface_fog.third", "Third colour", RATE_RANGE},
        {"surface_fog.spans", "Spans of colours", RATE_RATIO},
        {"surface_fog.brightness", "Brightness", RATE_RANGE}}},
    {PART_FOG, "Glow", {
        {"glow.strength", "Glow", RATE_RANGE},
        {"glow.size", "Glow width", RATE_RANGE},
        {"glow.colour", "Glow colour", RATE_RANGE}}},

    {PART_GRADING, NULL, {
        {"film.exposure", "Exposure", RATE_RANGE},
        {"film.auto_exposure", "Auto exposure", RATE_RANGE},
        {"film.contrast", "Contrast", RATE_RANGE},
        {"film.gamma", "Gamma", RATE_RANGE},
        {"film.saturation", "Saturation", RATE_RANGE},
        {"film.white_balance", "White balance", RATE_RANGE},
        {"film.tint", "Tint", RATE_RANGE},
        {"film.bloom", "Bloom", RATE_RANGE},
        {"film.bloom_size", "Bloom size", RATE_RANGE},
        {"film.vignette", "Vignette", RATE_RANGE},
        {"film.tone_map", "Tone map", RATE_RANGE}}},

    {PART_QUALITY, NULL, {
        {"light.mode", "Lighting", RATE_RANGE},
        {"samples", "Samples", RATE_RATIO},
        {"film.denoise", "Denoise", RATE_RANGE},
        {"trace.detail", "Detail", RATE_RANGE}}},
    {PART_QUALITY, "Ambient occlusion", {
        {"light.sky_light", "Light from the sky", RATE_RANGE},
        {"light.ambient", "Ambient light", RATE_RANGE},
        {"light.ambient_above", "Ambient from above", RATE_RANGE},
        {"light.ambient_below", "Ambient from below", RATE_RANGE},
        {"light.occlusion", "Occlusion", RATE_RANGE},
        {"light.occlusion_reach", "Occlusion reach", RATE_RANGE},
        {"light.occlusion_strength", "Occlusion strength", RATE_RANGE}}},
    {PART_QUALITY, "Bounces", {
        {"light.bounces", "Bounces", RATE_RANGE},
        {"light.clamp", "Firefly clamp", RATE_RANGE},
        {"light.glass_bounces", "Glass bounces", RATE_RANGE},
        {"light.glass_shadow", "Shadow of glass", RATE_RANGE}}},
    {PART_QUALITY, "Sampling", {
        {"film.noise", "Noise target", RATE_RANGE},
        {"film.aa", "Anti-aliasing", RATE_RANGE},
        {"film.aa_threshold", "Edge threshold", RATE_RANGE},
        {"film.dither", "Dither", RATE_RANGE}}},
    {PART_QUALITY, "Marching", {
        {"trace.step_scale", "Step length", RATE_RANGE},
        {"trace.step_margin", "Step margin", RATE_RANGE},
        {"trace.threshold", "Fixed threshold", RATE_RATIO},
        {"trace.max_steps", "Most steps", RATE_RANGE},
        {"trace.out_of_steps", "Out of steps", RATE_RANGE},
        {"trace.far", "Far limit", RATE_RATIO},
        {"trace.lock_height", "Lock the detail", RATE_RANGE},
        {"trace.zoom_iterations", "Zoom iterations", RATE_RANGE}}},

    {PART_TIMING, NULL, {
        {"animation.fps", "Frames a second", RATE_RANGE},
        {"animation.duration", "Length", RATE_RANGE},
        {"animation.loop", "Loop", RATE_RANGE},
        {"animation.turntable", "Turntable", RATE_RANGE},
        {"film.shutter", "Motion blur", RATE_RANGE},
        {"time", "Time", RATE_RANGE},
        {"animation.paused", "Hold the values", RATE_RANGE}}},
};
// clang-format on

const key_section *section_of(scene_part part, size_t index)
{
    if (part == PART_MATERIAL) part = PART_DEFAULT_MATERIAL;
    size_t passed = 0;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (sections[i].part != part) continue;
        if (passed == index) return &sections[i];
        passed++;
    }
    return NULL;
}

static const char *after_last_dot(const char *key)
{
    const char *dot = strrchr(key, '.');
    return dot ? dot + 1 : key;
}

key_name labelled_key(const floret_scene *scene, selection s, const key_label *label)
{
    if (is_item(s.part)) return item_key(scene, s, after_last_dot(label->key));
    key_name name;
    snprintf(name.text, sizeof name.text, "%s", label->key);
    return name;
}

static const key_label *find_label(scene_part part, const char *name)
{
    const key_section *section;
    for (size_t i = 0; (section = section_of(part, i)); i++)
        for (const key_label *label = section->labels; label->key; label++)
            if (strcmp(is_item(part) ? after_last_dot(label->key) : label->key, name) == 0)
                return label;
    return NULL;
}

/* Returns what follows `word` and a dot at the start of `text`, or NULL. */
static const char *after_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && text[length] == '.' ? text + length + 1 : NULL;
}

const key_label *label_of(const floret_scene *scene, const char *key, selection *owner)
{
    for (scene_part part = 0; part < PART_COUNT; part++) {
        *owner = (selection){.part = part};
        if (!is_item(part)) {
            const key_label *label = find_label(part, key);
            if (label) return label;
            continue;
        }
        const char *in_list = after_word(key, floret_list_name(list_of(part))), *item;
        for (; in_list && (item = floret_scene_item(scene, list_of(part), owner->index));
             owner->index++)
            if (after_word(in_list, item)) return find_label(part, after_word(in_list, item));
    }
    *owner = (selection){.part = PART_SHAPE};
    return NULL;
}

key_name plain_name(const char *identifier)
{
    key_name name;
    snprintf(name.text, sizeof name.text, "%s", identifier);
    for (char *c = name.text; (c = strchr(c, '_'));)
        *c = ' ';
    if (name.text[0] >= 'a' && name.text[0] <= 'z') name.text[0] += 'A' - 'a';
    return name;
}

key_name label_text(const key_label *label, const char *key)
{
    return plain_name(label ? label->text : after_last_dot(key));
}

const char *title_of(const floret_scene *scene, selection s)
{
    static const char *const titles[PART_COUNT] = {
        [PART_SHAPE] = "Shape",     [PART_DEFAULT_MATERIAL] = "Default material",
        [PART_CAMERA] = "Camera",   [PART_SUN] = "Sun",
        [PART_SKY] = "Sky",         [PART_GROUND] = "Ground",
        [PART_FOG] = "Fog",         [PART_GRADING] = "Grading",
        [PART_QUALITY] = "Quality", [PART_TIMING] = "Timing"};
    return is_item(s.part) ? floret_scene_item(scene, list_of(s.part), s.index) : titles[s.part];
}
