// Bare is the benchmarks' baseline: a Fyne window that, for each move of a drag, looks a 1280x720
// picture up in a table with OpenGL, reads it back and shows it. It shares no code with the studio.
package main

import (
	"image"
	"log"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

const width, height, nodes = 1280, 720, 32

const vertexShader = `#version 330 core
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`

const fragmentShader = `#version 330 core
uniform sampler2D picture;
uniform sampler3D table;
uniform float gain;
out vec4 pixel;
void main() {
    vec3 c = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
    pixel = vec4(gain * textureLod(table, (c * 31.0 + 0.5) / 32.0, 0.0).rgb, 1);
}`

type view struct {
	widget.BaseWidget
	image *canvas.Image
	gains chan float32 // holds the newest
}

func (v *view) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(v.image) }

func (v *view) DragEnd() {}

func (v *view) Dragged(e *fyne.DragEvent) {
	select {
	case <-v.gains:
	default:
	}
	v.gains <- 1.5 - e.Position.Y/height
}

func main() {
	a := app.New()
	v := &view{image: &canvas.Image{ScaleMode: canvas.ImageScaleFastest}, gains: make(chan float32, 1)}
	v.ExtendBaseWidget(v)
	v.gains <- 1
	a.Lifecycle().SetOnStarted(func() {
		glfw.WindowHint(glfw.Visible, glfw.False)
		glfw.WindowHint(glfw.ContextVersionMajor, 3)
		glfw.WindowHint(glfw.ContextVersionMinor, 3)
		glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
		hidden, err := glfw.CreateWindow(1, 1, "", nil, nil)
		if glfw.DefaultWindowHints(); hidden == nil {
			log.Fatal("no OpenGL 3.3 context: ", err)
		}
		go v.draw(hidden)
	})
	w := a.NewWindow("Bare")
	w.SetPadded(false)
	w.SetContent(v)
	w.Resize(fyne.NewSize(width, height))
	w.ShowAndRun()
}

func (v *view) draw(hidden *glfw.Window) {
	runtime.LockOSThread()
	hidden.MakeContextCurrent()
	if err := gl.Init(); err != nil {
		log.Fatal(err)
	}
	program := prepare()
	for gain := range v.gains {
		frame := image.NewRGBA(image.Rect(0, 0, width, height))
		gl.Uniform1f(gl.GetUniformLocation(program, gl.Str("gain\x00")), gain)
		gl.DrawArrays(gl.TRIANGLES, 0, 3)
		gl.ReadPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(frame.Pix))
		fyne.Do(func() {
			v.image.Image = frame
			v.image.Refresh()
		})
	}
}

func prepare() (program uint32) {
	var picture, table []uint8
	for i := range width * height {
		picture = append(picture, uint8(i%width*255/width), uint8(i/width*255/height), 200, 255)
	}
	for i := range nodes * nodes * nodes {
		table = append(table, uint8(i%nodes*8), uint8(i/nodes%nodes*8), uint8(i/nodes/nodes*8), 255)
	}
	var vertices, framebuffer uint32
	var textures [3]uint32
	gl.GenVertexArrays(1, &vertices)
	gl.BindVertexArray(vertices)
	gl.GenTextures(3, &textures[0])
	for unit, target := range []uint32{gl.TEXTURE_2D, gl.TEXTURE_3D, gl.TEXTURE_2D} { // the picture, the table and the frame
		gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
		gl.BindTexture(target, textures[unit])
		gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
		if target == gl.TEXTURE_3D {
			gl.TexImage3D(target, 0, gl.RGBA8, nodes, nodes, nodes, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(table))
		} else {
			gl.TexImage2D(target, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture))
		}
	}
	gl.GenFramebuffers(1, &framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.FramebufferTexture(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, textures[2], 0)
	gl.Viewport(0, 0, width, height)

	program = gl.CreateProgram()
	for kind, text := range map[uint32]string{gl.VERTEX_SHADER: vertexShader, gl.FRAGMENT_SHADER: fragmentShader} {
		shader := gl.CreateShader(kind)
		source, free := gl.Strs(text + "\x00")
		gl.ShaderSource(shader, 1, source, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
	}
	gl.LinkProgram(program)
	gl.UseProgram(program)
	gl.Uniform1i(gl.GetUniformLocation(program, gl.Str("table\x00")), 1)
	if code := gl.GetError(); code != gl.NO_ERROR {
		log.Fatalf("OpenGL failed with error %#04x", code)
	}
	return program
}
