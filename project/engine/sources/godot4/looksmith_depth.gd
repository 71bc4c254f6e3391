# A picture of the camera's depth for looksmith_grade.gd, because 2D shaders cannot read the depth
# buffer. It takes render layer 20 for itself. Every export writes this file again.
extends SubViewport

const LAYER = 1 << 19

var _camera := Camera3D.new()


func _ready() -> void:
	use_hdr_2d = true # keeps the values linear, and finer than 8 bits
	render_target_update_mode = UPDATE_ALWAYS
	_camera.environment = Environment.new()
	_camera.attributes = CameraAttributesPractical.new()
	var screen := MeshInstance3D.new()
	screen.mesh = QuadMesh.new()
	screen.material_override = ShaderMaterial.new()
	screen.material_override.shader = preload("looksmith_depth.gdshader")
	screen.material_override.render_priority = Material.RENDER_PRIORITY_MAX
	screen.layers = LAYER
	screen.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	screen.extra_cull_margin = 16384.0
	_camera.add_child(screen)
	add_child(_camera)
	_camera.current = true
	RenderingServer.frame_pre_draw.connect(_follow)


func _follow() -> void:
	var seen: Camera3D = get_parent().get_viewport().get_camera_3d() if is_inside_tree() else null
	if not seen:
		return
	size = Vector2i(get_parent().get_viewport().get_visible_rect().size)
	seen.cull_mask &= ~LAYER
	_camera.cull_mask = seen.cull_mask | LAYER
	for property in ["projection", "keep_aspect", "fov", "size", "frustum_offset", "near", "far"]:
		_camera.set(property, seen.get(property))
	_camera.global_transform = seen.get_camera_transform()
	_camera.force_update_transform()
	_camera.get_child(0).material_override.set_shader_parameter("far", seen.far)
