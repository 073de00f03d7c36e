/* The camera, the marching and the film of a .fract file. */
#include "import/fract_parts.h"

enum { THREE_POINT, FISH_EYE, EQUIRECTANGULAR, FISH_EYE_CUT };

static int projection_of(fract_file *file)
{
    return fract_choice(file, FRACT_MAIN, "perspective_type",
                        "three_point fish_eye equirectangular fish_eye_cut", THREE_POINT);
}

/* Returns a fract_view's `height`. Before version 2.21 the key fov held that, and not an angle. */
static double height_of_view(fract_file *file)
{
    if (file->version < 2.21) return fract_number(file, "fov", 1);
    double degrees = fract_number(file, "fov", 53.13);
    if (projection_of(file) == THREE_POINT) return 2 * tan(degrees * PI / 360);
    return degrees / (projection_of(file) == EQUIRECTANGULAR ? 360 : 180);
}

fract_view fract_view_of(fract_file *file)
{
    fract_view view = {.eye = fract_vector(file, "camera", (double3){3, -6, 2}),
                       .height = height_of_view(file)};
    double3 sight = double3_subtract(fract_vector(file, "target", (double3){0}), view.eye);
    if (!isnormal(double3_length(sight))) {
        fract_refuse(file, FRACT_MAIN, fract_text(file, FRACT_MAIN, "target") ? "target" : "camera",
                     "the camera and its target to be two points");
        sight = (double3){0, 1, 0};
    }
    view.forward = double3_unit(sight);
    view.up = double3_across(
        view.forward, fract_vector(file, "camera_top", (double3){-0.1277753, 0.2555506, 0.958314}));
    view.right = double3_cross(view.forward, view.up);
    return view;
}

static uint32_t side_of(fract_file *file, const char *key, int initial)
{
    int side = fract_integer(file, key, initial);
    if (side < 1) fract_refuse(file, FRACT_MAIN, key, "one pixel or more");
    return (uint32_t)MAX(side, 1);
}

floret_extent fract_image_size(fract_file *file)
{
    return (floret_extent){.width = side_of(file, "image_width", 800),
                           .height = side_of(file, "image_height", 600)};
}

double fract_far(fract_file *file)
{
    return fract_number(file, "view_distance_max", 50);
}

static void put_projection(fract_draft *d, const fract_view *view)
{
    int projection = projection_of(d->file);
    if (projection == THREE_POINT) {
        draft_number(d, "camera.fov", atan(view->height / 2) * 360 / PI);
    } else if (projection == EQUIRECTANGULAR) {
        draft_text(d, "camera.projection", "equirectangular");
        if (fabs(view->height - 1) > 1e-3) draft_leave_out(d, "the panorama's angle of view");
    } else {
        draft_text(d, "camera.projection", "fisheye");
        draft_number(d, "camera.fisheye_angle", 180 * view->height);
        draft_number(d, "camera.fisheye_crop", projection == FISH_EYE_CUT && view->height >= 1);
    }
    if (fract_number(d->file, "sweet_spot_horizontal_angle", 0) != 0 ||
        fract_number(d->file, "sweet_spot_vertical_angle", 0) != 0)
        draft_leave_out(d, "the sweet spot");
    draft_leave_out_if(d, "stereo_enabled", "stereo (see camera.stereo)");
}

static void put_lens(fract_draft *d, const fract_view *view)
{
    fract_file *file = d->file;
    if (!fract_flag(file, "DOF_enabled", false)) return;
    if (projection_of(file) != THREE_POINT) {
        draft_leave_out(d, "depth of field in a panorama");
        return;
    }
    /* Without Monte Carlo sampling, Mandelbulber blurs distant points by DOF_radius * (width +
     * height) / 2000 pixels. */
    floret_extent size = fract_image_size(file);
    double aspect = (double)size.width / size.height;
    double per_radius =
        fract_flag(file, "DOF_monte_carlo", false) ? 0.0015 : (aspect + 1) / 2000 * view->height;
    draft_number(d, "camera.aperture", per_radius * fract_number(file, "DOF_radius", 10));
    draft_number(d, "camera.focus",
                 fract_number(file, "DOF_focus", 6) / d->import->target_distance);
    draft_leave_out_if(d, "DOF_MC_CA_enable", "chromatic aberration");
    draft_at_least(d, "samples", FRACT_NOISY_SAMPLES);
}

