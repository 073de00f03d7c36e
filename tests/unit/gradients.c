/* Gradients with stops, and other programs' palettes. */
#include "support.h"

#define KEY "colour.gradient"

static floret_scene *scene;
static floret_stops gradient; /* the last that was set */

static bool set(const char *value)
{
    return floret_scene_set(scene, KEY, value, &err) &&
           floret_scene_get_stops(scene, KEY, &gradient, &err);
}

static bool set_file(const char *name, const char *contents)
{
    write_text(name, contents);
    return set(name);
}

/* Checks the gradient's colour at a position, to within two levels of 255. */
static void check_colour(double position, double red, double green, double blue)
{
    double colour[3];
    floret_stops_colour(&gradient, position, colour);
    CHECK_NEAR(255 * colour[0], red, 2);
    CHECK_NEAR(255 * colour[1], green, 2);
    CHECK_NEAR(255 * colour[2], blue, 2);
}

TEST(stops_without_a_position_are_spread_between_the_others)
{
    OK(set("#000000, #111111, #ff0000 @0.2, #333333, #444444, #555555, #ffffff"));
    static const double positions[] = {0, 0.1, 0.2, 0.4, 0.6, 0.8, 1};
    for (size_t i = 0; i < LENGTH(positions); i++)
        CHECK_NEAR(gradient.stops[i].position, positions[i], 1e-15);
    CHECK_REFUSED(set("#000000@0.5,#ffffff@0.4"), "colour 2 is at 0.4");
    CHECK_REFUSED(set("#000000@"), "#ff8000@0.25");
    CHECK_REFUSED(set("#000000,"), "#rrggbb");
}

TEST(a_gradient_of_any_allowed_length_is_saved_whole)
{
    char colours[4096] = "#000000";
    for (size_t count = 2; count <= FLORET_MAX_STOPS + 1; count++) {
        snprintf(colours + strlen(colours), 9, ",#%06x", random_below(1 << 24));
        if (count > FLORET_MAX_STOPS) break;
        OK(set(colours) && gradient.count == count);
        if (count % 16 > 1) continue;
        char brief[FLORET_VALUE_TEXT_SIZE];
        OK(floret_scene_get(scene, KEY, brief, &err));
        OK(set(brief));
        assert_true(gradient.count == count);
        OK(floret_scene_save(scene, NULL, "long.json", false, &err));
        floret_scene *opened = floret_scene_load("long.json", &err);
        floret_stops again;
        OK(opened);
        OK(floret_scene_get_stops(opened, KEY, &again, &err));
        assert_true(again.count == count);
        assert_memory_equal(again.stops, gradient.stops, count * sizeof *gradient.stops);
        floret_scene_destroy(&opened);
    }
    CHECK_REFUSED(set(colours), "1 to 256");
}

TEST(a_fractint_map_opens_as_dos_saved_it)
{
    OK(set_file("a.MAP", "  0   0   0  the inside\r\n252 128 4\r\n\r\n255\t255\t255\r\n\x1a"));
    assert_int_equal(gradient.count, 3);
    check_colour(0.5, 252, 128, 4);
    CHECK_REFUSED(set_file("b.map", "0 0 0\n1 2 300\n"), "b.map:2: expected red, green and blue");
    CHECK_REFUSED(set_file("c.map", "\n"), "c.map: found 0 colours");
    CHECK_REFUSED(set("missing.map"), "missing.map");
}

/* Its indices run round from 0 to 399, and a colour is a number with red in its lowest byte. */
TEST(an_ultra_fractal_file_gives_its_first_gradient_or_the_one_named)
{
    OK(set_file("a.ugr", "comment {\nhello\n}\nRed one {\ngradient:\n title=\"a color=5 }\" "
                         "smooth=no index=0 color=255\n}\n"
                         "Ring {\ngradient:\n index=100 color=16711680\n index=-100 "
                         "color=65280\nopacity:\n index=0 opacity=255\n}\n"));
    check_colour(0.7, 255, 0, 0);
    OK(set("a.ugr#RedOne"));
    OK(set("a.ugr#ring"));
    check_colour(100 / 399.0, 0, 0, 255);
    check_colour(300 / 399.0, 0, 255, 0);
    check_colour(0, 0, 128, 128); /* half way round from the last to the first */
    CHECK_REFUSED(set("a.ugr#Other"), "no gradient called \"Other\"");
    CHECK_REFUSED(set_file("b.ugr", "A {\nindex=0 color=red\n}"), "b.ugr:2");
    CHECK_REFUSED(set_file("c.ugr", "A {\nindex=0 color=1\n"), "never ends");
}

/* The first segment runs from black to white, with its midpoint at 0.125. The second runs from red
 * to blue through the hues, and so is green half way. */
TEST(a_gimp_gradient_keeps_its_midpoints_hues_and_edges)
{
    OK(set_file("a.ggr", "GIMP Gradient\nName: Two\n2\n0 0.125 0.5 0 0 0 1 1 1 1 1 0 0 0 0\n"
                         "0.5 0.75 1 1 0 0 1 0 0 1 1 0 1\n"));
    check_colour(0.125, 128, 128, 128);
    check_colour(0.4999, 255, 255, 255);
    check_colour(0.5, 255, 0, 0);
    check_colour(0.75, 0, 255, 0);
    CHECK_REFUSED(set_file("b.ggr", "GIMP Gradient\n2\n0 0.5 1 0 0 0 1 1 1 1 1 0 0\n"),
                  "segment 2 of 2");
    CHECK_REFUSED(set_file("c.ggr", "GIMP Palette\n"), "expected \"GIMP Gradient\"");
}

static int open_scene(void **state)
{
    (void)state;
    scene = floret_scene_load("sphere", &err);
    return scene ? 0 : -1;
}

static int close_scene(void **state)
{
    (void)state;
    floret_scene_destroy(&scene);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stops_without_a_position_are_spread_between_the_others),
        cmocka_unit_test(a_gradient_of_any_allowed_length_is_saved_whole),
        cmocka_unit_test(a_fractint_map_opens_as_dos_saved_it),
        cmocka_unit_test(an_ultra_fractal_file_gives_its_first_gradient_or_the_one_named),
        cmocka_unit_test(a_gimp_gradient_keeps_its_midpoints_hues_and_edges),
    };
    return cmocka_run_group_tests(tests, open_scene, close_scene);
}
