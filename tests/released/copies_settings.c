/* Built against each release's header. A program may copy the settings that the library returns,
 * and the library must then stay within that copy. */
#include <floret.h>

int main(void)
{
    floret_scene *scene = floret_scene_load("sphere", NULL);
    floret_renderer *renderer = floret_renderer_create(NULL, NULL);
    if (!scene || !renderer) return 1;
    floret_settings copy = *floret_scene_settings(scene);
    bool ok = copy.size == sizeof copy && floret_settings_set(&copy, "size", "8x8", NULL);
    floret_result *result = ok ? floret_render(renderer, scene, &copy, NULL, NULL) : NULL;
    ok = result && result->settings->size == sizeof copy;
    floret_result_destroy(&result);
    floret_renderer_destroy(&renderer);
    floret_scene_destroy(&scene);
    return ok ? 0 : 1;
}
