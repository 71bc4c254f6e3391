package link

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"looksmith/project"
	"looksmith/project/bake"
	"looksmith/project/disk"
	"looksmith/project/export"
)

// Textures lists the names that the material's slots can be linked to, ramps first.
func Textures(baker *bake.Baker, d project.Document, m *Material) ([]string, error) {
	s, _, err := sourceFor(baker, d, m)
	if err != nil {
		return nil, err
	}
	var ramps, others []string
	for _, f := range s.Files() {
		if f.Kind == export.KindRamp {
			ramps = append(ramps, f.Name)
		} else if f.IsTexture() {
			others = append(others, f.Name)
		}
	}
	return append(ramps, others...), nil
}

// sourceFor returns the export into the material's game, added to the source's document if need be.
func sourceFor(baker *bake.Baker, d project.Document, m *Material) (export.Source, Game, error) {
	g, err := m.Game()
	if err != nil {
		return export.Source{}, g, err
	}
	e, found := g.export(d)
	if !found {
		e = g.newExport(d)
		d, err = d.WithExports(append(slices.Clone(d.Exports), e))
	}
	return export.Source{Baker: baker, Document: d, Export: e}, g, err
}

// Attach returns the document with a link, and with an export into the material's game if it had
// none. It writes nothing: Live.Connect does.
func Attach(baker *bake.Baker, d project.Document, m *Material, slot, texture string) (project.Document, project.Link, error) {
	link := project.Link{Material: d.Stored(m.Path), Slot: slot, Texture: texture}
	s, g, err := sourceFor(baker, d, m)
	if err != nil {
		return d, link, err
	}
	if tres, ok := m.form.(*godotMaterial); ok {
		link.Slot = strings.TrimPrefix(slot, tres.prefix())
	}
	if slots, note := m.Slots(); !slices.Contains(slots, link.Slot) {
		advice := strings.TrimSuffix("its slots are "+strings.Join(slots, ", ")+"; "+string(note), "; ")
		return d, link, fmt.Errorf("%s has no texture slot %.100q: %s", m.Path, slot, strings.TrimPrefix(advice, "its slots are ; "))
	}
	if textures, _ := Textures(baker, d, m); !slices.Contains(textures, texture) {
		return d, link, fmt.Errorf("the project exports no texture named %.100q; its textures are %.600s", texture, strings.Join(textures, ", "))
	}
	if info, err := os.Stat(m.Path); err == nil && info.Mode().Perm()&0o222 == 0 {
		return d, link, fmt.Errorf("cannot write %s: %w", m.Path, disk.ErrReadOnly)
	}
	link.Previous = m.form.remember(link.Slot)
	if old, linked := d.Link(m.Path, link.Slot); linked && (binding{old, m, g, s}).ours() {
		link.Previous = old.Previous
	}
	attached, err := s.Document.WithLink(link)
	return attached, link, err
}

// binding is a link with everything that it refers to.
type binding struct {
	link     project.Link
	material *Material
	game     Game
	source   export.Source
}

func bind(baker *bake.Baker, d project.Document, link project.Link) (binding, error) {
	m, err := Open(d.Path(link.Material))
	if err != nil {
		return binding{}, err
	}
	s, g, err := sourceFor(baker, d, m)
	return binding{link, m, g, s}, err
}

// name returns the linked texture's name in the export's present format.
func (b binding) name() string {
	return strings.TrimSuffix(filepath.Base(b.link.Texture), filepath.Ext(b.link.Texture)) + b.source.Export.Extension()
}

func (b binding) path() string { return filepath.Join(b.source.Folder(), b.name()) }

// pointed reports whether the slot holds the linked texture.
func (b binding) pointed() bool {
	held := b.material.form.texture(b.link.Slot)
	return held != "" && held == b.game.identify(b.path())
}

// ours reports whether the slot holds the linked texture, or what that was before its ramp or look
// was renamed: a file in the export folder that is no longer exported.
func (b binding) ours() bool {
	if b.pointed() {
		return true
	}
	held := b.game.fileIn(b.source.Folder(), b.material.form.texture(b.link.Slot))
	return held != "" && b.material.form.remember(b.link.Slot) != b.link.Previous &&
		export.IsTextureName(held) && !slices.ContainsFunc(b.source.Files(), func(f export.File) bool { return f.Name == held })
}

func (b binding) point() error {
	if b.pointed() {
		return nil
	}
	form := b.material.form
	return b.material.write(form.point(b.link.Slot, b.game.identify(b.path()), form.remember(b.link.Slot) != b.link.Previous))
}

// Break ends a link in the game. With restore it puts the slot's earlier texture back, unless someone
// has since changed the slot. The caller takes the link out of the document.
func Break(baker *bake.Baker, d project.Document, link project.Link, restore bool) (restored bool, err error) {
	b, err := bind(baker, d, link)
	if err != nil {
		if !restore {
			err = nil // a material that cannot be read must not hold its link for ever
		}
		return false, err
	}
	if restored = restore && b.ours(); restored {
		if err := b.material.write(b.material.form.restore(link.Slot, link.Previous)); err != nil {
			return false, err
		}
	}
	return restored, b.game.announce(func(j *journal) {
		j.Links = slices.DeleteFunc(j.Links, b.listed("").sameSlot)
		j.stampMaterial(b.game, b.material.Path)
	})
}
