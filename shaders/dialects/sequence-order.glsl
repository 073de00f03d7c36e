// Decides which step of a sequence takes each pass. Below this file, the host writes the calls of
// these functions for each step.
//
// A set of steps is a mask, with step 1 in the lowest bit. The order is the same for every point,
// so the lanes of a subgroup never diverge here. A table of all the passes would do as well, but
// lavapipe is many times slower at indexing one.

struct sequence_cursor {
    uint waiting;   // the steps that have yet to take their turn in this round
    int count;      // the passes of the present turn so far
    bool is_repeat; // the first round is over
};

// What is done with the orbit's point after a pass, as that pass's steps ask.
struct pass_rules {
    bool traps;   // the point counts for the orbit trap
    bool escapes; // the bailout is tested
    bool settles; // and so is whether the orbit has come to rest, as a Kleinian group's does
};

// Returns the set that holds only this step. `number` counts from 1.
uint bit_of(int number)
{
    return 1u << (number - 1);
}

// Adds a step to the sets that it belongs to in this pass. A step of zero passes takes no turn, and
// goes into `always` instead. step_in_turn describes the other two sets.
void note_step(bool may_run, int number, int passes, bool once, inout uint ready,
               inout uint repeating, inout uint always)
{
    uint bit = may_run ? bit_of(number) : 0u;
    always |= passes == 0 ? bit : 0u;
    ready |= passes > 0 ? bit : 0u;
    repeating |= once ? 0u : bit;
}

// Returns the step that takes this pass, or zero if none can. `ready` are those whose range holds
// the pass, and `repeating` those that return after the first round.
uint step_in_turn(sequence_cursor cursor, uint ready, uint repeating)
{
    // For constant parameters this folds, and a sequence of one step has no order to keep.
    if (bitCount(ready) == 1 && (ready & repeating) != 0u) return ready;
    uint left = ready & cursor.waiting;
    if (cursor.is_repeat) left &= repeating;
    if (left == 0u) left = ready & repeating;
    return left & -left; // the lowest bit
}

// Notes that `step`, whose turn lasts `passes`, has taken a pass. A step that was not waiting has
// started a new round.
void count_pass(inout sequence_cursor cursor, uint step, int passes)
{
    if ((step & cursor.waiting) == 0u) cursor.is_repeat = true;
    bool turn_ends = ++cursor.count >= passes;
    if (turn_ends) cursor.count = 0;
    cursor.waiting = turn_ends ? -step << 1 : -step; // -step is that bit, and all above it
}

// Below a weight of one, a step moves the point only part of the way. Direction and length are
// blended apart, so that the point does not pass near the origin.
void weigh_step(real4 before, inout floret_orbit orbit, real weight)
{
    if (weight >= 1.0) return;
    real4 after = real4(orbit.z, orbit.w), between = mix(before, after, weight);
    real size = length(between);
    if (size > 0.0) between *= mix(length(before), length(after), weight) / size;
    orbit.z = between.xyz;
    orbit.w = between.w;
}
