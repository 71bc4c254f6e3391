package preset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"looksmith/project"
)

// Library is the artist's own presets, in a folder outside any project. Each is a file named after
// it, so two windows can share the folder and presets can be copied between machines.
type Library struct{ Dir string }

// List returns the presets of one kind, in order of name. The error names any files that could not
// be read; the rest are returned with it.
func (l Library) List(kind Kind) ([]Preset, error) {
	names, err := l.names(kind)
	var presets []Preset
	for _, name := range names {
		if p, damage := l.read(kind, name); damage != nil {
			err = errors.Join(err, damage)
		} else {
			presets = append(presets, p)
		}
	}
	return presets, err
}

// Add stores a preset. It refuses a name that is taken or that cannot be a file name.
func (l Library) Add(p Preset) error {
	taken, err := l.names(p.Kind)
	if err != nil {
		return err
	}
	if err := project.CheckName(p.Name, taken); err != nil {
		return err
	}
	if !p.standsAlone() {
		return fmt.Errorf("the preset %q cannot refer to a file or another look", p.Name)
	}
	return project.Save(p.document(), l.path(p.Kind, p.Name))
}

// Remove deletes a preset that List returned.
func (l Library) Remove(p Preset) error {
	if p.BuiltIn || p.Name != filepath.Base(p.Name) {
		return fmt.Errorf("%q is not one of your own presets", p.Name)
	}
	return os.Remove(l.path(p.Kind, p.Name))
}

func (l Library) path(kind Kind, name string) string {
	return filepath.Join(l.Dir, string(kind), name+project.Extension)
}

func (l Library) names(kind Kind) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(l.Dir, string(kind)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), project.Extension); ok && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, name)
		}
	}
	return names, err
}

func (l Library) read(kind Kind, name string) (Preset, error) {
	path := l.path(kind, name)
	d, err := project.Load(path)
	if err != nil {
		return Preset{}, err
	}
	found := kind.in(d)
	if len(found) != 1 || !found[0].standsAlone() {
		return Preset{}, fmt.Errorf("%s is not a preset: in the %s folder a file holds exactly one, with no linked files", path, kind)
	}
	found[0].Name = name
	return found[0], nil
}
