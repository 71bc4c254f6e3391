package link

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"looksmith/project"
	"looksmith/project/disk"
	"looksmith/project/engine"
)

const godotSettings = "project.godot"

// Game is the engine's project that a material lies in.
type Game struct {
	Root    string
	Profile engine.Profile // the target that suits it best
	godot   bool
}

var godot4Settings = regexp.MustCompile(`(?m)^config_version=[5-9]`)

// Game finds the engine's project above the material.
func (m *Material) Game() (Game, error) {
	if tres, ok := m.form.(*godotMaterial); ok {
		root, target := godotRoot(m.Path), "godot3"
		if root == "" {
			return Game{}, fmt.Errorf("cannot link %s: no folder above it has a project.godot; move it into a Godot project", m.Path)
		}
		if settings, _ := disk.Read(filepath.Join(root, godotSettings), maxMaterialSize); tres.four || godot4Settings.Match(settings) {
			target = "godot4"
		}
		p, _ := engine.Find(target)
		return Game{root, p, true}, nil
	}
	root, target := unityRoot(m.Path), "unity-builtin"
	if root == "" {
		return Game{}, fmt.Errorf("cannot link %s: it is not under an Assets folder; move it into a Unity project", m.Path)
	}
	if packages, _ := disk.Read(filepath.Join(root, "Packages", "manifest.json"), maxMaterialSize); bytes.Contains(packages, []byte("com.unity.render-pipelines.universal")) {
		target = "unity-urp"
	}
	p, _ := engine.Find(target)
	return Game{root, p, false}, nil
}

// above returns the nearest folder above a path that is wanted, or "".
func above(path string, wanted func(folder string) bool) string {
	for folder := filepath.Dir(path); folder != path; path, folder = folder, filepath.Dir(folder) {
		if wanted(folder) {
			return folder
		}
	}
	return ""
}

func exists(parts ...string) bool {
	_, err := os.Stat(filepath.Join(parts...))
	return err == nil
}

func godotRoot(material string) string {
	return above(material, func(folder string) bool { return exists(folder, godotSettings) })
}

// unityRoot prefers a whole project, because a bought package may have an Assets folder of its own.
func unityRoot(material string) string {
	return cmp.Or(
		above(material, func(folder string) bool { return exists(folder, "Assets") && exists(folder, "ProjectSettings") }),
		above(material, func(folder string) bool { return within(filepath.Join(folder, "Assets"), material) }))
}

func within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// relative spells a path as the engine does, from the top of its project.
func (g Game) relative(path string) string {
	relative, _ := filepath.Rel(g.Root, path)
	return filepath.ToSlash(relative)
}

// export finds the export whose textures this game can import.
func (g Game) export(d project.Document) (project.Export, bool) {
	assets := g.Root
	if !g.godot {
		assets = filepath.Join(g.Root, "Assets")
	}
	i := slices.IndexFunc(d.Exports, func(e project.Export) bool {
		importer := e.Profile().Importer
		return importer != nil && importer.Suffix == g.Profile.Importer.Suffix && within(assets, d.Folder(e))
	})
	if i < 0 {
		return project.Export{}, false
	}
	return d.Exports[i], true
}

// newExport makes the export for a project that lacks one. For Unity it leaves the scripts out:
// a material needs none, and a second copy of them would stop the game compiling.
func (g Game) newExport(d project.Document) project.Export {
	e := project.DefaultExport().WithTarget(g.Profile.Name)
	parent := filepath.Join(g.Root, "looksmith")
	if !g.godot {
		parent, e.NoRuntime = filepath.Join(g.Root, "Assets", "Looksmith"), true
	}
	// Unity gives a folder named Editor or Resources a meaning of its own.
	e.Dir = d.Stored(filepath.Join(parent, project.FreeName(cmp.Or(d.Name, "textures"), []string{"Editor", "Resources"})))
	return e
}

// identify returns what a material of this game calls an exported texture.
func (g Game) identify(texture string) string {
	if g.godot {
		return "res://" + g.relative(texture)
	}
	meta, _ := disk.Read(texture+".meta", maxMaterialSize)
	return engine.GUID(meta)
}

// fileIn returns the name of the file in a folder that a material's texture stands for, or "".
func (g Game) fileIn(folder, texture string) string {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name, isSettings := strings.CutSuffix(entry.Name(), g.Profile.Importer.Suffix)
		if isSettings && texture != "" && g.identify(filepath.Join(folder, name)) == texture {
			return name
		}
	}
	return ""
}

// pluginFiles returns the files that installing the plug-in would change, by path.
func (g Game) pluginFiles() (map[string][]byte, error) {
	files := map[string][]byte{}
	path := filepath.Join(g.Root, filepath.FromSlash(g.Profile.Plugin.Name))
	if old, _ := disk.Read(path, maxMaterialSize); !bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), g.Profile.Plugin.Data) {
		files[path] = g.Profile.Plugin.Data
	}
	if g.godot {
		path = filepath.Join(g.Root, godotSettings)
		old, err := disk.Read(path, maxMaterialSize)
		if err != nil {
			return nil, err
		}
		if settings := g.Profile.WithAutoload(old); !bytes.Equal(settings, old) {
			files[path] = settings
		}
	}
	return files, nil
}

// HasPlugin reports whether the game has this version of the plug-in that picks up edits without focus.
func (g Game) HasPlugin() bool {
	files, err := g.pluginFiles()
	return err == nil && len(files) == 0
}

// InstallPlugin writes the plug-in, and for Godot adds it to the project's autoloads.
func (g Game) InstallPlugin() error {
	files, err := g.pluginFiles()
	// By name the script comes before project.godot, which must never name a missing file.
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if err == nil {
			err = disk.Write(path, files[path])
		}
	}
	return err
}
