#include "cameras.h"

#include "errors.h"
#include "frame_time.h"
#include "queries.h"

#include <jansson.h>

static json_t *vector_json(const double v[3])
{
    return json_pack("[fff]", v[0], v[1], v[2]);
}

static bool write_camera(floret_scene *scene, long frame, FILE *stream, floret_error *err)
{
    floret_camera c;
    if (!seek_frame(scene, frame, err)) return false;
    if (!floret_scene_camera(scene, &c, err)) return false;
    double target_point[3];
    for (int i = 0; i < 3; i++)
        target_point[i] = c.eye[i] + c.forward[i] * c.target_distance;
    // clang-format off
    json_t *row = json_pack("{sI sf so so so so so sf}",
        "frame", (json_int_t)frame,
        "time", scene_number(scene, "time"),
        "eye", vector_json(c.eye),
        "target", vector_json(target_point),
        "forward", vector_json(c.forward),
        "right", vector_json(c.right),
        "up", vector_json(c.up),
        "fov", scene_number(scene, "camera.fov"));
    // clang-format on
    bool ok = json_dumpf(row, stream, 0) == 0;
    json_decref(row);
    return ok || FAIL(err, "cannot write the cameras");
}

bool write_cameras(const floret_scene *scene, long first_frame, long last_frame, FILE *stream,
                   floret_error *err)
{
    floret_scene *moving = floret_scene_copy(scene, err);
    if (!moving) return false;
    fprintf(stream, "{\"fps\": %.17g, \"frames\": [", scene_number(scene, "animation.fps"));
    bool ok = true;
    for (long frame = first_frame; ok && frame <= last_frame; frame++) {
        fputs(frame == first_frame ? "\n" : ",\n", stream);
        ok = write_camera(moving, frame, stream, err);
    }
    fputs("\n]}\n", stream);
    floret_scene_destroy(&moving);
    return ok;
}
