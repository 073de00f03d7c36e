// All that lies below z = 0. The distance is exact.

float de(real3 p)
{
    return float(p.z);
}
