package app

import (
	"errors"
	"image"
	"image/color"
	"sync/atomic"
	"testing"

	"looksmith/grading/layer"
	"looksmith/grading/render"
)

// driver stands in for OpenGL, and works until it is broken.
type driver struct {
	render.CPU
	device string
	broken atomic.Bool
	frames atomic.Int32
}

func (d *driver) Name() string { return "OpenGL 3.3 (" + d.device + ")" }

func (d *driver) Picture(frame render.Frame) (*image.RGBA, error) {
	if d.broken.Load() {
		return nil, errors.New("the context was lost")
	}
	d.frames.Add(1)
	return d.CPU.Picture(frame)
}

func TestTheCPUTakesOverWhenOpenGLFails(t *testing.T) {
	gl := new(driver)
	d := openFlat(t, deskOptions{gl: gl}, color.Gray{Y: 51}, `"looks": [{"name": "a"}]`)
	d.untilViewer("the picture", is(51, 51, 51))
	if name := d.studio.Status.Renderer.Text(); name != "OpenGL 3.3" {
		t.Fatalf("the status bar says %q", name)
	}
	gl.broken.Store(true)
	d.menu("Add layer", "Invert")
	d.untilViewer("the edit to show", is(204, 204, 204))
	if name := d.studio.Status.Renderer.Text(); name != "CPU preview" || d.History().Len() != 1 {
		t.Errorf("the status bar says %q", name)
	}
}

func TestTheCPUDrawsADragOnlyWhereOpenGLHasNoGPU(t *testing.T) {
	for device, inDrag := range map[string]string{"llvmpipe (LLVM 15.0.6, 256 bits)": "CPU while dragging", "NVIDIA GeForce RTX 3060/PCIe/SSE2": "OpenGL 3.3"} {
		gl := &driver{device: device}
		d := openFlat(t, deskOptions{gl: gl}, color.Gray{Y: 51}, `"looks": [{"name": "a"}]`)
		d.untilViewer("the picture", is(51, 51, 51))
		d.Update("Invert", d.Document().WithLook(d.Document().Looks[0].WithLayer(layer.New("invert"))))
		d.untilViewer("the drag to show", is(204, 204, 204))
		if name := d.studio.Status.Renderer.Text(); name != inDrag {
			t.Errorf("in a drag on %s the status bar says %q", device, name)
		}
		drawn := gl.frames.Load()
		d.Commit()
		d.until("OpenGL to draw the result", func() bool { return gl.frames.Load() > drawn && d.studio.Status.Renderer.Text() == "OpenGL 3.3" })
	}
}
