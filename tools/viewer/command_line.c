#include "command_line.h"

#include "arguments.h"
#include "document.h"
#include "exports.h"
#include "mesh_arguments.h"
#include "messages.h"
#include "queries.h"

#include <SDL.h>
#include <floret.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Writes a space, `start` as it is, and `rest` quoted so that a POSIX shell reads it back. */
static void put_word(FILE *out, const char *start, const char *rest)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+_.,/=";
    bool needs_quotes = rest[strspn(rest, plain)] != '\0';
    fprintf(out, " %s%s", start, needs_quotes ? "'" : "");
    for (; *rest; rest++)
        fprintf(out, *rest == '\'' ? "'\\'%c" : "%c", *rest);
    fputs(needs_quotes ? "'" : "", out);
}

static void put_changed_keys(FILE *out, const floret_scene *scene, const floret_scene *base)
{
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(scene, i)); i++) {
        char ours[FLORET_VALUE_TEXT_SIZE], theirs[FLORET_VALUE_TEXT_SIZE] = "", start[300];
        floret_scene_get(scene, key->name, ours, NULL);
        floret_scene_get(base, key->name, theirs, NULL);
        /* The viewer may have framed the base. Setting the eye or the target turns framing off, so
         * the command always gives both. */
        bool places_camera =
            strcmp(key->name, "camera.eye") == 0 || strcmp(key->name, "camera.target") == 0;
        if (strcmp(ours, theirs) == 0 && !places_camera) continue;
        if (strcmp(key->name, "animation.paused") == 0) continue;
        snprintf(start, sizeof start,
                 strcmp(key->name, "time") == 0 ? "--%s " : "--set %s=", key->name);
        put_word(out, start, ours);
    }
}

/* Whether a gradient was changed, and has more stops than the text of --set can hold. */
static bool has_new_long_gradient(const document *d)
{
    const floret_key *key;
    floret_stops gradient;
    for (size_t i = 0; (key = floret_scene_key(d->scene, i)); i++)
        if (floret_scene_get_stops(d->scene, key->name, &gradient, NULL) &&
            gradient.count > FLORET_MAX_GRADIENT_COLOURS &&
            !has_same_value(d->scene, d->origin.base, key->name))
            return true;
    return false;
}

static void put_picture_options(FILE *out, const viewer *v)
{
    if (v->settings.path != FLORET_PATH_AUTO)
        put_word(out, "--path ", setting_of(&v->settings, "path").text);
    if (v->settings.shortcuts)
        put_word(out, "--shortcuts ", setting_of(&v->settings, "shortcuts").text);
    if (v->settings.block) put_word(out, "--block ", setting_of(&v->settings, "block").text);
    if (v->settings.relaxation != 0)
        put_word(out, "--relaxation ", setting_of(&v->settings, "relaxation").text);
    if (v->settings.precision != FLORET_PRECISION_AUTO)
        put_word(out, "--precision ", setting_of(&v->settings, "precision").text);
    put_word(out, "--size ", v->export.size);
    if (v->export.samples[0]) put_word(out, "--samples ", v->export.samples);
    if (exports_16_bits(v)) put_word(out, "--bits ", "16");
    put_word(out, "-o ", v->export.path);
}

static void put_mesh_options(FILE *out, const viewer *v)
{
    mesh_arguments args;
    list_mesh_arguments(&v->export.mesh, v->export.path, &args);
    for (size_t i = 0; i < args.count; i++)
        put_word(out, "", args.list[i]);
}

/* Whether the scene differs from its file in a way that the options cannot express. */
static bool needs_saving_first(const document *d)
{
    /* Opening a Shadertoy shader probes it for its camera. The command always sets the eye, which
     * would turn that probe off, and so lose the rest of the camera. */
    bool is_as_written = floret_scene_is_as_written(d->scene);
    bool was_probed = floret_scene_is_shadertoy(d->scene) && d->origin.was_framed && !is_as_written;
    bool has_new_formula =
        strcmp(floret_scene_formula(d->scene), floret_scene_formula(d->origin.base)) != 0;
    return d->is_restructured || d->origin.is_trusted || was_probed || has_new_formula ||
           has_new_long_gradient(d);
}

void copy_command(viewer *v)
{
    const document *d = &v->document;
    if (needs_saving_first(d)) {
        show_note(&v->messages,
                  "Save the scene first: no command line holds its steps, lists and keyframes");
        return;
    }
    char *line = NULL;
    size_t length;
    FILE *out = open_memstream(&line, &length);
    if (!out) return;
    fputs(exports_mesh(v) ? "floret mesh" : "floret render", out);
    put_word(out, d->origin.name[0] == '-' ? "./" : "", d->origin.name);
    const word_list *folders = &v->options->scene.include_paths;
    for (size_t i = 0; i < folders->count; i++)
        put_word(out, "-I ", folders->words[i]);
    if (floret_scene_is_as_written(d->scene)) fputs(" --as-written", out);
    put_changed_keys(out, d->scene, d->origin.base);
    if (exports_mesh(v))
        put_mesh_options(out, v);
    else
        put_picture_options(out, v);
    if (fclose(out) == 0 && SDL_SetClipboardText(line) == 0)
        show_note(&v->messages, "Copied: %s", line);
    free(line);
}
