// A thread's part in marching the rays of the pool: any kind of ray, one step at a time.
#ifndef FL_PASSES_POOLED_MARCHING_GLSL
#define FL_PASSES_POOLED_MARCHING_GLSL

#include "passes/sample_pool.glsl"
#include "shading/camera_sample.glsl"
#include "shading/medium.glsl"

// The ray that a thread is marching. It stays in the thread's registers until it ends.
struct fl_marcher {
    int slot;        // or fl_no_slot
    uint status;     // of that slot
    int shadow_rays; // those left, with this one; zero means the sample's own ray
    bool is_marching;
    fl_ray ray;
    fl_march_state march; // shafts and glow use only its t, end and steps_left
    float gathered;       // a shaft's clearance, or the glow's optical depth
};

bool fl_marches_shaft(fl_marcher m)
{
    return FL_PATH_TRACING && FL_HAS_SHAFTS && fl_kind_of(m.status) == fl_shaft_kind;
}

bool fl_marches_glow(fl_marcher m)
{
    return FL_PATH_TRACING && FL_HAS_GLOW && fl_kind_of(m.status) == fl_glow_kind;
}

int fl_max_steps_of(fl_marcher m)
{
    if (fl_marches_shaft(m)) return fl_max_shadow_steps;
    if (fl_marches_glow(m)) return fl_max_glow_steps;
    return fl_kind_of(m.status) == fl_camera_kind ? fl_marching().max_steps
                                                    : fl_max_secondary_steps();
}

// Starts the sample's next shadow ray, or its own ray if there is none.
void fl_start_ray(inout fl_marcher m)
{
    m.ray = fl_load_ray(m.slot);
    vec2 span = fl_spans[m.slot];
    if (FL_PATH_TRACING && m.shadow_rays > 0) {
        fl_pooled_shadow_ray shadow = fl_load_shadow_ray(m.slot, m.shadow_rays - 1);
        m.ray.direction = shadow.direction;
        m.ray.cone_spread = fl_cone_spread_for(fl_diffuse_blur);
        m.ray.part = shadow.part;
        span = shadow.span;
    }
    m.march = fl_start_march(span, fl_max_steps_of(m), FL_SHORTCUT_RELAXATION);
    m.gathered = fl_marches_shaft(m) ? 1.0 : 0.0;
    m.is_marching = span.x <= span.y;
}

// Takes one step of whatever ray the thread has. All kinds of ray share this one call of the
// estimator, so their lanes stay together during it.
void fl_step_ray(inout fl_marcher m)
{
    vec2 estimates = fl_distances(fl_point_on(m.ray, m.march.t));
    float estimate = fl_estimate_of(estimates, m.ray.part);
    bool goes_on;
    if (fl_marches_shaft(m)) {
        fl_shadow_step(fl_unpack_shaft_ray(m.ray), estimate, m.march.t, m.gathered);
        m.march.steps_left--;
        goes_on = fl_shadow_goes_on(m.march.t, m.march.end, m.gathered);
    } else if (fl_marches_glow(m)) {
        fl_glow_step(m.ray, m.march.end, estimate, m.march.t, m.gathered);
        m.march.steps_left--;
        goes_on = fl_glow_goes_on(m.march.t, m.march.end, m.gathered);
    } else if (FL_PATH_TRACING && fl_is_in_glass(m.ray)) {
        goes_on = fl_interior_step(m.march, m.ray, estimate, estimates.x);
    } else {
        goes_on = fl_march_step(m.march, m.ray, estimate, fl_marching().step_scale,
                                FL_SHORTCUT_RELAXATION);
    }
    m.is_marching = goes_on && fl_may_go_on(m.march);
}

// Leaves what a sample's own ray found in its slot, and returns the list for its next work.
int fl_end_ray(int slot, uint status, fl_ray ray, fl_march_state march)
{
    fl_hit hit =
        fl_first_hit(ray, fl_is_in_glass(ray) ? fl_interior_result(march) : fl_march_result(march));
    fl_store_hit(slot, status, hit);
    int kind = fl_kind_of(status);
    bool is_shaded =
        kind == fl_camera_kind ? fl_has_surface_to_light(hit) : hit.found && kind == fl_bounce_kind;
    return is_shaded ? fl_surface_list : fl_ending_list;
}

// Call this when the thread's ray has ended. The thread keeps the sample if that has another ray,
// and otherwise hands it back to the pool.
void fl_finish_ray(inout fl_marcher m)
{
    if (FL_PATH_TRACING && m.shadow_rays > 0) {
        m.shadow_rays--;
        if (fl_meets_formula(fl_march_result(m.march)))
            m.status &= ~(1u << (fl_first_shadow_bit + m.shadow_rays));
    } else {
        fl_push(fl_end_ray(m.slot, m.status, m.ray, m.march), m.slot);
        if (fl_marches_shaft(m) || fl_marches_glow(m)) fl_spans[m.slot].x = m.gathered;
        m.slot = fl_no_slot;
    }
}

// Gives an idle thread a ray, if there is one: its sample's next, or else one from the pool.
void fl_find_ray(inout fl_marcher m)
{
    if (m.slot == fl_no_slot) {
        m.slot = fl_pop(fl_marching_list);
        if (m.slot != fl_no_slot) {
            m.status = fl_statuses[m.slot];
            m.shadow_rays = bitCount(m.status >> fl_first_shadow_bit);
        }
    }
    if (m.slot != fl_no_slot) fl_start_ray(m);
}

#endif
