// One pass of looksmith_grade.gd. Every export writes this file again.
shader_type canvas_item;
render_mode unshaded;

#include "looksmith.gdshaderinc"

uniform sampler2D screen : hint_screen_texture, filter_nearest;
uniform bool linear_screen; // the viewport uses HDR 2D
uniform int lookup; // 0 the table, 1 its nearest blue tile, 2 curves
uniform float size = 32.0;
uniform bool dither;
uniform float opacity = 1.0;

// Up to four looks, with their shares. A saturation is three weights and an amount.
uniform vec4 shares = vec4(1.0, 0.0, 0.0, 0.0);
uniform sampler2D look0 : filter_linear, repeat_disable;
uniform sampler2D look1 : filter_linear, repeat_disable;
uniform sampler2D look2 : filter_linear, repeat_disable;
uniform sampler2D look3 : filter_linear, repeat_disable;
uniform vec4 saturation0;
uniform vec4 saturation1;
uniform vec4 saturation2;
uniform vec4 saturation3;

uniform int depth_mode; // 0 none, 1 far curves, 2 fade
uniform sampler2D depth_map : hint_default_black, filter_linear, repeat_disable;
uniform sampler2D depth_curve : filter_linear, repeat_disable;
uniform sampler2D far_curves : filter_linear, repeat_disable;
uniform float far_saturation = 1.0;

uniform sampler2D mask : hint_default_white, filter_linear, repeat_disable;
uniform vec2 mask_range = vec2(0.0, 1.0); // how much black and white are graded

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
	vec3 original = clamp(textureLod(screen, SCREEN_UV, 0.0).rgb, 0.0, 1.0);
	if (linear_screen) {
		original = looksmith_encode(original);
	}
	vec3 c = original;
	if (dither) {
		c = looksmith_dither(c, FRAGCOORD.xy);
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
	graded = mix(original, graded, mix(mask_range.x, mask_range.y, texture(mask, UV).r));
	COLOR = vec4(linear_screen ? looksmith_decode(graded) : graded, opacity);
}
