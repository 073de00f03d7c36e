/* Finding the files that a scene names. Scenes get passed around, so one may read only what lies in
 * its own folder, or in a folder that the user has named. */
#ifndef FLORET_FORMULA_SCOPE_H
#define FLORET_FORMULA_SCOPE_H

#include "floret.h"

typedef struct file_scope {
    const char *path;  /* of the file that the user opened */
    bool is_builtin;   /* `path` names a built-in scene, whose files are among the assets */
    bool is_picture;   /* the scene came out of a picture, which may have left its folder */
    bool skips_images; /* the scene is only being checked, so images are neither sought nor read */
    bool is_version_1; /* the scene's format is 1, which ignores the images that a formula names */
    const char *const *include_paths; /* NULL-terminated, or NULL */
    bool anywhere;                    /* the user trusts the scene to read any file */
} file_scope;

/* Looks for `name` beside the file `from`, and then in the include paths. As on Windows, letter
 * case does not matter and a backslash separates folders. The caller frees the path. */
char *scope_find(const file_scope *scope, const char *from, const char *name, floret_error *err);

/* Looks for `name` in the folders beneath the scene's own, the nearest first. The caller frees the
 * path, which is NULL if there is no such file. */
char *scope_find_in_subfolders(const file_scope *scope, const char *name);

/* Returns a name by which a scene file at `scene_path` finds `path` with no include paths, for the
 * caller to free, or NULL if there is none. It is `preferred`, which may be NULL, if that is such a
 * name. */
char *scope_name_for(const char *scene_path, const char *path, const char *preferred);

/* Returns the text of a file that scope_find found, for the caller to free. */
char *scope_read_text(const file_scope *scope, const char *path, size_t max_bytes,
                      floret_error *err);

/* Returns the part of `path` after its last slash, or all of it if it has none. */
const char *path_file_part(const char *path);

/* Does the same for a name that a file gives, in which a backslash also separates folders. */
const char *reference_file_part(const char *name);

/* Whether a name is valid UTF-8, without which a scene file cannot hold it. NULL is not. */
bool name_is_utf8(const char *name);

/* Returns the path of `name` in the folder that holds `file`, for the caller to free. */
char *path_beside(const char *file, const char *name);

/* Whether both exist and lead to one place, once links are followed. */
bool path_is_same(const char *a, const char *b);

/* Returns `path` relative to the folder that holds `file`, for the caller to free, or NULL if it
 * does not lie within that folder. */
char *path_beneath(const char *file, const char *path);

#endif
