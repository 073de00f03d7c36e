/* Keyframes, the camera's flight, and saving. */
#include "base/vector.h"
#include "import/frag_easing.h"
#include "scenes.h"

static floret_scene *scene;

/* Opens a Mandelbox with these keyframes as `scene`, and returns it, or NULL if it is refused.
 * `more` has other members of the animation. */
static floret_scene *open_keys(const char *more, const char *keys)
{
    char json[2048];
    snprintf(json, sizeof json, "{'formula': 'mandelbox', 'animation': {%s 'keys': [%s]}}", more,
             keys);

    floret_scene_destroy(&scene);
    scene = try_json(json);
    return scene;
}

static double value_at(double time, const char *key)
{
    OK(scene);
    set_time(scene, time);
    return key_number(scene, key, 0);
}

static floret_camera camera_at(double time)
{
    floret_camera c;
    OK(scene);
    set_time(scene, time);
    OK(floret_scene_camera(scene, &c, &err));
    return c;
}

TEST(each_ease_passes_through_its_keys_and_does_not_overshoot)
{
    open_keys("", "{'time': 1, 'ease': 'linear', 'set': {'params.scale': 2}}, {'time': 5, 'set': "
                  "{'params': {'scale': 1}}},"
                  "{'time': 3, 'ease': 'step', 'set': {'params.scale': 3}}, {'time': 6, 'set': "
                  "{'params.scale': 9}},"
                  "{'time': 9, 'set': {'params.scale': 9.1}}");
    assert_true(value_at(0, "params.scale") == 2);
    assert_true(value_at(1.5, "params.scale") == 2.25);
    assert_true(value_at(4.99, "params.scale") == 3);
    assert_true(value_at(5, "params.scale") == 1);
    assert_true(value_at(99, "params.scale") == 9.1);
    for (int i = 500; i < 900; i++)
        assert_true(value_at(i / 100.0, "params.scale") <=
                    value_at((i + 1) / 100.0, "params.scale"));
    assert_true(floret_scene_duration(scene) == 9);

    open_keys("", "{'time': 2, 'set': {'camera.eye': [9, 1, 1], 'params.iterations': 7}}");
    assert_true(value_at(0, "camera.eye") == 9 && value_at(5, "params.iterations") == 7);
}

/* Two turns in four seconds are 180 degrees a second, also across the end of the loop. After half a
 * second, the camera's right points where its down was. */
TEST(a_roll_may_pass_a_whole_turn_and_a_loop_has_no_jerk)
{
    open_keys("'loop': true,",
              "{'time': 0, 'set': {'camera.roll': 0}}, {'time': 4, 'set': {'camera.roll': 720}}");
    CHECK_NEAR(value_at(3, "camera.roll"), 540, 1e-9);
    CHECK_NEAR(value_at(4.5, "camera.roll"), 90, 1e-9);
    CHECK_NEAR(camera_at(0.5).right[2], -hypot(camera_at(0).forward[0], camera_at(0).forward[1]),
               1e-12);
}

TEST(keys_around_a_target_give_a_circle)
{
    open_keys("", "{'time': 0, 'set': {'camera.eye': [9, 0, 3]}}, {'time': 1, 'set': "
                  "{'camera.eye': [0, 9, 3]}},"
                  "{'time': 2, 'set': {'camera.eye': [-9, 0, 3]}}");
    for (int i = 0; i <= 20; i++) {
        floret_camera c = camera_at(i / 10.0);
        CHECK_NEAR(c.eye[0], 9 * cos(i * M_PI / 20), 1e-9);
        CHECK_NEAR(c.eye[2], 3, 1e-9);
        CHECK_NEAR(c.right[2], 0, 1e-12);
    }
}

/* The apparent speed is a frame's move over the distance of the target. That distance must shrink
 * by the same factor in each of the 300 frames. */
