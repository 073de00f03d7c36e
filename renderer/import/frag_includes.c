/* Which includes of a .frag file are read. Floret takes the place of a standard tracer, so its file
 * never is. A standard library is read if the user has it, and else frag-library.glsl stands in for
 * it. */
#include "import/frag_reader.h"

/* Each list has the starts of files' names. */
static const char *const standard_tracers[] = {"DE-Raytracer",
                                               "Soft-Raytracer",
                                               "Fast-Raytracer",
                                               "DE-Kn2.frag",
                                               "DE-Kn2cr11",
                                               "IBL-",
                                               "Sky-Pathtracer",
                                               "Path-Raytracer",
                                               "Subblue-Raytracer",
                                               "Montecarlo-DE",
                                               "3D.frag",
                                               "3DKn",
                                               NULL};
static const char *const renderers_2d[] = {"2D.frag", "2D-HP", "2DJulia", "Progressive2D", NULL};
static const char *const standard_libraries[] = {
    "Math",         "Complex",      "QuilezLib", "Classic-Noise",
    "Ashima-Noise", "ColorPalette", "Sunsky",    "Shadertoy",
    "BufferShader", "DepthBuffer",  "ZBuffer",   "DE-Kn",
    "SoC",          "Brute",        "IQ-Clouds", NULL};

static bool starts_with_any(const char *name, const char *const *starts)
{
    for (; *starts; starts++)
        if (starts_with_ignoring_case(name, *starts)) return true;
    return false;
}

static bool is_skipped(const char *file, bool exists)
{
    if (starts_with_any(file, standard_tracers)) return true;
    if (exists) return false;
    return contains_ignoring_case(file, "tracer") || starts_with_any(file, standard_libraries);
}

static bool is_tracer(const char *file)
{
    return starts_with_any(file, standard_tracers) || contains_ignoring_case(file, "tracer") ||
           starts_with_ignoring_case(file, "DE-Kn");
}

/* The name of a file that is not read still tells how the scene was lit, and what is lost. */
static void note_skipped(frag_reader *reader, const char *name, const char *file)
{
    if (is_tracer(file) && !reader->tracer_name[0]) {
        snprintf(reader->tracer_name, sizeof reader->tracer_name, "%s", name);
        reader->tracer_line = source_line_count(&reader->formula->own.source) + 1;
    }
    if (starts_with_ignoring_case(file, "Soft-")) reader->tracer = FRAG_SOFT;
    if (starts_with_ignoring_case(file, "Fast-")) reader->tracer = FRAG_FAST;
    if (starts_with_ignoring_case(file, "IBL-") || contains_ignoring_case(file, "path"))
        formula_leave_out(reader->formula, "its tracer's sky and bounced light");
    if (contains_ignoring_case(file, "Slicer"))
        formula_leave_out(reader->formula, "the slicing plane");
}

const char *frag_replace_include(void *user, const char *name, bool exists)
{
    frag_reader *reader = user;
    const char *file = reference_file_part(name);
    if (starts_with_ignoring_case(file, "DE-Kn")) reader->tracer = FRAG_KNIGHTY;
    if (starts_with_any(file, renderers_2d)) {
        reader->why_no_estimator = "it is a 2D scene";
        return "";
    }
    if (!is_skipped(file, exists)) return NULL;
    note_skipped(reader, name, file);
    bool is_linear = reader->tracer == FRAG_SOFT || reader->tracer == FRAG_FAST;
    return is_linear ? "#define FLORET_FRAG_LINEAR" : "";
}
