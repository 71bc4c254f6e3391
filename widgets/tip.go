package widgets

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

const tipDelay = 450 * time.Millisecond

// tipLayer draws hover tips above a window's content. A Fyne overlay would swallow the next click.
type tipLayer struct {
	box   *canvas.Rectangle
	text  *canvas.Text
	timer *time.Timer
	owner fyne.CanvasObject
}

// tipLayers is touched only on the UI thread.
var tipLayers = map[fyne.Canvas]*tipLayer{}

// WithTips returns content with a layer over it in which the controls on c explain themselves on hover.
func WithTips(c fyne.Canvas, content fyne.CanvasObject) fyne.CanvasObject {
	layer := &tipLayer{box: roundedBox(controlRadius), text: canvas.NewText("", nil)}
	layer.box.StrokeColor, layer.box.StrokeWidth = theme.Color(theme.ColorNameDisabled), 1
	layer.hide()
	tipLayers[c] = layer
	return container.NewStack(content, container.NewWithoutLayout(layer.box, layer.text))
}

func showTipSoon(o fyne.CanvasObject, tip string) {
	c := canvasOf(o)
	layer := tipLayers[c]
	if layer == nil || tip == "" {
		return
	}
	layer.hide()
	layer.owner = o
	layer.timer = time.AfterFunc(tipDelay, func() {
		fyne.Do(func() {
			if layer.owner == o && c.Overlays().Top() == nil {
				layer.show(c, o, tip)
			}
		})
	})
}

func hideTip(o fyne.CanvasObject) {
	for _, layer := range tipLayers {
		if layer.owner == o {
			layer.hide()
		}
	}
}

func (t *tipLayer) show(c fyne.Canvas, o fyne.CanvasObject, tip string) {
	driver, room := fyne.CurrentApp().Driver(), c.Content().Size()
	at := driver.AbsolutePositionForObject(o).Subtract(driver.AbsolutePositionForObject(c.Content()))
	width := min(Plain.measure(tip).Width+2*controlInset, room.Width-8)
	x, y := max(4, min(at.X, room.Width-width-4)), at.Y+o.Size().Height+4
	if y+ControlHeight > room.Height {
		y = at.Y - ControlHeight - 4
	}
	fillBox(t.box, theme.Color(theme.ColorNameSeparator))
	placeAt(t.box, x, y, width, ControlHeight)
	Plain.write(t.text, tip, x+controlInset, y, width-2*controlInset, ControlHeight)
	t.text.Show()
	canvas.Refresh(c.Content())
}

func (t *tipLayer) hide() {
	if t.timer != nil {
		t.timer.Stop()
	}
	t.owner = nil
	setShown(t.box, false)
	setShown(t.text, false)
}
