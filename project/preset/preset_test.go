package preset_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"looksmith/grading"
	"looksmith/grading/gradingtest"
	"looksmith/grading/layer"
	"looksmith/project"
	"looksmith/project/bake"
	"looksmith/project/preset"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTemplatesSaveAndFitACurvesTexture(t *testing.T) {
	for _, template := range preset.Templates {
		d := template.New()
		must(t, project.Save(d, filepath.Join(t.TempDir(), "a.looksmith")))
		if again := template.New(); d.ID == "" || d.ID == again.ID || d.Looks[0].ID == again.Looks[0].ID {
			t.Errorf("two projects from %s share an ID", template.Name)
		}
		for _, look := range d.Looks { // so that a first export has nothing to warn of
			s, err := bake.New().Stack(d, look.Name)
			if left := s.CurveForm().LeftOut; err != nil || len(left) > 0 || look.Layers[0].Type.Name != "curves" {
				t.Errorf("%s, %s: %v, and the curves leave out %v", template.Name, look.Name, err, left)
			}
		}
	}
}

func TestTheDayCycleReadsAsItsNames(t *testing.T) {
	d := preset.Templates[0].New()
	grade := func(look string, c grading.RGB) grading.RGB {
		s, err := bake.New().Stack(d, look)
		must(t, err)
		return s.Apply(c)
	}
	light := func(look string) float64 { return grade(look, grading.Grey(0.6)).Dot(grading.Rec709) }
	warmth := func(look string) float64 { c := grade(look, grading.Grey(0.7)); return c.R - c.B }
	chroma := func(look string) float64 { c := grade(look, grading.RGB{R: 0.3, G: 0.6, B: 0.2}); return c.G - c.B }
	for what, rising := range map[string][]float64{
		"light":  {light("night"), light("sunset glow"), light("dusk"), light("noon")},
		"warmth": {warmth("night"), warmth("rain"), warmth("noon"), warmth("dawn"), warmth("dusk")},
		"chroma": {chroma("rain"), chroma("noon"), chroma("after-rain")},
	} {
		if !slices.IsSorted(rising) {
			t.Errorf("%s does not rise: %.2f", what, rising)
		}
	}
	if len(d.Timeline.Keys) < 5 || len(d.Timeline.Weathers) != 2 || len(d.Ramps) != 1 {
		t.Errorf("got %+v and %d ramps", d.Timeline, len(d.Ramps))
	}
}

func TestTheToonRibbonsShareAShadowEdgeAndDarkenByNight(t *testing.T) {
	ribbons := preset.Templates[1].New().Ramps[0].Ribbons
	light := func(i int, at float64) float64 {
		c, _ := ribbons[i].Gradient.Compile()(at)
		return c.Dot(grading.Rec709)
	}
	for i := range 10 {
		if !slices.EqualFunc(ribbons[i].Gradient.Stops, ribbons[0].Gradient.Stops, func(a, b grading.Stop) bool { return a.At == b.At }) ||
			light(i, 0.55)-light(i, 0.45) < 0.15 || i >= 5 && light(i, 0.8) >= light(i-5, 0.8) {
			t.Errorf("%s is out of line", ribbons[i].Name)
		}
	}
}

var kinds = []preset.Kind{preset.Curves, preset.Ribbons, preset.Looks}

func same(a, b preset.Preset) bool {
	return a.Name == b.Name && a.Curve.Equal(b.Curve) && a.Gradient.Equal(b.Gradient) &&
		slices.EqualFunc(a.Look.Layers, b.Look.Layers, func(a, b layer.Layer) bool { return a.JSON() == b.JSON() })
}

