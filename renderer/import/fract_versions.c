#include "import/fract_versions.h"

#include "import/fract_parts.h"
#include "platform/number.h"

/* The line number of a key that the upgrade has added. */
enum { NO_LINE = 0 };

/* The materials that old primitives get are numbered from here, clear of a file's own. */
enum { FIRST_PRIMITIVE_MATERIAL = 1000 };

static bool has(const fract_file *file, const char *key)
{
    return fract_text(file, FRACT_MAIN, key) != NULL;
}

/* A key that the file has keeps its line, for errors to name. */
static void set(fract_file *file, const char *key, const char *value)
{
    const json_t *line = json_array_get(json_object_get(file->sections[FRACT_MAIN], key), 1);
    fract_set(file, FRACT_MAIN, key, value, line ? (int)json_integer_value(line) : NO_LINE);
}

static void set_number(fract_file *file, const char *key, double number)
{
    set(file, key, number_format(isfinite(number) ? number : 0).digits);
}

static void set_if_missing(fract_file *file, const char *key, const char *value)
{
    if (!has(file, key)) set(file, key, value);
}

/* Gives a value its new name too. The old name may stay, because nothing reads it. */
static void copy_key(fract_file *file, const char *from, const char *to)
{
    json_t *entry = json_object_get(file->sections[FRACT_MAIN], from);
    if (entry) json_object_set_nocheck(file->sections[FRACT_MAIN], to, entry);
}

/* Calls `visit` with each key that [main_parameters] has now. `visit` may add keys, which are not
 * visited. */
static void for_each_key(fract_file *file, void (*visit)(fract_file *file, const char *key))
{
    json_t *before = json_copy(file->sections[FRACT_MAIN]), *entry;
    const char *key;
    json_object_foreach(before, key, entry)
    {
        visit(file, key);
    }
    json_decref(before);
}

static void upgrade_lamp_of_2_01(fract_file *file, const char *key)
{
    const char *rest = key;
    if (skip_word(&rest, "aux_light_predefined_")) copy_key(file, key, NAME("aux_light_%s", rest));
    if (!skip_word(&rest, "volumetric_light_")) return;
    if (ends_with_ignoring_case(rest, "_0"))
        copy_key(file, key, NAME("main_light_volumetric_%.*s", (int)strlen(rest) - 2, rest));
    else
        copy_key(file, key, NAME("aux_light_volumetric_%s", rest));
}

/* Returns the id of the material that an old primitive gets, or zero unless the key is such a
 * primitive's switch. The id depends on the key alone, so every keyframe gives the same one. */
static size_t material_of_old_primitive(const char *key)
{
    fract_primitive p = {0};
    if (!fract_read_primitive_switch(key, &p)) return 0;
    int kind = fract_primitive_kind(p.kind);
    if (kind < 0 || kind >= FRACT_PRIMITIVE_KINDS_OF_2_07) return 0;
    return FIRST_PRIMITIVE_MATERIAL + (size_t)p.number * FRACT_PRIMITIVE_KINDS_OF_2_07 +
           (size_t)kind;
}

