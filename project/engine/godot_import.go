package engine

import (
	"errors"
	"slices"
	"strings"
)

// iniSetting is one line of a Godot .import file. After its value may come others that will do, each
// behind a |.
type iniSetting struct{ section, key, value string }

// godotImporter writes only what we decide. The editor adds the rest (path, uid, deps) when it imports.
func godotImporter(settings func(Asset) []iniSetting) *Importer {
	return &Importer{Suffix: ".import", Settings: func(a Asset, old []byte) ([]byte, []string, error) {
		file := splitLines(string(old))
		if slices.ContainsFunc(file, func(line string) bool { return strings.HasPrefix(line, "<<<<<<<") }) {
			return nil, nil, errors.New("it holds an unresolved merge conflict")
		}
		var changed []string
		for _, s := range settings(a) {
			var drifted bool
			if file, drifted = s.apply(file); drifted {
				changed = append(changed, s.key)
			}
		}
		return file.bytes(), changed, nil
	}}
}

func (s iniSetting) apply(file lines) (lines, bool) {
	accepted := strings.Split(s.value, "|")
	s.value = accepted[0]
	heading := "[" + s.section + "]"
	start := slices.IndexFunc(file, func(line string) bool { return strings.Trim(line, "\ufeff \t\r\n") == heading })
	if start < 0 {
		if len(file) > 0 {
			file = file.insert(len(file), "")
		}
		return file.insert(len(file), heading, "", s.key+"="+s.value), true
	}
	last := start
	for i := start + 1; i < len(file) && !strings.HasPrefix(file[i], "["); i++ {
		if key, value, _ := strings.Cut(file[i], "="); strings.TrimSpace(key) == s.key {
			if slices.Contains(accepted, strings.TrimSpace(value)) {
				return file, false
			}
			file.setAfter(i, "=", s.value)
			return file, true
		}
		if strings.TrimSpace(file[i]) != "" {
			last = i
		}
	}
	return file.insert(last+1, s.key+"="+s.value), true
}

// WithAutoload returns a project.godot that loads the profile's plug-in, with every other byte kept.
func (p Profile) WithAutoload(settings []byte) []byte {
	file, _ := iniSetting{"autoload", "LooksmithLive", `"*res://` + p.Plugin.Name + `"`}.apply(splitLines(string(settings)))
	return file.bytes()
}
