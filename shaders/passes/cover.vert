// One triangle that covers the viewport, so that no diagonal seam splits subgroups. Clip space runs
// from -1 to 1, and corners at 3 put the long side just outside it.
void main()
{
    float x = gl_VertexIndex == 1 ? 3.0 : -1.0;
    float y = gl_VertexIndex == 2 ? 3.0 : -1.0;
    gl_Position = vec4(x, y, 0.0, 1.0);
}
