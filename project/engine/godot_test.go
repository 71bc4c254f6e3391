package engine_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"testing"

	"looksmith/grading"
	"looksmith/grading/render"
	"looksmith/grading/texture"
	"looksmith/project/engine/godottest"
	"looksmith/project/export"
)

const godotScript = `
	var backdrop = show(picture("scene.png"))
	var grade = load("res://looks/looksmith_grade.gd").new()
	root.add_child(grade)
	yield(shot("neutral"), "completed")
	grade.look = "night"
	yield(shot("table"), "completed")
	grade.dither = true
	yield(shot("dither"), "completed")
	grade.dither = false
	grade.lookup = grade.Lookup.MOBILE
	yield(shot("mobile"), "completed")
	grade.lookup = grade.Lookup.CURVES
	yield(shot("curves"), "completed")
	grade.depth_map = picture("depth.png")
	yield(shot("curves with depth"), "completed")
	grade.lookup = grade.Lookup.TABLE
	grade.look = "黄昏 'dusk'"
	yield(shot("table fading with depth"), "completed")
	grade.depth_map = null

	grade.look = "night"
	grade.mask = picture("mask.png")
	yield(shot("mask"), "completed")
	var view = Viewport.new()
	view.size = root.size
	view.usage = Viewport.USAGE_2D
	view.render_target_v_flip = true
	view.render_target_update_mode = Viewport.UPDATE_ALWAYS
	root.add_child(view)
	var painted = TextureRect.new()
	painted.texture = grade.mask
	view.add_child(painted)
	grade.mask = view.get_texture()
	grade.mask_invert = true
	grade.mask_strength = 0.5
	yield(shot("rendered mask"), "completed")
	grade.mask = null
	grade.mask_invert = false
	grade.mask_strength = 1.0

	grade.fade_to("noon", 1e6)
	grade.advance(3e5)
	yield(shot("blend"), "completed")
	grade.fade_to("", 1e6)
	yield(shot("interrupted"), "completed")
	grade.advance(5e5)
	yield(shot("towards neutral"), "completed")

	grade.fade_to_day(0)
	grade.hour = 23.0
	grade.day_seconds = 24e6
	grade.advance(3e6)
	yield(shot("past midnight"), "completed")
	grade.hour = 19.0
	grade.weather = {"rain": 0.9, "fog": 0.6}
	yield(shot("weather"), "completed")
	grade.weather = {"rain": 0.3, "fog": 0.2}
	grade.depth_map = picture("depth.png")
	grade.mask = picture("mask.png")
	yield(shot("everything"), "completed")
	grade.depth_map = null
	grade.mask = null

	grade.fade_to("flipped", 0)
	yield(shot("flipped"), "completed")
	grade.look = "night"
	backdrop.texture = picture("mask.png")
	grade.chart = picture("scene.png")
	yield(shot("chart"), "completed")
	grade.chart = null
	for format in ["tga", "exr"]:
		backdrop.texture = picture("scene.png")
		grade.folder = "res://" + format
		grade.reload()
		yield(shot(format), "completed")
	grade.folder = ""
	grade.reload()

	var camera = Camera.new()
	camera.set_orthogonal(2, 0.05, 10)
	camera.translation.z = 4
	camera.environment = Environment.new()
	root.add_child(camera)
	var wall = MeshInstance.new()
	wall.mesh = QuadMesh.new()
	wall.mesh.size = Vector2(4, 1)
	wall.translation.y = 0.5
	root.add_child(wall)
	grade.camera_depth = true
	yield(self, "idle_frame")
	yield(shot("camera depth"), "completed")
	grade.free()
	backdrop.free()

	wall.translation.y = 0
	wall.mesh = SphereMesh.new()
	wall.material_override = ShaderMaterial.new()
	wall.material_override.shader = load("res://looks/looksmith_ramp.shader")
	var sun = DirectionalLight.new()
	sun.rotation_degrees.y = 90
	root.add_child(sun)
	for ribbon in ["day", "夜"]:
		load("res://looks/looksmith_ramps.gd").bind(wall.material_override, "skin", ribbon)
		yield(shot("ramp " + ribbon), "completed")
`

