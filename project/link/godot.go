package link

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// godotMaterial is a .tres material of either version.
type godotMaterial struct {
	file tres
	path string
	kind string // ShaderMaterial, say
	four bool   // written by Godot 4
}

func readGodot(text, path string) (form, error) {
	file := splitTres(text)
	top := file.find("gd_resource")
	if top < 0 || file.find("resource") < top {
		return nil, errNoMaterial
	}
	m := &godotMaterial{file: file, path: path, kind: attribute(file[top], "type")}
	if !strings.Contains(m.kind, "Material") {
		return nil, fmt.Errorf("it is a %.60s, %w", m.kind, ErrOtherResource)
	}
	format, _ := strconv.Atoi(attribute(file[top], "format"))
	m.four = format >= 3
	return m, nil
}

func (m *godotMaterial) prefix() string {
	switch {
	case m.kind != "ShaderMaterial":
		return ""
	case m.four:
		return "shader_parameter/"
	default:
		return "shader_param/"
	}
}

func (m *godotMaterial) texture(slot string) string {
	_, value := m.file.own(m.prefix() + slot)
	if i := m.file.resolve(value); i >= 0 {
		return attribute(m.file[i], "path")
	}
	return ""
}

// remember keeps the declarations that the slot's value needs, then the value. Godot drops unused
// declarations and renumbers the rest whenever it saves, so the value alone would not do.
func (m *godotMaterial) remember(slot string) string {
	_, value := m.file.own(m.prefix() + slot)
	var kept strings.Builder
	for _, i := range m.file.needs(value) {
		kept.WriteString(m.file.block(i).String())
	}
	return strings.ReplaceAll(kept.String(), "\r\n", "\n") + value
}

func (m *godotMaterial) point(slot, path string, ours bool) (string, error) {
	kind := "Texture"
	if m.four {
		kind = "Texture2D"
	}
	// It has no uid, which would win over the path. The editor adds one when it next saves.
	file, id := m.declare(m.file, "Ext", fmt.Sprintf("[ext_resource type=%q path=\"%s\" id=0]\n", kind, escape.Replace(path)))
	return m.replace(file, slot, m.refer("Ext", id), ours)
}

func (m *godotMaterial) restore(slot, remembered string) (string, error) {
	file, old, ids := m.file, splitTres(remembered), map[string]string{}
	renumber := func(text string) string {
		return reference.ReplaceAllStringFunc(text, func(whole string) string {
			found := reference.FindStringSubmatch(whole)
			if id, known := ids[found[1]+found[2]]; known && id != found[2] {
				return m.refer(found[1], id)
			}
			return whole
		})
	}
	value := ""
	if len(old) > 0 {
		old, value = old[:len(old)-1], old[len(old)-1]
	}
	for i := 0; i < len(old); i = old.end(i) {
		kind, known := map[string]string{"ext_resource": "Ext", "sub_resource": "Sub"}[heading(old[i])]
		if !known {
			return "", errPrevious
		}
		var id string
		file, id = m.declare(file, kind, renumber(old.block(i).String()))
		ids[kind+attribute(old[i], "id")] = id
	}
	if value = renumber(value); value != "" && value != "null" && file.resolve(value) < 0 {
		return "", errPrevious
	}
	return m.replace(file, slot, value, true)
}

var slotName = regexp.MustCompile(`^[\w/]+$`)

// replace sets a slot, and with tidy removes the declaration that this leaves unused.
func (m *godotMaterial) replace(file tres, slot, value string, tidy bool) (string, error) {
	if !slotName.MatchString(slot) {
		return "", errNoSlot
	}
	_, old := file.own(m.prefix() + slot)
	file = file.set(m.prefix()+slot, value)
	if i := file.resolve(old); tidy && i >= 0 && heading(file[i]) == "ext_resource" {
		if !slices.ContainsFunc(reference.FindAllString(file.String(), -1), func(used string) bool { return file.resolve(used) == i }) {
			file = slices.Delete(file, i, i+1)
		}
	}
	return file.String(), nil
}

var idAttribute = regexp.MustCompile(` id=("[^"]*"|\d+)\]`)

// declare returns the id under which the file has a declaration, adding it if it is absent.
func (m *godotMaterial) declare(file tres, kind, block string) (tres, string) {
	lines := splitTres(strings.ReplaceAll(block, "\n", file.ending()))
	tag, after, next := heading(lines[0]), file.find("gd_resource")+1, 1
	for i, statement := range file {
		if heading(statement) == "ext_resource" {
			after = i + 1
		}
		if heading(statement) != tag {
			continue
		}
		id := attribute(statement, "id")
		if m.same(file, i, lines) {
			return file, id
		}
		number, _ := strconv.Atoi(strings.SplitN(id, "_", 2)[0])
		next = max(next, number+1)
	}
	id := strconv.Itoa(next)
	written := id
	if m.four {
		id += "_looksmith"
		written = `"` + id + `"`
	}
	lines[0] = idAttribute.ReplaceAllLiteralString(lines[0], " id="+written+"]")
	if kind == "Sub" {
		after, lines = file.find("resource"), append(lines, file.ending())
	}
	return slices.Insert(slices.Clone(file), after, lines...), id
}

// same reports whether the heading at i declares the resource in block. Godot 3 gives a dropped
// resource's id to another, but that one is in use and has other properties.
func (m *godotMaterial) same(file tres, i int, block tres) bool {
	if heading(block[0]) == "ext_resource" {
		return attribute(file[i], "path") == attribute(block[0], "path")
	}
	if attribute(file[i], "id") != attribute(block[0], "id") || attribute(file[i], "type") != attribute(block[0], "type") {
		return false
	}
	return m.four || slices.Equal(file.block(i)[1:], block[1:]) || !slices.Contains(file.needs(file.block(file.find("resource")).String()), i)
}

func (m *godotMaterial) refer(kind, id string) string {
	if m.four {
		return kind + `Resource("` + id + `")`
	}
	return kind + "Resource( " + id + " )"
}
