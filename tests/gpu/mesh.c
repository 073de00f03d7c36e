/* Meshes, against the volumes, areas and topology that mathematics gives for their shapes. */
#include "gpu.h"
#include "meshes.h"

#include <stdio.h>
#include <sys/statvfs.h>

#define BOX(...) .box = {__VA_ARGS__}

static floret_mesh *last_mesh;

/* Makes a mesh and checks that it is a manifold. The mesh lasts until the next call. */
static const floret_mesh *mesh_of(const floret_scene *scene, floret_mesh_desc desc)
{
    floret_mesh_destroy(&last_mesh);
    warnings[0] = '\0';
    last_mesh = floret_mesh_create(renderer, scene, &desc, &err);
    CHECK(last_mesh, "%s: %s", floret_scene_name(scene), err.message);
    check_manifold(last_mesh, floret_scene_name(scene));
    return last_mesh;
}

static const floret_scene *formula(const char *name)
{
    char members[100];
    snprintf(members, sizeof members, "'formula': '%s'", name);
    return scene_of_json(members, "");
}

/* Many fields are in one formula, so that it compiles only once. The time chooses among them, and
 * the cases are in the order of the enum. */
typedef enum field {
    NESTED,        /* a hollow ball with a pebble in it, and outside it a hollow speck */
    CONSTANT,      /* no surface */
    NEVER_ZERO,    /* no surface either, though the estimate has a least value */
    INSIDE_OUT,    /* all of space but the unit ball */
    SHEET,         /* the unit sphere, with no inside */
    OVERSHOOTING,  /* the unit ball, with estimates that are far too large on one side */
    WIRE,          /* a line along x, with no thickness */
    PARTLY_SIGNED, /* a ball that has an inside, and a box that has none */
    SQUASHED,      /* an ellipsoid with a third of the unit ball's volume */
    SQUARED,       /* the unit ball, by its equation */
    CLAMPED,       /* the unit ball, with a limit on the estimate */
    STEEP_SHEET,   /* the unit sphere, with three times the distance */
    RING           /* a tilted loop, with no thickness */
} field;

static const char fields_glsl[] =
    "float de(vec3 p) {\n"
    "    float r = length(p), pebble = length(p - vec3(0.1, 0, 0)) - 0.3;\n"
    "    float speck = abs(length(p - vec3(1.5, 0, 0)) - 0.15) - 0.05;\n"
    "    if (floret_time == 0.0) return min(max(r - 1.0, 0.6 - r), min(pebble, speck));\n"
    "    if (floret_time == 1.0) return 1.0;\n"
    "    if (floret_time == 2.0) return r + 0.1;\n"
    "    if (floret_time == 3.0) return 1.0 - r;\n"
    "    if (floret_time == 4.0) return abs(r - 1.0);\n"
    "    if (floret_time == 5.0) return (r - 1.0) * (p.x > 0.3 ? 400.0 : 1.0);\n"
    "    if (floret_time == 6.0) return length(vec3(max(abs(p.x) - 1.0, 0.0), p.yz));\n"
    "    if (floret_time == 7.0) return min(r - 0.8, length(max(abs(p - 1.0) - 0.2, 0.0)));\n"
    "    if (floret_time == 8.0) return length(p * vec3(1, 1, 3)) - 1.0;\n"
    "    if (floret_time == 9.0) return dot(p, p) - 1.0;\n"
    "    if (floret_time == 10.0) return min(r - 1.0, 4.0);\n"
    "    if (floret_time == 11.0) return 3.0 * abs(r - 1.0);\n"
    "    return length(vec2(length(p.xy) - 1.0, p.z - 0.3 * p.x));\n"
    "}\n";

static floret_scene *test_field(field which)
{
    floret_scene *scene = scene_of_glsl(fields_glsl, "");
    set_time(scene, which);
    return scene;
}

static double ball_volume(double radius)
{
    return 4 * M_PI / 3 * pow(radius, 3);
}

