/* What one frame of an animation shows, and the text from which it renders again. */
#include "import/importers.h"
#include "scene/excerpt.h"
#include "scene/load.h"
#include "scenes.h"

static floret_scene *parse(const char *json)
{
    return scene_parse(importer_table, json, &(file_scope){.path = "frame.json"}, &err);
}

/* Returns the scene that opens from the text that a frame's picture would carry. Stores the length
 * of that text, unless `bytes` is NULL. */
static floret_scene *reopen(const floret_scene *scene, size_t *bytes)
{
    char *string = floret_scene_frame_text(scene, NULL, &err);
    OK(string);
    if (bytes) *bytes = strlen(string);
    floret_scene *reopened = parse(string);
    free(string);
    OK(reopened);
    return reopened;
}

static void check_same_values(const floret_scene *a, const floret_scene *b)
{
    for (int i = 0; i < scene_key_count(a); i++) {
        if (i == KEY_PAUSED) continue;
        CHECK(values_equal(scene_key_at(a, i), &a->values[i], &b->values[i]), "%s differs at %g",
              scene_key_at(a, i)->name, scene_number(a, KEY_TIME));
        assert_true(!animation_track(a->animation, i) == !animation_track(b->animation, i));
    }
}

/* Checks that the two scenes have the same values at every time that the shutter and the exposure
 * meter can reach from this frame. */
static void check_same_frame(const floret_scene *scene, floret_scene *reopened)
{
    check_same_values(scene, reopened);
    floret_scene *moved = floret_scene_copy(scene, &err);
    double time = scene_number(scene, KEY_TIME), reach = frame_reach_seconds(scene);
    for (int i = -8; reach > 0 && i <= 8; i++) {
        animation_seek(moved, time + reach * i / 8);
        animation_seek(reopened, time + reach * i / 8);
        check_same_values(moved, reopened);
    }
    floret_scene_destroy(&moved);
}

static const char growing[] =
    "{\"formula\": \"sphere\", \"film.shutter\": 1, \"presets\": {\"p\": {\"camera.fov\": 9, "
    "\"time\": 1}}, \"animation\": {\"keys\": ["
    "{\"time\": 0, \"set\": {\"params.radius\": 1, \"camera.fov\": 20, \"camera.eye\": [4, 0, 0]}},"
    "{\"time\": 2, \"set\": {\"params.radius\": 3, \"camera.fov\": 40, \"camera.eye\": [0, 8, 0]}}"
    "]}}";

TEST(setting_a_keyed_key_holds_that_key_alone_until_the_time_is_set)
{
    floret_scene *scene = parse(growing);
    OK(scene);
    OK(floret_scene_apply_preset(scene, "p", &err));
    assert_true(scene_moves(scene));
    floret_scene *reopened = reopen(scene, NULL);
    check_same_frame(scene, reopened);
    animation_seek(reopened, 2);
    assert_true(scene_number(reopened, KEY_CAMERA_FOV) == 9);
    assert_true(scene_parameter(reopened, 0)->numbers[0] == 3);
    OK(floret_scene_set(reopened, "time", "1", &err));
    assert_true(scene_number(reopened, KEY_CAMERA_FOV) == 30);
    floret_scene_destroy(&reopened);
    floret_scene_destroy(&scene);
}

/* Every subset of the changes is tried, at a time within the film or at one after its end. */
TEST(a_still_renders_again_whatever_was_set_after_its_time)
{
    static const char *const changes[][2] = {
        {"camera.eye", "1,2,3"},    {"camera.target", "0,1,1"},   {"params.radius", "1"},
        {"animation.loop", "true"}, {"animation.paused", "true"}, {"film.shutter", "0"}};
    for (unsigned chosen = 0; chosen < 1U << LENGTH(changes); chosen++) {
        floret_scene *scene = parse(growing);
        OK(scene);
        OK(floret_scene_set(scene, "time", chosen % 3 ? "0.7" : "2.7", &err));
        for (size_t i = 0; i < LENGTH(changes); i++)
            if ((chosen >> i) & 1) OK(floret_scene_set(scene, changes[i][0], changes[i][1], &err));
        floret_scene *reopened = reopen(scene, NULL);
        if (scene_moves(scene))
            check_same_frame(scene, reopened);
        else
            check_same_values(scene, reopened);
        floret_scene_destroy(&reopened);
        floret_scene_destroy(&scene);
    }
}

TEST(a_paused_scene_keeps_its_own_values_and_does_not_move)
{
    floret_scene *scene = parse("{\"formula\": \"sphere\", \"camera.fov\": 9, \"animation\": "
                                "{\"paused\": true, \"keys\": [{\"time\": 0, \"set\": "
                                "{\"camera.fov\": 20}}]}}");
    OK(scene);
    OK(floret_scene_set(scene, "camera.target", "0,0,1", &err));
    assert_true(scene_number(scene, KEY_CAMERA_FOV) == 9 && !scene_moves(scene));
    floret_scene_destroy(&scene);
    CHECK_REFUSED(parse("{\"formula\": \"sphere\", \"animation.held\": [\"camera.fov\"]}"),
                  "a key that has keyframes");
}