func TestGodotShowsWhatThePreviewShows(t *testing.T) {
	t.Parallel()
	godot := godottest.New(t, side, side)
	s := exported(t, godot.Dir, `{"target": "godot3", "dir": "looks"},
		{"target": "godot3", "dir": "tga", "format": "tga", "size": 17, "runtime": false},
		{"target": "godot3", "dir": "exr", "format": "exr", "runtime": false}`)
	upsideDown := must(texture.FromTable(must(s.Baker.Table(s.Document, 32, "night")), texture.StripUp, texture.Bits8))
	godot.WriteImage("looks/flipped_lut.png", upsideDown.Image())
	godot.Import()
	godot.WriteImage("scene.png", scene)
	godot.WriteImage("depth.png", depthMap)
	godot.WriteImage("mask.png", maskMap)
	shots := godot.Shots(godotScript)

	night := must(s.Grade("night", render.Standard))
	dithered := night
	dithered.Dither = true
	blend := must(s.Fade("night", "noon", 0.3, render.Standard))
	wall := grey(func(_, y int) float64 { return []float64{0.4, 1}[2*y/side] })
	half := grey(func(int, int) float64 { return 0.5 })
	others := export.All(s.Baker, s.Document)
	for name, want := range map[string]image.Image{
		"neutral":                 scene,
		"table":                   preview(night, nil, nil),
		"dither":                  preview(dithered, nil, nil),
		"mobile":                  preview(must(s.Grade("night", render.Mobile)), nil, nil),
		"curves":                  preview(must(s.Grade("night", render.Curves)), nil, nil),
		"curves with depth":       preview(must(s.Grade("night", render.Curves)), depthMap, nil),
		"table fading with depth": preview(must(s.Grade(dusk, render.Standard)), depthMap, nil),
		"mask":                    preview(night, nil, maskMap),
		"rendered mask":           preview(night, nil, grey(func(x, y int) float64 { return 1 - maskAt(x, y)/2 })),
		"blend":                   preview(blend, nil, nil),
		"interrupted":             preview(blend, nil, nil),
		"towards neutral":         preview(blend, nil, half),
		"past midnight":           preview(must(s.Day(2*60, nil, render.Standard)), nil, nil),
		"weather":                 preview(must(s.Day(19*60, []float64{0.9, 0.6}, render.Standard)), nil, nil),
		"everything":              preview(must(s.Day(19*60, []float64{0.3, 0.2}, render.Standard)), depthMap, maskMap),
		"chart":                   preview(night, nil, nil),
		"tga":                     preview(must(others[1].Grade("night", render.Standard)), nil, nil),
		"exr":                     preview(must(others[2].Grade("night", render.Standard)), nil, nil),
		"camera depth":            preview(night, wall, nil),
	} {
		levels := worst(shots[name], want)
		if t.Logf("%s: %d levels", name, levels); levels > 2 {
			t.Errorf("%s is %d levels from the preview", name, levels)
		}
	}
	if levels := worst(shots["flipped"], preview(night, nil, nil)); levels < 100 {
		t.Errorf("a flipped table is only %d levels off, so the comparison is blind", levels)
	}
	for _, ribbon := range s.Document.Ramps[0].Ribbons {
		checkSphere(t, shots["ramp "+ribbon.Name], ribbon)
	}

	// The editor has rewritten every .import file with its own additions.
	if err := os.Remove(filepath.Join(godot.Dir, "looks", "flipped_lut.png")); err != nil {
		t.Fatal(err)
	}
	if stale := must(export.Prepare(t.Context(), others, nil)).Stale(); len(stale) != 1 {
		t.Errorf("after Godot's import, more than the removed table is stale: %.300s", fmt.Sprint(stale))
	}
}

// checkSphere reads the equator of a sphere lit from the right, where half-Lambert runs from 0 to 1.
func checkSphere(t *testing.T, shot image.Image, ribbon grading.Ribbon) {
	t.Helper()
	at, levels := ribbon.Gradient.Compile(), 0.0
	for x := 8; x < side-8; x++ {
		want, _ := at((float64(x) + 0.5) / side)
		got, _ := color.NRGBAModel.Convert(shot.At(x, side/2)).(color.NRGBA)
		levels = max(levels, math.Round(255*want.Distance(grading.RGB{R: float64(got.R), G: float64(got.G), B: float64(got.B)}.Scale(1.0/255))))
	}
	if t.Logf("ribbon %s: %g levels", ribbon.Name, levels); levels > 2 {
		t.Errorf("ribbon %s is %g levels from its gradient", ribbon.Name, levels)
	}
}
