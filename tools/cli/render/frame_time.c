#include "frame_time.h"

#include "frame_warnings.h"
#include "queries.h"

bool seek_frame(floret_scene *scene, long frame, floret_error *err)
{
    double time = (double)frame / scene_number(scene, "animation.fps");
    bool ok = floret_scene_set_numbers(scene, "time", &time, 1, err);
    if (ok) ok = floret_scene_check(scene, err);
    if (!ok) name_frame_in_error(frame, time, err);
    return ok;
}
