package export

import (
	"encoding/json"
	"math"
	"path/filepath"
	"strings"

	"looksmith/grading"
	"looksmith/project"
)

// ManifestName is the file beside the textures that holds what pixels cannot.
const ManifestName = "looksmith.json"

// The manifest is made of lists and plain objects alone, which is all that Unity's JsonUtility reads.
type manifest struct {
	Version  int              `json:"version"`
	Project  string           `json:"project,omitempty"`
	Target   string           `json:"target"`
	Size     int              `json:"size"`
	Layout   string           `json:"layout"`
	VFrom    string           `json:"vFrom"`
	Looks    []manifestLook   `json:"looks"`
	Ramps    []manifestRamp   `json:"ramps"`
	Timeline manifestTimeline `json:"timeline"`
}

type manifestLook struct {
	Name       string          `json:"name"`
	Curves     string          `json:"curves"`
	Saturation float64         `json:"saturation"`
	Weights    [3]float64      `json:"weights"`
	Table      string          `json:"table"`
	Volume     string          `json:"table3d,omitempty"`
	Depth      *manifestDepth  `json:"depth,omitempty"`
	Weathers   []manifestTable `json:"weathers,omitempty"`
}

type manifestDepth struct {
	Mode       string  `json:"mode"`
	Curve      string  `json:"curve"`
	Far        string  `json:"far"`
	Saturation float64 `json:"saturation"`
}

type manifestTable struct {
	Name  string `json:"name"`
	Table string `json:"table"`
}

type manifestRamp struct {
	Name     string           `json:"name"`
	File     string           `json:"file"`
	Width    int              `json:"width"`
	Height   int              `json:"height"`
	Encoding string           `json:"encoding"`
	Filter   string           `json:"filter"`
	Lookup   string           `json:"lookup"`
	Ribbons  []manifestRibbon `json:"ribbons"`
}

type manifestRibbon struct {
	Name string  `json:"name"`
	V    float64 `json:"v"`
}

type manifestTimeline struct {
	Keys     []manifestKey     `json:"keys"`
	Weathers []manifestWeather `json:"weathers"`
}

type manifestKey struct {
	Time   string `json:"time"`
	Minute int    `json:"minute"`
	Look   string `json:"look"`
}

type manifestWeather struct {
	Name string `json:"name"`
	Look string `json:"look"`
}

func (s Source) manifestFile() File {
	m, err := s.manifest()
	var text strings.Builder
	if err == nil {
		encoder := json.NewEncoder(&text)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(m)
	}
	f := File{Name: ManifestName, Path: filepath.Join(s.Folder(), ManifestName), Kind: KindManifest, Recipe: text.String()}
	f.compare = func(f File) ([]Change, []Warning, error) {
		if err != nil {
			return nil, nil, err
		}
		change, old, err := compareText(f, []byte(f.Recipe))
		var warnings []Warning
		if change.Reason == TextDiffers {
			var before manifest
			_ = json.Unmarshal(old, &before) // a damaged manifest has no rows to move
			var rowsMoved bool
			if warnings, rowsMoved = drift(before, m); rowsMoved {
				change.Reason = RowsMoved
			}
		}
		return []Change{change}, warnings, err
	}
	return f
}

func (s Source) manifest() (manifest, error) {
	p := s.Export.Profile()
	m := manifest{
		Version: 1, Project: s.Document.ID, Target: p.Name, Size: p.Size, Layout: string(p.Layout), VFrom: either(p.FromTop, "top", "bottom"),
		Looks: []manifestLook{}, Ramps: []manifestRamp{}, Timeline: manifestTimeline{[]manifestKey{}, []manifestWeather{}},
	}
	for _, look := range s.Document.Looks {
		entry, err := s.describeLook(look)
		if err != nil {
			return m, err
		}
		m.Looks = append(m.Looks, entry)
	}
	for _, r := range s.Document.Ramps {
		entry := manifestRamp{
			Name: r.Name, File: s.textureName(r.Name, KindRamp), Width: r.Width, Height: r.Height(),
			Encoding: grading.EncodingNames[r.Encoding],
			Filter:   either(r.Nearest, "nearest", "linear"), Lookup: either(r.Centred, "centred", "raw"),
		}
		for i, ribbon := range r.Ribbons {
			entry.Ribbons = append(entry.Ribbons, manifestRibbon{ribbon.Name, s.v(r, i)})
		}
		m.Ramps = append(m.Ramps, entry)
	}
	for _, key := range s.Document.Timeline.Keys {
		m.Timeline.Keys = append(m.Timeline.Keys, manifestKey{project.FormatTime(key.Minute), key.Minute, key.Look})
	}
	for _, weather := range s.Document.Timeline.Weathers {
		m.Timeline.Weathers = append(m.Timeline.Weathers, manifestWeather{weather.Name, weather.Look})
	}
	return m, nil
}

func (s Source) describeLook(look project.Look) (manifestLook, error) {
	stack, err := s.Baker.Stack(s.Document, look.Name)
	if err != nil {
		return manifestLook{}, err
	}
	form := stack.CurveForm()
	entry := manifestLook{
		Name: look.Name, Curves: s.textureName(look.Name, KindCurves), Table: s.textureName(look.Name, KindTable),
		Saturation: tidy(form.Saturation), Weights: [3]float64{form.Weights.R, form.Weights.G, form.Weights.B},
		Volume: either(s.Export.Profile().Volume, s.textureName(look.Name, KindVolume), ""),
	}
	if d := look.Depth; d != nil {
		entry.Depth = &manifestDepth{
			Mode: either(d.Fade, "fade", "curves"), Saturation: d.Saturation,
			Curve: s.textureName(look.Name, KindDepth), Far: s.textureName(look.Name, KindFar),
		}
	}
	for _, weather := range s.weathersOver(look) {
		entry.Weathers = append(entry.Weathers, manifestTable{weather.Name, s.textureName(look.Name+"+"+weather.Name, KindTable)})
	}
	return entry, nil
}

// tidy drops the last digits of a float, so that 1 - 0.95 is written as 0.05.
func tidy(v float64) float64 { return math.Round(v*1e12) / 1e12 }

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
