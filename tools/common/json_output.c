#include "json_output.h"

#include "errors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *json_real_or_null(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *json_text(const char *string)
{
    json_t *json = json_string(string);
    char *ascii = json ? NULL : strdup(string);
    if (!ascii) return json;
    for (char *at = ascii; *at; at++)
        if ((unsigned char)*at > 127) *at = '?';
    json = json_string(ascii);
    free(ascii);
    return json;
}

json_t *work_json(const floret_result *counted)
{
    json_t *all = json_object();
    const floret_work *w;
    for (size_t i = 0; (w = floret_result_work(counted, i)); i++)
        json_object_set_new(all, w->name,
                            json_pack("{so so so so so}", "evaluations",
                                      json_real_or_null(w->evaluations), "lane_steps",
                                      json_real_or_null(w->lane_steps), "lane_use",
                                      json_real_or_null(w->evaluations / w->lane_steps),
                                      "loop_passes", json_real_or_null(w->loop_passes),
                                      "loop_lane_steps", json_real_or_null(w->loop_lane_steps)));
    return all;
}

bool write_json(FILE *stream, json_t *root, floret_error *err)
{
    if (!root) return FAIL(err, "out of memory");
    json_dumpf(root, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    fputc('\n', stream);
    json_decref(root);
    return true;
}

bool write_json_file(const char *path, json_t *root, floret_error *err)
{
    floret_file *file = floret_file_create(path, err);
    bool ok = file && write_json(floret_file_stream(file), json_incref(root), err);
    if (ok) ok = floret_file_commit(file, err);
    floret_file_destroy(&file);
    json_decref(root);
    return ok;
}
