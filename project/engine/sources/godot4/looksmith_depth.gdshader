// Draws distance over the far plane's, for looksmith_depth.gd. Every export writes this file again.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_test_disabled, depth_draw_never, cull_disabled;

uniform sampler2D depths : hint_depth_texture, filter_nearest;
uniform float far = 4000.0;

void vertex() {
	POSITION = vec4(VERTEX.xy * 2.0, 1.0, 1.0);
}

void fragment() {
	vec3 clip = vec3(SCREEN_UV * 2.0 - 1.0, texture(depths, SCREEN_UV).r);
	if (OUTPUT_IS_SRGB) { // the Compatibility renderer, whose clip space runs from -1
		clip.z = clip.z * 2.0 - 1.0;
	}
	vec4 view = INV_PROJECTION_MATRIX * vec4(clip, 1.0);
	ALBEDO = vec3(-view.z / view.w / far);
	ALPHA = 1.0;
}
