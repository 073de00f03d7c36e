#info A seed for the fuzzer
#define providesInit
#include "DE-Raytracer.frag"
#group Ball
// Its size
uniform float Size; slider[0,1,2] Locked
uniform vec3 Place; slider[(-1,-1,-1),(0,0,0),(1,1,1)]
uniform vec4 Tint; color[0,1,2,1,0.5,0] /* a */
uniform int Kind; menu[1,a;b]
uniform bool On; checkbox[true]
uniform sampler2D Skin; file[a.jpg]
void init() {}
float DE(vec3 p) { for (int i = 0; i < Kind; i++) p -= Place; return On ? length(p) - Size : Tint.x; }
#preset Default
Eye = 0,0,-4
FOV = 0.6
EnableFloor = true
Size1:InQuad:29:1:2:0:100:0.3:1:1.7:2:1
#endpreset
#preset KeyFrame.001
Eye = 1,0,-4
#endpreset
#preset KeyFrame.002
Up = 1,0,0
#endpreset
