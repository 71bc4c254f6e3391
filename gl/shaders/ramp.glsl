// A ramp's texels, from its stops.
//
// The stops texture is one list, in rows of 1024. It opens with two texels for each ribbon:
//     (first colour stop, how many, first alpha stop, how many), (blend space)
// and then has two for each stop:
//     (first column of its span, how far along the span that is, the step per column, midpoint),
//     (colour in the blend space or opacity, mode)

uniform sampler2D stops;
uniform int ribbons, rowHeight;

out vec4 texel;

const float stepMode = 1.0, smoothMode = 2.0;
const float linearSpace = 1.0, oklabSpace = 2.0;

vec4 item(int i) {
    return texelFetch(stops, ivec2(i & 1023, i >> 10), 0);
}

vec3 evaluate(int first, int count, float column) {
    int low = 0, high = count - 1;
    while (low < high) {
        int middle = (low + high + 1) >> 1;
        if (item(first + 2 * middle).x <= column) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    vec4 span = item(first + 2 * low);
    vec4 from = item(first + 2 * low + 1), to = item(first + 2 * min(low + 1, count - 1) + 1);
    if (column < span.x || from.w == stepMode) {
        return from.rgb;
    }
    float t = min(span.y + (column - span.x) * span.z, 1.0), mid = span.w;
    t = t < mid ? t / (2.0 * mid) : 0.5 + (t - mid) / max(2.0 * (1.0 - mid), 1e-9);
    if (from.w == smoothMode) {
        t = t * t * (3.0 - 2.0 * t);
    }
    return mix(from.rgb, to.rgb, t);
}

// The matrices are from Bjorn Ottosson's definition of Oklab (2021 revision).
vec3 oklabToLinear(vec3 lab) {
    vec3 cones = lab * mat3(1.0, 0.3963377774, 0.2158037573,
                            1.0, -0.1055613458, -0.0638541728,
                            1.0, -0.0894841775, -1.2914855480);
    return (cones * cones * cones) * mat3(4.0767416621, -3.3077115913, 0.2309699292,
                                          -1.2684380046, 2.6097574011, -0.3413193965,
                                          -0.0041960863, -0.7034186147, 1.7076147010);
}

vec4 ribbon(int i, float column) {
    ivec4 lists = ivec4(item(2 * i));
    float space = item(2 * i + 1).x;
    vec3 c = evaluate(lists.x, lists.y, column);
    if (space >= linearSpace) {
        c = fromLinear(space == oklabSpace ? oklabToLinear(c) : c);
    }
    return clamp(vec4(c, evaluate(lists.z, lists.w, column).r), 0.0, 1.0);
}

void main() {
    float column = floor(gl_FragCoord.x);
    int y = int(gl_FragCoord.y);
#ifdef MIXED
    int last = ribbons * rowHeight - 1, upper = y * (ribbons - 1) / last;
    float weight = float(y * (ribbons - 1) - upper * last) / float(last);
    vec4 a = ribbon(upper, column), b = ribbon(min(upper + 1, ribbons - 1), column);
    texel = mix(a, b, weight);
#ifdef MIX_LINEAR
    texel.rgb = fromLinear(mix(toLinear(a.rgb), toLinear(b.rgb), weight));
#endif
#else
    texel = ribbon(y / rowHeight, column);
#endif

#if defined(STORE_LINEAR)
    texel.rgb = toLinear(texel.rgb);
#elif defined(STORE_GAMMA)
    texel.rgb = pow(max(texel.rgb, 1e-9), vec3(2.2));
#endif
#ifdef BITS8
    texel = floor(texel * 255.0 + 0.5001) / 255.0; // halves go up, even when a float falls just short
#endif
}
