/* The built-in steps that make a whole pass, and the functions of reals that they use, against the
 * same mathematics in C's doubles. The GPU gives back only floats, so the shaders are sent the
 * expected answer and give back their error. */
#include "gpu.h"

#include <complex.h>
#include <dlfcn.h>
#include <vulkan/vulkan.h>

#define DEGREE (M_PI / 180)

typedef struct orbit {
    double z[4], c[4], derivative, colour;
    double radius; /* before this pass */
    int pass;
    const floret_scene *scene; /* whose parameters are read */
    size_t step;               /* counted from 1 */
} orbit;

/* ---- Parameters and vectors ---- */

typedef struct numbers {
    double at[4];
} numbers;

/* Returns the value of a parameter of the orbit's step. */
static numbers vector_of(const orbit *o, const char *name)
{
    char key[64];
    snprintf(key, sizeof key, "params.step%zu_%s", o->step, name);
    numbers value;
    OK(floret_scene_get_numbers(o->scene, key, value.at, &err));
    return value;
}

static double number_of(const orbit *o, const char *name)
{
    return vector_of(o, name).at[0];
}

static double radius_squared(const orbit *o)
{
    return dot(o->z, o->z) + o->z[3] * o->z[3];
}

static void place(orbit *o, double x, double y, double z)
{
    memcpy(o->z, (double[]){x, y, z}, sizeof(double[3]));
}

static void shift(orbit *o, double factor, numbers by)
{
    for (int i = 0; i < 3; i++)
        o->z[i] += factor * by.at[i];
}

static void magnify(orbit *o, double factor)
{
    for (int i = 0; i < 4; i++)
        o->z[i] *= factor;
    o->derivative *= fabs(factor);
}

static void turn_about(orbit *o, int axis, double degrees)
{
    double *a = &o->z[(axis + 1) % 3], *b = &o->z[(axis + 2) % 3];
    double complex turned = (*a + I * *b) * cexp(I * degrees * DEGREE);
    *a = creal(turned);
    *b = cimag(turned);
}

static void turn(orbit *o, numbers degrees)
{
    for (int axis = 0; axis < 3; axis++)
        turn_about(o, axis, degrees.at[axis]);
}

static void turn_back(orbit *o, numbers degrees)
{
    for (int axis = 2; axis >= 0; axis--)
        turn_about(o, axis, -degrees.at[axis]);
}

/* Mirrors a coordinate that is beyond the limit, as a box fold does. Returns whether it was. */
static bool fold(double *x, double limit, double value)
{
    if (fabs(*x) <= limit) return false;
    *x = copysign(value, *x) - *x;
    return true;
}

static double sphere_factor(const orbit *o, double inner, double outer)
{
    return outer * outer / fmin(fmax(radius_squared(o), inner * inner), outer * outer);
}

/* ---- One pass of each step, without the point that is added after it ---- */

static void aexion(orbit *o)
{
    if (o->pass == 0) {
        double x = o->z[0], y = o->z[1], z = o->z[2];
        double lifted[4] = {x + y + z, z - x - y, y - x - z, x - y - z};
        for (int i = 0; i < 4; i++)
            o->z[i] = o->c[i] = fabs(lifted[i]) + number_of(o, "shift");
    }
    double x = o->z[0], y = o->z[1], z = o->z[2], w = o->z[3];
    double squared[4] = {x * x - y * y + 2 * z * w, y * y - x * x + 2 * z * w,
                         z * z - w * w + 2 * x * y, w * w - z * z + 2 * x * y};
    for (int i = 0; i < 4; i++)
        o->z[i] = squared[i] + o->c[i];
    double blend = number_of(o, "derivative_blend");
    double stretch = (1 - blend) * 1.1 * o->radius + blend * sqrt(radius_squared(o)) / o->radius;
    o->derivative = 2 * stretch * o->derivative + number_of(o, "derivative_shift");
}

/* Doubles the longitude, and the latitude with a change of sign. */
static void square_angles(orbit *o)
{
    double size = dot(o->z, o->z), longitude = 2 * atan2(o->z[1], o->z[0]);
    double latitude = -2 * asin(o->z[2] / sqrt(size));
    place(o, size * cos(latitude) * cos(longitude), size * cos(latitude) * sin(longitude),
          size * sin(latitude));
}

