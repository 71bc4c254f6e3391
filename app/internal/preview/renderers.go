package preview

import (
	"fmt"
	"log"
	"regexp"
	"sync"

	"looksmith/grading/render"
)

// Renderers draws with OpenGL while that works, and with the CPU once it does not.
type Renderers struct {
	mu      sync.Mutex
	gl      render.Renderer // nil once the CPU has taken over
	started render.Renderer
	cpu     render.CPU
	reason  error
}

// Start takes the result of starting OpenGL, and logs which renderer is running.
func (r *Renderers) Start(gl render.Renderer, err error) {
	r.mu.Lock()
	if r.reason = err; err == nil {
		r.gl, r.started = gl, gl
	}
	r.mu.Unlock()
	log.Print("preview: ", r.Name())
}

// Close releases OpenGL. Call it on the main thread, once nothing is being drawn.
func (r *Renderers) Close() {
	if r.started != nil {
		r.started.Close()
	}
}

// Name says which renderer is running, and for the CPU why.
func (r *Renderers) Name() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gl != nil {
		return r.gl.Name()
	}
	return fmt.Sprintf("CPU (%v)", r.reason)
}

// softwareDrivers matches the names of the OpenGL drivers that use no GPU: Mesa's, Google's, Microsoft's and Apple's.
var softwareDrivers = regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|basic render|software`)

// InSoftware reports whether OpenGL is running with no GPU behind it.
func (r *Renderers) InSoftware() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.gl != nil && softwareDrivers.MatchString(r.gl.Name())
}

// Quickest returns what should draw a frame in mid-drag, given the present renderer. In software,
// OpenGL takes five times as long over a table as the CPU renderer does.
func (r *Renderers) Quickest(present render.Renderer, f render.Frame) render.Renderer {
	if r.InSoftware() && f.OneTable() {
		return &r.cpu
	}
	return present
}

// Draw runs draw on the present renderer. If OpenGL fails at something that the CPU can do, the
// fault is OpenGL's, and the CPU takes over for good. Call it from one goroutine at a time.
func (r *Renderers) Draw(draw func(render.Renderer) error) error {
	r.mu.Lock()
	gl := r.gl
	r.mu.Unlock()
	if gl == nil {
		return draw(&r.cpu)
	}
	failure := draw(gl)
	if failure == nil {
		return nil
	}
	if err := draw(&r.cpu); err != nil {
		return err
	}
	r.mu.Lock()
	r.gl, r.reason = nil, fmt.Errorf("OpenGL failed: %w", failure)
	r.mu.Unlock()
	log.Print("preview: ", r.Name())
	return nil
}
