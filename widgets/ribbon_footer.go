package widgets

import (
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"looksmith/grading"
	"looksmith/widgets/internal/paint"
	"looksmith/widgets/internal/ribbonedit"
)

// stopRow is the row that shows the selected stop.
type stopRow struct {
	position, texel *Field
	opacity         *NumberField
	mode            *Dropdown
}

func stopModeLabels() []string { return []string{lang.L("Linear"), lang.L("Step"), lang.L("Smooth")} }

func (e *RibbonEditor) makeFooter() []fyne.CanvasObject {
	f := &e.footer
	f.position = NewField(48, e.typePosition)
	f.position.Tip = lang.L("Position: a fraction (0.5), a percentage (50%) or a texel (128 px)")
	f.texel = NewField(48, func(text string) { e.typePosition(text + "px") })
	f.mode = NewDropdown(stopModeLabels(), e.setMode)
	f.opacity = NewNumberField("", 1, 0, 1)
	f.opacity.field.Tip = lang.L("Opacity")
	var before []grading.Ribbon
	f.opacity.OnChanged = func(v float64) {
		if !e.changed {
			before = e.ribbons
		}
		e.change(ribbonedit.Update(e.ribbons, e.chosen(), func(lane ribbonedit.Lane, s *grading.Stop) {
			if lane.Alpha {
				s.Opacity = v
			}
		}))
	}
	f.opacity.OnChangeEnded = e.finish
	f.opacity.OnChangeCancelled = func() {
		e.SetRibbons(before)
		e.abandon()
	}
	return []fyne.CanvasObject{f.position, f.texel, f.opacity, f.mode}
}

// typePosition takes a number as a texel if it says so or is a whole number above 1.
func (e *RibbonEditor) typePosition(text string) {
	number := strings.TrimRight(strings.ToLower(strings.TrimSpace(text)), "pxtels像素 ")
	at, ok := ParseNumber(number)
	_, stop := e.current()
	if !ok || stop.ID == 0 {
		return
	}
	if len(number) < len(strings.TrimSpace(text)) || at > 1 && at == math.Trunc(at) && !isPercentage(text) {
		at /= e.lastTexel()
	}
	e.commit(ribbonedit.Hold(e.ribbons, e.chosen()).Move(stop.At, grading.Clamp(at)))
}

func (e *RibbonEditor) arrangeFooter(ink inks) {
	f := e.footer
	lane, stop := e.current()
	row := paint.Box(ribbonMargin, e.bounds().H-ControlHeight, 48, ControlHeight)
	showIf(stop.ID != 0, f.position, f.mode)
	showIf(stop.ID != 0 && lane.Alpha, f.opacity)
	showIf(stop.ID != 0 && !lane.Alpha && e.texels > 0, f.texel)
	if stop.ID == 0 {
		if e.along.Span() == 1 && len(e.ribbons) > 0 {
			hint := caption{text: lang.L("Press under a bar to add a stop"), ink: ink.dim, room: e.bounds().W - 2*ribbonMargin}
			e.captions.add(hint, paint.Pt(row.X, row.Centre().Y))
		}
		return
	}
	label := func(text string) {
		c := caption{text: text, ink: ink.dim}
		e.captions.add(c, paint.Pt(row.X, row.Centre().Y))
		row.X += c.width() + 4
	}
	mode := paint.Box(e.bounds().W-ribbonMargin-78, row.Y, 78, row.H)
	putAt(f.mode, mode)
	f.mode.SetSelected(int(stop.Mode))
	label(lang.L("At"))
	putAt(f.position, row)
	f.position.SetText(strconv.FormatFloat(stop.At, 'f', 3, 64))
	row.X += row.W + 8
	if lane.Alpha {
		label("α")
		putAt(f.opacity, paint.Box(row.X-2, row.Y, mode.X-row.X-2, row.H))
		f.opacity.SetValue(stop.Opacity)
	} else if e.texels > 0 {
		label(lang.L("Texel"))
		putAt(f.texel, paint.Box(row.X, row.Y, 54, row.H))
		f.texel.SetText(strconv.FormatFloat(math.Round(stop.At*e.lastTexel()*10)/10, 'f', -1, 64))
	}
}
