#include "field/shader_probing.h"

#include "field/probe.h"
#include "field/shader_colours.h"
#include "field/shader_flight.h"
#include "field/shader_view.h"
#include "passes/packing.h"
#include "scene/camera.h"
#include "scene/relink.h"
#include "shadertoy/link.h"

typedef struct search {
    pass_runner *runner;
    floret_scene *scene;         /* a copy, which takes the caller's place once all has gone well */
    floret_scene *recorder;      /* the same, with the program that records the calls */
    char named[EXPRESSION_SIZE]; /* the distance, if the scene or a comment gives it; else "" */
    recording sites;
    call_record record;
    bool has_march;
    march march;
    bool is_broken; /* the shader as a whole does not compile */
    text note;
} search;

bool shader_needs_probing(const floret_scene *scene)
{
    const formula *f = scene->formula;
    return reading_needs_probing(f) ||
           (f->reading && !formula_is_as_written(f) && scene->needs_framing);
}

/* Records the calls, and looks for a march among them. A shader may start with nothing in view, or
 * with a camera that has no direction yet, so a later time is tried too. */
static bool probe_sites(search *s, floret_error *err)
{
    static const double delays[] = {0, 5}; /* in seconds */
    for (size_t i = 0; !s->has_march && i < COUNT_OF(delays); i++) {
        call_request request = {.grid = {32, 18},
                                .first_time = scene_number(s->scene, KEY_TIME) + delays[i],
                                .moments = 1,
                                .site_count = (uint32_t)s->sites.site_count,
                                .max_calls = 64,
                                .needs_colours = true};
        if (!call_record_run(&s->record, s->runner, s->recorder, request, err)) return false;
        s->has_march = find_march(&s->record, &s->sites, &s->march);
    }
    return true;
}

static bool search_sites(search *s, site_search where, floret_error *err)
{
    s->sites.search = where;
    s->sites.named = s->named;
    floret_error cause;
    formula *program = shadertoy_link_recorder(&s->scene->formula->own, &s->sites, &cause);
    bool ok = scene_take_program(s->recorder, program, &cause);
    if (ok && s->sites.site_count > 0) ok = probe_sites(s, &cause);
    /* The distance may still compile, as when only the lighting needs another tab. */
    s->is_broken = !ok && cause.status == FLORET_BAD_INPUT;
    if (!ok && !s->is_broken && err) *err = cause;
    return ok || s->is_broken;
}

static bool search_for_march(search *s, floret_error *err)
{
    for (site_search where = s->named[0] ? SITES_NAMED : SITES_IN_LOOPS;
         where <= SITES_BEHIND_HELPERS && !s->has_march && !s->is_broken; where++)
        if (!search_sites(s, where, err)) return false;
    return true;
}

static const recorded_site *march_site(const search *s)
{
    return &s->sites.sites[s->march.site];
}

/* Returns the name or the expression to use as the distance, or NULL to use that of the march that
 * was found. */
static const char *given_distance(const search *s)
{
    bool is_named_march = s->has_march && s->sites.search == SITES_NAMED;
    if (s->named[0]) return is_bare_name(s->named) && is_named_march ? NULL : s->named;
    const char *usual = s->sites.usual_estimator;
    if (!usual[0]) return NULL;
    /* A de() that mainImage never calls was written for Floret. */
    if (!s->sites.calls_usual_estimator && equal_ignoring_case(usual, "de")) return usual;
    bool is_wanted = s->is_broken || !s->sites.calls_usual_estimator || !s->scene->needs_framing;
    return !s->has_march && is_wanted ? usual : NULL;
}

static void add_colours(json_t *reading, const shader_colours *colours)
{
    if (colours->colour) json_object_set_new(reading, "colour", json_string(colours->colour));
    if (!colours->material) return;
    json_t *numbers = json_array();
    for (size_t i = 0; i < colours->count; i++)
        json_array_append_new(numbers, json_real(colours->materials[i].number));
    json_object_set_new(reading, "material", json_string(colours->material));
    json_object_set_new(reading, "materials", numbers);
}

