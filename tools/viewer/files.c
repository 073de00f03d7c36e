/* Saving, and the other ways in which a view leaves the window. */
#include "viewer.h"

#include <stdlib.h>
#include <unistd.h>

void suggest_names(viewer *v)
{
    const document *d = &v->document;
    const char *name = floret_scene_name(d->scene), *slash = strrchr(name, '/');
    name = slash ? slash + 1 : name;
    /* Beside its formula, a scene can refer to it. */
    const char *folder_end =
        floret_scene_file(d->scene, 0) && !d->is_trusted ? strrchr(d->name, '/') : NULL;
    int folder = folder_end ? (int)(folder_end - d->name) + 1 : 0;
    snprintf(v->save_path, sizeof v->save_path, "%.*s%s.json", folder, d->name, name);
    snprintf(v->export_path, sizeof v->export_path, "%s.png", name);
    char title[300];
    snprintf(title, sizeof title, "Floret - %s", name);
    SDL_SetWindowTitle(v->window, title);
}

static void save(viewer *v)
{
    document *d = &v->document;
    floret_error err;
    floret_settings kept = v->settings;
    kept.width = kept.height = 0;
    bool is_usual = kept.path == FLORET_PATH_AUTO && !kept.shortcuts && !kept.precision;
    if (!floret_scene_save(d->scene, is_usual ? NULL : &kept, v->save_path, false, &err)) {
        after_edit(v, false, &err);
        return;
    }
    show_note(v, "Saved %s", v->save_path);
    floret_scene *saved = load_scene(v->save_path, v->args, false, NULL);
    if (!saved) return;
    floret_scene_destroy(&d->base);
    d->base = saved;
    memcpy(d->name, v->save_path, sizeof d->name);
    d->is_trusted = d->is_restructured = false;
    watch_files(&v->loader, saved);
}

void ask_to_save(viewer *v)
{
    size_t length = strlen(v->save_path);
    if (!has_ending(v->save_path, ".json"))
        snprintf(v->save_path + length, PATH_SIZE - length, ".json");
    v->question = document_save_risk(&v->document, v->save_path);
    v->on_yes = save;
    if (!v->question) save(v);
}

void ask_to_export(viewer *v)
{
    v->question =
        access(v->export_path, F_OK) == 0 ? "A file has that name already. Replace it?" : NULL;
    v->on_yes = start_export;
    if (!v->question) start_export(v);
}

void restore_last_view(viewer *v)
{
    char path[PATH_SIZE];
    if (last_view_path(&v->document, path)) request_scene(v, path, true);
    v->offers_last_view = false;
}

/* As a POSIX shell would read it back. */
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
        /* The base may have been framed here, and setting either would stop that. */
        bool places_camera =
            strcmp(key->name, "camera.eye") == 0 || strcmp(key->name, "camera.target") == 0;
        if ((strcmp(ours, theirs) == 0 && !places_camera) ||
            strcmp(key->name, "animation.paused") == 0)
            continue;
        snprintf(start, sizeof start,
                 strcmp(key->name, "time") == 0 ? "--%s " : "--set %s=", key->name);
        put_word(out, start, ours);
    }
}

void copy_command(viewer *v)
{
    const document *d = &v->document;
    if (d->is_restructured || d->is_trusted ||
        strcmp(floret_scene_formula(d->scene), floret_scene_formula(d->base)) != 0) {
        show_note(v, "Save the scene first: no command line holds its steps and keyframes");
        return;
    }
    char *line = NULL;
    size_t length;
    FILE *out = open_memstream(&line, &length);
    if (!out) return;
    fputs("floret render", out);
    put_word(out, d->name[0] == '-' ? "./" : "", d->name);
    for (size_t i = 0; argument_at(v->args, "-I", i); i++)
        put_word(out, "-I ", argument_at(v->args, "-I", i));
    put_changed_keys(out, d->scene, d->base);
    if (v->settings.path) put_word(out, "--path ", setting_of(&v->settings, "path").text);
    if (v->settings.shortcuts)
        put_word(out, "--shortcuts ", setting_of(&v->settings, "shortcuts").text);
    if (v->settings.precision)
        put_word(out, "--precision ", setting_of(&v->settings, "precision").text);
    put_word(out, "--size ", v->export_size);
    put_word(out, "-o ", v->export_path);
    if (fclose(out) == 0 && SDL_SetClipboardText(line) == 0) show_note(v, "Copied: %s", line);
    free(line);
}
