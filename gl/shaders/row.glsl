// A ramp's row as a material reads it. It has been decoded, and filtered down to its height.

#ifdef ROW
uniform sampler2D row;
uniform float rowWidth;

vec4 readRow(float t) {
#ifdef ROW_CENTRED
    float at = clamp(t, 0.0, 1.0) * (rowWidth - 1.0) + 0.5;
#else
    float at = clamp(t, 0.0, 1.0) * rowWidth;
#endif
#ifdef ROW_NEAREST
    return texelFetch(row, ivec2(min(at, rowWidth - 1.0), 0), 0);
#else
    return textureLod(row, vec2(at / rowWidth, 0.5), 0.0);
#endif
}

vec3 showRow(vec3 value) {
#ifdef ROW_LINEAR
    return fromLinear(value);
#else
    return value;
#endif
}
#endif
