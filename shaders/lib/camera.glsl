// From a place in the image to a ray. A sample's jitter and its place on the lens are the same for
// all pixels, so the rays of a block keep their formation, and one cone covers them.

// `position` is in pixels from the full image's top left corner.
fl_ray fl_camera_ray(vec2 position)
{
    vec2 offset = (position - fl_frame.centre) + fl_sample().xy;
    vec3 sideways = fl_frame.right * offset.x + fl_frame.down * offset.y;
#if FL_PROJECTION == FL_ORTHOGRAPHIC
    // It shows as much at the target as the perspective camera does.
    return fl_ray(fl_eye() + sideways * fl_frame.target_distance, fl_frame.forward,
                  fl_frame.target_distance, 0.0);
#elif FL_PROJECTION == FL_EQUIRECTANGULAR
    vec2 angles = offset * vec2(length(fl_frame.right), length(fl_frame.down));
    vec3 level = fl_frame.forward * cos(angles.x) + normalize(fl_frame.right) * sin(angles.x);
    vec3 direction = level * cos(angles.y) + normalize(fl_frame.down) * sin(angles.y);
    return fl_ray(fl_eye(), normalize(direction), 0.0, 1.0);
#elif FL_HAS_LENS
    // A thin lens: the rays from all its points meet on the plane of focus.
    vec2 lens = fl_sample().zw * fl_frame.lens_radius;
    vec3 shift = fl_frame.right * lens.x + fl_frame.down * lens.y;
    return fl_ray(fl_eye() + shift * fl_frame.focus,
                  normalize(fl_frame.forward + sideways - shift), 0.0, 1.0);
#else
    return fl_ray(fl_eye(), normalize(fl_frame.forward + sideways), 0.0, 1.0);
#endif
}

fl_ray fl_pixel_ray(ivec2 pixel)
{
    return fl_camera_ray(vec2(pixel) + 0.5);
}
