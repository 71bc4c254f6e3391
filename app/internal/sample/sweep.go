package sample

import (
	"image"
	"image/color"

	"github.com/lucasb-eyer/go-colorful"
)

const (
	sweepWidth, sweepHeight = 1280, 720
	greyHeight              = 64
	greySteps               = 16
)

func drawSweep() *image.NRGBA {
	const hueHeight = sweepHeight - 2*greyHeight
	img := image.NewNRGBA(image.Rect(0, 0, sweepWidth, sweepHeight))
	for y := range sweepHeight {
		for x := range sweepWidth {
			var level uint8
			switch {
			case y < hueHeight:
				r, g, b := colorful.Hsl(360*float64(x)/sweepWidth, 1, 1-float64(y)/(hueHeight-1)).RGB255()
				img.SetNRGBA(x, y, color.NRGBA{r, g, b, 255})
				continue
			case y < hueHeight+greyHeight:
				level = uint8(x * 256 / sweepWidth)
			default:
				level = uint8(x * greySteps / sweepWidth * 255 / (greySteps - 1))
			}
			img.SetNRGBA(x, y, color.NRGBA{level, level, level, 255})
		}
	}
	return img
}