static void square_bulb(orbit *o)
{
    square_angles(o);
    o->derivative *= 2 * o->radius;
}

static void box_fold_bulb(orbit *o)
{
    for (int i = 0; i < 3; i++)
        fold(&o->z[i], number_of(o, "limit"), 2 * number_of(o, "limit"));
    magnify(o, 2 * sphere_factor(o, 0.5, 1));
    o->derivative /= 2; /* Only the sphere fold counts, since the estimate is numeric. */
    square_angles(o);
    o->z[2] *= number_of(o, "stretch");
}

static void bristorbrot(orbit *o)
{
    double x = o->z[0], y = o->z[1], z = o->z[2];
    place(o, x * x - y * y - z * z, y * (2 * x - z), z * (2 * x + y));
    o->derivative *= 2 * o->radius;
}

static void folds(orbit *o)
{
    for (int i = 0; number_of(o, "box") != 0 && i < 3; i++)
        if (fold(&o->z[i], number_of(o, "limit"), number_of(o, "value"))) o->colour *= 0.9;
    double factor = sphere_factor(o, number_of(o, "min_radius"), number_of(o, "fixed_radius"));
    if (number_of(o, "sphere") == 0 || factor == 1) return;
    magnify(o, factor);
    o->colour *= 0.9;
}

static void hypercomplex(orbit *o)
{
    double x = o->z[0], y = o->z[1], z = o->z[2], w = o->z[3];
    place(o, x * x - y * y - z * z - w * w, 2 * (x * y - z * w), 2 * (x * z - y * w));
    o->z[3] = 2 * (x * w - y * z);
    o->derivative *= 2 * o->radius;
}

static numbers of_mirror(const orbit *o, const char *name, int mirror)
{
    char numbered[32];
    snprintf(numbered, sizeof numbered, "%s_%d", name, mirror);
    return vector_of(o, numbered);
}

static void kaleidoscope(orbit *o)
{
    static const char *const absolutes[] = {"abs_x", "abs_y", "abs_z"};
    for (int i = 0; i < 3; i++)
        if (number_of(o, absolutes[i]) != 0) o->z[i] = fabs(o->z[i]);
    for (int mirror = 1; mirror <= 9; mirror++) {
        numbers normal = of_mirror(o, "normal", mirror);
        double length = sqrt(dot(normal.at, normal.at));
        if (length == 0) continue;
        turn(o, of_mirror(o, "turn", mirror));
        double height = dot(o->z, normal.at) / length - of_mirror(o, "distance", mirror).at[0];
        shift(o, -2 * fmin(height, 0) * of_mirror(o, "strength", mirror).at[0] / length, normal);
    }
    numbers offset = vector_of(o, "offset"), edge = vector_of(o, "edge");
    shift(o, -1, offset);
    turn(o, vector_of(o, "rotation"));
    shift(o, 1, offset);
    for (int i = 0; i < 3; i++)
        if (edge.at[i] > 0) o->z[i] = edge.at[i] - fabs(edge.at[i] - o->z[i]);
    double scale = number_of(o, "scale");
    magnify(o, scale);
    if (number_of(o, "sponge") != 0 && o->z[2] <= (scale - 1) * offset.at[2] / 2) offset.at[2] = 0;
    shift(o, 1 - scale, offset);
}

static void kleinian(orbit *o)
{
    if (number_of(o, "inverts") != 0 && o->pass == 0) {
        shift(o, 1, vector_of(o, "centre"));
        magnify(o, number_of(o, "ball") / radius_squared(o));
        shift(o, -1, vector_of(o, "centre"));
        shift(o, 1, vector_of(o, "shift"));
        o->derivative *= number_of(o, "caution");
    }
    double a = number_of(o, "height"), b = number_of(o, "shear");
    numbers cell = vector_of(o, "cell");
    o->z[0] = remainder(o->z[0], 2 * cell.at[0]);
    o->z[1] -= a * cell.at[1] * floor((o->z[1] - 1 + cell.at[1]) / (a * cell.at[1]));
    o->z[2] = remainder(o->z[2], 2 * cell.at[2]);
    double wave = ((b > 0) - (b < 0)) * sin(M_PI * (o->z[0] + b / 2) / cell.at[0]);
    if (o->z[1] >= a * (0.5 + 0.2 * wave)) place(o, -b - o->z[0], a - o->z[1], -o->z[2]);
    double squared = radius_squared(o);
    o->colour = fmin(o->colour, sqrt(squared + squared * squared));
    magnify(o, 1 / squared);
    place(o, o->z[0] - b, a - o->z[1], -o->z[2]);
}

