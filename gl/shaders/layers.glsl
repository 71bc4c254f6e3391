// Sends each instance to its layer of the volume that is drawn on.

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

flat in int instance[];
flat out int blue;

void main() {
    for (int i = 0; i < 3; i++) {
        gl_Layer = instance[0];
        blue = instance[0];
        gl_Position = gl_in[i].gl_Position;
        EmitVertex();
    }
}
