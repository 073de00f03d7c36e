// A still life of smooth unions and cuts on a round plinth. The distance is a lower bound.
// @default camera.eye = 2.9, -3.7, 2.1
// @default camera.target = 0, 0, 0.3
// @default camera.fov = 38

uniform float blend = 0.25; // [0, 0.6] within [0, 1] The width of the smooth seams
uniform float hollow = 0.66; // [0, 0.8] within [0, 10] The radius of the ball cut from the cube

float floret_bounding_radius()
{
    return 2.3 + blend;
}

float de(vec3 p)
{
    // A rounded cube with a ball cut out of it, and a pearl in the hollow.
    vec3 in_cube = p - vec3(-0.65, -0.45, 0.55);
    float cube = floret_box(in_cube, vec3(0.48)) - 0.07;
    cube = floret_smooth_difference(cube, length(in_cube) - hollow, 0.06);
    float pearl = length(in_cube) - 0.33;

    // A ring and two drops, which melt into the plinth.
    vec3 in_ring = p - vec3(0.55, 0.7, 0.72);
    float ring = floret_torus(in_ring.xzy, 0.58, 0.14);
    float drops = floret_smooth_union(length(p - vec3(0.95, -0.6, 0.3)) - 0.34,
                                      length(p - vec3(0.6, -1.1, 0.16)) - 0.2, blend);
    float plinth = floret_cylinder(p + vec3(0.0, 0.0, 0.12), 1.9, 0.07) - 0.05;
    float poured = floret_smooth_union(plinth, min(ring, drops), blend);

    // Each part has its own place in the gradient.
    float raised = smoothstep(0.0, 0.12, plinth);
    floret_trap = mix(1.0, ring < drops ? 0.05 : 0.5, raised);
    if (min(cube, pearl) < poured) floret_trap = cube < pearl ? 0.28 : 0.8;
    return min(poured, min(cube, pearl));
}
