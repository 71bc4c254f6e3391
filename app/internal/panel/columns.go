package panel

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

const (
	gripWidth = 6
	minLeft   = 190
	minRight  = 324
)

// Columns lays out the window's three columns. The outer two keep their widths when the window is
// resized; dragging their inner edges changes the widths that left and right point to.
func Columns(left, right *float32, list, centre, inspector fyne.CanvasObject) *fyne.Container {
	c := container.New(columns{left, right})
	grip := func(width *float32, column fyne.CanvasObject, direction float32) fyne.CanvasObject {
		g := &columnGrip{dragged: func(dx float32) {
			*width = column.Size().Width + direction*dx
			c.Layout.Layout(c.Objects, c.Size())
		}}
		g.ExtendBaseWidget(g)
		return g
	}
	c.Objects = []fyne.CanvasObject{list, centre, inspector, grip(left, list, 1), grip(right, inspector, -1)}
	return c
}

type columns struct{ left, right *float32 }

func (columns) MinSize(o []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(minLeft+o[1].MinSize().Width+minRight, o[0].MinSize().Max(o[1].MinSize()).Max(o[2].MinSize()).Height)
}

func (c columns) Layout(o []fyne.CanvasObject, size fyne.Size) {
	spare := size.Width - o[1].MinSize().Width
	right := max(minRight, min(*c.right, spare-minLeft))
	left := max(minLeft, min(*c.left, spare-right))
	for i, span := range [][2]float32{
		{0, left}, {left, size.Width - left - right}, {size.Width - right, right},
		{left - gripWidth/2, gripWidth}, {size.Width - right - gripWidth/2, gripWidth},
	} {
		o[i].Move(fyne.NewPos(span[0], 0))
		o[i].Resize(fyne.NewSize(span[1], size.Height))
	}
}

type columnGrip struct {
	widget.BaseWidget
	dragged func(dx float32)
}

func (g *columnGrip) Dragged(event *fyne.DragEvent) { g.dragged(event.Dragged.DX) }
func (g *columnGrip) DragEnd()                      {}
func (g *columnGrip) Cursor() desktop.Cursor        { return desktop.HResizeCursor }

func (g *columnGrip) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}
