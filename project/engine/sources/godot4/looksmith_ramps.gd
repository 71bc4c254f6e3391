# Finds ribbons by name, so that a material survives their rows moving.
# Every export writes this file again.
extends RefCounted

const SHADER = preload("looksmith_ramp.gdshader")


# Sets the material's sampler to the ramp, and the vec4 of that name plus "_ribbon" to the ribbon.
static func bind(material: ShaderMaterial, ramp_name: String, ribbon_name: String, sampler := "ramp", folder := "") -> bool:
	var home: String = folder if folder else SHADER.resource_path.get_base_dir()
	var text := FileAccess.get_file_as_string(home.path_join("looksmith.json"))
	var ramps: Array = JSON.parse_string(text).ramps if text else []
	for ramp in ramps:
		for ribbon in ramp.ribbons:
			if ramp.name == ramp_name and ribbon.name == ribbon_name:
				var rows: float = ramp.height if ramp.filter == "nearest" else 0.0
				material.set_shader_parameter(sampler, load(home.path_join(ramp.file)))
				material.set_shader_parameter(sampler + "_ribbon", Vector4(ribbon.v, ramp.width, float(ramp.lookup == "centred"), rows))
				return true
	push_error("Looksmith: %s has no ramp %s with a ribbon %s." % [home, ramp_name, ribbon_name])
	return false