/* Folds at one face of the Mandelbox, in that face's frame. Returns whether the point moved. */
static bool fold_face(orbit *o, int axis, bool is_upper)
{
    char name[16];
    snprintf(name, sizeof name, "%c_%s_turn", "xyz"[axis], is_upper ? "upper" : "lower");
    turn(o, vector_of(o, name));
    bool acts = (o->z[axis] > 0) == is_upper &&
                fold(&o->z[axis], number_of(o, "limit"), number_of(o, "value"));
    turn_back(o, vector_of(o, name));
    return acts;
}

static void mandelbox(orbit *o)
{
    for (int axis = 0; axis < 3; axis++)
        if (fold_face(o, axis, true) || fold_face(o, axis, false))
            o->colour += vector_of(o, "box_colour").at[axis];
    double inner = number_of(o, "min_radius");
    double factor = sphere_factor(o, inner, number_of(o, "fixed_radius"));
    if (factor != 1)
        o->colour +=
            number_of(o, radius_squared(o) < inner * inner ? "core_colour" : "shell_colour");
    shift(o, 1, vector_of(o, "offset"));
    magnify(o, factor);
    shift(o, -1, vector_of(o, "offset"));
    turn(o, vector_of(o, "rotation"));
    magnify(o, number_of(o, "scale"));
    o->derivative += 1;
}

static void mandelbulb(orbit *o)
{
    double power = number_of(o, "power"), size = pow(o->radius, power);
    double up = power * (asin(o->z[2] / o->radius) + number_of(o, "latitude_shift") * DEGREE);
    double around = power * (atan2(o->z[1], o->z[0]) + number_of(o, "longitude_shift") * DEGREE);
    place(o, size * cos(up) * cos(around), size * cos(up) * sin(around), size * sin(up));
    o->derivative = power * size / o->radius * o->derivative + 1;
}

static void menger_sponge(orbit *o)
{
    double x = fabs(o->z[0]), y = fabs(o->z[1]), z = fabs(o->z[2]);
    double most = fmax(x, fmax(y, z)), least = fmin(x, fmin(y, z));
    place(o, most, x + y + z - most - least, least);
    magnify(o, number_of(o, "scale"));
    shift(o, -2, (numbers){{1, 1, o->z[2] > 1}});
}

static void pseudo_kleinian(orbit *o)
{
    numbers size = vector_of(o, "size");
    for (int i = 0; i < 3; i++)
        fold(&o->z[i], size.at[i], 2 * size.at[i]);
    double factor = fmax(number_of(o, "ball") / radius_squared(o), 1);
    magnify(o, factor);
    o->derivative *= 1 + number_of(o, "caution") / factor;
    if (o->pass >= number_of(o, "first_turn") && o->pass < number_of(o, "end_of_turns"))
        turn(o, vector_of(o, "rotation"));
    shift(o, 1, vector_of(o, "offset"));
}

static void quaternion(orbit *o)
{
    double x = o->z[0], y = o->z[1], z = o->z[2];
    place(o, x * x - y * y - z * z, 2 * x * y, 2 * x * z);
    o->derivative *= 2 * o->radius;
}

static void xenodreambuie(orbit *o)
{
    double power = number_of(o, "power"), size = pow(o->radius, power);
    double down = acos(o->z[2] / o->radius) + number_of(o, "polar_shift") * DEGREE;
    if (fabs(down) > M_PI / 2) down = copysign(M_PI, down) - down;
    down *= power;
    double around = power * (atan2(o->z[1], o->z[0]) + number_of(o, "longitude_shift") * DEGREE);
    place(o, size * sin(down) * cos(around), size * sin(down) * sin(around), size * cos(down));
    o->derivative = fabs(power) * size / o->radius * o->derivative + 1;
}

