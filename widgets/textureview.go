package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"looksmith/widgets/internal/paint"
)

// TextureView shows a texture stretched to its size, with crisp texels, over a checkerboard.
type TextureView struct {
	widget.BaseWidget
	texels         *image.RGBA
	source         image.Image
	checker, front *canvas.Raster
}

// NewTextureView returns an empty view that is at least the given height.
func NewTextureView(height float32) *TextureView {
	v := &TextureView{}
	v.front = canvas.NewRaster(func(int, int) image.Image { return v.texels })
	v.checker = canvas.NewRaster(func(w, h int) image.Image {
		// One texel a square: the GPU does the stretching.
		side := max(int(6*float32(w)/max(v.Size().Width, 1)), 1)
		board := image.NewGray(image.Rect(0, 0, max(w/side, 1), max(h/side, 1)))
		for i := range board.Pix {
			board.Pix[i] = paint.Checker(i%board.Stride, i/board.Stride, 1)
		}
		return board
	})
	v.front.ScaleMode, v.checker.ScaleMode = canvas.ImageScalePixels, canvas.ImageScalePixels
	v.front.SetMinSize(fyne.NewSize(32, height))
	showIf(false, v.front, v.checker)
	v.ExtendBaseWidget(v)
	return v
}

// SetImage shows img, which must not change afterwards. Nil shows nothing.
func (v *TextureView) SetImage(img image.Image) {
	if img == v.source {
		return
	}
	v.source, v.texels = img, nil
	if img != nil && !img.Bounds().Empty() {
		v.texels = paint.Packed(img)
	}
	showIf(v.texels != nil, v.front)
	showIf(v.texels != nil && !v.texels.Opaque(), v.checker)
	canvas.Refresh(v)
}

// CreateRenderer is part of fyne.Widget.
func (v *TextureView) CreateRenderer() fyne.WidgetRenderer { return textureRenderer{v} }

type textureRenderer struct{ view *TextureView }

func (r textureRenderer) Layout(size fyne.Size) {
	r.view.checker.Resize(size)
	r.view.front.Resize(size)
}

func (r textureRenderer) Objects() []fyne.CanvasObject {
	return []fyne.CanvasObject{r.view.checker, r.view.front}
}

func (r textureRenderer) MinSize() fyne.Size { return r.view.front.MinSize() }
func (r textureRenderer) Refresh()           {}
func (r textureRenderer) Destroy()           {}
