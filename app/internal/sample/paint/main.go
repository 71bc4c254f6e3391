// Paint renders the sample scene, its depth map and mask, and the program's icon.
//
// The scene is a small 3D world built from fixed seeds, in metres, with x to the right, y up from the lake
// and z away from the camera. It is rasterised, then lit by a sun with shadow maps, the sky and haze.
// Colours are linear until the last step.
package main

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"log"
	"path/filepath"

	"looksmith/project/disk"
)

func main() {
	folder := flag.String("out", ".", "the `folder` for scene.png, depth.png and mask.png")
	samples := flag.Int("samples", 3, "samples along each side of a pixel; 1 gives a quick draft")
	files := map[string]image.Image{}
	flag.Func("icon", "also write the icon to this `file`", func(path string) error {
		files[path] = icon()
		return nil
	})
	flag.Parse()

	scene, depth, mask := develop(build(), *samples)
	files[filepath.Join(*folder, "scene.png")] = scene
	files[filepath.Join(*folder, "depth.png")] = depth
	files[filepath.Join(*folder, "mask.png")] = mask
	for path, img := range files {
		if err := save(path, img); err != nil {
			log.Fatal(err)
		}
	}
}

// save favours size over speed, as these files are written once and shipped in every copy.
func save(path string, img image.Image) error {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, img); err != nil {
		return err
	}
	return disk.Write(path, file.Bytes())
}

func build() []prop {
	props := []prop{{mesh: terrain(), scale: 1}, {mesh: meadow(), scale: 1}}
	props = append(props, woods()...)
	props = append(props, rocks()...)
	props = append(props, chapel(), boat(), traveller())
	return props
}
