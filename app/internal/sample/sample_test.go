package sample_test

import (
	"image"
	"image/color"
	"testing"

	"looksmith/app/internal/sample"
)

var sun, face, grass, mountain = image.Pt(1640, 128), image.Pt(558, 424), image.Pt(1000, 1000), image.Pt(1060, 300)

func TestTheSceneHasAFullRangeAndClipsOnlyAtTheSun(t *testing.T) {
	scene := sample.Scene()
	var seen [256]bool
	for y := range 1080 {
		for x := range 1920 {
			c, away := scene.NRGBAAt(x, y), image.Pt(x, y).Sub(sun)
			seen[c.G] = true
			if brightest := max(c.R, c.G, c.B); brightest == 0 || brightest == 255 && away.X*away.X+away.Y*away.Y > 80*80 {
				t.Fatalf("%v is clipped at %d,%d", c, x, y)
			}
		}
	}
	for level := 16; level < 256; level++ {
		if !seen[level] {
			t.Errorf("no pixel has a green of %d", level)
		}
	}
}

func TestTheMapsLineUpWithTheScene(t *testing.T) {
	at := func(img *image.NRGBA, p image.Point) color.NRGBA { return img.NRGBAAt(p.X, p.Y) }
	depth, mask := sample.Depth(), sample.Mask()
	if frame := sample.Scene().Rect; depth.Rect != frame || mask.Rect != frame {
		t.Fatalf("the scene is %v, its maps %v and %v", frame, depth.Rect, mask.Rect)
	}
	if near, far, sky := at(depth, face).R, at(depth, mountain).R, at(depth, sun).R; near >= far || far >= sky || sky != 255 {
		t.Errorf("depths are %d, %d and %d", near, far, sky)
	}
	if at(mask, face).R != 0 || at(mask, grass).R != 255 {
		t.Errorf("the mask is %v on the face and %v on the grass", at(mask, face), at(mask, grass))
	}
	if skin := at(sample.Scene(), face); skin.R <= skin.G || skin.G <= skin.B {
		t.Errorf("the face is %v", skin)
	}
}

func TestTheSweepHasEveryGrey(t *testing.T) {
	sweep, greys := sample.Sweep(), map[uint8]bool{}
	for x := range sweep.Rect.Dx() {
		if c := sweep.NRGBAAt(x, 620); c.R == c.G && c.G == c.B {
			greys[c.R] = true
		}
	}
	if len(greys) != 256 {
		t.Errorf("it has %d greys", len(greys))
	}
}
