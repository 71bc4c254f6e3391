// One pass of looksmith_grade.gd. Its functions can be copied into shaders of your own.
// Every export writes this file again.
shader_type canvas_item;
render_mode unshaded;

uniform int lookup; // 0 the table, 1 its nearest blue tile, 2 curves
uniform float size = 32.0;
uniform bool dither;
uniform float opacity = 1.0;

// Up to four looks, with their shares. A saturation is three weights and an amount.
uniform vec4 shares = vec4(1.0, 0.0, 0.0, 0.0);
uniform sampler2D look0;
uniform sampler2D look1;
uniform sampler2D look2;
uniform sampler2D look3;
uniform vec4 saturation0;
uniform vec4 saturation1;
uniform vec4 saturation2;
uniform vec4 saturation3;

uniform int depth_mode; // 0 none, 1 far curves, 2 fade
uniform sampler2D depth_map : hint_black;
uniform sampler2D depth_curve;
uniform sampler2D far_curves;
uniform float far_saturation = 1.0;

uniform sampler2D mask : hint_white;
uniform vec2 mask_range = vec2(0.0, 1.0); // how much black and white are graded

// The centre of the texel that holds a value: 0 and 1 lie half a texel in from the edges.
vec3 looksmith_inset(vec3 c, float texels) {
	return (clamp(c, 0.0, 1.0) * (texels - 1.0) + 0.5) / texels;
}

vec3 looksmith_curves(sampler2D curves, vec3 c, vec4 saturation) {
	vec3 u = looksmith_inset(c, 256.0);
	vec3 curved = vec3(texture(curves, vec2(u.r, 0.5)).r, texture(curves, vec2(u.g, 0.5)).g, texture(curves, vec2(u.b, 0.5)).b);
	return clamp(mix(vec3(dot(curved, saturation.rgb)), curved, saturation.a), 0.0, 1.0);
}

vec3 looksmith_tile(sampler2D table, float side, vec3 c, float tile) {
	vec3 at = looksmith_inset(c, side);
	return texture(table, vec2((tile + at.r) / side, at.g)).rgb;
}

vec3 looksmith_table(sampler2D table, float side, vec3 c) {
	float blue = clamp(c.b, 0.0, 1.0) * (side - 1.0);
	float tile = min(floor(blue), side - 2.0);
	return mix(looksmith_tile(table, side, c, tile), looksmith_tile(table, side, c, tile + 1.0), blue - tile);
}

vec3 looksmith_table_mobile(sampler2D table, float side, vec3 c) {
	return looksmith_tile(table, side, c, floor(clamp(c.b, 0.0, 1.0) * (side - 1.0) + 0.5));
}

vec3 looksmith_depth(sampler2D curve, vec3 nearby, vec3 distant, float depth) {
	return mix(nearby, distant, texture(curve, vec2(looksmith_inset(vec3(depth), 256.0).x, 0.5)).r);
}

// Up to half a level of noise, to add before a lookup. pixel counts from the top left.
vec3 looksmith_dither(vec3 c, vec2 pixel) {
	vec3 period = vec3(103.0, 71.0, 97.0);
	vec3 phase = floor(mod(vec3(dot(floor(pixel), vec2(171.0, 231.0)) + 0.5), period));
	return clamp(c + (phase / period - 0.5) / 255.0, 0.0, 1.0);
}

vec3 look_up(sampler2D look, vec3 c, vec4 saturation, float share) {
	vec3 graded = vec3(0.0);
	if (share > 0.0) {
		if (lookup == 0) {
			graded = looksmith_table(look, size, c);
		} else if (lookup == 1) {
			graded = looksmith_table_mobile(look, size, c);
		} else {
			graded = looksmith_curves(look, c, saturation);
		}
	}
	return graded * share;
}

void fragment() {
	vec3 original = clamp(textureLod(SCREEN_TEXTURE, SCREEN_UV, 0.0).rgb, 0.0, 1.0);
	vec3 c = original;
	if (dither) {
		c = looksmith_dither(c, UV / SCREEN_PIXEL_SIZE);
	}
	vec3 graded = look_up(look0, c, saturation0, shares.x) + look_up(look1, c, saturation1, shares.y)
		+ look_up(look2, c, saturation2, shares.z) + look_up(look3, c, saturation3, shares.w);
	if (depth_mode != 0) {
		vec3 distant = c;
		if (depth_mode == 1) {
			distant = looksmith_curves(far_curves, c, vec4(0.2126, 0.7152, 0.0722, far_saturation));
		}
		graded = looksmith_depth(depth_curve, graded, distant, texture(depth_map, UV).r);
	}
	COLOR = vec4(mix(original, graded, mix(mask_range.x, mask_range.y, texture(mask, UV).r)), opacity);
}
