package export

import (
	"slices"

	"looksmith/grading/layer"
	"looksmith/project"
)

// RecipeKey names the PNG text chunk that holds a texture's recipe: a project file with the one ramp,
// or with the look last, after those it is built on.
const RecipeKey = "looksmith"

// FingerprintKey names the chunk that holds the fingerprint of the texels a recipe made. Image editors
// keep text chunks, and this shows when one has changed the pixels under the recipe.
const FingerprintKey = "looksmith-pixels"

func lookRecipe(d project.Document, look project.Look) string {
	return string(project.Document{Looks: append(bases(d, look), look)}.Encode())
}

// weatherRecipe joins the two looks' layers into one look, which bakes the same table.
func weatherRecipe(d project.Document, look project.Look, weather project.Weather) string {
	over, _ := d.Look(weather.Look)
	joined := project.Look{Layers: slices.Concat(look.Layers, over.Layers), Depth: look.Depth}
	joined.Name = project.FreeName(look.Name+" "+weather.Name, project.Document{Looks: bases(d, joined)}.LookNames())
	return lookRecipe(d, joined)
}

// bases returns the looks that one is built on, each after its own bases.
func bases(d project.Document, look project.Look) []project.Look {
	var found []project.Look
	seen := map[string]bool{look.Name: true}
	var visit func(project.Look)
	visit = func(look project.Look) {
		for _, l := range look.Layers {
			for _, name := range l.Texts(layer.KindLook) {
				if base, ok := d.Look(name); ok && !seen[base.Name] {
					seen[base.Name] = true
					visit(base)
					found = append(found, base)
				}
			}
		}
	}
	visit(look)
	return found
}