/* ---- The comparison ---- */

/* Each step is tried with its defaults, and then with `varied`, in which the names lack
 * "params.stepN_". The second time, the point has the fourth coordinate `w`. */
static const struct step {
    const char *name;
    void (*pass)(orbit *o);
    double w;
    const char *varied;
} steps[] = {
    {"aexion", aexion, 0, "shift=-0.9 derivative_blend=0.3 derivative_shift=0.5"},
    {"box-fold-bulb", box_fold_bulb, 0.25, "limit=0.6 stretch=1.3 add_point=false"},
    {"bristorbrot", bristorbrot, 0, "add_point=false"},
    {"folds", folds, 0, "limit=0.6 value=1.1 min_radius=0.7 fixed_radius=1.2"},
    {"hypercomplex", hypercomplex, 0.25, "add_point=true"},
    {"kaleidoscope", kaleidoscope, 0.25,
     "scale=1.7 offset=0.9,0.4,0.6 rotation=10,-20,35 abs_x=true abs_z=true edge=0.8,0,0.9 "
     "sponge=true add_point=true normal_1=1,-1,0 distance_1=0.1 turn_1=5,10,15 normal_2=1,0,-2 "
     "strength_2=0.8 normal_3=0,1,-1 turn_3=0,40,0 normal_4=-1,2,1 distance_4=0.3 normal_5=0,-1,0 "
     "normal_6=1,1,-3 strength_6=1.2 normal_7=-1,0,0 turn_7=-100,0,170 normal_8=0,0,-1 "
     "distance_8=-0.2 normal_9=2,-1,1 distance_9=0.2 strength_9=0.9 turn_9=30,0,0"},
    {"kleinian", kleinian, 0,
     "height=1.9 shear=-0.3 cell=0.9,1.1,0.7 inverts=true centre=0.1,-1,0.2 ball=0.8 "
     "shift=0.3,0.1,0 caution=1.5"},
    {"mandelbox", mandelbox, 0.25,
     "scale=-1.7 limit=0.6 value=1.1 min_radius=0.7 fixed_radius=1.2 offset=0.1,-0.2,0.3 "
     "rotation=10,-20,35 x_upper_turn=0,10,5 x_lower_turn=5,-15,0 y_upper_turn=12,0,7 "
     "y_lower_turn=0,3,-9 z_upper_turn=-8,14,0 z_lower_turn=20,6,1 core_colour=0.4"},
    {"mandelbulb", mandelbulb, 0.25, "power=3.3 longitude_shift=25 latitude_shift=-40"},
    {"menger-sponge", menger_sponge, 0.25, "scale=2.6 add_point=true"},
    {"pseudo-kleinian", pseudo_kleinian, 0.25,
     "size=0.6,0.8,0.9 ball=1.1 rotation=10,-20,35 first_turn=1 offset=0.1,-0.2,0.3 caution=0.1"},
    {"quaternion", quaternion, 0, "add_point=false"},
    {"square-bulb", square_bulb, 0, "add_point=false"},
    {"xenodreambuie", xenodreambuie, 0.25, "power=3.3 longitude_shift=25 polar_shift=-40"},
};

/* The second pass shows that the first left the orbit's state right. */
enum { PASSES = 2 };

/* The judge runs after the step in each pass. Its estimate is one, plus the largest of the orbit's
 * errors as a share of its tolerance. The derivative and the colour sum are always floats.
 * Adding one lets the test tell a perfect orbit from a NaN, which gives zero. */
static const char judge[] =
    "// @estimate own\n"
    "uniform real4 point = real4(0);\nuniform vec2 rest = vec2(1);\nuniform float tolerance = 1;\n"
    "void apply(inout floret_orbit orbit) {\n"
    "  float miss = float(distance(real4(orbit.z, orbit.w), point) / max(length(point), 1.0));\n"
    "  vec2 others = abs(vec2(orbit.derivative, floret_state.colour) / rest - 1.0);\n"
    "  floret_state.estimate = 1.0 + max(miss / tolerance, max(others.x, others.y) / 1e-3); }";

