package layer

// Types lists every layer type, in the order of the Add menu.
var Types = []*Type{
	curves,
	saturation,
	lut,
	look,
}

// The headings of the Add menu.
const (
	familyTone   = "Tone"
	familyColour = "Colour"
	familyLinked = "Tables and looks"
)

// New returns a layer of the named type, which must be in Types, at its defaults.
func New(name string) Layer {
	for _, t := range Types {
		if t.Name == name {
			return t.New()
		}
	}
	panic("no layer type " + name)
}
