package app

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"looksmith/grading/gradingtest"
)

func output(t *testing.T, name string, args ...string) []string {
	cmd := exec.Command(name, args...)
	cmd.Dir = gradingtest.Root()
	text, err := cmd.Output()
	must(t, err)
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func under(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

func TestPackagesKeepToTheirLayers(t *testing.T) {
	const fyne, openGL, cgo = "fyne.io", "github.com/go-gl", "runtime/cgo"
	never := []struct {
		root  string
		never []string
	}{
		{"looksmith/grading", []string{fyne, cgo, "looksmith/project", "looksmith/gl", "looksmith/widgets", "looksmith/app"}},
		{"looksmith/project", []string{fyne, cgo, "looksmith/gl", "looksmith/widgets", "looksmith/app"}},
		{"looksmith/gl", []string{fyne, "looksmith/project", "looksmith/widgets", "looksmith/app"}},
		{"looksmith/widgets", []string{openGL, "looksmith/project", "looksmith/gl", "looksmith/app"}},
		{"looksmith/app/cli", []string{fyne, openGL, "looksmith/gl", "looksmith/widgets"}},
		{"looksmith/app/cmd", nil},
		{"looksmith/app/internal/bench", nil},
		{"looksmith/app", []string{openGL, "fyne.io/fyne/v2/app", "looksmith/gl"}},
	}
	lines := output(t, "go", "list", "-f", `{{.ImportPath}}|{{join .Imports " "}}|{{join .Deps " "}}`, "./...")
	if len(lines) < 20 {
		t.Fatalf("go list gave %q", lines)
	}
	for _, line := range lines {
		parts := strings.Split(line, "|")
		name, imports, deps := parts[0], strings.Fields(parts[1]), strings.Fields(parts[2])
		for _, rule := range never {
			if !under(name, rule.root) {
				continue
			}
			for _, dep := range deps {
				if under(dep, rule.never...) {
					t.Errorf("%s depends on %s", name, dep)
				}
			}
			break
		}
		if under(name, "looksmith/grading") && !strings.HasSuffix(name, "test") && slices.Contains(imports, "os") {
			t.Errorf("%s imports os", name)
		}
	}
}

func TestTheBuiltInMetadataIsThePackagedOne(t *testing.T) {
	m, toml := Metadata(), readFile(t, filepath.Join(gradingtest.Root(), "FyneApp.toml"))
	for _, line := range []string{
		fmt.Sprintf("Name = %q", m.Name), fmt.Sprintf("ID = %q", m.ID), fmt.Sprintf("Version = %q", m.Version),
		fmt.Sprintf("Build = %d", m.Build), fmt.Sprintf("Icon = %q", m.Icon.Name()), fmt.Sprint("fyneDo = ", m.Migrations["fyneDo"]),
	} {
		if !strings.Contains(toml, line+"\n") {
			t.Errorf("FyneApp.toml lacks %s", line)
		}
	}
	if readFile(t, filepath.Join(gradingtest.Root(), "icon.png")) != string(m.Icon.Content()) {
		t.Error("app/icon.png differs from icon.png")
	}
}
