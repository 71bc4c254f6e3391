package diagnose

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"

	"looksmith/grading"
	"looksmith/grading/picture"
	"looksmith/grading/texture"
)

// The doctor's chart is a grid of flat patches between two rows of marks. It is 16:9, and fits a
// 1080p screen at twice its size.
const (
	patchSide    = 24
	patchColumns = 32
	patchRows    = 15
)

var doctorFrame = frame{
	size: image.Pt(patchColumns*patchSide, patchRows*patchSide+2*markHeight),
	codes: [4]code{
		{3, 3, 1, 2, 1, 1, 3, 2, 3, 1},
		{1, 1, 3, 1, 2, 3, 2, 3, 1, 3},
		{3, 2, 1, 3, 1, 2, 2, 1, 2, 3},
		{1, 2, 3, 3, 3, 1, 2, 1, 3, 1},
	},
}

// patchColors are the patches' colours in reading order. Captures outlive a version of the program,
// so they must never change.
var patchColors = choosePatches()

func choosePatches() []grading.RGB {
	var colors []grading.RGB
	random := rand.NewPCG(1, 1)
	inside := func() float64 { return float64(1+random.Uint64()%254) / 255 }
	// A row of greys shows the tone curve to the eye. They lie between a 32-node table's nodes,
	// where a nearest filter is most wrong.
	for i := range patchColumns {
		colors = append(colors, grading.Grey(min(float64(8*i+4)/255, 1)))
	}
	// Half-texel and wrap errors are greatest at the cube's corners and on its faces.
	colors = append(colors, grading.NewTable(2, grading.Identity).Nodes...)
	for i := range 6 * 28 {
		c := [3]float64{inside(), inside(), inside()}
		c[i%3] = float64(i / 3 % 2)
		colors = append(colors, grading.RGB{R: c[0], G: c[1], B: c[2]})
	}
	for len(colors) < patchColumns*patchRows {
		colors = append(colors, grading.RGB{R: inside(), G: inside(), B: inside()})
	}
	for i, c := range colors {
		colors[i] = eightBit(c)
	}
	return colors
}

// patchRect returns where a patch lies on the chart.
func patchRect(i int) image.Rectangle {
	return image.Rect(0, 0, patchSide, patchSide).Add(image.Pt(i%patchColumns*patchSide, markHeight+i/patchColumns*patchSide))
}

// Chart returns the doctor's chart, to be shown unlit in an engine with a look applied.
func Chart() image.Image {
	t := texture.New(doctorFrame.size.X, doctorFrame.size.Y, texture.Bits8)
	fill(t, bounds(t), grading.Grey(0.5))
	doctorFrame.draw(t, image.Point{})
	for i, c := range patchColors {
		fill(t, patchRect(i), c)
	}
	return t.Image()
}

// CheckChartFormat refuses a file ending under which either chart would lose its exact colours.
func CheckChartFormat(extension string) error {
	if lower := strings.ToLower(extension); lower == ".jpg" || lower == ".jpeg" || !picture.CanEncode(lower) {
		return fmt.Errorf("a chart must keep its exact colours: save it as .png, .tga, .tif or .bmp, not %q", extension)
	}
	return nil
}
