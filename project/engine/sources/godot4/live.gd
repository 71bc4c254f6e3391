# Looksmith's live link. As an autoload it runs in the editor and in a game started from it, with
# or without focus, and puts each edit's pixels into the textures already in use.
@tool
extends Node

const JOURNAL = "res://.looksmith/live.json"

var _text := ""
var _journal := {}
var _shown := {} # the stamp last shown, by path
var _held := {} # keeps changed textures loaded, or they would come back as last imported


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	set_process(OS.has_feature("editor"))


func _process(_delta: float) -> void:
	if not FileAccess.file_exists(JOURNAL):
		return
	var text := FileAccess.get_file_as_string(JOURNAL)
	if text and text != _text:
		_text = text
		var parsed: Variant = JSON.parse_string(text)
		_journal = parsed if parsed is Dictionary else {}
		if not Engine.is_editor_hint():
			for link in _journal.get("links", []):
				_bind(link)
	for entry in _journal.get("files", []):
		var path: String = "res://" + entry.path
		if _shown.get(path, "") == entry.stamp:
			continue
		if path.ends_with(".json"):
			if not Engine.is_editor_hint():
				get_tree().call_group("looksmith", "reload")
		elif ResourceLoader.has_cached(path):
			_repaint(path)
		else:
			continue
		_shown[path] = entry.stamp


# A game that was running before the link was made has the material's old texture.
func _bind(link: Dictionary) -> void:
	var path: String = "res://" + link.texture
	if not ResourceLoader.has_cached("res://" + link.material):
		return
	if not ResourceLoader.has_cached(path):
		var texture := ImageTexture.create_from_image(Image.load_from_file(ProjectSettings.globalize_path(path)))
		if texture == null:
			return
		texture.take_over_path(path)
		_held[path] = texture
	load("res://" + link.material).set(link.property, load(path))


func _repaint(path: String) -> void:
	var image := Image.load_from_file(ProjectSettings.globalize_path(path))
	if image == null:
		return
	var texture: Texture = load(path)
	var fresh: RID
	if texture is Texture3D:
		var side := image.get_height()
		var slices: Array[Image] = []
		for i in side:
			slices.append(image.get_region(Rect2i(i * side, 0, side, side)))
		fresh = RenderingServer.texture_3d_create(image.get_format(), side, side, side, false, slices)
	else:
		fresh = RenderingServer.texture_2d_create(image)
	RenderingServer.texture_replace(texture.get_rid(), fresh)
	_held[path] = texture
