package main

import (
	"image"
	"math"
)

const iconSide = 512

// icon is a grading curve on a dark tile, with a sunset ramp under it and its key standing for the sun.
func icon() image.Image {
	var line []vec
	path := curve(vec{20, 404, 0}, vec{310, 404, 0}, vec{202, 108, 0}, vec{492, 108, 0})
	for i := range 97 {
		line = append(line, path(float64(i)/96))
	}
	ramp := curve(rgb(0x2b2560), rgb(0x80306c), rgb(0xd8503c), rgb(0xe8a33d), rgb(0xe8a33d))

	img := image.NewNRGBA(image.Rect(0, 0, iconSide, iconSide))
	for i := range iconSide * iconSide {
		x, y := i%iconSide, i/iconSide
		p := vec{float64(x) + 0.5, float64(y) + 0.5, 0}
		color := rgb(0x34353b).mix(rgb(0x17181b), p.y/iconSide)
		ink := func(with vec, outside float64) { color = color.mix(with, clamp(0.5-outside)) }

		stroke, lineY := math.Inf(1), line[0].y
		for j, from := range line[:len(line)-1] {
			stroke = min(stroke, limb(from, line[j+1], 0, 0)(p))
			if p.x > from.x {
				lineY = line[j+1].y
			}
		}
		if p.y > lineY {
			ink(ramp(clamp((p.x-24)/464*0.6+(488-p.y)/380*0.45)), -1)
		}
		ink(rgb(0xf6efe2), stroke-15)
		key := p.sub(path(0.5)).length()
		ink(rgb(0x1f2024), key-62)
		ink(rgb(0xe8a33d), key-48)

		const inset, corner = 24, 104
		straight := float64(iconSide/2 - inset - corner)
		outside := math.Hypot(max(math.Abs(p.x-iconSide/2)-straight, 0), max(math.Abs(p.y-iconSide/2)-straight, 0)) - corner
		pixel := encoded(color, 0)
		pixel.A = level(0.5 - outside)
		img.SetNRGBA(x, y, pixel)
	}
	return img
}
