/* Settings and figures on their way into reports. */
#include "cli.h"

#include <math.h>
#include <stdlib.h>

setting_text setting_of(const floret_settings *settings, const char *name)
{
    setting_text value = {"none"};
    bool of_group = strcmp(name, "layout") == 0 || strcmp(name, "order") == 0;
    if (!of_group || settings->layout.width) floret_settings_get(settings, name, value.text, NULL);
    return value;
}

json_t *json_figure(double figure)
{
    return isfinite(figure) ? json_real(figure) : json_null();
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

bool write_json(FILE *stream, json_t *root, floret_error *err)
{
    if (!root) return FAIL(err, "out of memory");
    json_dumpf(root, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    fputc('\n', stream);
    json_decref(root);
    return true;
}

double total_evaluations(const floret_result *counted)
{
    return counted->cone_evaluations + counted->primary_evaluations + counted->lighting_evaluations;
}