TEST(a_sphere_has_its_volume_and_area_and_faces_outwards)
{
    const floret_mesh *m = mesh_of(formula("sphere"), FLORET_MESH_DESC(.resolution = 128));
    CHECK_NEAR(m->volume / ball_volume(1), 1, 1e-3);
    CHECK_NEAR(m->area / (4 * M_PI), 1, 1e-3);
    assert_true(m->parts == 1);
    assert_true(m->hollows == 0);
    assert_true(m->offset == 0);
    assert_true(euler_characteristic(m) == 2);
    /* The bounds are tight, and the resolution counts cells along them. */
    CHECK_NEAR(m->bounds.max[0] - m->bounds.min[0], 128 * m->cell, 1e-6);
    CHECK_NEAR(m->bounds.max[0], 1 + m->cell, m->cell);
    for (size_t i = 0; i < m->vertex_count; i++) {
        const float *p = m->vertices[i].position, *n = m->vertices[i].normal;
        CHECK_NEAR(sqrtf(p[0] * p[0] + p[1] * p[1] + p[2] * p[2]), 1, 0.02 * m->cell);
        CHECK_NEAR(p[0] * n[0] + p[1] * n[1] + p[2] * n[2], 1, 1e-3);
    }
}

TEST(a_box_keeps_its_corners_however_it_is_turned)
{
    const floret_mesh *m = mesh_of(formula("box"), FLORET_MESH_DESC(.resolution = 21));
    CHECK_NEAR(m->volume, 8, 1e-3);
    CHECK_NEAR(m->area, 24, 1e-2);
    for (int i = 0; i < 8; i++) {
        double corner[3] = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        CHECK_NEAR(distance_to_vertex(m, corner), 0, 1e-3);
    }

    /* The time turns it about z and then about x. */
    floret_scene *turned =
        scene_of_glsl("float de(vec3 p) { float c = cos(floret_time), s = sin(floret_time); mat2 "
                      "back = mat2(c, -s, s, c);"
                      " p.yz = back * p.yz; p.xy = back * p.xy; return floret_box(p, vec3(1.0)); }",
                      "");
    double total_miss = 0;
    for (int trial = 0; trial < 4; trial++) {
        double angle = random_between(0.1, 1.4), c = cos(angle), s = sin(angle);
        set_keys(turned, "time=%.9f", angle);
        m = mesh_of(turned, FLORET_MESH_DESC(.resolution = 40));
        CHECK_NEAR(m->volume, 8, 0.01);
        CHECK_NEAR(m->area, 24, 0.1);
        for (int i = 0; i < 8; i++) {
            double x = i & 1 ? 1 : -1, y = i & 2 ? 1 : -1, z = i & 4 ? 1 : -1, v = s * x + c * y;
            total_miss +=
                distance_to_vertex(m, (double[]){c * x - s * y, c * v - s * z, s * v + c * z}) /
                m->cell;
        }
    }
    CHECK(total_miss / 32 < 0.1, "corners are missed by %g cells", total_miss / 32);
}

/* Each level of the Menger sponge keeps 20 of 27 cubes, and the second level has the genus 81. */
TEST(a_torus_has_genus_one_and_a_sponge_its_volume)
{
    const floret_mesh *m = mesh_of(formula("torus"), FLORET_MESH_DESC(.resolution = 48));
    assert_true(m->parts == 1 && euler_characteristic(m) == 0);

    m = mesh_of(scene_of("menger", "params.iterations=2"), FLORET_MESH_DESC(.resolution = 64));
    CHECK_NEAR(m->volume / (8 * pow(20.0 / 27, 2)), 1, 1e-3);
    assert_int_equal(euler_characteristic(m), 2 - 2 * 81);
}