/* Up to version 2.07 there was one material, but each primitive had a colour and a reflection. */
static void upgrade_material_of_2_07(fract_file *file, const char *key)
{
    static const char *const starts[] = {
        "shading",           "specular",      "surface_color",       "coloring_",
        "fractal_coloring_", "transparency_", "fresnel_reflectance", "luminosity"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (starts_with_ignoring_case(key, starts[i])) copy_key(file, key, NAME("mat1_%s", key));
    if (strcmp(key, "reflect") == 0) copy_key(file, key, "mat1_reflectance");
    if (strcmp(key, "fractal_color") == 0) copy_key(file, key, "mat1_use_colors_from_palette");
    size_t id = material_of_old_primitive(key);
    if (id == 0) return;

    int length = (int)(strlen(key) - strlen("_enabled"));
    set_number(file, NAME("%.*s_material_id", length, key), (double)id);
    set(file, NAME("mat%zu_surface_color", id), "7d00 7d00 7d00");
    copy_key(file, NAME("%.*s_color", length, key), NAME("mat%zu_surface_color", id));
    copy_key(file, NAME("%.*s_reflection", length, key), NAME("mat%zu_reflectance", id));
}

static void upgrade_water_of_2_12(fract_file *file, const char *key)
{
    if (!starts_with_ignoring_case(key, "primitive_water_") ||
        !ends_with_ignoring_case(key, "_enabled"))
        return;
    int length = (int)(strlen(key) - strlen("_enabled"));
    set_number(file, NAME("%.*s_relative_amplitude", length, key),
               fract_number(file, NAME("%.*s_amplitude", length, key), 0.02) /
                   fract_number(file, NAME("%.*s_length", length, key), 0.1));
}

/* Returns the length of "mat12_" at the start of a key, or zero. */
static int material_prefix_length(const char *key)
{
    if (strncmp(key, "mat", 3) != 0) return 0;
    size_t digits = strspn(key + 3, "0123456789");
    return digits > 0 && key[3 + digits] == '_' ? (int)digits + 4 : 0;
}

static void upgrade_highlight_of_2_14(fract_file *file, const char *key)
{
    int length = material_prefix_length(key);
    if (length == 0) return;
    set_if_missing(file, NAME("%.*smetallic", length, key), "false");
    set_if_missing(file, NAME("%.*sspecular", length, key), "1");
    set_if_missing(file, NAME("%.*sspecular_width", length, key), "1");
}

/* Up to version 2.18 a palette was a list of evenly spaced colours, and its offset and speed were
 * measured in colours. */
static void upgrade_palette_of_2_18(fract_file *file, const char *key)
{
    const double whole_gradient = 10000, default_colours = 10;
    int length = material_prefix_length(key);
    if (length == 0 || has(file, NAME("%.*sis_upgraded", length, key))) return;
    set(file, NAME("%.*sis_upgraded", length, key), "true");
    const char *palette =
        fract_text(file, FRACT_MAIN, NAME("%.*ssurface_color_palette", length, key));
    double count = 0;
    for (const char *at = palette; at && *at; at = skip_spaces(at + strcspn(at, " ")))
        count++;
    text gradient = {0};
    int index = 0;
    for (const char *at = palette; at && *at; at = skip_spaces(at + strcspn(at, " ")))
        text_printf(&gradient, "%d %.*s ", (int)(index++ * whole_gradient / count),
                    (int)strcspn(at, " "), at);
    if (count > 0) {
        fract_name new_key = fract_name_of("%.*ssurface_color_gradient", length, key);
        /* Copying first gives the new key the palette's line number. */
        copy_key(file, NAME("%.*ssurface_color_palette", length, key), new_key.text);
        set(file, new_key.text, text_string(&gradient));
    }
    text_free(&gradient);

    if (count == 0) count = default_colours;
    fract_name offset = fract_name_of("%.*scoloring_palette_offset", length, key);
    fract_name speed = fract_name_of("%.*scoloring_speed", length, key);
    set_number(file, offset.text, fract_number(file, offset.text, 0) / count);
    set_number(file, speed.text, fract_number(file, speed.text, 1) * default_colours / count);
    copy_key(file, NAME("%.*sluminosity_color_thesame", length, key),
             NAME("%.*sluminosity_gradient_enable", length, key));
}

static void upgrade_estimate(fract_file *file)
{
    int function = fract_integer(file, "delta_DE_function", 0);
    if (file->version < 2.09 && has(file, "delta_DE_function") && function != 1)
        function = 2 - function;
    if (file->version <= 2.06) function = fract_flag(file, "linear_DE_mode", false) ? 1 : 2;
    if (fract_integer(file, "delta_DE_method", 0) == 0) function = 0;
    set_number(file, "delta_DE_function", function);
}

/* After version 2.24, the sun and the four lamps became lights 1 to 5. */
static void upgrade_lights_of_2_24(fract_file *file)
{
    static const char *const sun_keys[][2] = {
        {"main_light_enable", "enabled"},
        {"main_light_colour", "color"},
        {"main_light_position_relative", "relative_position"},
        {"main_light_visibility", "visibility"},
        {"main_light_visibility_size", "size"},
        {"shadows_enabled", "cast_shadows"},
        {"penetrating_lights", "penetrating"},
        {"shadows_cone_angle", "soft_shadow_cone"},
        {"main_light_volumetric_enabled", "volumetric"},
        {"main_light_volumetric_intensity", "volumetric_visibility"}};
    static const char *const lamp_keys[][2] = {{"enabled", "enabled"},
                                               {"colour", "color"},
                                               {"position", "position"},
                                               {"volumetric_enabled", "volumetric"},
                                               {"volumetric_intensity", "volumetric_visibility"}};
    static const double lamp_intensities[] = {1.3, 1, 3, 2};
    for (size_t i = 0; i < COUNT_OF(sun_keys); i++)
        copy_key(file, sun_keys[i][0], NAME("light1_%s", sun_keys[i][1]));
    set_number(file, "light1_intensity", pow(fract_number(file, "main_light_intensity", 1), 2));
    set(file, "light1_rotation",
        NAME("%s %s 0", number_format(fract_number(file, "main_light_alpha", -45)).digits,
             number_format(fract_number(file, "main_light_beta", 45)).digits));

    bool has_random = fract_flag(file, "random_lights_group", false);
    /* The old intensities were divided by the number of lamps. */
    double lamp_count =
        4 + (has_random ? fmax(fract_number(file, "random_lights_number", 20), 0) : 0);
    for (int lamp = 1; lamp <= 4; lamp++) {
        for (size_t i = 0; i < COUNT_OF(lamp_keys); i++)
            copy_key(file, NAME("aux_light_%s_%d", lamp_keys[i][0], lamp),
                     NAME("light%d_%s", lamp + 1, lamp_keys[i][1]));
        double intensity =
            fract_number(file, NAME("aux_light_intensity_%d", lamp), lamp_intensities[lamp - 1]);
        set_number(file, NAME("light%d_intensity", lamp + 1), intensity / lamp_count);
        set_number(file, NAME("light%d_size", lamp + 1),
                   fract_number(file, "aux_light_visibility_size", 1) * sqrt(lamp_count));
        copy_key(file, "aux_light_visibility", NAME("light%d_visibility", lamp + 1));
    }
}

static void set_in_slots(fract_file *file, int last_slot, const char *key)
{
    for (int slot = 1; slot <= last_slot; slot++)
        fract_set(file, slot, key, "true", NO_LINE);
}

void fract_upgrade(fract_file *file)
{
    double version = file->version;
    if (version <= 2.01) for_each_key(file, upgrade_lamp_of_2_01);
    const char *factor = fract_text(file, FRACT_MAIN, "fractal_constant_factor");
    if (version <= 2.04 && factor && !strchr(factor, ' '))
        set(file, "fractal_constant_factor", NAME("%s %s %s", factor, factor, factor));
    if (version <= 2.06) set_in_slots(file, 4, "IFS_rotation_enabled");
    if (version <= 2.071) for_each_key(file, upgrade_material_of_2_07);
    if (version < 2.13) for_each_key(file, upgrade_water_of_2_12);
    if (version < 2.13) set_if_missing(file, "iteration_fog_brightness_boost", "100");
    if (version < 2.15) for_each_key(file, upgrade_highlight_of_2_14);
    if (version < 2.19) for_each_key(file, upgrade_palette_of_2_18);
    if (version < 2.20) upgrade_estimate(file);
    if (version < 2.22) set_in_slots(file, FRACT_SLOTS, "IFS_edge_enabled");
    if (version < 2.25) upgrade_lights_of_2_24(file);
    for (int slot = 1; version < 2.29 && slot <= FRACT_SLOTS; slot++)
        copy_key(file, "N", NAME("formula_maxiter_%d", slot));
}
