# Grades everything drawn below this CanvasLayer with the looks exported beside this script.
# For Godot 4.3 and later. Every export writes this file again: to change it, extend it.
extends CanvasLayer

signal faded

enum Lookup { TABLE, MOBILE, CURVES }

const SHADER = preload("looksmith_grade.gdshader")
const DepthView = preload("looksmith_depth.gd")
const SLOTS = 4 # looks in one pass of the shader

# The folder of looksmith.json, if it is not this script's.
@export_dir var folder := ""
# The name of a look. None is neutral.
@export var look := ""
@export var lookup := Lookup.TABLE
@export var dither := false
# Show the timeline at this hour instead of the look.
@export var day_cycle := false
@export_range(0, 24, 0.01) var hour := 12.0
# How long a whole day takes. 0 stops the clock.
@export var day_seconds := 0.0
# Weather names with their weights, from 0 to 1.
@export var weather := {}
# Red is graded and black is spared. A ViewportTexture will do.
@export var mask: Texture2D
@export_range(0, 1, 0.01) var mask_strength := 1.0
@export var mask_invert := false
# Distance for the looks that have depth, with white far.
@export var depth_map: Texture2D
# Take distance from the camera instead, at the cost of drawing the scene twice.
@export var camera_depth := false
# The doctor's chart, shown in place of the scene.
@export var chart: Texture2D

var _manifest := {}
var _looks := {}
var _textures := {}
var _passes := []
var _chart := TextureRect.new()
var _copy := BackBufferCopy.new()
var _depth_view: SubViewport
# A mix maps "look" or "look+weather" to its share. Whatever share is left over is neutral.
var _faded_from := {}
var _fade_seconds := 0.0
var _fade_left := 0.0


func _ready() -> void:
	add_to_group("looksmith")
	_chart.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	_cover_screen(_chart)
	_copy.copy_mode = BackBufferCopy.COPY_MODE_VIEWPORT
	add_child(_copy)
	reload()


# Reads looksmith.json again, and loads its textures now so that no fade waits for one.
func reload() -> void:
	var home: String = folder if folder else SHADER.resource_path.get_base_dir()
	var text := FileAccess.get_file_as_string(home.path_join("looksmith.json"))
	if text.is_empty():
		push_error("Looksmith: no looksmith.json in %s. An exported game needs *.json in its export filter." % home)
		return
	_manifest = JSON.parse_string(text)
	_looks.clear()
	for entry in _manifest.looks:
		_looks[entry.name] = entry
		var names := [entry.table, entry.curves]
		for sky in entry.get("weathers", []):
			_looks[entry.name + "+" + sky.name] = entry.duplicate()
			_looks[entry.name + "+" + sky.name].table = sky.table
			names.append(sky.table)
		if entry.has("depth"):
			names += [entry.depth.curve, entry.depth.far]
		for texture in names:
			_textures[texture] = load(home.path_join(texture))


# Fades from whatever is on screen, even part of another fade. No name fades to neutral.
func fade_to(new_look: String, seconds: float) -> void:
	_start_fade(seconds)
	look = new_look
	day_cycle = false


func fade_to_day(seconds: float) -> void:
	_start_fade(seconds)
	day_cycle = true


# Moves the clock and the fade on. It is called every frame.
func advance(seconds: float) -> void:
	if day_cycle and day_seconds > 0.0:
		hour = fposmod(hour + 24.0 * seconds / day_seconds, 24.0)
	if _fade_left > 0.0:
		_fade_left = maxf(0.0, _fade_left - seconds)
		if _fade_left == 0.0:
			faded.emit()


func _process(delta: float) -> void:
	advance(delta)
	_chart.texture = chart
	if camera_depth and not _depth_view:
		_depth_view = DepthView.new()
		add_child(_depth_view)
	elif _depth_view and not camera_depth:
		_depth_view.queue_free()
		_depth_view = null
	_show(_mix())


func _start_fade(seconds: float) -> void:
	_faded_from = _mix()
	_fade_seconds = maxf(seconds, 0.000001)
	_fade_left = _fade_seconds


func _mix() -> Dictionary:
	var mix := {}
	var old := _fade_left / _fade_seconds if _fade_left > 0.0 else 0.0
	for key in _faded_from:
		_add(mix, key, _faded_from[key] * old)
	if not day_cycle:
		_add(mix, look, 1.0 - old)
	elif _manifest and _manifest.timeline["keys"]:
		_add_day(mix, 1.0 - old)
	return mix


