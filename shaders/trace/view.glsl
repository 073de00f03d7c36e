// Where a place in the image lies in its eye's view. Places are in pixels from the full image's top
// left corner.
#ifndef FL_TRACE_VIEW_GLSL
#define FL_TRACE_VIEW_GLSL

#include "core/uniforms.glsl"

bool fl_is_right_eye(vec2 position)
{
    return FL_HAS_STEREO && any(greaterThanEqual(position, fl_camera().seam));
}

// The offset from the view's centre, in pixels.
vec2 fl_view_offset(vec2 position)
{
    vec2 offset = position - fl_camera().centre;
    return fl_is_right_eye(position) ? offset - fl_camera().view_shift : offset;
}

// Returns the squared distance from the view's centre, scaled to be one in its corners.
float fl_view_radius_squared(ivec2 pixel)
{
    vec2 centre = fl_camera().centre, offset = fl_view_offset(vec2(pixel) + 0.5);
    return dot(offset, offset) / dot(centre, centre);
}

// False for a pixel outside the circle of a cropped fisheye, which stays empty.
bool fl_is_in_view(ivec2 pixel)
{
    vec2 centre = fl_camera().centre;
    return FL_PROJECTION != FL_FISHEYE || fl_camera().is_cropped == 0 ||
           length(fl_view_offset(vec2(pixel) + 0.5)) <= min(centre.x, centre.y);
}

#endif
