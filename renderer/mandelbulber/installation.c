#include "mandelbulber/installation.h"

#include "platform/file.h"
#include "platform/os.h"

#include <stdlib.h>

static const char folder_variable[] = "FLORET_MANDELBULBER";

char *installation_path(const char *name)
{
    char *folder = os_data_folder(folder_variable, "mandelbulber2");
    if (!folder) return NULL;
    text path = {0};
    text_printf(&path, "%s/%s", folder, name);
    free(folder);
    return text_take(&path, NULL);
}

/* Returns NULL if the file is not there. */
static char *formula_path(const char *name)
{
    char relative[128];
    snprintf(relative, sizeof relative, "formula/opencl/%s.cl", name);
    char *path = installation_path(relative);
    if (path && os_match_file(path)) return path;
    free(path);
    return NULL;
}

bool installation_has_formula(const char *name)
{
    char *path = formula_path(name);
    bool has = path != NULL;
    free(path);
    return has;
}

char *installation_read_formula(const char *name, char **path, floret_error *err)
{
    *path = formula_path(name);
    if (*path) return file_read_text(*path, INSTALLATION_MAX_FILE_BYTES, err);
    char *folder = installation_path("formula/opencl");
    const char *chosen = getenv(folder_variable);
    if (folder)
        error_set(err, FLORET_BAD_INPUT,
                  "Mandelbulber's formula %s is not in %s; install the package mandelbulber2-data, "
                  "in a version that has it, or set FLORET_MANDELBULBER to that data's folder",
                  name, folder);
    else if (chosen && chosen[0])
        error_set(
            err, FLORET_BAD_INPUT,
            "the formula %s is read from Mandelbulber, but FLORET_MANDELBULBER is \"%.200s\", "
            "which does not exist; install the package mandelbulber2-data, or name its folder",
            name, chosen);
    else
        error_set(err, FLORET_BAD_INPUT,
                  "the formula %s is read from Mandelbulber, which was not found; install the "
                  "package mandelbulber2-data, or set FLORET_MANDELBULBER to that data's folder",
                  name);
    free(folder);
    return NULL;
}

bool installation_read_headers(opencl_headers *headers, floret_error *err)
{
    static const char *const names[] = {"opencl/defines_cl.h", "opencl/fractal_cl.h"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *path = installation_path(names[i]);
        if (!path) return REFUSE(err, "Mandelbulber's data was not found");
        char *header = file_read_text(path, INSTALLATION_MAX_FILE_BYTES, err);
        free(path);
        if (!header) return false;
        opencl_headers_add(headers, header);
        free(header);
    }
    return true;
}