func _add(mix: Dictionary, key: String, share: float) -> void:
	if share > 0.0001 and _looks.has(key):
		mix[key] = mix.get(key, 0.0) + share


func _add_day(mix: Dictionary, share: float) -> void:
	var keys: Array = _manifest.timeline["keys"]
	var minute := fposmod(hour, 24.0) * 60.0
	var next := 0
	while next < keys.size() and keys[next].minute <= minute:
		next += 1
	var from: Dictionary = keys[next - 1]
	var to: Dictionary = keys[next % keys.size()]
	var along := fposmod(minute - from.minute, 1440.0) / maxf(1.0, fposmod(to.minute - from.minute, 1440.0))
	along = minf(along, 1.0)
	var sum := 0.0
	for sky in _manifest.timeline.weathers:
		sum += maxf(0.0, weather.get(sky.name, 0.0))
	for side in [[from.look, share * (1.0 - along)], [to.look, share * along]]:
		_add(mix, side[0], side[1] * (1.0 - sum))
		for sky in _manifest.timeline.weathers:
			_add(mix, side[0] + "+" + sky.name, side[1] * weather.get(sky.name, 0.0) / maxf(1.0, sum))


func _show(mix: Dictionary) -> void:
	var depth: Texture2D = _depth_view.get_texture() if _depth_view else depth_map
	var path := lookup
	var covered := 1.0
	var groups := {} # looks share a pass unless their depth differs
	for key in mix:
		if "+" in key and path == Lookup.CURVES:
			path = Lookup.TABLE # only tables hold weather
		var group: String = _looks[key].name if depth and not chart and _looks[key].has("depth") else ""
		groups[group] = groups.get(group, []) + [key]
		covered -= mix[key]
	var used := 0
	for group in groups:
		for first in range(0, groups[group].size(), SLOTS):
			var keys: Array = groups[group].slice(first, first + SLOTS)
			var material := _material(used)
			var share := _set_looks(material, keys, mix, path)
			# Each pass is laid over the ones before it, so the screen holds their running mean.
			covered += share
			material.set_shader_parameter("opacity", minf(1.0, share / covered))
			_set_maps(material, _looks[group].depth if group else {}, depth)
			used += 1
	for i in _passes.size():
		_passes[i].visible = i < used
	_copy.visible = used > 0


func _set_looks(material: ShaderMaterial, keys: Array, mix: Dictionary, path: int) -> float:
	var shares := Vector4.ZERO
	for i in keys.size():
		var entry: Dictionary = _looks[keys[i]]
		shares[i] = mix[keys[i]]
		material.set_shader_parameter("look%d" % i, _textures[entry.curves if path == Lookup.CURVES else entry.table])
		material.set_shader_parameter("saturation%d" % i, Vector4(entry.weights[0], entry.weights[1], entry.weights[2], entry.saturation))
	var sum := shares.x + shares.y + shares.z + shares.w
	material.set_shader_parameter("shares", shares / sum)
	material.set_shader_parameter("lookup", path)
	material.set_shader_parameter("size", _manifest["size"])
	material.set_shader_parameter("dither", dither)
	material.set_shader_parameter("linear_screen", get_viewport().use_hdr_2d)
	return sum


func _set_maps(material: ShaderMaterial, depth: Dictionary, distances: Texture2D) -> void:
	var spared := 1.0 - mask_strength if mask else 1.0
	material.set_shader_parameter("mask", mask)
	material.set_shader_parameter("mask_range", Vector2(1.0, spared) if mask_invert else Vector2(spared, 1.0))
	material.set_shader_parameter("depth_mode", ["none", "curves", "fade"].find(depth.get("mode", "none")))
	if depth:
		material.set_shader_parameter("depth_map", distances)
		material.set_shader_parameter("depth_curve", _textures[depth.curve])
		material.set_shader_parameter("far_curves", _textures[depth.far])
		material.set_shader_parameter("far_saturation", depth.saturation)


func _material(index: int) -> ShaderMaterial:
	if index == _passes.size():
		var rect := TextureRect.new()
		rect.texture = _textures.values()[0] # any texture, so that UV spans the screen
		rect.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
		rect.material = ShaderMaterial.new()
		rect.material.shader = SHADER
		_cover_screen(rect)
		_passes.append(rect)
	return _passes[index].material


func _cover_screen(control: Control) -> void:
	control.mouse_filter = Control.MOUSE_FILTER_IGNORE
	add_child(control)
	control.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
