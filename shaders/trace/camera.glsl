// From a place in the image to a ray. A sample's jitter and its place on the lens are the same for
// all pixels, so the rays of a block keep their formation, and one cone covers them.
#ifndef FL_TRACE_CAMERA_GLSL
#define FL_TRACE_CAMERA_GLSL

#include "core/common.glsl"
#include "core/eye.glsl"
#include "core/uniforms.glsl"
#include "trace/ray.glsl"
#include "trace/view.glsl"

// In these functions, `sideways` leads from the centre of the image plane, which is at distance
// one, to the sample's place on it.
//
// The orthographic view is as wide as the perspective one is at the target. Its pixels do not widen
// with distance, so the ray cone has no spread.
fl_ray fl_orthographic_ray(fl_camera_uniforms camera, vec3 sideways)
{
    fl_ray ray = fl_make_ray(fl_eye() + sideways * camera.target_distance, camera.forward);
    ray.cone_offset = camera.target_distance;
    ray.cone_spread = 0.0;
    return ray;
}

fl_ray fl_equirectangular_ray(fl_camera_uniforms camera, vec2 offset)
{
    // Longitude, and latitude downwards.
    vec2 angles = offset * vec2(length(camera.right), length(camera.down));
    vec3 level = camera.forward * cos(angles.x) + normalize(camera.right) * sin(angles.x);
    vec3 direction = level * cos(angles.y) + normalize(camera.down) * sin(angles.y);
    return fl_make_ray(fl_eye(), normalize(direction));
}

// An equidistant fisheye, as domes use: the angle from the axis grows evenly with the radius.
fl_ray fl_fisheye_ray(fl_camera_uniforms camera, vec3 sideways)
{
    float angle = max(length(sideways), 1e-9), wrapped = min(angle, fl_pi);
    return fl_make_ray(
        fl_eye(), normalize(camera.forward * cos(wrapped) + sideways * (sin(wrapped) / angle)));
}

// The rays from all points of a thin lens meet on the plane of focus.
fl_ray fl_thin_lens_ray(fl_camera_uniforms camera, vec3 sideways, vec2 in_unit_disc)
{
    vec2 on_lens = in_unit_disc * camera.lens_radius;
    vec3 shift = camera.right * on_lens.x + camera.down * on_lens.y;
    return fl_make_ray(fl_eye() + shift * camera.focus_distance,
                       normalize(camera.forward + sideways - shift));
}

// `offset` is in pixels from the view's centre.
fl_ray fl_projected_ray(fl_camera_uniforms camera, vec2 offset, vec2 in_unit_disc)
{
    // From the centre of the image plane, which is at distance one.
    vec3 sideways = camera.right * offset.x + camera.down * offset.y;

    if (FL_PROJECTION == FL_ORTHOGRAPHIC) return fl_orthographic_ray(camera, sideways);
    if (FL_PROJECTION == FL_EQUIRECTANGULAR) return fl_equirectangular_ray(camera, offset);
    if (FL_PROJECTION == FL_FISHEYE) return fl_fisheye_ray(camera, sideways);
    if (FL_HAS_LENS) return fl_thin_lens_ray(camera, sideways, in_unit_disc);
    return fl_make_ray(fl_eye(), normalize(camera.forward + sideways));
}

// Moves a ray to the eye that is `shift` to the right, and aims it so that it passes the same point
// at the target's distance. Things at that distance then appear in the plane of the screen.
fl_ray fl_stereo_ray(fl_camera_uniforms camera, fl_ray ray, float shift)
{
    // In a panorama the head turns to face each direction, and its eyes meet at the poles.
    bool is_panorama = FL_PROJECTION == FL_EQUIRECTANGULAR || FL_PROJECTION == FL_FISHEYE;
    vec3 across =
        is_panorama ? cross(normalize(camera.down), ray.direction) : normalize(camera.right);
    // The sign corrects for a camera whose axes are mirrored.
    if (is_panorama) across *= sign(dot(cross(camera.down, camera.forward), camera.right));
    float depth = is_panorama ? 1.0 : dot(ray.direction, camera.forward);
    ray.origin += across * shift;
    ray.direction = normalize(ray.direction - across * (shift * depth / camera.target_distance));
    return ray;
}

// `position` is in pixels from the full image's top left corner.
fl_ray fl_camera_ray(vec2 position, int sample_index)
{
    fl_camera_uniforms camera = fl_camera();
    fl_sample_uniforms offsets = fl_sample_offsets(sample_index);
    fl_ray ray = fl_projected_ray(camera, fl_view_offset(position) + offsets.jitter, offsets.lens);
    if (!FL_HAS_STEREO) return ray;
    float side = fl_is_right_eye(position) ? 1.0 : -1.0;
    return fl_stereo_ray(camera, ray, side * camera.half_separation);
}

fl_ray fl_pixel_ray(ivec2 pixel, int sample_index)
{
    return fl_camera_ray(vec2(pixel) + 0.5, sample_index);
}

#endif
