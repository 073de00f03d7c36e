// Weighted reservoir sampling (Chao 1982): it keeps one of the candidates that it is offered, each
// with a chance in proportion to its weight.
//
// One random number serves all the offers, and each stretches its rounding error too. After dozens
// of offers, two drivers may keep different candidates. Their noise then differs, but not its mean.
#ifndef FL_CORE_RESERVOIR_GLSL
#define FL_CORE_RESERVOIR_GLSL

struct fl_reservoir {
    float total;  // the sum of the weights so far
    float weight; // the weight of the candidate that is kept
    float u;      // a random number, which is stretched to be uniform again after each choice
};

fl_reservoir fl_empty_reservoir(float u)
{
    return fl_reservoir(0.0, 0.0, u);
}

// Offers a candidate with this weight, and returns whether it is now the one that is kept. The test
// has no division, so rounding cannot pass over the first candidate.
bool fl_reservoir_offer(inout fl_reservoir reservoir, float weight)
{
    if (!(weight > 0.0)) return false;
    float before = reservoir.total;
    reservoir.total += weight;
    float place = reservoir.u * reservoir.total;
    bool is_kept = place <= weight;
    // Stretch the side of the interval on which `place` fell back to the range from 0 to 1.
    reservoir.u = min((is_kept ? place : place - weight) / (is_kept ? weight : before), 1.0);
    if (is_kept) reservoir.weight = weight;
    return is_kept;
}

// Returns one over the probability with which the kept candidate was chosen, or zero if none was.
// Multiplied by this, the candidate is an unbiased estimate of the sum of all.
float fl_reservoir_factor(fl_reservoir reservoir)
{
    return reservoir.weight > 0.0 ? reservoir.total / reservoir.weight : 0.0;
}

#endif
