// Package preset holds what an artist starts from: the project templates, the built-in curves,
// ribbons and looks, and the library of the artist's own. All of them are project files.
package preset

import (
	"embed"

	"looksmith/project"
)

//go:embed templates builtin
var embedded embed.FS

// Template is a project to start from.
type Template struct {
	Name  string // on the command line
	Label string // in English; the window translates it
}

// Templates lists every template. The first is what first launch shows.
var Templates = []Template{
	{"day-cycle", "Day cycle"},
	{"toon-ramp", "Toon ramp"},
	{"depth-haze", "Depth haze"},
	{"blank", "Blank"},
}

// New returns a new project, with an ID of its own.
func (t Template) New() project.Document {
	d := open("templates/" + t.Name)
	d.ID = project.New().ID
	return d
}

// open reads an embedded project. The tests open every one, so a failure is a bug.
func open(name string) project.Document {
	data, err := embedded.ReadFile(name + project.Extension)
	if err != nil {
		panic(err)
	}
	d, err := project.Decode(data, "")
	if err != nil {
		panic(err)
	}
	return d
}
