package export

import (
	"strconv"
	"strings"

	"looksmith/grading"
	"looksmith/grading/texture"
)

// Code identifies a kind of warning.
type Code string

// The codes.
const (
	LayersLeftOut Code = "layers-left-out"
	LinearBanding Code = "linear-banding"
	FloatSRGB     Code = "float-srgb"
	RibbonsMoved  Code = "ribbons-moved"
	TargetChanged Code = "target-changed"
	LeftBehind    Code = "left-behind"
	OtherProject  Code = "other-project"
)

// Sentences holds each warning in English, with {file}, {names} and {levels} to fill in.
var Sentences = map[Code]string{
	LayersLeftOut: "{file} cannot hold {names}, so it is up to {levels} levels from the look; use the table instead",
	LinearBanding: "{file} stores linear values in 8 bits, which bands in the darks; use the sRGB encoding, or the png16 or exr format",
	FloatSRGB:     "{file} holds sRGB values, but engines never decode an EXR; use the linear encoding",
	RibbonsMoved:  "in {file}, the rows of {names} have moved; update any material that reads them at a fixed v",
	TargetChanged: "this folder was last exported for {names}, whose textures may be laid out differently; give each target its own folder",
	LeftBehind:    "{names} are no longer exported, and stay as they were; repoint whatever uses them, then delete them",
	OtherProject:  "this folder was last exported by another project, whose {file} is replaced; give each project its own folder, and export the other again",
}

// Warning is something the artist should know about a file that is exported all the same.
type Warning struct {
	Code   Code
	File   string
	Names  []string // the layers' labels, or the names of ribbons, files or a target
	Levels int      // the largest error, out of 255
}

// Fill completes one of Sentences, or a translation of it.
func (w Warning) Fill(sentence string) string {
	return strings.NewReplacer("{file}", w.File, "{names}", strings.Join(w.Names, ", "), "{levels}", strconv.Itoa(w.Levels)).Replace(sentence)
}

func (w Warning) String() string { return w.Fill(Sentences[w.Code]) }

// errorGrid is the size of the lattice on which the curves are set against the whole look: every
// fifteenth level.
const errorGrid = 18

func (s Source) checkedCurves(look string) (*texture.Texture, []Warning, error) {
	t, form, err := s.Curves(look)
	if err != nil || len(form.LeftOut) == 0 {
		return t, nil, err
	}
	stack, err := s.Baker.Stack(s.Document, look)
	if err != nil {
		return nil, nil, err
	}
	worst := 0.0
	for _, c := range grading.NewTable(errorGrid, grading.Identity).Nodes {
		worst = max(worst, stack.Apply(c).Distance(form.Apply(c)))
	}
	warning := Warning{Code: LayersLeftOut, File: s.textureName(look, KindCurves), Names: form.LeftOut, Levels: grading.Quantise(worst, 255)}
	return t, []Warning{warning}, nil
}

func (s Source) rampWarnings(r grading.Ramp) []Warning {
	linear := r.Encoding == grading.EncodingLinear || r.Encoding == grading.EncodingGamma22
	switch precision := s.Export.Precision(); {
	case linear && precision == texture.Bits8:
		return []Warning{{Code: LinearBanding, File: s.textureName(r.Name, KindRamp)}}
	case r.Encoding == grading.EncodingSRGB && precision == texture.Half:
		return []Warning{{Code: FloatSRGB, File: s.textureName(r.Name, KindRamp)}}
	}
	return nil
}