static void put_marching(fract_draft *d)
{
    const double mean_shortening = 0.95; /* Mandelbulber shortens each step at random. */
    const double max_steps = 10000;
    fract_file *file = d->file;
    bool is_trapped = fract_flag(file, "iteration_threshold_mode", false);
    /* A hit is within 1 / detail pixels in Mandelbulber, and within half of that in Floret. */
    if (fract_flag(file, "constant_DE_threshold", false) && !is_trapped)
        draft_number(d, "trace.threshold", fract_number(file, "DE_thresh", 0.01));
    else
        draft_number(d, "trace.detail",
                     is_trapped ? 0.5 : fract_number(file, "detail_level", 1) / 2);
    draft_number(d, "trace.step_scale", mean_shortening * fract_number(file, "DE_factor", 1));
    draft_number(d, "trace.step_margin", fract_flag(file, "interior_mode", false) ? 0.8 : 0.5);
    draft_number(d, "trace.max_steps", max_steps);
    draft_text(d, "trace.out_of_steps", "miss");
    draft_number(d, "trace.far", fract_far(file));
    draft_leave_out_if(d, "advanced_quality", "the advanced quality settings");
    if (fract_flag(file, "slow_shading", false) || fract_number(file, "smoothness", 1) != 1)
        draft_leave_out(d, "the smoothing of normals");
    if (fract_number(file, "view_distance_min", 0) > 1e-9)
        draft_leave_out(d, "the least distance of view");
}

static void put_film(fract_draft *d)
{
    const double srgb_gamma = 2.2, middle_grey = 0.18;
    fract_file *file = d->file;
    /* Mandelbulber's contrast is a slope that pivots at 0.5, and Floret's is a power that pivots at
     * middle grey. The second term of the exposure keeps 0.5 unchanged. */
    double contrast = fmax(fract_number(file, "contrast", 1), 0.1);
    double stops =
        log2(fract_number(file, "brightness", 1)) + (1 / contrast - 1) * log2(0.5 / middle_grey);
    draft_number(d, "film.exposure", stops);
    draft_number(d, "film.contrast", contrast);
    draft_number(d, "film.saturation", fract_number(file, "saturation", 1));
    draft_text(d, "film.tone_map", fract_flag(file, "hdr", false) ? "tanh" : "none");
    draft_number(d, "film.gamma",
                 fract_number(file, "gamma", 1) / srgb_gamma); /* see draft_colour */
    if (!fract_flag(file, "hdr_blur_enabled", false)) return;
    draft_number(d, "film.bloom", fmin(fract_number(file, "hdr_blur_intensity", 0.1), 0.5));
    draft_number(d, "film.bloom_size", fract_number(file, "hdr_blur_radius", 10) / 500);
}

void fract_put_camera(fract_draft *d)
{
    fract_file *file = d->file;
    fract_view view = fract_view_of(file);
    /* The legacy coordinate system shows the picture upside down, which is a half turn and a
     * mirror. */
    bool is_legacy = fract_flag(file, "legacy_coordinate_system", false);
    draft_vector(d, "camera.eye", view.eye);
    draft_vector(d, "camera.target",
                 double3_add(view.eye, double3_scale(view.forward, d->import->target_distance)));
    draft_vector(d, "camera.up", double3_scale(view.up, is_legacy ? -1 : 1));
    draft_number(d, "camera.mirror", is_legacy);
    draft_number(d, "camera.find_target", true);
    put_projection(d, &view);
    put_lens(d, &view);
    draft_at_least(d, "samples", FRACT_SAMPLES);
    if (fract_flag(file, "antialiasing_enabled", false))
        draft_at_least(d, "samples", pow(fract_number(file, "antialiasing_size", 2), 2));
    put_marching(d);
    put_film(d);
}
