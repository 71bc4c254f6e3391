package engine

import "looksmith/grading/texture"

var unityBuiltin = Profile{
	Name: "unity-builtin", Label: "Unity (built-in)",
	Advice: "Keep this folder under Assets, with its .meta files. Add the Looksmith Camera component to your camera and give it looksmith.json.",
	Size:   32, MinSize: 2, MaxSize: 128, Layout: texture.StripUp,
	Importer: unityImporter,
}
