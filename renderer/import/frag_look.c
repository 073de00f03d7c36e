#include "import/frag_look.h"

#include "base/colour.h"
#include "base/vector.h"
#include "import/frag_numbers.h"

/* The numbers of one setting in a preset. For a colour, the fourth is its strength. */
typedef struct setting {
    double n[4];
} setting;

static setting read_setting(const json_t *values, const char *name, setting initial)
{
    const char *cursor = json_string_value(json_object_get(values, name));
    if (cursor) frag_read_numbers(&cursor, initial.n, COUNT_OF(initial.n));
    return initial;
}

#define SETTING(name, ...) read_setting(values, name, (setting){{__VA_ARGS__}})
#define NUMBER(name, initial) (SETTING(name, initial).n[0])
#define VECTOR(name, ...) double3_from(SETTING(name, __VA_ARGS__).n)

static void put_number(json_t *keys, const char *key, double number, double min, double max)
{
    json_object_set_new(keys, key, json_real(fmin(fmax(number, min), max)));
}

static void put_vector(json_t *keys, const char *key, double3 v)
{
    json_object_set_new(keys, key, json_pack("[fff]", v.x, v.y, v.z));
}

static void put_colour(json_t *keys, const char *key, setting linear, double scale)
{
    put_vector(keys, key,
               (double3){srgb_encode(linear.n[0] * scale), srgb_encode(linear.n[1] * scale),
                         srgb_encode(linear.n[2] * scale)});
}

static void put_switch(json_t *keys, const char *key, bool on)
{
    json_object_set_new(keys, key, json_boolean(on));
}

static void put_choice(json_t *keys, const char *key, const char *choice)
{
    json_object_set_new(keys, key, json_string(choice));
}

static double3 or_else(double3 direction, double3 fallback)
{
    return double3_length(direction) > 1e-12 ? direction : fallback;
}

static double3 sight_of(const json_t *values)
{
    return or_else(double3_subtract(VECTOR("Target", 0), VECTOR("Eye", 0, 0, -10)),
                   (double3){0, 0, 1});
}

void frag_translate_camera(const json_t *values, json_t *keys)
{
    double3 eye = VECTOR("Eye", 0, 0, -10), sight = sight_of(values);
    put_vector(keys, "camera.eye", eye);
    put_vector(keys, "camera.target", double3_add(eye, sight));
    put_vector(keys, "camera.up", double3_across(double3_unit(sight), VECTOR("Up", 0, 1, 0)));
}

static void put_view(const json_t *values, frag_tracer tracer, json_t *keys)
{
    const double locked_height = 1080;
    double slope = fmax(NUMBER("FOV", 0.4), 1e-6), focus = fmax(NUMBER("FocalPlane", 1), 1e-6);
    double fudge = fmin(fmax(NUMBER("FudgeFactor", 1), 1e-3), 1);
    bool is_panorama = NUMBER("EquiRectangular", 0) != 0;
    put_number(keys, "camera.fov", atan(slope) * 360 / PI, 1e-6, 179);
    put_choice(keys, "camera.projection", is_panorama ? "equirectangular" : "perspective");
    put_number(keys, "camera.aperture", NUMBER("Aperture", 0) / focus, 0, 1);
    put_number(keys, "camera.focus", focus / double3_length(sight_of(values)), 1e-9, 1e9);
    /* In Fragmentarium a ray hits when its step is below t * 10^Detail, whatever the image's size.
     * trace.lock_height makes Floret's threshold independent of the size too. */
    double threshold = pow(10, fmax(NUMBER("Detail", -2.3), -7)) / fudge;
    put_number(keys, "trace.lock_height", locked_height, 0, locked_height);
    put_number(keys, "trace.detail", (is_panorama ? PI / 2 : slope) / locked_height / threshold,
               1e-6, 1e6);
    put_number(keys, "trace.step_scale", fudge, 0, 1);
    put_number(keys, "trace.max_steps", round(NUMBER("MaxRaySteps", 56)), 1, 10000);
    put_number(keys, "trace.far", NUMBER("MaxDistance", tracer == FRAG_KNIGHTY ? 20 : 1000), 1e-3,
               1e9);
    put_choice(keys, "trace.out_of_steps", "miss");
}

static double3 towards_light(const json_t *values, frag_tracer tracer)
{
    if (tracer == FRAG_SOFT) return VECTOR("SpotLightPos", 5, 0, 0);
    if (tracer == FRAG_KNIGHTY) {
        double3 ahead = double3_add(VECTOR("Eye", 0, 0, -10), double3_unit(sight_of(values)));
        return double3_subtract(VECTOR("LightPos", 0), ahead);
    }
    setting turns = SETTING("SpotLightDir", 0.1, 0.1);
    double a = turns.n[0] * PI, b = turns.n[1] * PI / 2;
    return (double3){sin(a) * cos(b), sin(a) * sin(b), cos(a)};
}

/* Fragmentarium's tracers leave out Lambert's 1 / pi, so lights are pi times as strong here. Their
 * ambient occlusion darkens all light, so a part of the camera's light is given to the sky, which
 * Floret's occlusion darkens. */
