/* Saving, and the other ways in which a view leaves the window. */
#include "file_settings.h"
#include "viewer.h"

#include <stdlib.h>

static void show_title(viewer *v)
{
    char title[300];
    snprintf(title, sizeof title, "Floret - %s", floret_scene_name(v->document.origin.base));
    SDL_SetWindowTitle(v->window, title);
}

static void suggest_names(viewer *v)
{
    const origin *o = &v->document.origin;
    const char *name = floret_scene_name(o->base), *slash = strrchr(name, '/');
    name = slash ? slash + 1 : name;
    /* Beside its formula, a scene can refer to it. */
    bool is_users_file = floret_scene_file(o->base, 0) && !o->is_trusted;
    const char *folder_end = is_users_file ? strrchr(o->name, '/') : NULL;
    int folder = folder_end ? (int)(folder_end - o->name) + 1 : 0;
    if (is_users_file && has_ending(o->name, ".json"))
        memcpy(v->save_path, o->name, sizeof v->save_path);
    else
        snprintf(v->save_path, sizeof v->save_path, "%.*s%s.json", folder, o->name, name);
    snprintf(v->export_path, sizeof v->export_path, "%s.png", name);
    floret_error err;
    if (!document_check_output(&v->document, v->export_path, &err))
        snprintf(v->export_path, sizeof v->export_path, "%s-export.png", name);
}

void after_opening(viewer *v)
{
    v->question.text[0] = v->error[0] = '\0';
    v->pilot = (pilot){0};
    v->is_playing = false;
    floret_scene_destroy(&v->before_key);
    watch_document(v);
    follow_file_settings(v);
    suggest_names(v);
    show_title(v);
}

void travel(viewer *v, int steps)
{
    const origin *o = &v->document.origin;
    unsigned opening = o->opening;
    if (!document_travel(&v->document, steps)) return;
    if (o->opening == opening)
        follow_file_settings(v);
    else
        after_opening(v);
}

/* The answer holds for this path and these contents, whatever is typed or written meanwhile. */
static void ask(viewer *v, const char *path, file_state found, const char *risk,
                void (*on_yes)(viewer *v, const char *path))
{
    question *q = &v->question;
    q->text[0] = '\0';
    if (!risk) {
        on_yes(v, path);
        return;
    }
    snprintf(q->text, sizeof q->text, "%.1000s %s. Replace it?", path, risk);
    snprintf(q->path, sizeof q->path, "%s", path);
    q->found = found;
    q->on_yes = on_yes;
}

void answer_yes(viewer *v)
{
    question asked = v->question;
    file_state found = read_file_state(asked.path);
    bool has_changed = found.exists && !is_same_state(found, asked.found);
    ask(v, asked.path, found, has_changed ? "has changed since you were asked" : NULL,
        asked.on_yes);
}

/* The status would be written over that file a moment later. */
static bool refuses_status_file(viewer *v, const char *path)
{
    const char *status_path = argument(v->args, "--status");
    if (!status_path || !is_same_file(path, status_path)) return false;
    show_note(v, "%s is the file of --status; choose another name", path);
    return true;
}

static void save(viewer *v, const char *path)
{
    floret_error err;
    if (!save_with_settings(v, path, false, &err)) {
        snprintf(v->error, sizeof v->error, "Not saved: %s", err.message);
        return;
    }
    origin saved = {.on_disk = read_file_state(path), .suited = v->document.origin.suited};
    snprintf(saved.name, sizeof saved.name, "%s", path);
    saved.base = load_scene(path, v->args, false, &err);
    if (!saved.base) {
        snprintf(v->error, sizeof v->error, "Saved, but it does not open: %s", err.message);
        return;
    }
    document_mark_saved(&v->document, &saved);
    watch_document(v);
    /* An error that is showing may lie in the file that was just replaced, or in a formula. */
    v->loader.wants_reload = v->error[0] != '\0';
    follow_file_settings(v);
    show_title(v);
    show_note(v, "Saved %s", path);
}

void ask_to_save(viewer *v)
{
    char *path = v->save_path;
    size_t length = strlen(path);
    if (!has_ending(path, ".json")) snprintf(path + length, PATH_SIZE - length, ".json");
    if (refuses_status_file(v, path)) return;
    const origin *o = &v->document.origin;
    floret_error err;
    if (!check_not_input(o->base, path, o->name, &err)) {
        show_note(v, "%s", err.message);
        return;
    }
    file_state found = read_file_state(path);
    ask(v, path, found, document_save_risk(&v->document, path, found), save);
}

/* Refuses a file that the export must not write. Otherwise sets *risk if one needs a question. */
static bool check_export_file(viewer *v, const char *path, const char **risk)
{
    if (refuses_status_file(v, path)) return false;
    floret_error err;
    if (!document_check_output(&v->document, path, &err)) {
        show_note(v, "%s", err.message);
        return false;
    }
    if (name_exists(path))
        *risk = "exists already";
    else if (has_checkpoint(path))
        *risk = "has the checkpoint of an unfinished render";
    return true;
}

/* The number of the animation's last frame, or zero for a still. */
static long last_frame(const floret_scene *scene)
{
    const double max_checked = 1e6;
    double frames = ceil(floret_scene_duration(scene) * scene_number(scene, "animation.fps"));
    return (long)fmin(frames, max_checked);
}

void ask_to_export(viewer *v)
{
    const char *path = v->export_path, *risk = NULL, *frame_risk = NULL;
    if (!check_export_file(v, path, &risk)) return;
    char frame_path[PATH_SIZE];
    long last = last_frame(v->document.scene);
    for (long frame = 0; frame <= last && number_name(path, frame, frame_path); frame++)
        if (!check_export_file(v, frame_path, &frame_risk)) return;
    if (frame_risk) risk = "names frames that exist already";
    ask(v, path, read_file_state(path), risk, start_export);
}

void restore_last_view(viewer *v)
{
    const char *path = last_view_path(&v->recovery);
    if (path) request_scene(v, path, true);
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
    if (d->is_restructured || d->origin.is_trusted ||
        strcmp(floret_scene_formula(d->scene), floret_scene_formula(d->origin.base)) != 0) {
        show_note(v, "Save the scene first: no command line holds its steps and keyframes");
        return;
    }
    char *line = NULL;
    size_t length;
    FILE *out = open_memstream(&line, &length);
    if (!out) return;
    fputs("floret render", out);
    put_word(out, d->origin.name[0] == '-' ? "./" : "", d->origin.name);
    for (size_t i = 0; argument_at(v->args, "-I", i); i++)
        put_word(out, "-I ", argument_at(v->args, "-I", i));
    put_changed_keys(out, d->scene, d->origin.base);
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
