package grading

// Space is a colour space in which two colours are blended. The zero value is sRGB.
type Space int

// The blend spaces.
const (
	SpaceSRGB Space = iota
	SpaceLinear
	SpaceOklab
)

// SpaceNames lists the spaces as project files spell them, indexed by Space.
var SpaceNames = []string{"srgb", "linear", "oklab"}

// From converts an sRGB colour into the space. Oklab's L, a and b go in R, G and B.
func (s Space) From(c RGB) RGB {
	switch s {
	case SpaceLinear:
		return c.Map(ToLinear)
	case SpaceOklab:
		return conesToOklab.apply(linearToCones.apply(c.Map(ToLinear)).Map(cubeRoot))
	default:
		return c
	}
}

// ToSRGB is the inverse of From. It does not clamp.
func (s Space) ToSRGB(c RGB) RGB {
	switch s {
	case SpaceLinear:
		return c.Map(FromLinear)
	case SpaceOklab:
		return conesToLinear.apply(oklabToCones.apply(c).Map(cube)).Map(FromLinear)
	default:
		return c
	}
}

var decoding, encoding = newFixedPower(2.4), newFixedPower(1 / 2.4)

// ToLinear decodes an sRGB value to linear light (IEC 61966-2-1).
func ToLinear(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return decoding.of((v + 0.055) / 1.055)
}

// FromLinear encodes linear light as an sRGB value.
func FromLinear(v float64) float64 {
	if v <= 0.04045/12.92 {
		return float64(v * 12.92)
	}
	return float64(1.055*encoding.of(v)) - 0.055
}

type matrix [3]RGB

func (m *matrix) apply(c RGB) RGB { return RGB{c.Dot(m[0]), c.Dot(m[1]), c.Dot(m[2])} }

func cube(v float64) float64 { return v * v * v }

// Oklab's matrices, from Björn Ottosson's definition of the space (2021 revision).
var (
	linearToCones = matrix{
		{0.4122214708, 0.5363325363, 0.0514459929},
		{0.2119034982, 0.6806995451, 0.1073969566},
		{0.0883024619, 0.2817188376, 0.6299787005},
	}
	conesToOklab = matrix{
		{0.2104542553, 0.7936177850, -0.0040720468},
		{1.9779984951, -2.4285922050, 0.4505937099},
		{0.0259040371, 0.7827717662, -0.8086757660},
	}
	oklabToCones = matrix{
		{1, 0.3963377774, 0.2158037573},
		{1, -0.1055613458, -0.0638541728},
		{1, -0.0894841775, -1.2914855480},
	}
	conesToLinear = matrix{
		{4.0767416621, -3.3077115913, 0.2309699292},
		{-1.2684380046, 2.6097574011, -0.3413193965},
		{-0.0041960863, -0.7034186147, 1.7076147010},
	}
)
