/* Where an object of a .fract file is, and how it is combined with the objects before it. */
#include "import/fract_parts.h"

double3 fract_unrotate(double3 v, double3 degrees)
{
    v = double3_turn(v, (double3){0, 0, 1}, -degrees.z * PI / 180);
    v = double3_turn(v, (double3){0, 1, 0}, -degrees.y * PI / 180);
    return double3_turn(v, (double3){1, 0, 0}, -degrees.x * PI / 180);
}

static double3 world_direction(fract_place outer, fract_place inner, double3 own)
{
    return fract_unrotate(fract_unrotate(own, inner.rotation), outer.rotation);
}

void fract_put_place(fract_draft *d, fract_place outer, fract_place inner)
{
    double3 x = world_direction(outer, inner, (double3){1, 0, 0});
    double3 y = world_direction(outer, inner, (double3){0, 1, 0});
    /* Find the Euler angles that turn the world's axes into x and y, starting with the last
     * rotation. If x points along z, any last rotation will do, since the first corrects it. */
    double3 angles = {0, atan2(-x.z, hypot(x.x, x.y)) * 180 / PI, atan2(x.y, x.x) * 180 / PI};
    y = fract_unrotate(y, angles);
    angles.x = atan2(y.z, y.y) * 180 / PI;
    /* Adding zero turns -0 into 0. */
    draft_vector(d, "rotation", double3_add(angles, (double3){0}));
    draft_vector(d, "position",
                 double3_add(outer.position, fract_unrotate(inner.position, outer.rotation)));
}

void fract_put_operator(fract_draft *d, int operator_number)
{
    bool is_first = json_array_size(json_object_get(d->lists, "objects")) == 1;
    if (is_first || operator_number == FRACT_UNION) return;
    if (operator_number == FRACT_INTERSECTION || operator_number == FRACT_SUBTRACTION)
        draft_text(d, "combine", operator_number == FRACT_SUBTRACTION ? "subtract" : "intersect");
    else
        draft_leave_out(d, "subtracting from a primitive (it is joined instead)");
}