TEST(a_dive_of_ten_orders_keeps_its_apparent_speed_and_its_ends)
{
    open_keys("", "{'time': 0, 'set': {'camera': {'eye': [4, 0, 0], 'target': [0, 0.5, 0]}}},"
                  "{'time': 10, 'set': {'camera': {'eye': [1.1000000004, 0.30000000001, 0.2], "
                  "'target': [1.1, 0.3, 0.2]}}}");
    assert_true(camera_at(10).eye[0] == 1.1000000004 && camera_at(10).eye[1] == 0.30000000001);
    double first = 0;
    for (int frame = 0; frame < 300; frame++) {
        floret_camera a = camera_at(frame / 30.0), b = camera_at((frame + 1) / 30.0);
        double speed = double3_length(double3_subtract(double3_from(a.eye), double3_from(b.eye))) /
                       a.target_distance;
        if (frame == 0) first = speed;
        CHECK_NEAR(speed / first, 1, 0.1);
        CHECK_NEAR(b.target_distance / a.target_distance, pow(1e-10, 1 / 300.0), 1e-4);
    }
}

/* A second difference over one tick is the jump in velocity at the key. */
TEST(any_flight_is_smooth_at_its_keys)
{
    for (int trial = 0; trial < 50; trial++) {
        open_keys("", "");
        for (int key = 0; key < 4; key++) {
            double eye[3] = {random_between(5, 9), random_between(-4, 4), random_between(-2, 2)},
                   target[3] = {0, random_between(-0.2, 0.2), 0};
            OK(floret_scene_set_numbers(scene, "camera.eye", eye, 3, &err));
            OK(floret_scene_set_numbers(scene, "camera.target", target, 3, &err));
            OK(floret_scene_add_keyframe(scene, key * key, NULL, &err));
        }
        const double tick = 1e-6;
        for (int axis = 0; axis < 3; axis++)
            CHECK_NEAR((camera_at(4 + tick).eye[axis] - 2 * camera_at(4).eye[axis] +
                        camera_at(4 - tick).eye[axis]) /
                           tick,
                       0, 0.01);
    }
}

static bool lies_between(double value, double a, double b)
{
    return value >= fmin(a, b) - 1e-9 && value <= fmax(a, b) + 1e-9;
}

TEST(a_smooth_camera_stays_level_between_two_level_keys)
{
    open_keys("", "{'time': 0, 'set': {'camera.eye': [3, 0, 0], 'camera.target': [3, 1, 0]}},"
                  "{'time': 2, 'set': {'camera.eye': [3, 3, 0], 'camera.target': [2.3, 3.7, 0]}},"
                  "{'time': 4, 'set': {'camera.eye': [0, 3, 0], 'camera.target': [-0.7, 2.3, 0]}},"
                  "{'time': 6, 'set': {'camera.eye': [0, 0, 3], 'camera.target': [0, -1, 3]}}");
    for (int i = 0; i <= 40; i++)
        CHECK_NEAR(camera_at(i / 10.0).eye[2], 0, 1e-12);
    open_keys("", "{'time': 0, 'set': {'camera.eye': [9, 0, 0]}},"
                  "{'time': 4, 'set': {'camera.eye': [0, 9, 0]}},"
                  "{'time': 5, 'set': {'camera.eye': [-5, 0, 7]}}");
    for (int i = 0; i <= 40; i++)
        CHECK_NEAR(camera_at(i / 10.0).eye[2], 0, 1e-12);
}

/* Adds a keyframe whose camera stands near the origin and looks far off, so that the flight turns
 * about the eye. */
static void add_random_pose(double time, double min_distance)
{
    double eye[3], target[3];
    double pan = random_between(-1.2, 1.2), tilt = random_between(-0.8, 0.8);
    double distance = random_between(min_distance, 1000);
    const double forward[3] = {cos(pan) * cos(tilt), sin(pan) * cos(tilt), sin(tilt)};
    for (int i = 0; i < 3; i++) {
        eye[i] = random_between(-1, 1);
        target[i] = eye[i] + distance * forward[i];
    }
    OK(floret_scene_set_numbers(scene, "camera.eye", eye, 3, &err));
    OK(floret_scene_set_numbers(scene, "camera.target", target, 3, &err));
    OK(floret_scene_add_keyframe(scene, time, NULL, &err));
}

