// A thread's part in taking a sample of the pool from the end of one ray to the start of the next.
// These are the steps of shading/camera_sample.glsl and fl_trace_path, with the loops cut open.
#ifndef FL_PASSES_POOLED_SHADING_GLSL
#define FL_PASSES_POOLED_SHADING_GLSL

#include "passes/sample_pool.glsl"
#include "shading/camera_sample.glsl"

// Starts a sample in a slot. Its camera ray looks for the formula's surface within `span`.
void fl_start_sample(int slot, ivec2 pixel, int sample_index, vec2 span)
{
    fl_ray ray = fl_pixel_ray(pixel, sample_index);
    fl_store_sampler(slot, fl_start_sampler(pixel, sample_index));
    fl_queue_rays(slot, fl_camera_kind, ray, fl_span_above_ground(ray, span), 0);
}

#if FL_PATH_TRACING

void fl_store_emission(int slot, fl_camera_sample traced)
{
    if (FL_SUMS_EMISSION) fl_store_row(slot, fl_rows_per_slot - 1, traced.emission, 0.0);
}

vec3 fl_load_emission(int slot)
{
    return FL_SUMS_EMISSION ? fl_load_row(slot, fl_rows_per_slot - 1).rgb : vec3(0.0);
}

void fl_store_guides(int slot, fl_camera_sample traced)
{
    uvec4 row = uvec4(0u);
    [[unroll]] for (int i = 0; i < 3; i++)
        row[i] = packHalf2x16(vec2(traced.albedo[i], traced.normal[i]));
    if (FL_SUMS_GUIDES) fl_pool_rows[fl_row_index(slot, FL_ROW_GUIDES)] = row;
    fl_store_emission(slot, traced);
}

void fl_load_guides(int slot, inout fl_camera_sample traced)
{
    if (!FL_SUMS_GUIDES) return;
    uvec4 row = fl_pool_rows[fl_row_index(slot, FL_ROW_GUIDES)];
    [[unroll]] for (int i = 0; i < 3; i++) {
        vec2 pair = unpackHalf2x16(row[i]);
        traced.albedo[i] = pair.x;
        traced.normal[i] = pair.y;
    }
}

// Loads a slot's path once its shadow rays have been marched, and adds its last surface's light.
// `depth` gets the length of the camera ray.
fl_path fl_resume_path(int slot, out float depth)
{
    vec4 outgoing = fl_load_row(slot, FL_ROW_OUTGOING);
    depth = outgoing.w;
    [[unroll]] for (int i = 0; i < fl_pool_lights; i++) {
        if ((fl_statuses[slot] & (1u << (fl_first_shadow_bit + i))) != 0u)
            outgoing.rgb += fl_load_shadow_ray(slot, i).radiance;
    }
    fl_path path = fl_load_path(slot);
    fl_add_surface_radiance(path, outgoing.rgb);
    return path;
}

// Samples each light, and queues its shadow ray. Light that needs no marching goes straight into
// `outgoing`. Returns the number of rays.
int fl_queue_shadow_rays(int slot, inout fl_sampler rng, vec3 throughput, fl_surface surface,
                         fl_bsdf bsdf, inout vec3 outgoing)
{
    int queued = 0;
    [[unroll]] for (int light = 0; light < fl_light_count; light++) {
        vec2 u = fl_next_2d(rng);
        if (!fl_has_light(light)) continue;
        fl_light_connection connection = fl_connect_to_light(rng, light, u, surface, bsdf);
        vec2 span = fl_secondary_span(connection.ray, connection.distance);
        bool is_occluded =
            connection.needs_shadow_ray && fl_ground_occludes(connection.ray, connection.distance);
        bool is_marched = connection.needs_shadow_ray && span.x <= span.y;
        if (!is_occluded && is_marched)
            fl_store_shadow_ray(slot, queued++,
                                fl_pooled_shadow_ray(connection.ray.direction, span,
                                                     throughput * connection.radiance,
                                                     connection.ray.part));
        if (!is_occluded && !is_marched) outgoing += connection.radiance;
    }
    return queued;
}

// For a sample from the list of surfaces: shades its hit, and leaves the rays that start there.
void fl_shade_surface(int slot)
{
    fl_ray ray = fl_load_ray(slot);
    fl_hit hit = fl_load_hit(slot);
    hit.found = true; // it always is here, and saying so lets the compiler drop the other case
    fl_surface surface = fl_surface_at(ray, hit);

    fl_sampler rng = fl_load_sampler(slot);
    fl_path path = fl_start_path();
    float depth = hit.t;
    if (fl_kind_of(fl_statuses[slot]) == fl_camera_kind) {
        fl_report_camera_hit(rng.pixel, hit);
        fl_store_guides(slot, fl_record_surface(rng, depth, surface));
    } else {
        path = fl_resume_path(slot, depth);
        fl_follow_ray(path, ray, hit);
        fl_count_bounce(path);
    }

    vec3 outgoing;
    fl_bsdf bsdf = fl_path_bsdf(rng, path, surface, -ray.direction, outgoing);
    int shadow_rays = fl_queue_shadow_rays(slot, rng, path.throughput, surface, bsdf, outgoing);
    fl_store_row(slot, FL_ROW_OUTGOING, path.throughput * outgoing, depth);

    int kind = fl_no_bounce_kind;
    vec2 span = fl_empty_span;
    if (fl_scatter(rng, path, surface, bsdf, ray)) {
        kind = fl_may_bounce(path) ? fl_bounce_kind : fl_last_bounce_kind;
        span = fl_span_above_ground(ray, fl_secondary_span(ray, fl_huge));
    }
    fl_queue_rays(slot, kind, ray, span, shadow_rays);
    fl_store_path(slot, path);
    fl_store_sampler(slot, rng);
}

