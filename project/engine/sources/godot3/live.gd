# Looksmith's live link. As an autoload it runs in the editor and in a game started from it, with
# or without focus, and puts each edit's pixels into the textures already in use.
tool
extends Node

const JOURNAL = "res://.looksmith/live.json"

var _text := ""
var _journal := {}
var _shown := {} # the stamp last shown, by path
var _held := {} # keeps changed textures loaded, or they would come back as last imported


func _ready() -> void:
	pause_mode = PAUSE_MODE_PROCESS
	set_process(OS.has_feature("editor"))


func _process(_delta: float) -> void:
	var file := File.new()
	if not file.file_exists(JOURNAL) or file.open(JOURNAL, File.READ) != OK:
		return
	var text := file.get_as_text()
	file.close()
	if text != _text and not validate_json(text):
		_text = text
		_journal = parse_json(text)
		if not Engine.editor_hint:
			for link in _journal.links:
				_bind(link)
	for entry in _journal.get("files", []):
		var path: String = "res://" + entry.path
		if _shown.get(path) == entry.stamp:
			continue
		if path.ends_with(".json"):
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
		var texture := ImageTexture.new()
		texture.create(1, 1, Image.FORMAT_RGBA8, Texture.FLAG_FILTER)
		texture.take_over_path(path)
		_held[path] = texture
		_repaint(path)
	load("res://" + link.material).set(link.property, load(path))


func _repaint(path: String) -> void:
	var image := Image.new()
	if image.load(ProjectSettings.globalize_path(path)) != OK:
		return
	var texture: Texture = load(path)
	var flags := texture.flags
	var settings := ConfigFile.new()
	if settings.load(path + ".import") == OK:
		flags = Texture.FLAG_FILTER if settings.get_value("params", "flags/filter", true) else 0
		flags |= Texture.FLAG_CONVERT_TO_LINEAR if settings.get_value("params", "flags/srgb", 0) == 1 else 0
	var rid := texture.get_rid()
	VisualServer.texture_allocate(rid, image.get_width(), image.get_height(), 0, image.get_format(), VisualServer.TEXTURE_TYPE_2D, flags)
	VisualServer.texture_set_data(rid, image)
	_held[path] = texture