func TestALibraryGivesBackWhatWasAddedUntilItIsRemoved(t *testing.T) {
	library := preset.Library{Dir: filepath.Join(t.TempDir(), "not", "yet")}
	for _, kind := range kinds {
		builtIn := preset.BuiltIn(kind)
		if len(builtIn) < 12 || library.Remove(builtIn[0]) == nil {
			t.Errorf("%d built-in %s, or one was removed", len(builtIn), kind)
		}
		for _, p := range builtIn {
			p.Name = "我的 " + p.Name
			must(t, library.Add(p))
			own, err := library.List(kind)
			if err != nil || len(own) != 1 || own[0].BuiltIn || !same(own[0], p) {
				t.Fatalf("%s came back as %+v, %v", p.Name, own, err)
			}
			must(t, library.Remove(own[0]))
		}
	}
}

func TestALibraryRefusesBadNamesAndLinks(t *testing.T) {
	library := preset.Library{Dir: t.TempDir()}
	must(t, library.Add(preset.Preset{Kind: preset.Looks, Name: "Mine"}))
	for _, name := range []string{"MINE", "../up", "", "con"} {
		if library.Add(preset.Preset{Kind: preset.Looks, Name: name}) == nil {
			t.Errorf("%q was added", name)
		}
	}
	linked := project.NewLook("a", layer.New("lut").With("file", layer.Value{Text: "a.cube"}))
	if library.Add(preset.Preset{Kind: preset.Looks, Name: "a", Look: linked}) == nil {
		t.Error("a look with a linked file was added")
	}
	if library.Remove(preset.Preset{Kind: preset.Curves, Name: "../looks/Mine"}) == nil {
		t.Error("a name led out of its folder")
	}
}

func TestADamagedFileDoesNotHideTheRest(t *testing.T) {
	library := preset.Library{Dir: t.TempDir()}
	must(t, library.Add(preset.Preset{Kind: preset.Curves, Name: "m", Curve: gradingtest.Seeded(1).Curve()}))
	for name, text := range map[string]string{"a.looksmith": `{"looks": [`, "z.looksmith": `{}`, "notes.txt": "", "._m.looksmith": "\x00"} {
		must(t, os.WriteFile(filepath.Join(library.Dir, "curves", name), []byte(text), 0o644))
	}
	own, err := library.List(preset.Curves)
	if len(own) != 1 || err == nil || strings.Count(err.Error(), ".looksmith") != 2 || !strings.Contains(err.Error(), "a.looksmith: line 1") {
		t.Errorf("got %v, %v", own, err)
	}
}

func TestAStandaloneLookGradesTheSameWithItsLinksGone(t *testing.T) {
	dir, library := t.TempDir(), preset.Library{Dir: t.TempDir()}
	must(t, os.WriteFile(filepath.Join(dir, "a.cube"), []byte("LUT_1D_SIZE 2\n0.1 0 0\n1 1 0.5\n"), 0o644))
	d, err := project.Decode([]byte(`{"looks": [{"name": "base", "layers": [{"type": "saturation", "amount": 0.5}]},
		{"name": "a", "depth": {}, "layers": [{"type": "look", "look": "base"}, {"type": "lut", "file": "a.cube", "strength": 0.8},
		{"type": "lut", "file": "gone.cube", "enabled": false}, {"type": "look", "look": "base", "strength": 0.4}]}]}`), dir)
	must(t, err)
	want, err := bake.New().Stack(d, "a")
	must(t, err)
	look, err := bake.New().Standalone(d, "a")
	must(t, err)
	must(t, library.Add(preset.Preset{Kind: preset.Looks, Name: "kept", Look: look}))
	must(t, os.RemoveAll(dir))
	own, err := library.List(preset.Looks)
	must(t, err)
	got, err := layer.Compile(own[0].Look.Layers, nil)
	must(t, err)
	for _, c := range grading.NewTable(4, grading.Identity).Nodes {
		if got.Apply(c).Distance(want.Apply(c)) > 1e-4 || own[0].Look.Depth == nil {
			t.Fatalf("%v becomes %v, want %v", c, got.Apply(c), want.Apply(c))
		}
	}
}
