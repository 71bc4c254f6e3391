package diagnose

import (
	"errors"
	"fmt"
	"image"
	"math"

	"looksmith/grading"
	"looksmith/grading/picture"
	"looksmith/grading/texture"
)

// The round-trip chart holds a neutral table twice between its marks: as tiles, and scrambled. A
// grade of each pixel's own colour, however wild, leaves the two copies equal. Nothing else does.
const (
	tableSize   = 32
	tableNodes  = tableSize * tableSize * tableSize
	tilesAcross = 8
	blockWidth  = tilesAcross * tableSize
	blockHeight = tableNodes / blockWidth
	blockMargin = (markWidth - blockWidth) / 2
	bandHeight  = 12 // of the plain grey between the screenshot and the chart
)

var roundTripFrame = frame{
	size: image.Pt(2*markWidth, 2*markHeight+2*blockMargin+blockHeight),
	codes: [4]code{
		{1, 3, 2, 2, 1, 3, 3, 1, 2, 2},
		{3, 1, 1, 2, 3, 2, 1, 3, 3, 1},
		{2, 3, 1, 1, 3, 3, 2, 1, 1, 3},
		{2, 1, 3, 3, 2, 1, 1, 3, 1, 3},
	},
}

// AddTable returns the screenshot, untouched and at the top left, with a marked neutral table below it.
func AddTable(screenshot image.Image) (image.Image, error) {
	shot, chart := screenshot.Bounds().Size(), roundTripFrame.size
	width, height := max(shot.X, chart.X), shot.Y+bandHeight+chart.Y
	if height > picture.MaxSide || width*height > picture.MaxPixels {
		return nil, fmt.Errorf("with the table the picture would be %dx%d, past the limit of %d pixels a side and %d megapixels: use a smaller screenshot",
			width, height, picture.MaxSide, picture.MaxPixels>>20)
	}
	source := texture.FromImage(screenshot)
	if len(scan(source, &roundTripFrame)) > 0 {
		return nil, errors.New("the picture already has a table: start from the plain screenshot")
	}
	t := texture.New(width, height, source.Precision)
	fill(t, image.Rect(shot.X, 0, width, shot.Y), grading.Grey(0.5))
	fill(t, image.Rect(0, shot.Y, width, height), grading.Grey(0.5))
	for y := range shot.Y {
		copy(t.Pix[4*y*width:], source.Pix[4*y*shot.X:][:4*shot.X])
	}
	// In the middle a vignette is least likely to wipe the marks out, so it can be named.
	at := image.Pt((width-chart.X)/2, shot.Y+bandHeight)
	roundTripFrame.draw(t, at)
	for i, node := range grading.NewTable(tableSize, eightBit).Nodes {
		tiled, scrambled := nodePlaces(i)
		t.Set(at.X+tiled.X, at.Y+tiled.Y, node, 1)
		t.Set(at.X+scrambled.X, at.Y+scrambled.Y, node, 1)
	}
	return t.Image(), nil
}

// nodePlaces returns where the two copies of a node lie on the chart.
func nodePlaces(i int) (tiled, scrambled image.Point) {
	r, g, b := i%tableSize, i/tableSize%tableSize, i/(tableSize*tableSize)
	// Each of these steps permutes the numbers below tableNodes, which is a power of two.
	j := i * 12347 % tableNodes
	j = (j ^ j>>7) * 20261 % tableNodes
	first := image.Pt(blockMargin, markHeight+blockMargin)
	return first.Add(image.Pt(b%tilesAcross*tableSize+r, b/tilesAcross*tableSize+g)),
		first.Add(image.Pt(markWidth+j%blockWidth, j/blockWidth))
}

// ErrNoTable is ReadTable's error for a picture that has none of the chart's marks.
var ErrNoTable = errors.New("no marked table was found: start from a screenshot exported with a table, and do not crop, flip or cover the table")

// ReadTable finds the table that AddTable drew, and returns the grade that it has been given since.
// If the picture has been through anything that a table cannot hold, the error says what.
func ReadTable(img image.Image) (*grading.Table, error) {
	t := texture.FromImage(img)
	seen := scan(t, &roundTripFrame)
	if len(seen) == 0 {
		return nil, ErrNoTable
	}
	left, _ := across(seen)
	guess := image.Pt(int(math.Round(left)), int(seen[0].middle())-markHeight/2-roundTripFrame.origin(seen[0].corner).Y)
	// Where a grade has merged some lanes of the mark, the guess is up to a lane out.
	for dy := -markHeight / 2; dy <= markHeight/2; dy++ {
		at := guess.Add(image.Pt(0, dy))
		if table, ok := readCopies(t, at); ok {
			if err := checkSurround(t, at); err != nil {
				return nil, err
			}
			return atExactNodes(table), nil
		}
	}
	return nil, damage(t, seen, guess)
}

// An editor's dither may part the two copies of a node by this much.
const (
	worstDither = 3.5 * level
	meanDither  = 1.0 * level
)

// readCopies returns the table of a chart whose top left is at, if its two copies agree.
func readCopies(t *texture.Texture, at image.Point) (*grading.Table, bool) {
	blocks := image.Rectangle{Max: roundTripFrame.size}.Inset(blockMargin).Add(at)
	blocks.Min.Y, blocks.Max.Y = blocks.Min.Y+markHeight, blocks.Max.Y-markHeight
	if !blocks.In(bounds(t)) {
		return nil, false
	}
	table, total := &grading.Table{Size: tableSize}, 0.0
	for i := range tableNodes {
		p, q := nodePlaces(i)
		a, b := colorAt(t, at.X+p.X, at.Y+p.Y), colorAt(t, at.X+q.X, at.Y+q.Y)
		if a.Distance(b) > worstDither {
			return nil, false
		}
		total += a.Distance(b)
		table.Nodes = append(table.Nodes, a.Mix(b, 0.5))
	}
	return table, total/tableNodes <= meanDither
}

// atExactNodes corrects for the chart's colours having been rounded to 8 bits, so that an untouched
// chart comes back as the identity.
func atExactNodes(measured *grading.Table) *grading.Table {
	const top = tableSize - 1
	drawn := func(node int) float64 { return eightBit(grading.Grey(float64(node) / top)).R }
	position := func(v float64) float64 {
		node := min(int(math.Round(v*top)), top-1)
		if v < drawn(node) {
			node--
		}
		return (float64(node) + (v-drawn(node))/(drawn(node+1)-drawn(node))) / top
	}
	return grading.NewTable(tableSize, func(c grading.RGB) grading.RGB {
		// Sixteen bits lose nothing that was measured, and a project stores them compactly.
		return measured.Apply(c.Map(position)).Map(func(v float64) float64 { return float64(grading.Quantise(v, 65535)) / 65535 })
	})
}
