#include "field/call_record.h"

#include "field/probe.h"
#include "passes/resources.h"
#include "passes/uniforms.h"

_Static_assert(sizeof(recorded_call) == FL_CALL_ELEMENTS * sizeof(float4),
               "as the shader writes it");

static size_t site_elements(const call_request *r)
{
    return 1 + (size_t)r->max_calls * FL_CALL_ELEMENTS;
}

/* Returns the element at which a pixel's data starts. The pixels of all moments are numbered in one
 * run. */
static size_t pixel_start(const call_request *r, size_t pixel)
{
    return FL_CALLS_HEADER + pixel * (FL_CALLS_BEFORE_SITES + r->site_count * site_elements(r));
}

static void write_queries(call_record *record, const floret_scene *scene)
{
    const call_request *r = &record->request;
    memcpy(
        record->elements[0],
        (float4){(float)r->first_site, (float)r->site_count, (float)r->max_calls, r->needs_colours},
        sizeof(float4));
    uint32_t pixels = call_record_pixels(record);
    for (uint32_t i = 0; i < pixels * r->moments; i++) {
        uint32_t column = i % r->grid.width, row = i % pixels / r->grid.width, moment = i / pixels;
        double time = r->first_time + r->time_step * moment;
        /* Some shaders treat odd and even pixels differently, so the coordinates are rounded to the
         * centre of a pixel. */
        double x = floor((column + 0.5) * FL_NOMINAL_WIDTH / r->grid.width) + 0.5;
        double y = floor((row + 0.5) * FL_NOMINAL_HEIGHT / r->grid.height) + 0.5;
        memcpy(record->elements[pixel_start(r, i)],
               (float4){(float)x, (float)y, (float)time, (float)scene_frame_at(scene, time)},
               sizeof(float4));
    }
}

bool call_record_run(call_record *record, pass_runner *runner, const floret_scene *scene,
                     call_request request, floret_error *err)
{
    call_record_free(record);
    record->request = request;
    uint32_t count = call_record_pixels(record) * request.moments;
    size_t elements = pixel_start(&request, count);
    record->elements = allocate(elements, sizeof(float4), err);
    if (!record->elements) return false;
    write_queries(record, scene);

    struct fl_uniforms uniforms;
    uniforms_at_nominal_size(scene, &uniforms);
    field_view view = {.scene = scene, .uniforms = &uniforms};
    pass_list list;
    begin_field_passes(&list, runner->info, &view);
    pass_binding points = {"POINTS", GPU_UPDATES, points_resource(elements)};
    pass *calls = add_field_pass(&list, "calls", "passes/calls.comp", points);
    calls->switches.values[SWITCH_RECORDS_CALLS] = true;
    field_job job = {.count = count,
                     .rows = 1,
                     .first_workgroups = 1,
                     .buffer = points.resource,
                     .sends_data = true,
                     .data = record->elements};
    return run_field_pass(runner, &view, &list, &job, err);
}

void call_record_free(call_record *record)
{
    free(record->elements);
    record->elements = NULL;
}

pixel_calls call_record_at(const call_record *record, uint32_t moment, uint32_t pixel,
                           uint32_t site)
{
    const call_request *r = &record->request;
    float4 *start =
        record->elements + pixel_start(r, (size_t)moment * call_record_pixels(record) + pixel);
    float4 *calls = start + FL_CALLS_BEFORE_SITES + (site - r->first_site) * site_elements(r);
    return (pixel_calls){.x = (2.0 * start[0][0] - FL_NOMINAL_WIDTH) / FL_NOMINAL_HEIGHT,
                         .y = (2.0 * start[0][1] - FL_NOMINAL_HEIGHT) / FL_NOMINAL_HEIGHT,
                         .frag_coord = start[0],
                         .colour = start[1],
                         .calls = (const recorded_call *)(calls + 1),
                         .count = (uint32_t)fmin(fmax(calls[0][0], 0), r->max_calls)};
}