static bool set_colours(search *s, const shader_colours *colours, floret_error *err)
{
    if (!colours->colour && !colours->material) return true;
    text_printf(&s->note, ", and its %s %s", colours->colour ? "colour" : "material",
                colours->colour ? colours->colour : colours->material);
    suggest_number(s->scene, KEY_COLOUR_SOURCE, FL_COLOUR_BY_FORMULA);
    for (size_t i = 0; i < colours->count; i++) {
        char key[64];
        snprintf(key, sizeof key, "params.material_colour_%zu", i + 1);
        if (!floret_scene_set_numbers(s->scene, key, colours->materials[i].albedo, 3, err))
            return false;
    }
    return true;
}

/* Links the scene's shader by a reading (see shadertoy/reading.h), which this releases. It then
 * evaluates one point, so that any compiler errors show now. */
static bool take_reading(search *s, json_t *reading, floret_error *err)
{
    json_object_set(reading, "left_out", json_object_get(s->scene->formula->reading, "left_out"));
    bool ok = reading ? scene_relink(s->scene, reading, err) : OUT_OF_MEMORY(err);
    json_decref(reading);
    float estimate;
    return ok && field_evaluate(s->runner, s->scene, (const float[1][3]){{0}}, 1, &estimate, err);
}

/* The distance function needs the globals that mainImage sets up, which it normally gets from the
 * picture's centre. If that pixel does not march, this names the nearest one that does. */
static void choose_pixel(const search *s, json_t *reading)
{
    const double central = 0.1; /* in half heights; it takes in the grid's four middle pixels */
    pixel_calls nearest = {.x = INFINITY};
    bool centre_marches = true;
    for (uint32_t i = 0; i < call_record_pixels(&s->record); i++) {
        pixel_calls pixel = call_record_at(&s->record, 0, i, s->march.site);
        double radius = hypot(pixel.x, pixel.y);
        if (radius < central && pixel.count == 0) centre_marches = false;
        if (pixel.count > 0 && radius < hypot(nearest.x, nearest.y)) nearest = pixel;
    }
    if (centre_marches || nearest.count == 0) return;
    json_object_set_new(reading, "pixel",
                        json_pack("[ff]", nearest.frag_coord[0], nearest.frag_coord[1]));
}

static bool take_distance(search *s, const char *given, floret_error *err)
{
    text distance = {0};
    if (given)
        text_add(&distance, given);
    else
        text_printf(&distance, s->march.starts_inside ? "abs(%s)" : "%s",
                    march_site(s)->members[s->march.member].expression);
    text_printf(&s->note, "its distance is taken to be %s", text_string(&distance));
    json_t *reading = json_pack("{ss}", "distance", text_string(&distance));
    text_free(&distance);

    shader_colours colours = {0};
    if (s->has_march && (!given || s->sites.search == SITES_NAMED)) {
        if (march_site(s)->number > 1)
            json_object_set_new(reading, "call", json_integer(march_site(s)->number));
        choose_pixel(s, reading);
        if (!formula_declares(s->scene->formula, "floret_colour"))
            colours = find_colours(&s->record, march_site(s), &s->march);
        add_colours(reading, &colours);
        double step_scale = round(100 * fmin(fmax(s->march.step_scale, 0.05), 1)) / 100;
        suggest_number(s->scene, KEY_TRACE_STEP_SCALE, step_scale);
    }
    if (!take_reading(s, reading, err)) return false;
    return set_colours(s, &colours, err);
}

/* Evaluates the field at points that the shader's march visited, and says in *agrees whether the
 * answers match. They differ if the function depends on more than the point and the globals that
 * mainImage has set up, such as on the ray or on the steps so far. */
static bool test_field(const search *s, bool *agrees, floret_error *err)
{
    floret_scene *at_recorded_time = floret_scene_copy(s->scene, err);
    if (!at_recorded_time) return false;
    at_recorded_time->values[KEY_TIME].numbers[0] = s->record.request.first_time;
    double3 eye = camera_of(at_recorded_time).eye;
    float offsets[MAX_FITTED_RAYS][3], recorded[MAX_FITTED_RAYS], estimates[MAX_FITTED_RAYS];
    size_t count = 0, agreeing = 0;
    for (uint32_t i = 0; i < fitted_pixel_count(&s->record); i++) {
        pixel_calls pixel = call_record_at(&s->record, 0, i, s->march.site);
        if (pixel.count < 2) continue;
        double3_store_floats(offsets[count], double3_subtract(call_point(&pixel.calls[1]), eye));
        recorded[count++] = fabsf(pixel.calls[1].results[s->march.member]);
    }
    bool ok = field_evaluate(s->runner, at_recorded_time, (const float(*)[3])offsets, count,
                             estimates, err);
    for (size_t i = 0; ok && i < count; i++)
        agreeing += fabsf(fabsf(estimates[i]) - recorded[i]) <= 0.25 * recorded[i] + 1e-3;
    *agrees = agreeing >= count / 4;
    floret_scene_destroy(&at_recorded_time);
    return ok;
}

