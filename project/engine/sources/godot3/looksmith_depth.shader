// Draws distance over the far plane's, for looksmith_depth.gd. Every export writes this file again.
shader_type spatial;
render_mode unshaded, depth_test_disable, depth_draw_never, cull_disabled;

uniform float far = 100.0;

void vertex() {
	POSITION = vec4(VERTEX.xy * 2.0, 0.0, 1.0);
}

void fragment() {
	vec4 view = INV_PROJECTION_MATRIX * vec4(vec3(SCREEN_UV, texture(DEPTH_TEXTURE, SCREEN_UV).r) * 2.0 - 1.0, 1.0);
	ALBEDO = vec3(-view.z / view.w / far);
	ALPHA = 1.0;
}