TEST(no_smooth_flight_overshoots_in_place_distance_pan_or_tilt)
{
    static const double times[] = {0, 1, 4, 4.5, 9};
    for (int trial = 0; trial < 300; trial++) {
        open_keys("", "");
        for (size_t key = 0; key < LENGTH(times); key++)
            add_random_pose(times[key], trial % 2 ? 100 : 999);
        for (size_t key = 0; key + 1 < LENGTH(times); key++) {
            floret_camera a = camera_at(times[key]), b = camera_at(times[key + 1]);
            for (int i = 1; i < 20; i++) {
                floret_camera c = camera_at(times[key] + (times[key + 1] - times[key]) * i / 20);
                for (int axis = 0; axis < 3; axis++)
                    assert_true(lies_between(c.eye[axis], a.eye[axis], b.eye[axis]));
                assert_true(lies_between(c.target_distance, a.target_distance, b.target_distance));
                assert_true(lies_between(c.forward[2], a.forward[2], b.forward[2]));
                assert_true(lies_between(atan2(c.forward[1], c.forward[0]),
                                         atan2(a.forward[1], a.forward[0]),
                                         atan2(b.forward[1], b.forward[0])));
            }
        }
    }
}

TEST(a_new_key_animates_what_changed_and_all_of_it_survives_saving)
{
    open_keys("", "");
    OK(floret_scene_add_keyframe(scene, 0, NULL, &err));
    floret_scene *before = floret_scene_copy(scene, &err);
    OK(floret_scene_set(scene, "params.scale", "3", &err));
    OK(floret_scene_set(scene, "camera.eye", "1.0000000000000002,0.1,5e-324", &err));
    OK(floret_scene_add_keyframe(scene, 2, before, &err));
    OK(floret_scene_move_keyframe(scene, 1, 4, &err));
    assert_true(value_at(2, "params.scale") == 2.5 && !floret_scene_is_keyed(scene, "params.fold"));
    OK(floret_scene_set(scene, "params.scale", "7", &err));
    OK(floret_scene_save(scene, NULL, "saved.json", false, &err));
    floret_scene *saved = must_load("saved.json");
    check_same_scene(scene, saved);
    CHECK_CONTAINS(read_text("saved.json"), "1.0000000000000002");
    floret_scene_destroy(&saved);
    floret_scene_destroy(&before);
}

TEST(gentle_keys_give_smoothstep_and_a_camera_at_rest)
{
    open_keys("", "{'time': 0, 'set': {'params.scale': 2, 'camera.eye': [9, 0, 0]}},"
                  "{'time': 2, 'set': {'camera.eye': [0, 9, 0]}},"
                  "{'time': 4, 'set': {'params.scale': 3, 'camera.eye': [-9, 0, 1]}}");
    double before = fabs(camera_at(0.01).eye[1]);
    OK(floret_track_set_ease(scene, NULL, 0, FLORET_EASE_GENTLE, &err));
    OK(floret_track_set_ease(scene, NULL, 4, FLORET_EASE_GENTLE, &err));
    for (int i = 0; i <= 8; i++) {
        double t = i / 8.0;
        CHECK_NEAR(value_at(4 * t, "params.scale"), 2 + t * t * (3 - 2 * t), 1e-12);
    }
    CHECK_NEAR(camera_at(0.01).eye[1], 0, before / 50);
    CHECK_NEAR(camera_at(3.99).eye[1], 0, before / 50);
    CHECK_NEAR(camera_at(2).eye[1], 9, 1e-12);

    /* The first release does not know this ease. */
    char *text = floret_scene_text(scene, NULL, &err);
    OK(text && strstr(text, "\"version\": 2"));
    free(text);
}

static void check_track(const char *track, const double *times, const floret_ease *eases,
                        size_t count)
{
    double time;
    floret_ease ease;
    for (size_t i = 0; i < count; i++) {
        assert_true(floret_track_point(scene, track, i, &time, &ease));
        assert_true(time == times[i] && ease == eases[i]);
    }
    assert_false(floret_track_point(scene, track, count, &time, &ease));
}

/* The two arrays are a model of what the tracks should hold. Each point stays within its own four
 * seconds, so that the points keep their order. */