static void put_lights(const json_t *values, frag_tracer tracer, json_t *keys)
{
    setting spot = SETTING("SpotLight", 1, 1, 1, tracer == FRAG_KNIGHTY ? 1 : 0.4);
    setting lamp = SETTING("CamLight", 1, 1, 1, 1);
    double from_sky = 0.4 + 0.6 * fmin(NUMBER("CamLightMin", 0), 1);
    double ambient = tracer == FRAG_KNIGHTY ? 0.3 * SETTING("AmbiantLight", 1, 1, 1, 1).n[3] : 0;
    put_vector(keys, "light.sun_direction",
               or_else(towards_light(values, tracer), (double3){0, 0, 1}));
    put_colour(keys, "light.sun_colour", spot, 1);
    put_number(keys, "light.sun_strength", PI * spot.n[3], 0, 100);
    put_colour(keys, "light.headlight_colour", lamp, 1);
    put_number(keys, "light.headlight", PI * lamp.n[3] * (1 - from_sky), 0, 100);
    static const char *const skies[] = {"sky.zenith", "sky.horizon", "sky.ground"};
    for (size_t i = 0; i < COUNT_OF(skies); i++)
        put_colour(keys, skies[i], lamp, lamp.n[3] * from_sky + ambient);
    put_switch(keys, "light.shadows",
               NUMBER(tracer == FRAG_SOFT ? "Shadow" : "HardShadow", 0) > 0.3);
    double sharpness = NUMBER("ShadowSoft", 2);
    put_number(keys, "light.shadow_softness", sharpness > 0 ? 180 / PI / sharpness : 0, 1, 10);
    put_number(keys, "light.occlusion_strength", 2.4 * SETTING("AO", 0, 0, 0, 0.7).n[3], 0, 3);
    put_number(keys, "light.occlusion_reach",
               pow(10, NUMBER("DetailAO", -0.5)) / 8 / fmax(NUMBER("FOV", 0.4), 1e-6), 0.01, 0.1);
}

static void put_surface(const json_t *values, frag_tracer tracer, json_t *keys)
{
    bool is_strong = tracer == FRAG_SOFT || tracer == FRAG_FAST;
    double specular = is_strong ? NUMBER("Specular", 4) / 10 : NUMBER("Specular", 0.4);
    put_number(keys, "material.specular", specular / 10, 0, 0.2);
    put_number(keys, "material.roughness", pow(2 / (fmax(NUMBER("SpecularExp", 16), 0) + 2), 0.25),
               0, 1);
    bool mirrors = tracer != FRAG_KNIGHTY || NUMBER("ReflectionsNumber", 0) > 0;
    put_number(keys, "material.reflection", mirrors ? NUMBER("Reflection", 0) / 2 : 0, 0, 1);

    /* Fragmentarium's floor is seen from both sides. Floret's ground has one, which must face the
     * eye. */
    double3 normal = double3_unit(or_else(VECTOR("FloorNormal", 0, 0, 1), (double3){0, 0, 1}));
    double height = NUMBER("FloorHeight", 0);
    double side = double3_dot(VECTOR("Eye", 0, 0, -10), normal) < height ? -1 : 1;
    put_switch(keys, "ground.enabled", NUMBER("EnableFloor", 0) != 0);
    put_vector(keys, "sky.up", double3_scale(normal, side));
    put_number(keys, "ground.height", height * side, -1e9, 1e9);
    put_colour(keys, "ground.colour", SETTING("FloorColor", 1, 1, 1), 0.8);
}

static void put_atmosphere_and_film(const json_t *values, json_t *keys)
{
    setting background = SETTING("BackgroundColor", 0.6, 0.6, 0.45),
            glow = SETTING("Glow", 1, 1, 1, 0);
    put_switch(keys, "backdrop.enabled", true);
    put_colour(keys, "backdrop.centre", background, 1);
    put_colour(keys, "backdrop.edge", background,
               1 - NUMBER("GradientBackground", 0.3) * 2 * NUMBER("FOV", 0.4));
    /* Fragmentarium's fog thickens with the square of the distance, and Floret's with the distance.
     * The two are matched where the fog is thin. */
    put_number(keys, "fog.amount",
               0.4 * pow(NUMBER("Fog", 0), 2) * double3_length(sight_of(values)), 0, 1e6);
    put_colour(keys, "glow.colour", glow, 1);
    put_number(keys, "glow.strength", 0.2 * glow.n[3], 0, 1);
    double curve = NUMBER("ToneMapping", 4);
    put_choice(keys, "film.tone_map", curve == 1 ? "none" : curve == 4 ? "reinhard" : "aces");
    put_number(keys, "film.exposure", log2(NUMBER("Exposure", 1) * NUMBER("Brightness", 1)), -4, 8);
}

void frag_translate_look(const json_t *values, frag_tracer tracer, json_t *keys)
{
    frag_translate_camera(values, keys);
    if (!json_object_get(values, "Eye")) { /* Without a camera, Floret frames the object itself. */
        json_object_del(keys, "camera.eye");
        json_object_del(keys, "camera.target");
    }
    put_view(values, tracer, keys);
    put_lights(values, tracer, keys);
    put_surface(values, tracer, keys);
    put_atmosphere_and_film(values, keys);
}

void frag_note_left_out(formula *f, const json_t *values)
{
    static const struct {
        const char *name;
        double off;
    } effects[] = {{"Contrast", 1},     {"Saturation", 1}, {"Hue", 0},          {"Bloom", 0},
                   {"HF_Intensity", 0}, {"HF_Const", 0},   {"LightGlowRad", 0}, {"EnCloudsDir", 0},
                   {"SSS", 0},          {"ShowDepth", 0},  {"DepthToAlpha", 0}, {"DebugSun", 0}};
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        if (NUMBER(effects[i].name, effects[i].off) != effects[i].off)
            formula_leave_out(f, effects[i].name);
    if (fabs(NUMBER("Gamma", 2.2) - 2.2) > 0.5) formula_leave_out(f, "Gamma");
}