TEST(every_builtin_formula_gives_a_manifold)
{
    size_t count = 0;
    for (const char *name; (name = floret_builtin_formula(count)); count++) {
        const floret_mesh *m =
            mesh_of(formula(name),
                    FLORET_MESH_DESC(.resolution = 40, BOX({-1.3, -1.2, -1.1}, {1.2, 1.3, 0.9})));
        CHECK(m->volume > 0 && m->parts > 0, "%s is inside out", name);
    }
    assert_true(count > 15);
}

/* Noise as fine as the grid has every case of a cell next to every other. Times below 100 give
 * white noise, those below 200 smooth waves, and later ones noise that is partly NaN. */
static const char noise_glsl[] =
    "float de(vec3 p) {\n"
    "    uvec3 cell = uvec3(ivec3(floor(p + 1000.0))) * uvec3(1597334673u, 3812015801u, "
    "2798796415u);\n"
    "    uint hash = (cell.x ^ cell.y ^ cell.z ^ uint(floret_time * 77.0)) * 1597334673u;\n"
    "    hash = (hash ^ (hash >> 15)) * 2246822519u;\n"
    "    float white = float(hash >> 8) / 16777216.0 - fract(floret_time);\n"
    "    float waves = dot(sin(p * 0.9 + floret_time), cos(p.yzx * 1.3)) - 0.3;\n"
    "    return floret_time < 100.0 ? white : floret_time < 200.0 ? 0.4 * waves : white > 0.0 ? "
    "1.0 : 0.0 / 0.0;\n"
    "}\n";

TEST(random_fields_give_manifolds_across_the_borders_of_bricks)
{
    floret_scene *noise = scene_of_glsl(noise_glsl, "");
    for (uint32_t trial = 0; trial < 9; trial++) {
        /* These bounds are long enough to cross from one brick to the next, along one axis. */
        floret_mesh_desc desc =
            FLORET_MESH_DESC(.resolution = 135, .has_offset = true, BOX({0, 0, 0}, {9, 9, 9}));
        desc.box.max[trial % 3] = 135;
        set_keys(noise, "time=%f",
                 floor(trial / 3.0) * 100 + random_below(90) + random_between(0.2, 0.8));
        assert_true(mesh_of(noise, desc)->triangle_count > 5000);
    }
    /* Eight bricks meet at the point 0,0,0 here. */
    const floret_scene *corner =
        scene_of_glsl("float de(vec3 p) { return max(length(p) - 9.0, 0.3 * sin(dot(floor(p), "
                      "vec3(12.99, 78.23, 37.72)) * 43.1)); }",
                      "");
    const floret_mesh *m = mesh_of(corner, FLORET_MESH_DESC(.resolution = 136, .has_offset = true,
                                                            BOX({-124, -124, -124}, {12, 12, 12})));
    assert_true(m->triangle_count > 5000);
}

TEST(an_estimator_that_overshoots_still_gives_a_closed_mesh)
{
    /* The large estimates make the bricks on one side seem empty, though the sphere runs through
     * them. */
    const floret_mesh *m =
        mesh_of(test_field(OVERSHOOTING),
                FLORET_MESH_DESC(.resolution = 300, BOX({-1.1, -0.1, -0.1}, {2.5, 0.1, 0.1})));
    CHECK_NEAR(m->extent.max[0], 1, 4 * m->cell);
}

TEST(an_estimate_that_is_no_true_distance_still_gives_the_whole_shape)
{
    const floret_mesh_desc desc = FLORET_MESH_DESC(.resolution = 48);
    CHECK_NEAR(mesh_of(test_field(SQUASHED), desc)->volume / ball_volume(1), 1.0 / 3, 0.003);
    CHECK_NEAR(mesh_of(test_field(SQUARED), desc)->volume / ball_volume(1), 1, 0.003);
    CHECK_NEAR(mesh_of(test_field(CLAMPED), desc)->volume / ball_volume(1), 1, 0.003);
    const floret_mesh *m = mesh_of(test_field(STEEP_SHEET), desc);
    assert_true(m->parts == 1);
    assert_true(m->hollows == 1);
    assert_true(euler_characteristic(m) == 4);
}

