package app

import (
	"path/filepath"
	"slices"
	"testing"

	"looksmith/grading"
	"looksmith/grading/format"
	"looksmith/widgets"
)

func tableFile(t *testing.T, dir, name string, o format.Options, f grading.Func) string {
	data, _, err := format.Write(&grading.LUT{Cube: grading.NewTable(16, f)}, name, o)
	must(t, err)
	return writeFile(t, dir, name, string(data))
}

func TestADroppedBatchIsShownThenImportedAsOneStep(t *testing.T) {
	d, dir := openDesk(t, deskOptions{}), t.TempDir()
	before := d.Document()
	d.studio.Drop([]string{
		tableFile(t, dir, "dim.png", format.Options{Layout: "row"}, func(c grading.RGB) grading.RGB { return c.Scale(0.5) }),
		writeFile(t, dir, "broken.cube", "LUT_3D_SIZE 2\n0 0\n"),
		writeFile(t, dir, "fire.hex", "200000\nff8000\n"),
	})
	d.expectDialog("Which is it?", "line 2: expected three numbers", "Adds the ramp “fire”")
	if d.press("Import"); d.dialog() == "" {
		t.Fatal("the files were imported with a question open")
	}
	d.press("1D colour table")
	d.expectDialog("Adds the look “dim”")
	d.press("Import")
	if look, _ := d.Look(); look.Name != "dim" || !slices.Contains(d.Document().RampNames(), "fire") {
		t.Fatalf("the look is %q, and the ramps %v", look.Name, d.Document().RampNames())
	}
	d.GoTo(0)
	if d.GoTo(1); len(d.Document().Looks) != len(before.Looks)+1 || len(d.Document().Ramps) != len(before.Ramps)+1 {
		t.Errorf("one step gave %v and %v", d.Document().LookNames(), d.Document().RampNames())
	}
}

func TestAGuessedLayoutCanBeOverruledAndTheTableLinked(t *testing.T) {
	d := openDesk(t, deskOptions{})
	path := tableFile(t, t.TempDir(), "neutral.png", format.Options{}, grading.Identity)
	d.menu("Import…")
	d.choosePath(path)
	d.expectDialog("Adds the look “neutral”")
	labelled[*widgets.Button](d, "Strip, green up")
	all[*widgets.Dropdown](d)[0].Menu().Items[1].Action()
	d.settle()
	labelled[*widgets.Switch](d, "Link to the file").Tapped(nil)
	d.press("Import")
	look, _ := d.Look()
	if l := look.Layers[0]; l.Value("from").Text != "strip-down" || l.Value("file").Text != filepath.ToSlash(path) {
		t.Errorf("got %s", l.JSON())
	}
}
