// One table's share of a blend.

uniform sampler3D table;
uniform float weight;

flat in int blue;
out vec4 node;

void main() {
    node = weight * texelFetch(table, ivec3(gl_FragCoord.xy, blue), 0);
}
