package link

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"looksmith/project/disk"
)

// builtInSlots are the slots worth a ramp or a table in the materials that have no shader to read.
var builtInSlots = map[string][]string{
	"SpatialMaterial":         {"albedo_texture", "emission_texture"},
	"StandardMaterial3D":      {"albedo_texture", "emission_texture"},
	"ORMMaterial3D":           {"albedo_texture", "emission_texture"},
	"ParticlesMaterial":       {"color_ramp"},
	"ParticleProcessMaterial": {"color_ramp"},
}

var (
	comment = regexp.MustCompile(`(?s)"[^"\n]*"|//[^\n]*|/\*.*?\*/`)
	include = regexp.MustCompile(`#include\s+"([^"]+)"`)
	sampler = regexp.MustCompile(`\b(global\s+)?uniform\s+(?:(?:low|medium|high)p\s+)?sampler2D\s+(\w+)\s*(:[^;]*)?;`)
	// The engine fills these samplers itself.
	engineHint = regexp.MustCompile(`hint_(screen|depth|normal_roughness)_texture`)
)

// slots reads the shader too, because Godot leaves an unset slot out of the material.
func (m *godotMaterial) slots() ([]string, Note) {
	slots, note := slices.Clone(builtInSlots[m.kind]), Note("")
	if m.kind == "ShaderMaterial" {
		var whole bool
		if slots, whole = m.shaderSlots(); !whole {
			note = ShaderMissing
		}
	}
	for _, statement := range m.file.block(m.file.find("resource"))[1:] {
		key, value := property(statement)
		slot, ok := strings.CutPrefix(key, m.prefix())
		if i := m.file.resolve(value); ok && i >= 0 && flatTexture(attribute(m.file[i], "type")) && !slices.Contains(slots, slot) {
			slots = append(slots, slot)
		}
	}
	return slots, note
}

func flatTexture(kind string) bool {
	return strings.Contains(kind, "Texture") && !strings.HasSuffix(kind, "3D") && !strings.HasSuffix(kind, "Array")
}

func (m *godotMaterial) shaderSlots() (slots []string, whole bool) {
	_, value := m.file.own("shader")
	i := m.file.resolve(value)
	if i < 0 {
		return nil, false
	}
	seen := map[string]bool{}
	if path := attribute(m.file[i], "path"); path != "" {
		return m.fileSamplers(m.locate(path, m.path), seen)
	}
	return m.blockSamplers(m.file.block(i), m.path, seen)
}

func (m *godotMaterial) fileSamplers(path string, seen map[string]bool) (slots []string, whole bool) {
	if seen[path] {
		return nil, true
	}
	seen[path] = true
	code, err := disk.Read(path, maxMaterialSize)
	if err != nil || slices.Contains(code, 0) {
		return nil, false
	}
	if filepath.Ext(path) == ".tres" {
		return m.blockSamplers(splitTres(string(code)), path, seen)
	}
	return m.samplers(string(code), path, seen)
}

// blockSamplers reads a shader that is a resource, as a built-in or a visual one is.
func (m *godotMaterial) blockSamplers(block tres, path string, seen map[string]bool) (slots []string, whole bool) {
	for _, statement := range slices.Backward(block) {
		if key, value := property(statement); key == "code" {
			return m.samplers(unescape.Replace(strings.TrimPrefix(value, `"`)), path, seen)
		}
	}
	return nil, false
}

func (m *godotMaterial) samplers(code, path string, seen map[string]bool) (slots []string, whole bool) {
	code = comment.ReplaceAllStringFunc(code, func(text string) string {
		if text[0] == '"' { // the slashes of res:// begin no comment
			return text
		}
		return " "
	})
	whole = true
	for _, found := range include.FindAllStringSubmatch(code, -1) {
		more, read := m.fileSamplers(m.locate(found[1], path), seen)
		slots, whole = append(slots, more...), whole && read
	}
	for _, found := range sampler.FindAllStringSubmatch(code, -1) {
		if found[1] == "" && !engineHint.MatchString(found[3]) && !slices.Contains(slots, found[2]) {
			slots = append(slots, found[2])
		}
	}
	return slots, whole
}

// locate turns a path in a resource or shader at from into one that can be opened.
func (m *godotMaterial) locate(path, from string) string {
	if rest, ok := strings.CutPrefix(path, "res://"); ok {
		return filepath.Join(godotRoot(m.path), filepath.FromSlash(rest))
	}
	return filepath.Join(filepath.Dir(from), filepath.FromSlash(path))
}
