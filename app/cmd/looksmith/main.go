// Looksmith is a desktop studio for colour looks and gradient ramps.
package main

import (
	"os"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	"looksmith/app"
	"looksmith/gl"
)

func main() {
	os.Exit(app.Run(func() fyne.App {
		fyneapp.SetMetadata(app.Metadata())
		defer gl.OmitDepthBuffer()
		return fyneapp.NewWithID(app.Metadata().ID)
	}, gl.New, os.Args[1:]))
}