/* All the steps are in one sequence, and so in one shader. Only that at `index` is unmuted. */
static floret_scene *scene_of_step(size_t index)
{
    char json[2048] = "'formula': {'sequence': [";
    for (size_t i = 0; i < LENGTH(steps); i++)
        snprintf(json + strlen(json), sizeof json - strlen(json), "{'step': '%s', 'muted': %s}, ",
                 steps[i].name, i == index ? "false" : "true");
    snprintf(json + strlen(json), sizeof json - strlen(json),
             "{'step': 'judge.glsl', 'passes': 0, 'escapes': false}]}, "
             "'params': {'iterations': %d, 'derivative': 'analytic', 'max_estimate': 1e9}",
             PASSES);
    write_text("judge.glsl", judge);
    return scene_of_json(json, "");
}

/* Gives a step its second set of parameters. */
static void vary(floret_scene *scene, size_t index)
{
    set_keys(scene, "params.w=%g", steps[index].w);
    for (const char *at = steps[index].varied; *at; at += strspn(at, " ")) {
        int length = (int)strcspn(at, " ");
        set_keys(scene, "params.step%zu_%.*s", index + 1, length, at);
        at += length;
    }
}

/* Returns the orbit that the step should leave after all the passes. */
static orbit follow_orbit(const floret_scene *scene, size_t index, const double start[4])
{
    orbit o = {.derivative = 1, .colour = 1, .scene = scene, .step = index + 1};
    memcpy(o.z, start, sizeof o.z);
    memcpy(o.c, start, sizeof o.c);
    bool may_add = steps[index].pass != aexion && steps[index].pass != folds;
    bool adds = may_add && number_of(&o, "add_point") != 0;
    for (; o.pass < PASSES; o.pass++) {
        o.radius = sqrt(radius_squared(&o));
        steps[index].pass(&o);
        for (int i = 0; adds && i < 4; i++)
            o.z[i] += o.c[i];
    }
    return o;
}

/* `tolerance` is for the orbit's last point, as a share of its length if that is above one. */
static void check_steps(double tolerance)
{
    const int count = 12; /* of points, for each set of parameters */
    const size_t last = LENGTH(steps) + 1;
    for (size_t index = 0; index < LENGTH(steps); index++) {
        floret_scene *scene = scene_of_step(index);
        for (int trial = 0; trial < 2 * count; trial++) {
            if (trial == count) vary(scene, index);
            double start[4] = {[3] = trial < count ? 0 : steps[index].w};
            double reach = trial % 2 ? 0.6 : 1.3; /* to be within the folds, and beyond them */
            orbit o;
            do { /* A high power can throw a point beyond the range of floats. */
                for (int i = 0; i < 3; i++)
                    start[i] = random_between(-reach, reach);
                o = follow_orbit(scene, index, start);
            } while (radius_squared(&o) > 1e12);
            OK(floret_scene_set_numbers(scene, "camera.eye", start, 3, &err));
            set_keys(scene,
                     "params.step%zu_point=%.17g,%.17g,%.17g,%.17g params.step%zu_rest=%.9g,%.9g "
                     "params.step%zu_tolerance=%g",
                     last, o.z[0], o.z[1], o.z[2], o.z[3], last, o.derivative, o.colour, last,
                     tolerance);
            double error = estimate_at_eye(scene) - 1;
            CHECK(error > -1e-6 && error < 1, "in trial %d, %s is out by %g tolerances", trial,
                  steps[index].name, error);
        }
    }
}

TEST(each_step_follows_its_mathematics_in_doubles)
{
    check_steps(1e-12);
}

/* floret_evaluate uses floats only on a device that has no doubles, so this takes the place of the
 * Vulkan loader's function and can hide them. A render in floats would take much longer to compile.
 */
static bool hides_doubles;

