package gl

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"looksmith/grading"
	"looksmith/grading/gradingtest"
	"looksmith/grading/render"
	"looksmith/grading/render/rendertest"
	"looksmith/grading/texture"
)

// drawShipped shows an expression made of the functions that exports ship to games. It is tested
// here because this package has the context. Textures are t0, t1 and so on, top row first.
func drawShipped(t *testing.T, expression string, size image.Point, textures ...*texture.Texture) *image.RGBA {
	t.Helper()
	functions := must(os.ReadFile(filepath.Join(gradingtest.Root(), "project", "engine", "sources", "common", "looksmith.glsl")))
	fragment := "#version 330 core\n#define LOOKSMITH_V(v) (1.0 - (v))\n" + string(functions) + `
		uniform sampler2D t0, t1, t2, t3, t4;
		out vec4 result;
		vec3 at(sampler2D t) { return texelFetch(t, ivec2(gl_FragCoord.xy), 0).rgb; }
		void main() { result = vec4(` + expression + ", 1.0); }"
	const vertex = "#version 330 core\nvoid main() { gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1); }"
	return must(call(gpu.(*renderer), func(d *device) (*image.RGBA, error) {
		p := &program{name: gl.CreateProgram(), locations: map[string]int32{}}
		for kind, text := range map[uint32]string{gl.VERTEX_SHADER: vertex, gl.FRAGMENT_SHADER: fragment} {
			shader := gl.CreateShader(kind)
			strs, free := gl.Strs(text + "\x00")
			gl.ShaderSource(shader, 1, strs, nil)
			free()
			gl.CompileShader(shader)
			gl.AttachShader(p.name, shader)
		}
		gl.LinkProgram(p.name)
		if err := outcome(p.name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
			return nil, err
		}
		gl.UseProgram(p.name)
		for i, texels := range textures {
			held := new(slot)
			held.fill(shape{size: image.Pt(texels.Width, texels.Height), format: rgba16}, address(texels.Pix))
			p.texture("t"+string(rune('0'+i)), held)
		}
		return d.draw(image.NewRGBA(image.Rectangle{Max: size}))
	}))
}

func TestShippedGLSLAgreesWithTheCPU(t *testing.T) {
	random := gradingtest.Seeded(5)
	picture, plane := rendertest.Noise(random, 64, 64, true), rendertest.Noise(random, 64, 64, true)
	for i := range len(plane.Pix) / 4 {
		plane.Pix[4*i+1], plane.Pix[4*i+2] = plane.Pix[4*i], plane.Pix[4*i]
	}
	for corner := range 8 {
		copy(picture.Pix[4*corner:], []uint8{uint8(corner & 1 * 255), uint8(corner >> 1 & 1 * 255), uint8(corner >> 2 * 255)})
	}
	twist := func(c grading.RGB) grading.RGB { return grading.RGB{R: c.G * c.G, G: 1 - c.B, B: 0.2 + 0.7*c.R} }
	bend := func(c grading.RGB) grading.RGB { return grading.RGB{R: c.R * c.R, G: 1 - c.G, B: 0.2 + 0.7*c.B} }
	a, b := rendertest.Table(twist, 32, texture.StripUp, texture.Bits8), rendertest.Table(bend, 32, texture.StripUp, texture.Bits8)
	curves := render.CurveSet{Texels: texture.FromCurves(bend, texture.GreyRows, texture.Bits8), Saturation: 0.5, Weights: grading.Rec709}
	depthCurve := texture.FromDepthCurve(grading.IdentityCurve(), texture.Bits8)
	table := func(texels *texture.Texture, weight float64) render.Side {
		return render.Side{Weight: weight, Tables: []render.Table{{Texels: texels, Weight: 1}}}
	}
	deep := table(a, 1)
	deep.Depth = render.Depth{Curve: depthCurve, Far: curves}
	const standard = "looksmithTable(t2, 32.0, at(t0))"
	for expression, c := range map[string]struct {
		grade       render.Grade
		depth, mask image.Image
		textures    []*texture.Texture
	}{
		"looksmithEncode(looksmithDecode(at(t0)))": {},
		standard:                                 {render.Grade{Sides: []render.Side{table(a, 1)}}, nil, nil, []*texture.Texture{a}},
		"looksmithTableMobile(t2, 32.0, at(t0))": {render.Grade{Lookup: render.Mobile, Sides: []render.Side{table(a, 1)}}, nil, nil, []*texture.Texture{a}},
		"looksmithBlend(t2, t3, 32.0, at(t0), 0.25)": {
			render.Grade{Sides: []render.Side{table(a, 0.75), table(b, 0.25)}}, nil, nil, []*texture.Texture{a, b}},
		"looksmithTable(t2, 32.0, looksmithDither(at(t0), gl_FragCoord.xy))": {
			render.Grade{Dither: true, Sides: []render.Side{table(a, 1)}}, nil, nil, []*texture.Texture{a}},
		"looksmithMask(at(t0), " + standard + ", at(t1).r)": {render.Grade{Sides: []render.Side{table(a, 1)}}, nil, plane, []*texture.Texture{a}},
		"looksmithCurves(t2, at(t0), 0.5, looksmithRec709)": {
			render.Grade{Lookup: render.Curves, Sides: []render.Side{{Weight: 1, Curves: curves}}}, nil, nil, []*texture.Texture{curves.Texels}},
		"looksmithDepth(t4, " + standard + ", looksmithCurves(t3, at(t0), 0.5, looksmithRec709), at(t1).r)": {
			render.Grade{Sides: []render.Side{deep}}, plane, nil, []*texture.Texture{a, curves.Texels, depthCurve}},
	} {
		c.grade.Layout = texture.StripUp
		want := must(new(render.CPU).Picture(render.Frame{Cut: whole(picture, c.depth, c.mask), Grade: c.grade}))
		got := drawShipped(t, expression, want.Rect.Size(), append([]*texture.Texture{texture.FromImage(picture), texture.FromImage(plane)}, c.textures...)...)
		if worst, _ := rendertest.Apart(got.Pix, want.Pix); worst > 1 {
			t.Errorf("%s is %d levels from the CPU", expression, worst)
		}
	}
}

func TestShippedGLSLReadsARibbon(t *testing.T) {
	texels := texture.New(4, 2, texture.Bits8)
	for x := range 4 {
		texels.Set(x, 1, grading.Grey(float64(x)/3), 1)
	}
	// The lower ribbon at t = 0, 0.1, 0.4 and 1: raw, centred, and nearest.
	for ribbon, want := range map[string][4]uint8{"0.0, 0.0": {0, 0, 94, 255}, "1.0, 0.0": {0, 26, 102, 255}, "0.0, 2.0": {0, 0, 85, 255}} {
		got := drawShipped(t, "looksmithRamp(t0, vec4(0.25, 4.0, "+ribbon+"), vec4(0.0, 0.1, 0.4, 1.0)[int(gl_FragCoord.x)]).rgb", image.Pt(4, 1), texels)
		if worst, _ := rendertest.Apart([]uint8{got.Pix[0], got.Pix[4], got.Pix[8], got.Pix[12]}, want[:]); worst > 1 {
			t.Errorf("ribbon %s gave %v, want %v", ribbon, got.Pix, want)
		}
	}
}
