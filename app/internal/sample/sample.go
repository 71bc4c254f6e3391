// Package sample holds the pictures that a new project is graded on, so that the first launch needs no file.
// Each is made on first use and then shared: callers must not change its pixels.
package sample

//go:generate go run ./paint -icon ../../../icon.png -icon ../../icon.png

import (
	_ "embed"
	"image"
	"sync"

	"looksmith/grading/picture"
)

var (
	//go:embed scene.png
	sceneFile []byte
	//go:embed depth.png
	depthFile []byte
	//go:embed mask.png
	maskFile []byte

	scene = lazily(sceneFile, "scene.png")
	depth = lazily(depthFile, "depth.png")
	mask  = lazily(maskFile, "mask.png")
	sweep = sync.OnceValue(drawSweep)
)

// Scene is a traveller above a mountain lake in neutral daylight, 1920x1080. Only the sun is clipped.
func Scene() *image.NRGBA { return scene() }

// Depth is the scene's depth map, on a logarithmic scale: black at the camera's feet and white in the sky.
func Depth() *image.NRGBA { return depth() }

// Mask is black on the scene's figure, whom it spares, and white elsewhere.
func Mask() *image.NRGBA { return mask() }

// Sweep shows every hue from white to black, above a smooth and a stepped grey ramp.
func Sweep() *image.NRGBA { return sweep() }

func lazily(file []byte, name string) func() *image.NRGBA {
	return sync.OnceValue(func() *image.NRGBA {
		img, err := picture.Decode(file, name)
		pixels, ok := img.(*image.NRGBA)
		if !ok {
			panic(err) // the files are part of the program
		}
		return pixels
	})
}