__attribute__((visibility("default"))) void
vkGetPhysicalDeviceFeatures(VkPhysicalDevice device, VkPhysicalDeviceFeatures *features)
{
    void *loader = dlopen("libvulkan.so.1", RTLD_NOW);
    ((PFN_vkGetPhysicalDeviceFeatures)dlsym(loader, __func__))(device, features);
    dlclose(loader);
    if (hides_doubles) features->shaderFloat64 = VK_FALSE;
}

static int reopen_gpu(void **state, bool without_doubles)
{
    close_gpu(state);
    hides_doubles = without_doubles;
    return open_gpu(state);
}

static int hide_doubles(void **state)
{
    return reopen_gpu(state, true);
}

static int show_doubles(void **state)
{
    return reopen_gpu(state, false);
}

TEST(each_step_follows_its_mathematics_in_floats)
{
    assert_false(floret_renderer_device(renderer)->has_doubles);
    check_steps(1e-3);
}

/* ---- Functions of reals ---- */

/* The shader subtracts `expected` in doubles, so the float that it returns is the error alone. */
static void check_function(floret_scene *scene, const char *name, double a, double b,
                           double expected, double tolerance)
{
    set_keys(scene, "params.function=%s params.a=%.17g params.b=%.17g params.expected=%.17g", name,
             a, b, expected);
    double error = estimate_at_eye(scene);
    CHECK(fabs(error) <= tolerance, "%s of %.17g and %.17g is out by %g", name, a, b, error);
}

TEST(the_functions_of_reals_have_the_digits_of_doubles)
{
    floret_scene *scene = scene_of_glsl(
        "uniform int function = 0; // choice[cos, sin, atan, asin, exp, log, power]\n"
        "uniform real a = 0.0, b = 0.0, expected = 0.0;\n"
        "float de(real3 p) {\n"
        "  real all[] = real[](floret_cos(a), floret_sin(a), floret_atan(a, b), floret_asin(a),\n"
        "                      floret_exp(a), floret_log(a), floret_power(a, b));\n"
        "  return float(all[function] - expected); }",
        "");
    const double few_digits = 1e-15;
    for (int i = 0; i < 40; i++) {
        double a = random_between(-30, 30), b = random_between(-4, 4), size = exp(a);
        /* Reducing an argument to a small range costs about its own last digit. */
        double reduced = few_digits * fmax(fabs(a) / 4, 1);
        check_function(scene, "cos", a, 0, cos(a), reduced);
        check_function(scene, "sin", a, 0, sin(a), reduced);
        check_function(scene, "atan", a, b, atan2(a, b), few_digits);
        check_function(scene, "asin", a / 30, 0, asin(a / 30), few_digits);
        check_function(scene, "exp", a, 0, size, reduced * size);
        check_function(scene, "log", size, 0, log(size), reduced);
        double power = pow(fabs(a), b); /* The logarithm's error is multiplied by the exponent. */
        check_function(scene, "power", fabs(a), b, power, 8 * few_digits * power);
    }
    static const struct {
        const char *name;
        double a, b, expected;
    } edges[] = {{"atan", 0, 0, 0},
                 {"atan", 0, -1, M_PI},
                 {"atan", -1, 0, -M_PI_2},
                 {"asin", 1, 0, M_PI_2},
                 {"asin", -1.001, 0, -M_PI_2},
                 {"exp", 0, 0, 1},
                 {"exp", -1e4, 0, 0},
                 {"log", 1, 0, 0},
                 {"power", 0, 0, 1},
                 {"power", 0, 2.5, 0},
                 {"power", -0.5, 3, -0.125},
                 {"power", -0.5, 4, 0.0625},
                 {"power", -2, -1, -0.5},
                 {"power", -3, 2, 9},
                 {"power", -3, 1, -3}};
    for (size_t i = 0; i < LENGTH(edges); i++)
        check_function(scene, edges[i].name, edges[i].a, edges[i].b, edges[i].expected, few_digits);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_follows_its_mathematics_in_doubles),
        cmocka_unit_test_setup_teardown(each_step_follows_its_mathematics_in_floats, hide_doubles,
                                        show_doubles),
        cmocka_unit_test(the_functions_of_reals_have_the_digits_of_doubles),
    };
    return RUN_GPU_TESTS(tests);
}
