#include "export_tab.h"

#include "arrays.h"
#include "browser.h"
#include "command_line.h"
#include "exports.h"
#include "gui_widgets.h"
#include "mesh_rows.h"
#include "queries.h"
#include "saving.h"

#include <string.h>

/* The file's ending chooses the format, as on the command line. The last row that matches wins, so
 * numbered frames come after the pictures whose endings they share. */
static const struct {
    const char *name, *ending;
    bool has_16_bits;
} formats[] = {{"PNG picture", ".png", false},
               {"PNG picture, 16 bits", ".png", true},
               {"JPEG picture", ".jpg", false},
               {"OpenEXR picture", ".exr", false},
               {"MP4 film", ".mp4", false},
               {"WebM film", ".webm", false},
               {"STL mesh", ".stl", false},
               {"3MF mesh", ".3mf", false},
               {"glTF mesh", ".glb", false},
               {"PLY mesh", ".ply", false},
               {"OBJ mesh", ".obj", false},
               {"PNG frames", "-%04d.png", false},
               {"PNG frames, 16 bits", "-%04d.png", true},
               {"OpenEXR frames", "-%04d.exr", false}};

static void show_format(viewer *v)
{
    char *path = v->export.path;
    const char *names[COUNT_OF(formats) + 1] = {0}, *shown = "As the name says";
    const char *dot = strrchr(base_name(path), '.');
    size_t stem = dot ? (size_t)(dot - path) : strlen(path);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        names[i] = formats[i].name;
        if (!has_ending(path, formats[i].ending) || formats[i].has_16_bits != exports_16_bits(v))
            continue;
        shown = formats[i].name;
        stem = strlen(path) - strlen(formats[i].ending);
    }
    int chosen;
    if (!gui_choice("Format", shown, names, &chosen)) return;
    snprintf(path + stem, PATH_SIZE - stem, "%s", formats[chosen].ending);
    v->export.has_16_bits = formats[chosen].has_16_bits;
}

static void show_size(viewer *v)
{
    static const struct {
        const char *name, *pixels;
    } sizes[] = {{"Preview", "640x360"},        {"HD", "1280x720"},
                 {"Full HD", "1920x1080"},      {"4K", "3840x2160"},
                 {"8K", "7680x4320"},           {"Square", "2160x2160"},
                 {"Upright", "1080x1920"},      {"A4 at 300 dpi", "3508x2480"},
                 {"A2 at 300 dpi", "7016x4961"}};
    export_options *e = &v->export;
    const char *names[COUNT_OF(sizes) + 1] = {0}, *shown = "Custom";
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        names[i] = sizes[i].name;
        if (strcmp(sizes[i].pixels, e->size) == 0) shown = names[i];
    }
    int chosen;
    if (gui_choice("Size", shown, names, &chosen))
        snprintf(e->size, sizeof e->size, "%s", sizes[chosen].pixels);
    char typed[sizeof e->size];
    memcpy(typed, e->size, sizeof typed);
    if (!gui_text_field("Pixels", typed, sizeof typed)) return;
    floret_error err;
    if (floret_settings_set(&FLORET_SETTINGS(.width = 0), "size", typed, &err))
        memcpy(e->size, typed, sizeof typed);
    else
        show_note(&v->messages, "%s", err.message);
}

static void show_samples(viewer *v)
{
    char own[64];
    snprintf(own, sizeof own, "The scene's %.0f", scene_number(v->document.scene, "samples"));
    const char *names[] = {own,   "1",   "4",   "16",   "32",   "64",
                           "128", "256", "512", "1024", "4096", NULL};
    char *samples = v->export.samples;
    int chosen;
    if (gui_choice("Samples", samples[0] ? samples : own, names, &chosen))
        snprintf(samples, sizeof v->export.samples, "%s", chosen > 0 ? names[chosen] : "");
}

static void show_film_length(viewer *v)
{
    const floret_scene *scene = v->document.scene;
    double duration = floret_scene_duration(scene);
    if (duration > 0) {
        gui_text("The film has %.0f frames, and lasts %.3g seconds.", last_frame_of(scene) + 1,
                 duration);
        return;
    }
    gui_hint("Nothing moves yet. Add two keyframes in the timeline, or let the camera circle the "
             "scene.");
    if (gui_button("Make a turntable")) set_text(v, "animation.turntable", "8");
}

void show_export_tab(viewer *v)
{
    gui_text_field("File name", v->export.path, sizeof v->export.path);
    if (gui_row_button(" ", "Choose a folder...")) browse(v, BROWSING_TO_EXPORT, NULL);
    show_format(v);
    if (exports_mesh(v)) {
        show_mesh_rows(v);
    } else {
        show_size(v);
        show_samples(v);
    }
    gui_separator();
    if (gui_button("Export now")) ask_to_export(v);
    gui_same_line_if_fits("Copy the command");
    if (gui_button("Copy the command")) copy_command(v);
    gui_tooltip("Puts the command for this export on the clipboard");
    if (exports_film(v)) show_film_length(v);
}