TEST(a_thickness_below_a_cell_keeps_a_wire_in_one_piece)
{
    const floret_mesh *m = mesh_of(
        test_field(RING), FLORET_MESH_DESC(.resolution = 64, .size_mm = 100, .thickness_mm = 0.4));
    assert_true(m->parts == 1 && euler_characteristic(m) == 0);
}

/* The bounds keep a quarter of the ball, and on top of it half a disc that is 0.013 thick. */
TEST(bounds_cut_the_solid_with_flat_caps)
{
    const floret_mesh *m = mesh_of(
        formula("sphere"), FLORET_MESH_DESC(.resolution = 64, BOX({0, -2, -2}, {2, 2, 0.013})));
    CHECK_NEAR(m->volume, ball_volume(1) / 4 + 0.013 * M_PI / 2, 0.003);
    CHECK_NEAR(m->extent.min[0], 0, 1e-4);
    CHECK_NEAR(m->extent.max[2], 0.013, 1e-4);

    m = mesh_of(formula("plane"),
                FLORET_MESH_DESC(.resolution = 16, BOX({3, 3, -9}, {5, 4, -8.99})));
    CHECK_NEAR(m->volume, 2 * 1 * 0.01, 1e-4);
}

/* Such a field is meshed 0.55 cells from its surface, so a sheet becomes a wall twice as thick. An
 * offset that is given grows the shape by so many cells. */
TEST(a_field_without_an_inside_is_meshed_at_an_offset)
{
    const floret_mesh *m = mesh_of(test_field(SHEET), FLORET_MESH_DESC(.resolution = 48));
    assert_true(m->offset == 0.55);
    assert_true(m->parts == 1);
    assert_true(m->hollows == 1);
    CHECK_NEAR(m->volume / (4 * M_PI * 2 * 0.55 * m->cell), 1, 0.01);

    m = mesh_of(test_field(PARTLY_SIGNED), FLORET_MESH_DESC(.resolution = 48));
    assert_true(m->offset == 0.55 && m->parts == 2);

    m = mesh_of(formula("sphere"),
                FLORET_MESH_DESC(.resolution = 48, .has_offset = true, .offset = 3));
    CHECK_NEAR(m->volume / ball_volume(1 + 3 * m->cell), 1, 0.003);
}

/* The ball lies on a corner of the box, and so cuts an eighth of its own volume away. The cut has
 * the ball's material. */
TEST(objects_and_booleans_have_their_shapes_and_colours)
{
    const floret_scene *scene = scene_of_json(
        "'objects': [{'name': 'a', 'formula': 'box', 'position': [40, 0, 0], 'material': 'red'},"
        " {'name': 'b', 'formula': 'sphere', 'position': [41, 1, 1], 'combine': 'subtract', "
        "'material': 'gold'}],"
        "'materials': [{'name': 'red', 'colour': '#c02010'}, {'name': 'gold', 'colour': '#ffc860', "
        "'metalness': 1}]",
        "");
    const floret_mesh *m = mesh_of(scene, FLORET_MESH_DESC(.resolution = 48));
    CHECK_NEAR(m->volume, 8 - ball_volume(1) / 8, 0.003);
    assert_memory_equal(nearest_vertex(m, (double[]){39, 0, 0})->colour, "\xc0\x20\x10\xff", 4);
    assert_memory_equal(nearest_vertex(m, (double[]){40.4, 0.4, 0.4})->colour, "\xff\xc8\x60\xff",
                        4);
}