/* Returns a film with `count` times for keyframes. Its tracks range from dense to very sparse, have
 * every ease, and share some times. */
static floret_scene *random_film(size_t count, bool loops)
{
    static const struct {
        const char *key;
        uint32_t one_in;
    } tracks[] = {{"camera.eye", 2},
                  {"camera.target", 40},
                  {"camera.up", 300},
                  {"sky.up", 5},
                  {"lamp1.position", 500}};
    static const char *const eases[] = {"smooth", "smooth", "smooth", "linear", "step"};
    text json = {0};
    text_printf(&json, "{\"formula\": \"sphere\", \"animation\": {\"loop\": %s, \"keys\": [",
                loops ? "true" : "false");
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < LENGTH(tracks); k++) {
            if (random_below(tracks[k].one_in) != 0) continue;
            text_printf(&json,
                        "{\"time\": %.1f, \"ease\": \"%s\", \"set\": {\"%s\": [%f, %f, %f]}},",
                        0.1 * (double)(i + 2), eases[random_below(LENGTH(eases))], tracks[k].key,
                        random_between(-4, 4), random_between(-4, 4), random_between(-4, 4));
        }
    }
    text_printf(&json, "{\"time\": %.1f, \"set\": {}}]}}", 0.1 * (double)(count + 4));
    floret_scene *scene = parse(text_string(&json));
    text_free(&json);
    OK(scene);
    return scene;
}

TEST(an_excerpt_of_a_long_film_gives_the_same_frame)
{
    for (int film = 0; film < 8; film++) {
        floret_scene *scene = random_film(2000, film % 2);
        if (film >= 6) OK(floret_scene_set(scene, "animation.duration", "150", &err));
        double duration = floret_scene_duration(scene);
        for (int trial = 0; trial < 90; trial++) {
            double time = trial % 3 ? random_between(-2, 2) + duration * random_below(3)
                                    : random_between(0, duration);
            OK(floret_scene_set(scene, "film.shutter", random_below(2) ? "20" : "0", &err));
            OK(floret_scene_set(scene, "film.auto_exposure", random_below(3) ? "off" : "on", &err));
            set_time(scene, time);
            size_t bytes;
            floret_scene *reopened = reopen(scene, &bytes);
            CHECK(bytes < 30000, "the frame's text has %zu bytes", bytes);
            assert_true(floret_scene_duration(reopened) == duration);
            CHECK_CONTAINS(floret_scene_left_out(reopened), "keyframes");
            check_same_frame(scene, reopened);
            floret_scene_destroy(&reopened);
        }
        floret_scene_destroy(&scene);
    }
}

TEST(a_frame_of_a_short_film_carries_all_of_it)
{
    floret_scene *scene = random_film(1200, false);
    assert_false(floret_scene_keyframe(scene, MAX_KEYFRAMES_PER_FRAME, &(double){0}));
    char *frame = floret_scene_frame_text(scene, NULL, &err);
    char *whole = floret_scene_text(scene, NULL, &err);
    assert_string_equal(frame, whole);
    free(frame);
    free(whole);
    floret_scene_destroy(&scene);
}

TEST(a_frag_file_keeps_its_keyframes_in_order_and_says_which_presets_it_leaves_out)
{
    text frag = {0};
    text_add(&frag, "float DE(vec3 p) { return length(p) - 1.0; }\n");
    for (int i = 1; i <= 1030; i++)
        text_printf(&frag,
                    "#preset KeyFrame.%03d\nEye = %d,0,-9\n#endpreset\n"
                    "#preset Look %d\nFOV = 0.5\n#endpreset\n",
                    i, i, i);
    write_text("film.frag", text_string(&frag));
    text_free(&frag);
    floret_scene *scene = must_load("film.frag");
    for (size_t i = 0; i < 1030; i++) {
        double time;
        assert_true(floret_scene_keyframe(scene, i, &time));
        animation_seek(scene, time);
        assert_true(scene_number(scene, KEY_CAMERA_EYE) == (double)i + 1);
    }
    assert_string_equal(floret_scene_preset(scene, 1023), "Look 1024");
    assert_null(floret_scene_preset(scene, 1024));
    CHECK_CONTAINS(floret_scene_left_out(scene), "the presets after the first 1024");
    floret_scene_destroy(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(setting_a_keyed_key_holds_that_key_alone_until_the_time_is_set),
        cmocka_unit_test(a_still_renders_again_whatever_was_set_after_its_time),
        cmocka_unit_test(a_paused_scene_keeps_its_own_values_and_does_not_move),
        cmocka_unit_test(an_excerpt_of_a_long_film_gives_the_same_frame),
        cmocka_unit_test(a_frame_of_a_short_film_carries_all_of_it),
        cmocka_unit_test(
            a_frag_file_keeps_its_keyframes_in_order_and_says_which_presets_it_leaves_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
