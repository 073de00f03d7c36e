/* The text of a small Shadertoy shader, for tests to put their own parts into. */
#ifndef FLORET_TESTS_SHADERS_H
#define FLORET_TESTS_SHADERS_H

/* The distance from p to a torus about the y axis, with radii of 1.2 and 0.4. */
#define RING "length(vec2(length(p.xz) - 1.2, p.y)) - 0.4"

/* Statements that make the ray of the pixel at `place`, which starts at `from` and runs along
 * `way`. The camera is at `eye` and looks at `target`, with `focal` half heights to its image
 * plane. It is left handed, as most are on Shadertoy. */
#define CAMERA(eye, target, focal)                                                                 \
    "vec3 from = " eye ", ahead = normalize(" target " - from);\n"                                 \
    "vec3 right = normalize(cross(vec3(0, 1, 0), ahead)), above = cross(ahead, right);\n"          \
    "vec2 s = (2.0 * place - iResolution.xy) / iResolution.y;\n"                                   \
    "vec3 way = normalize(s.x * right + s.y * above + " focal " * ahead);\n"
#define FIXED_CAMERA CAMERA("vec3(1, 2, -5)", "vec3(0.5, 0, 0)", "2.0")

/* Statements that march that ray and set `pixel`, to `colour` for a hit and to black for a miss.
 * Both arguments are expressions of the point p. */
#define MARCH(distance, colour)                                                                    \
    "vec3 p = from; pixel = vec4(0);\n"                                                            \
    "for (int i = 0; i < 200; i++) {\n"                                                            \
    "    float gap = " distance ";\n"                                                              \
    "    if (gap < 0.001) { pixel.rgb = " colour "; break; }\n"                                    \
    "    if (gap > 100.0) break;\n"                                                                \
    "    p += gap * way;\n"                                                                        \
    "}\n"

#define BEGIN_MAIN_IMAGE "void mainImage(out vec4 pixel, in vec2 place) {\n"
#define MAIN_IMAGE(body) BEGIN_MAIN_IMAGE body "}\n"
/* A whole mainImage that draws the surface in white, as the fixed camera sees it. */
#define MARCHES(distance) MAIN_IMAGE(FIXED_CAMERA MARCH(distance, "vec3(1)"))

#endif