TEST(a_deep_view_is_meshed_in_doubles_about_its_own_middle)
{
    if (!floret_renderer_device(renderer)->has_doubles) skip();
    floret_scene *scene =
        scene_of("sphere", "camera.eye=1.000000002,0,0 camera.target=1,0,0 camera.fov=90");
    const floret_mesh *m = mesh_of(scene, FLORET_MESH_DESC(.resolution = 32));
    CHECK_CONTAINS(warnings, "deep view");
    CHECK_CONTAINS(warnings, "moved to the origin");
    /* So close, the sphere is a plane through the middle of the cube. */
    CHECK_NEAR(32 * m->cell, 4e-9, 1e-11);
    CHECK_NEAR(m->origin[0] + m->extent.max[0], 1, 0.01 * m->cell);
    CHECK_NEAR(m->volume / pow(32 * m->cell, 3), 0.5, 0.01);

    m = mesh_of(scene, FLORET_MESH_DESC(.resolution = 32, .bounds = FLORET_BOUNDS_WHOLE));
    CHECK_NEAR(m->volume, ball_volume(1), 0.02);
}

TEST(dust_and_hollows_go_with_all_that_they_hold)
{
    const floret_scene *scene = test_field(NESTED);
    double shell = ball_volume(1) - ball_volume(0.6), speck = ball_volume(0.2) - ball_volume(0.1);
    const floret_mesh *m = mesh_of(scene, FLORET_MESH_DESC(.resolution = 64));
    assert_true(m->parts == 3 && m->hollows == 2);
    CHECK_NEAR(m->volume, shell + ball_volume(0.3) + speck, 0.01);

    m = mesh_of(scene, FLORET_MESH_DESC(.resolution = 64, .fill_hollows = true));
    assert_true(m->parts == 2);
    assert_true(m->hollows == 0);
    assert_true(m->dropped_parts == 1);
    assert_true(m->filled_hollows == 2);
    CHECK_NEAR(m->volume, ball_volume(1) + ball_volume(0.2), 0.01);

    m = mesh_of(scene, FLORET_MESH_DESC(.resolution = 64, .dust = 0.01));
    assert_true(m->parts == 2);
    assert_true(m->hollows == 1);
    assert_true(m->dropped_parts == 1);
    assert_true(m->filled_hollows == 1);
    CHECK_NEAR(m->volume, shell + ball_volume(0.3), 0.01);

    m = mesh_of(scene, FLORET_MESH_DESC(.resolution = 64, .dust = 1));
    assert_true(m->parts == 1 && m->hollows == 1);
}

TEST(a_print_stands_upright_with_its_size_and_thickness)
{
    floret_scene *wire = test_field(WIRE);
    set_keys(wire, "sky.up=-1,0.1,0");
    /* Wide bounds must not make the wire thicker. */
    static const floret_bounds kinds[] = {FLORET_BOUNDS_WHOLE, FLORET_BOUNDS_BOX};
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        const floret_mesh *m = mesh_of(
            wire, FLORET_MESH_DESC(.resolution = 128, .size_mm = 80, .thickness_mm = 4,
                                   .bounds = kinds[i], .box = {{-2, -0.2, -0.2}, {2, 0.2, 0.2}}));
        assert_true(m->extent.min[0] == 0);
        assert_true(m->extent.min[1] == 0);
        assert_true(m->extent.min[2] == 0);
        CHECK_NEAR(m->extent.max[2], 80, 1e-4);
        CHECK_NEAR(m->extent.max[0], 4.2, 0.2);
        CHECK_NEAR(m->extent.max[1], 4.2, 0.2);
        assert_true(m->volume > 0 && nearest_vertex(m, (double[]){2, 2, 90})->normal[2] > 0.8);
    }
}

TEST(simplifying_keeps_the_shape_and_a_manifold)
{
    const floret_mesh *m =
        mesh_of(formula("box"), FLORET_MESH_DESC(.resolution = 21, .max_triangles = 12));
    assert_int_equal(m->triangle_count, 12);
    CHECK_NEAR(m->volume, 8, 0.01);

    assert_string_equal(warnings, "");
    mesh_of(scene_of("menger", "params.iterations=2"),
            FLORET_MESH_DESC(.resolution = 27, .max_triangles = 200));
    CHECK_CONTAINS(warnings, "cannot hold this shape");

    /* A foam presses many sheets together. */
    floret_scene *noise = scene_of_glsl(noise_glsl, "");
    for (uint32_t trial = 0; trial < 8; trial++) {
        set_keys(noise, "time=%f", trial % 2 * 100 + random_below(90) + random_between(0.3, 0.7));
        uint64_t wanted = 8000 >> trial;
        m = mesh_of(noise,
                    FLORET_MESH_DESC(.resolution = 24, .has_offset = true, .max_triangles = wanted,
                                     .size_mm = trial * 10, BOX({0, 0, 0}, {24, 24, 24})));
        CHECK(m->triangle_count <= wanted || strstr(warnings, "keeps"), "%u has too many", trial);
    }
}