// Returns the sample of a path that has ended, before the medium is applied.
fl_camera_sample fl_end_path(int slot, int kind, fl_sampler rng, out float depth)
{
    fl_ray ray = fl_load_ray(slot);
    fl_hit hit = fl_load_hit(slot);
    if (kind == fl_camera_kind) {
        fl_report_camera_hit(rng.pixel, hit);
        depth = fl_camera_ray_length(hit);
        fl_camera_sample missed = fl_record_miss(rng, ray, hit);
        // A light in view may yet make it a hit.
        if (FL_HAS_LISTED_LIGHTS) fl_store_guides(slot, missed);
        return missed;
    }
    fl_path path = fl_resume_path(slot, depth);
    if (kind != fl_no_bounce_kind) fl_follow_ray(path, ray, hit);
    return fl_camera_sample(path.direct + path.indirect, true, 0.0, path.indirect, vec3(0.0),
                            vec3(0.0), fl_load_emission(slot));
}

// While a ray is marched for the shafts or the glow, the sample waits in two rows that its path no
// longer needs. A hit has no matte, so -1 in the matte's place marks a hit.
void fl_park_sample(int slot, fl_camera_sample traced, float depth)
{
    fl_store_row(slot, FL_ROW_OUTGOING, traced.radiance, depth);
    fl_store_row(slot, FL_ROW_INDIRECT, traced.indirect, traced.is_hit ? -1.0 : traced.matte);
    fl_store_emission(slot, traced);
}

fl_camera_sample fl_parked_sample(int slot, out float depth)
{
    vec4 radiance = fl_load_row(slot, FL_ROW_OUTGOING);
    vec4 indirect = fl_load_row(slot, FL_ROW_INDIRECT);
    depth = radiance.w;
    return fl_camera_sample(radiance.rgb, indirect.w < 0.0, max(indirect.w, 0.0), indirect.rgb,
                            vec3(0.0), vec3(0.0), fl_load_emission(slot));
}

// For a sample from the list of endings. Returns true and the finished sample, or false if it has
// left a ray to march through the medium first.
bool fl_finish_sample(int slot, out fl_camera_sample traced)
{
    fl_sampler rng = fl_load_sampler(slot);
    fl_ray camera_ray = fl_pixel_ray(rng.pixel, rng.sample_index);
    int ended = fl_kind_of(fl_statuses[slot]);
    float depth;
    if (fl_is_medium(ended)) {
        traced = fl_parked_sample(slot, depth);
        float gathered = fl_spans[slot].x;
        traced.radiance += FL_HAS_GLOW && ended == fl_glow_kind
                               ? fl_glow_radiance(gathered)
                               : fl_shaft_radiance(camera_ray, depth, fl_visibility_of(gathered));
    } else {
        traced = fl_end_path(slot, ended, rng, depth);
        fl_add_fog_and_lights(rng, camera_ray, depth, traced);
    }

    bool is_finished = false;
    if (!fl_is_medium(ended) && fl_has_shafts()) {
        fl_shadow_ray shadow =
            fl_shaft_ray(camera_ray, depth, fl_draw_for_shafts(rng), rng.sample_index);
        vec2 span = vec2(fl_shadow_start(shadow), fl_sun_shadow_end(shadow));
        fl_queue_rays(slot, fl_shaft_kind, fl_pack_shaft_ray(shadow), span, 0);
    } else if (ended != fl_glow_kind && fl_has_glow()) {
        fl_queue_rays(slot, fl_glow_kind, camera_ray, fl_glow_span(camera_ray, depth), 0);
    } else {
        is_finished = true;
    }
    if (!is_finished) fl_park_sample(slot, traced, depth);
    if (is_finished && traced.is_hit) fl_load_guides(slot, traced);
    return is_finished;
}

#else

// Direct light has only its camera ray marched in the pool. All that follows is one piece of work,
// for a sample from either list.
bool fl_finish_sample(int slot, out fl_camera_sample traced)
{
    traced = fl_shade_camera_ray(fl_load_sampler(slot), fl_load_ray(slot), fl_load_hit(slot));
    return true;
}

void fl_shade_surface(int slot) {}

#endif

#endif
