/* The public functions that ask about the distance field. Each hands the device to field/. */
#include "field/probe.h"
#include "field/queries.h"
#include "field/slice.h"
#include "render/renderer.h"

bool floret_evaluate(floret_renderer *renderer, const floret_scene *scene,
                     const float (*offsets)[3], size_t count, float *estimates, floret_error *err)
{
    if (!check_has_field(scene, err)) return false;
    return field_evaluate(&renderer->runner, scene, offsets, count, estimates, err);
}

bool floret_query_points(floret_renderer *renderer, const floret_scene *scene,
                         const floret_query_desc *desc, const double (*points)[3], size_t count,
                         floret_sample *samples, floret_error *err)
{
    if (!check_has_field(scene, err)) return false;
    return field_query_points(&renderer->runner, scene, desc, points, count, samples, err);
}

bool floret_cast_rays(floret_renderer *renderer, const floret_scene *scene,
                      const floret_query_desc *desc, const floret_ray *rays, size_t count,
                      floret_hit *hits, floret_error *err)
{
    if (!check_has_field(scene, err)) return false;
    return field_cast_rays(&renderer->runner, scene, desc, rays, count, hits, err);
}

floret_image *floret_slice_region(floret_renderer *renderer, const floret_scene *scene,
                                  floret_extent size, floret_rect region, floret_error *err)
{
    if (!check_has_field(scene, err)) return NULL;
    return field_slice(&renderer->runner, scene, size, region, err);
}

floret_image *floret_slice(floret_renderer *renderer, const floret_scene *scene, floret_extent size,
                           floret_error *err)
{
    floret_rect whole = {.width = size.width, .height = size.height};
    return floret_slice_region(renderer, scene, size, whole, err);
}