typedef struct progress_log {
    double last, stop_at;
} progress_log;

static bool note_progress(void *user, double done)
{
    progress_log *log = user;
    CHECK(done >= log->last && done <= 1, "from %g to %g", log->last, done);
    log->last = done;
    return done < log->stop_at;
}

TEST(a_mesh_can_be_stopped_and_is_the_same_in_every_run)
{
    const floret_scene *scene = formula("mandelbulb");
    progress_log log = {.stop_at = 2};
    floret_mesh_desc desc =
        FLORET_MESH_DESC(.resolution = 140, .on_progress = note_progress, .user = &log,
                         BOX({-1.2, -0.2, -0.2}, {1.2, 0.2, 0.2}));
    floret_mesh *first = floret_mesh_create(renderer, scene, &desc, &err);
    OK(first);
    assert_true(log.last == 1);
    for (int tenth = 1; tenth < 10; tenth += 4) {
        log = (progress_log){.stop_at = tenth / 10.0};
        err = (floret_error){0};
        assert_null(floret_mesh_create(renderer, scene, &desc, &err));
        assert_int_equal(err.status, FLORET_CANCELLED);
    }
    desc.on_progress = NULL;
    const floret_mesh *second = mesh_of(scene, desc);
    assert_int_equal(first->triangle_count, second->triangle_count);
    assert_memory_equal(first->vertices, second->vertices,
                        first->vertex_count * sizeof *first->vertices);
    assert_memory_equal(first->triangles, second->triangles,
                        first->triangle_count * sizeof *first->triangles);
    floret_mesh_destroy(&first);
}

/* This takes the place of the C library's function, so that a test can choose the room on the disk.
 */
static fsblkcnt_t free_bytes;

__attribute__((visibility("default"))) int fstatvfs(int descriptor, struct statvfs *disk)
{
    (void)descriptor;
    *disk = (struct statvfs){
        .f_frsize = 1, .f_blocks = UINT32_MAX, .f_bfree = free_bytes, .f_bavail = free_bytes};
    return 0;
}

/* A binary STL file has a header of 84 bytes, and 50 bytes for each triangle. */
TEST(a_file_that_the_disk_has_no_room_for_is_refused_before_any_of_it_is_written)
{
    const floret_scene *scene = formula("sphere");
    const floret_mesh_desc desc = FLORET_MESH_DESC(.resolution = 16);
    uint64_t triangle_bytes = 50 * mesh_of(scene, desc)->triangle_count;
    FILE *stream = fopen("ball.stl", "wb");
    assert_non_null(stream);

    free_bytes = triangle_bytes - 1;
    assert_null(
        floret_mesh_export(renderer, scene, &desc, stream, "ball.stl", FLORET_MESH_STL, &err));
    assert_int_equal(err.status, FLORET_FAILED);
    CHECK_CONTAINS(err.message, "cannot write ball.stl");
    CHECK_CONTAINS(err.message, "the disk has only");
    assert_int_equal(ftell(stream), 0);

    free_bytes = 84 + triangle_bytes;
    floret_mesh *written =
        floret_mesh_export(renderer, scene, &desc, stream, "ball.stl", FLORET_MESH_STL, &err);
    OK(written);
    assert_int_equal(ftell(stream), 84 + triangle_bytes);
    floret_mesh_destroy(&written);
    fclose(stream);
}