TEST(any_edits_of_one_track_leave_the_others_alone_and_survive_saving)
{
    enum { TRACKS = 3, POINTS = 3 };
    const char *const tracks[TRACKS] = {FLORET_CAMERA_TRACK, "params.scale", "fog.amount"};
    open_keys("",
              "{'time': 0, 'set': {'params.scale': 2, 'fog.amount': 0, 'camera.eye': [9, 0, 0]}},"
              "{'time': 4, 'set': {'params.scale': 3, 'fog.amount': 1, 'camera.eye': [0, 9, 0]}},"
              "{'time': 8, 'set': {'params.scale': 4, 'fog.amount': 2, 'camera.eye': [0, 9, 9]}}");
    double times[TRACKS][POINTS] = {{0, 4, 8}, {0, 4, 8}, {0, 4, 8}};
    floret_ease eases[TRACKS][POINTS] = {0};
    for (int round = 0; round < 200; round++) {
        size_t track = random_below(TRACKS), point = random_below(POINTS);
        double *time = &times[track][point], to = 4.0 * (double)point + random_below(4);
        if (random_below(2) == 0) {
            eases[track][point] = random_below(FLORET_EASE_GENTLE + 1);
            OK(floret_track_set_ease(scene, tracks[track], *time, eases[track][point], &err));
        } else if (to != *time) {
            OK(floret_track_move_point(scene, tracks[track], *time, to, &err));
            *time = to;
        }
        if (round % 10 == 0) {
            OK(floret_scene_save(scene, NULL, "edited.json", false, &err));
            floret_scene_destroy(&scene);
            OK(scene = floret_scene_load("edited.json", &err));
        }
        for (size_t i = 0; i < TRACKS; i++)
            check_track(tracks[i], times[i], eases[i], POINTS);
        assert_true(value_at(times[1][point], "params.scale") == 2 + (double)point);
    }
    CHECK_REFUSED(floret_track_move_point(scene, "fog.amount", times[2][0], times[2][1], &err),
                  "there is a keyframe at");
    CHECK_REFUSED(floret_track_remove_point(scene, "fog.amount", 99, &err),
                  "has no keyframe at 99");
    for (size_t i = 0; i < POINTS; i++)
        OK(floret_track_remove_point(scene, "fog.amount", times[2][i], &err));
    assert_false(floret_scene_is_keyed(scene, "fog.amount"));
    check_track(tracks[1], times[1], eases[1], POINTS);
}

TEST(each_mistake_in_a_keyframe_is_named)
{
    static const char *const cases[][2] = {
        {"{'set': {}}", "\"time\""},
        {"{'time': 1, 'set': {'params.scal': 1}}", "did you mean"},
        {"{'time': 1, 'ease': 'lineal', 'set': {}}", "did you mean"},
        {"{'time': 1, 'set': {'colour.gradient': 'jade'}}", "cannot be keyed"},
        {"{'time': 1, 'set': {'samples': 1}}, {'time': 1, 'set': {'samples': 2}}", "keyed twice"}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        CHECK_REFUSED(open_keys("", cases[i][0]), cases[i][1]);
}

/* A .frag file numbers its curves as Qt's QEasingCurve does, where curve 1 is the square. */
TEST(every_easing_curve_runs_from_zero_to_one)
{
    for (int curve = 0; curve <= 40; curve++) {
        CHECK_NEAR(frag_ease(curve, 0, 0.3, 1, 1.7), 0, 1e-3);
        CHECK_NEAR(frag_ease(curve, 1, 0.3, 1, 1.7), 1, 1e-3);
    }
    CHECK_NEAR(frag_ease(1, 0.5, 0.3, 1, 1.7), 0.25, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ease_passes_through_its_keys_and_does_not_overshoot),
        cmocka_unit_test(a_roll_may_pass_a_whole_turn_and_a_loop_has_no_jerk),
        cmocka_unit_test(keys_around_a_target_give_a_circle),
        cmocka_unit_test(a_dive_of_ten_orders_keeps_its_apparent_speed_and_its_ends),
        cmocka_unit_test(any_flight_is_smooth_at_its_keys),
        cmocka_unit_test(a_smooth_camera_stays_level_between_two_level_keys),
        cmocka_unit_test(no_smooth_flight_overshoots_in_place_distance_pan_or_tilt),
        cmocka_unit_test(a_new_key_animates_what_changed_and_all_of_it_survives_saving),
        cmocka_unit_test(gentle_keys_give_smoothstep_and_a_camera_at_rest),
        cmocka_unit_test(any_edits_of_one_track_leave_the_others_alone_and_survive_saving),
        cmocka_unit_test(each_mistake_in_a_keyframe_is_named),
        cmocka_unit_test(every_easing_curve_runs_from_zero_to_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
