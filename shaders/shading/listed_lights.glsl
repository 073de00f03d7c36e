// All the lights of a scene's list. Points here are relative to the eye.
//
// A surface traces a shadow ray to only one of them, which is chosen by how much it would give
// (resampled importance sampling: Talbot, Cline and Egbert 2005). A long list is a bounding volume
// hierarchy of two levels: n lights lie in about sqrt(n) clusters, and both the choice and a ray
// look at the clusters first. So more lights cost little more.
#ifndef FL_SHADING_LISTED_LIGHTS_GLSL
#define FL_SHADING_LISTED_LIGHTS_GLSL

#include "core/reservoir.glsl"
#include "core/sampler.glsl"
#include "shading/atmosphere.glsl"
#include "shading/light_shapes.glsl"
#include "trace/ray.glsl"

// Takes the place of the BSDF's pdf for a ray that sampling a light could not have produced, such
// as a refracted one. What that ray finds counts in full.
const float fl_no_pdf = -1.0;

bool fl_may_hit_cluster(fl_light_cluster cluster, vec3 origin, vec3 direction)
{
    vec3 to_centre = cluster.centre - origin;
    vec3 beside = to_centre - direction * max(dot(to_centre, direction), 0.0);
    return cluster.holds_suns != 0 || dot(beside, beside) < cluster.radius * cluster.radius;
}

// Returns the radiance of all the lights that a ray meets before `end`, which is fl_huge for a
// miss. Lights do not block the ray. `bsdf_pdf` is the ray's pdf for multiple importance sampling,
// or fl_no_pdf. A ray from the camera sees only the visible lights, dimmed by the fog.
vec3 fl_lights_along(fl_ray ray, float end, float bsdf_pdf, bool is_from_camera)
{
    vec3 origin = fl_from_eye(ray.origin), radiance = vec3(0.0);
    for (int c = 0; c < (FL_HAS_LIGHT_CLUSTERS ? fl_cluster_count() : 1); c++) {
        int first = 0, count = fl_lights().listed_count;
        if (FL_HAS_LIGHT_CLUSTERS) {
            if (!fl_may_hit_cluster(fl_cluster(c), origin, ray.direction)) continue;
            first = fl_cluster(c).first;
            count = fl_cluster(c).count;
        }
        for (int i = first; i < first + count; i++) {
            fl_listed_light light = fl_listed_light_at(i);
            if (is_from_camera && light.is_visible == 0) continue;
            vec4 found = fl_intersect_light(light, origin, ray.direction, end);
            if (found.w == 0.0) continue;
            float distance = light.type == FL_SUN_LIGHT ? end : length(light.position - origin);
            if (is_from_camera) found.rgb *= exp(-fl_fog_optical_depth(ray, 0.0, distance));
            radiance +=
                found.rgb * (bsdf_pdf < 0.0 ? 1.0 : fl_mis_power_heuristic(bsdf_pdf, found.w));
        }
    }
    return radiance;
}

// As fl_light_importance, for all of a cluster's lights.
float fl_cluster_importance(fl_light_cluster cluster, vec3 point, vec3 normal)
{
    if (cluster.holds_suns != 0) return cluster.intensity;
    // A point within a cluster is likely to be near one of its lights, so the inverse-square law
    // keeps growing down to a quarter of the radius.
    float nearest = 0.25 * cluster.radius;
    vec3 to_centre = cluster.centre - point;
    float per_distance = inversesqrt(max(dot(to_centre, to_centre), max(nearest * nearest, 1e-36)));
    float cosine = min((dot(normal, to_centre) + cluster.radius) * per_distance, 1.0);
    return cluster.intensity * cosine * per_distance * per_distance;
}

// Divides the list into `shares` interleaved parts, and chooses one light from part number `share`.
// Returns the light with its intensity divided by the probability of that choice, so that it stands
// for the whole part.
fl_listed_light fl_choose_light(int share, int shares, vec3 point, vec3 normal, vec2 u)
{
    int first = share, end = fl_lights().listed_count, stride = shares;
    float factor = 1.0;
    if (FL_HAS_LIGHT_CLUSTERS) {
        // Choose a cluster first, and then a light within it.
        fl_reservoir clusters = fl_empty_reservoir(u.x);
        int chosen = 0;
        for (int c = share; c < fl_cluster_count(); c += shares)
            if (fl_reservoir_offer(clusters, fl_cluster_importance(fl_cluster(c), point, normal)))
                chosen = c;
        factor = fl_reservoir_factor(clusters);
        first = fl_cluster(chosen).first;
        end = first + fl_cluster(chosen).count;
        stride = 1;
    }
    fl_reservoir lights = fl_empty_reservoir(u.y);
    int chosen = first;
    for (int i = first; i < end; i += stride)
        if (fl_reservoir_offer(lights, fl_light_importance(fl_listed_light_at(i), point, normal)))
            chosen = i;
    fl_listed_light light = fl_listed_light_at(chosen);
    light.intensity *= factor * fl_reservoir_factor(lights);
    return light;
}

#endif
