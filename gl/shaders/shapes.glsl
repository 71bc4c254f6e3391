// Half-Lambert shading through a ramp.

uniform sampler2D surface; // the normal's x and y, the shapes' cover, and the grey behind them
uniform vec3 light;

out vec4 pixel;

vec4 surfaceAt(ivec2 at) {
    return texelFetch(surface, min(at, textureSize(surface, 0) - 1), 0);
}

float shade(vec4 texel) {
    vec2 n = 2.0 * texel.xy - 1.0;
    return 0.5 + 0.5 * dot(light, vec3(n, sqrt(max(1.0 - dot(n, n), 0.0))));
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec4 here = surfaceAt(at);
    pixel = vec4(here.aaa, 1.0);
    if (here.b > 0.0) {
        // A step in the ramp is smoothed by reading it four times across the change that the pixel
        // spans. The limit keeps one surface's shade from spreading over another's edge.
        float t = shade(here);
        float spread = min(abs(shade(surfaceAt(at + ivec2(1, 0))) - t) + abs(shade(surfaceAt(at + ivec2(0, 1))) - t), 0.04);
        vec4 sum = readRow(t - 0.375 * spread) + readRow(t - 0.125 * spread)
                 + readRow(t + 0.125 * spread) + readRow(t + 0.375 * spread);
        pixel.rgb = mix(pixel.rgb, showRow(0.25 * sum.rgb), here.b);
    }
}
