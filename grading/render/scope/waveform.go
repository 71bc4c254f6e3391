package scope

import "image"

// The waveform is counted on a coarse grid, softened and stretched: a sample this small would
// otherwise show as specks.
const waveColumns, waveRows = 128, 128

// wave holds a count or a brightness for red, green and blue, with white in row 0.
type wave [waveColumns][waveRows][3]int16

// Waveform draws the levels of red, green and blue in each column of the picture, black at the bottom.
func (r *Reading) Waveform(width, height int) *image.RGBA {
	s, margin := newScreen(width, height), max(height/32, 1)
	span := height - 1 - 2*margin
	if span < 1 || width < 2 {
		return s.RGBA
	}
	for quarter := range 5 {
		y := float64(margin + span*quarter/4)
		s.line(0, y, float64(width), y, graticule.Scale(0.25-0.1*float64(quarter%2)))
	}
	if r.sample.Rect.Empty() {
		return s.RGBA
	}
	light := r.wave()
	var column [waveRows + 1][3]int32
	for x, across := 0, 256*(waveColumns-1)/float32(width-1); x < width; x++ {
		at := int32(float32(x) * across)
		left, right, w := &light[at>>8], &light[min(at>>8+1, waveColumns-1)], at&255
		for row := range waveRows {
			for c := range 3 {
				column[row][c] = int32(left[row][c])*(256-w) + int32(right[row][c])*w
			}
		}
		for y, down := 0, 256*(waveRows-1)/float32(span); y <= span; y++ {
			at := int32(float32(y) * down)
			a, b, w := &column[at>>8], &column[at>>8+1], at&255
			s.addChannels(x, margin+y, (a[0]*(256-w)+b[0]*w)>>16, (a[1]*(256-w)+b[1]*w)>>16, (a[2]*(256-w)+b[2]*w)>>16)
		}
	}
	return s.RGBA
}

func (r *Reading) wave() *wave {
	size, counts := r.sample.Rect.Size(), new(wave)
	each := max(size.X/waveColumns, 1) // columns of the sample in one of the grid's
	for x := range counts {
		first := min(x*size.X/waveColumns, size.X-each)
		for y := range size.Y {
			for pix := r.sample.Pix[y*r.sample.Stride+4*first:][:4*each]; len(pix) >= 4; pix = pix[4:] {
				if pix[3] != 0 {
					counts[x][^pix[0]/2][0]++
					counts[x][^pix[1]/2][1]++
					counts[x][^pix[2]/2][2]++
				}
			}
		}
	}
	// Levels spread evenly over a column come to this density.
	const even = 48
	light, glow, gain := new(wave), phosphor(), even*waveRows/float32(16*each*size.Y)
	var sums [waveRows + 2][3]int16
	for x := range light {
		left, middle, right := &counts[max(x-1, 0)], &counts[x], &counts[min(x+1, waveColumns-1)]
		for row := range waveRows {
			for c := range 3 {
				sums[row+1][c] = left[row][c] + 2*middle[row][c] + right[row][c]
			}
		}
		for row := range waveRows {
			for c := range 3 {
				light[x][row][c] = int16(glow.at(gain * float32(sums[row][c]+2*sums[row+1][c]+sums[row+2][c])))
			}
		}
	}
	return light
}