static bool run_as_written(search *s, const char *reason, floret_error *err)
{
    s->note.length = 0;
    text_printf(
        &s->note,
        "%s, so it runs as written, and keys for the camera and the light do nothing; a line "
        "such as \"// @distance length(p) - 1.0\" can give a distance",
        reason);
    return take_reading(s, json_pack("{sb}", "as_written", true), err);
}

static bool take_camera(search *s, floret_error *err)
{
    const double visible_misfit = 0.02;
    fitted_camera fit;
    if (!s->has_march || !fit_camera(&s->record, 0, &s->march, &fit)) {
        text_add(&s->note, "; its camera was not found, so the object is framed");
        return true;
    }
    take_shader_view(s->scene, &s->record, &s->march, &fit);
    time_span followed;
    if (!follow_shader_camera(s->runner, s->scene, s->recorder, &s->march, &followed, err))
        return false;
    text_add(&s->note, "; the camera is its own");
    if (fit.misfit > visible_misfit) text_add(&s->note, ", as far as a plain lens can match it");
    if (followed.end > followed.start)
        text_printf(&s->note, ", with keyframes from %g to %g s (see animation.duration)",
                    followed.start, followed.end);
    return true;
}

static bool resolve(search *s, floret_error *err)
{
    const formula *f = s->scene->formula;
    const char *known = reading_text(f->reading, "distance");
    if (known)
        snprintf(s->named, sizeof s->named, "%s", known);
    else
        snprintf(s->named, sizeof s->named, "%s", f->own.hint.expression);
    if (!search_for_march(s, err)) return false;
    const char *given = given_distance(s);
    if (known)
        text_printf(&s->note, "its distance is %s", s->named);
    else if (!given && !s->has_march)
        return run_as_written(s, "no distance function was found", err);
    else if (!take_distance(s, given, err))
        return false;
    bool agrees = true;
    if (!s->named[0] && !given && !test_field(s, &agrees, err)) return false;
    if (!agrees) return run_as_written(s, "its distance depends on more than the point", err);
    /* The steps that follow another function may belong to another part of the scene. */
    const double whole_evidence = 0.6;
    if (!given && s->march.evidence < whole_evidence)
        text_add(&s->note,
                 " (many of its steps follow something else, so this may be only a part)");
    if (s->is_broken) text_add(&s->note, "; its mainImage does not compile, as --as-written shows");
    return !s->scene->needs_framing || take_camera(s, err);
}

static void report_guesses(const search *s)
{
    const floret_scene *scene = s->scene;
    const char *left_out = floret_scene_left_out(scene);
    bool is_field = !formula_is_as_written(scene->formula);
    warn(&s->runner->warnings, "%s: %s%s%s%s", scene->formula->own.name, text_string(&s->note),
         is_field ? "; Floret lights it, and --as-written shows its own look" : "",
         left_out ? "; left out: " : "", left_out ? left_out : "");
}

bool probe_shader(pass_runner *runner, floret_scene *scene, floret_error *err)
{
    search *s = floret_scene_check(scene, err) ? allocate(1, sizeof *s, err) : NULL;
    if (!s) return false;
    s->runner = runner;
    s->scene = floret_scene_copy(scene, err);
    s->recorder = floret_scene_copy(scene, err);
    bool ok = s->scene && s->recorder && resolve(s, err);
    if (ok) {
        report_guesses(s);
        scene_swap(scene, s->scene);
    }
    floret_scene_destroy(&s->scene);
    floret_scene_destroy(&s->recorder);
    call_record_free(&s->record);
    text_free(&s->note);
    free(s);
    return ok;
}
