#include "browser.h"

#include "opening.h"
#include "placing.h"
#include "recent.h"
#include "saving.h"
#include "sys_files.h"
#include "sys_folders.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void browser_destroy(browser *b)
{
    while (b->count > 0)
        free(b->entries[--b->count].path);
}

static void add_entry(browser *b, const char *path, bool is_folder)
{
    if (b->count == MAX_ENTRIES)
        snprintf(b->problem, sizeof b->problem,
                 "Only %d entries are shown. You can type another's name.", MAX_ENTRIES);
    char *copy = b->count < MAX_ENTRIES ? strdup(path) : NULL;
    if (copy) b->entries[b->count++] = (browser_entry){.path = copy, .is_folder = is_folder};
}

/* `folder` ends in a slash, or is empty for the built-in scenes that are in no folder. */
static void list_builtin_folder(browser *b, const char *folder)
{
    const char *name;
    for (size_t i = 0; (name = floret_builtin_scene(i)); i++) {
        bool is_listed =
            folder[0] ? strncmp(name, folder, strlen(folder)) == 0 : !strchr(name, '/');
        if (is_listed) add_entry(b, name, false);
    }
}

static void list_builtin(browser *b)
{
    if (b->source == SOURCE_GALLERY) {
        list_builtin_folder(b, "gallery/");
    } else {
        list_builtin_folder(b, "");
        list_builtin_folder(b, "steps/");
    }
}

static void list_recent(browser *b)
{
    json_t *list = read_recent();
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        if (name && (name[0] != '/' || sys_file_is_regular(name))) add_entry(b, name, false);
    }
    json_decref(list);
}

static bool carries_scene(const char *png)
{
    char *text = floret_picture_scene_text(png, NULL);
    free(text);
    return text != NULL;
}

static bool suits_purpose(const browser *b, const char *path)
{
    static const char *const endings[][7] = {
        [BROWSING_SCENES] = {".json", ".glsl", ".frag", ".fract"},
        [BROWSING_TO_SAVE] = {".json"},
        [BROWSING_TO_EXPORT] = {".png", ".jpg", ".exr", ".mp4", ".webm"},
        [BROWSING_IMAGES] = {".png", ".jpg", ".jpeg"},
        [BROWSING_PANORAMAS] = {".hdr", ".exr"},
        [BROWSING_PALETTES] = {".map", ".ugr", ".ggr"},
        [BROWSING_FORMULAS] = {".glsl", ".frag"},
    };
    for (const char *const *ending = endings[b->purpose]; *ending; ending++)
        if (has_ending(path, *ending)) return true;
    if (b->purpose == BROWSING_TO_EXPORT) return names_mesh(path);
    return b->purpose == BROWSING_SCENES && has_ending(path, ".png") && carries_scene(path);
}

static int folders_then_names(const void *first, const void *second)
{
    const browser_entry *a = first, *b = second;
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder
                                        : SDL_strcasecmp(a->path, b->path);
}

static void list_folder(browser *b)
{
    sys_listing *listing = sys_listing_open(b->folder[0] ? b->folder : ".");
    if (!listing) {
        snprintf(b->problem, sizeof b->problem, "This folder cannot be read: %s", strerror(errno));
        return;
    }
    for (const char *name; (name = sys_listing_next(listing));) {
        char path[PATH_SIZE];
        sys_file_info info;
        if (name[0] == '.' || snprintf(path, sizeof path, "%s%s", b->folder, name) >= PATH_SIZE)
            continue;
        if (!sys_file_describe(path, &info)) continue;
        if (info.is_folder || (info.is_regular && suits_purpose(b, path)))
            add_entry(b, path, info.is_folder);
    }
    sys_listing_close(listing);
    qsort(b->entries, b->count, sizeof *b->entries, folders_then_names);
}

void browser_show(browser *b, browser_source source)
{
    browser_destroy(b);
    b->source = source;
    b->problem[0] = '\0';
    if (source == SOURCE_FOLDER)
        list_folder(b);
    else if (source == SOURCE_RECENT)
        list_recent(b);
    else
        list_builtin(b);
}

void browser_enter(browser *b, const char *folder)
{
    char named[PATH_SIZE]; /* A copy, since `folder` may belong to an entry that is freed. */
    snprintf(named, sizeof named, "%s%s", folder, folder[0] && !has_ending(folder, "/") ? "/" : "");
    memcpy(b->folder, named, sizeof named);
    browser_show(b, SOURCE_FOLDER);
}

void browser_go_up(browser *b)
{
    char path[PATH_SIZE];
    if (!sys_absolute_path(b->folder[0] ? b->folder : ".", path, sizeof path)) strcpy(path, "/");
    path[base_name(path) - path] = '\0';
    browser_enter(b, path);
}

void browse(viewer *v, browser_purpose purpose, const char *key)
{
    browser *b = &v->browser;
    b->purpose = purpose;
    b->is_start_screen = false;
    b->focuses_name = true;
    b->name[0] = '\0';
    snprintf(b->key.text, sizeof b->key.text, "%s", key ? key : "");
    v->placing.kind = PLACING_NOTHING;
    v->hides_panel = v->mutation.is_open = false;
    if (purpose == BROWSING_TO_SAVE || purpose == BROWSING_TO_EXPORT) {
        const char *path = purpose == BROWSING_TO_SAVE ? v->save_path : v->export.path;
        snprintf(b->name, sizeof b->name, "%s", base_name(path));
        snprintf(b->folder, sizeof b->folder, "%.*s", (int)(base_name(path) - path), path);
    }
    browser_show(b, purpose == BROWSING_SCENES ? b->source : SOURCE_FOLDER);
}

/* The browser stays open if the file is refused. For a scene, it closes once that has loaded. */
static void choose_file(viewer *v, const char *path)
{
    browser *b = &v->browser;
    floret_error err;
    if (b->purpose == BROWSING_SCENES) {
        request_scene(v, path, false);
        return;
    }
    if (b->purpose == BROWSING_TO_SAVE) {
        ask_to_save_as(v, path);
    } else if (b->purpose == BROWSING_TO_EXPORT) {
        snprintf(v->export.path, sizeof v->export.path, "%s", path);
    } else if (!b->key.text[0]) {
        place_new_object(v, path, false);
    } else {
        bool ok = floret_scene_set(v->document.scene, b->key.text, path, &err);
        if (b->purpose == BROWSING_FORMULAS)
            after_restructuring(v, ok, &err);
        else
            after_edit(v, ok, &err);
        if (!ok) return;
    }
    b->purpose = BROWSING_NOTHING;
}

void choose_entry(viewer *v, size_t index)
{
    browser *b = &v->browser;
    const browser_entry *entry = &b->entries[index];
    if (entry->is_folder)
        browser_enter(b, entry->path);
    else if (b->purpose == BROWSING_TO_SAVE || b->purpose == BROWSING_TO_EXPORT)
        snprintf(b->name, sizeof b->name, "%s", base_name(entry->path));
    else
        choose_file(v, entry->path);
}

void choose_typed_name(viewer *v)
{
    browser *b = &v->browser;
    if (!b->name[0]) return;
    char path[2 * PATH_SIZE];
    bool is_in_folder = b->source == SOURCE_FOLDER && b->name[0] != '/';
    snprintf(path, sizeof path, "%s%s", is_in_folder ? b->folder : "", b->name);
    sys_file_info info;
    if (!sys_file_describe(path, &info) || !info.is_folder) {
        choose_file(v, path);
        return;
    }
    b->name[0] = '\0';
    browser_enter(b, path);
}