#define CHECK_NO_MESH(scene, part, ...)                                                            \
    CHECK_REFUSED(floret_mesh_create(renderer, scene, &FLORET_MESH_DESC(__VA_ARGS__), &err), part)

TEST(what_cannot_be_meshed_is_refused_with_its_cause)
{
    CHECK_NO_MESH(test_field(CONSTANT), "is empty", .resolution = 16);
    CHECK_NO_MESH(test_field(NEVER_ZERO), "is empty", .resolution = 16);
    CHECK_NO_MESH(test_field(INSIDE_OUT), "has no end", .resolution = 16);
    CHECK_NO_MESH(
        scene_of_json("'objects': [{'formula': 'sphere'}, {'name': 'floor', 'formula': 'plane'}]",
                      ""),
        "\"floor\" has no end", .resolution = 16);
    CHECK_NO_MESH(test_field(CONSTANT), "sees no surface", .bounds = FLORET_BOUNDS_VIEW);
    CHECK_NO_MESH(test_field(NESTED), "give it a real3", BOX({1, 0, 0}, {1 + 1e-6, 1e-6, 1e-6}));
    const floret_scene *sphere = formula("sphere");
    CHECK_NO_MESH(sphere, "mesh is empty", .resolution = 16, BOX({2, 2, 2}, {3, 3, 3}));
    CHECK_NO_MESH(sphere, "resolution: found 100000", .resolution = 100000);
    CHECK_NO_MESH(sphere, "y runs from 1 to 0", BOX({0, 1, 0}, {1, 0, 1}));
    CHECK_NO_MESH(sphere, "z runs from", BOX({0, 0, NAN}, {1, 1, 1}));
    CHECK_NO_MESH(sphere, "too far out", BOX({0, 0, 0}, {1e30, 1, 1}));
    CHECK_NO_MESH(sphere, "thick along z", BOX({-1, -1, 0}, {1, 1, 1e-9}));
    CHECK_NO_MESH(sphere, "needs a size", .thickness_mm = 1);
    CHECK_NO_MESH(sphere, "thickness: found 9", .size_mm = 20, .thickness_mm = 9);
    CHECK_NO_MESH(sphere, "offset", .has_offset = true, .offset = NAN);
    floret_mesh_destroy(&last_mesh);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_has_its_volume_and_area_and_faces_outwards),
        cmocka_unit_test(a_box_keeps_its_corners_however_it_is_turned),
        cmocka_unit_test(a_torus_has_genus_one_and_a_sponge_its_volume),
        cmocka_unit_test(every_builtin_formula_gives_a_manifold),
        cmocka_unit_test(random_fields_give_manifolds_across_the_borders_of_bricks),
        cmocka_unit_test(an_estimator_that_overshoots_still_gives_a_closed_mesh),
        cmocka_unit_test(an_estimate_that_is_no_true_distance_still_gives_the_whole_shape),
        cmocka_unit_test(a_thickness_below_a_cell_keeps_a_wire_in_one_piece),
        cmocka_unit_test(bounds_cut_the_solid_with_flat_caps),
        cmocka_unit_test(a_field_without_an_inside_is_meshed_at_an_offset),
        cmocka_unit_test(objects_and_booleans_have_their_shapes_and_colours),
        cmocka_unit_test(a_deep_view_is_meshed_in_doubles_about_its_own_middle),
        cmocka_unit_test(dust_and_hollows_go_with_all_that_they_hold),
        cmocka_unit_test(a_print_stands_upright_with_its_size_and_thickness),
        cmocka_unit_test(simplifying_keeps_the_shape_and_a_manifold),
        cmocka_unit_test(a_mesh_can_be_stopped_and_is_the_same_in_every_run),
        cmocka_unit_test(
            a_file_that_the_disk_has_no_room_for_is_refused_before_any_of_it_is_written),
        cmocka_unit_test(what_cannot_be_meshed_is_refused_with_its_cause),
    };
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    return RUN_GPU_TESTS(tests);
}
