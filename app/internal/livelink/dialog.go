package livelink

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"

	"looksmith/app/internal/modal"
	"looksmith/app/internal/panel"
	"looksmith/project"
	"looksmith/widgets"
)

const (
	dialogWidth = 500
	shownLinks  = 5 // before the list scrolls
)

// show offers a material's slots above the links that exist. c is nil if no material could be read.
func (l *linker) show(c *choice) {
	var dialog *modal.Dialog
	leaving := func(run func()) func() { return func() { dialog.Close(); run() } }
	column := panel.Column()
	choices := []modal.Choice{{Label: lang.L("Another material…"), Run: l.pick}, modal.Close()}
	if c != nil {
		slot, texture := widgets.NewDropdown(c.slots, func(int) {}), widgets.NewDropdown(c.textures, func(int) {})
		slot.SetSelected(max(0, slices.IndexFunc(c.slots, func(name string) bool { return strings.Contains(strings.ToLower(name), "ramp") })))
		ramp, _ := l.studio.Session.Ramp()
		texture.SetSelected(max(0, slices.IndexFunc(c.textures, func(name string) bool { return strings.HasPrefix(name, ramp.Name+"_ramp.") })))
		column.Add(panel.Labelled(lang.L("Material"), elastic(filepath.Base(c.material.Path), widgets.Plain)))
		column.Add(panel.Labelled(lang.L("Game"), elastic(lang.L(c.game.Profile.Label)+" · "+c.game.Root, widgets.Dim)))
		if len(c.slots) > 0 && len(c.textures) > 0 {
			column.Add(panel.Labelled(lang.L("Slot"), slot))
			column.Add(panel.Labelled(lang.L("Texture"), texture))
			choices = slices.Insert(choices, 0, modal.Choice{Label: lang.L("Link"), Run: func() {
				l.projects.WithPath(func() { l.connect(c.material.Path, c.slots[slot.Selected()], c.textures[texture.Selected()]) })
			}})
		}
		column.Add(panel.Labelled(lang.L("Plug-in"), l.pluginRow(c)))
		if c.note != "" {
			column.Add(panel.Note(lang.L(string(c.note))))
		}
		column.Add(panel.Note(lang.L("Linking saves the project, exports into the game, and changes that one slot. The plug-in shows your edits while the engine has no focus.")))
	}
	if links := l.studio.Session.Document().Links; len(links) > 0 {
		rows := panel.Column()
		for _, each := range links {
			name := elastic(fmt.Sprintf("%s · %s · %s", filepath.Base(each.Material), each.Slot, each.Texture), widgets.Plain)
			rows.Add(panel.Across(name, name, widgets.NewButton(lang.L("Break link"), leaving(func() { l.askToBreak(each) }))))
		}
		column.Add(panel.Header(lang.L("Live links")))
		column.Add(panel.Sized(0, rows.MinSize().Height*min(1, shownLinks/float32(len(links))), container.NewVScroll(rows)))
		if l.trouble != nil {
			column.Add(panel.Note(fmt.Sprintf("%.400s", l.trouble)))
		}
	}
	dialog = modal.Show(l.studio.Window, lang.L("Link material"), panel.Sized(dialogWidth, 0, column), choices...)
}

func elastic(text string, style widgets.LabelStyle) *widgets.Label {
	label := widgets.NewLabel(text, style)
	label.Elastic = true
	return label
}

func (l *linker) pluginRow(c *choice) fyne.CanvasObject {
	state := elastic(lang.L("Not installed"), widgets.Warning)
	button := widgets.NewButton(lang.L("Install plug-in"), nil)
	installed := func(text string) {
		state.SetStyle(widgets.Dim)
		state.SetText(text)
		button.SetEnabled(false)
	}
	button.OnTapped = func() {
		l.installPlugin(c.game, func() { installed(lang.L("Installed. Unity loads it by itself; Godot, when the project is reloaded.")) })
	}
	if c.plugin {
		installed(lang.L("Installed"))
	}
	return panel.Across(state, state, button)
}

func (l *linker) askToBreak(broken project.Link) {
	modal.Ask(l.studio.Window, lang.L("Break link"),
		fmt.Sprintf(lang.L("%s of %s will stop following your edits. Which texture should it have?"), broken.Slot, filepath.Base(broken.Material)),
		modal.Choice{Label: lang.L("Keep ours"), Run: func() { l.disconnect(broken, false) }},
		modal.Choice{Label: lang.L("Restore the old one"), Run: func() { l.disconnect(broken, true) }}, modal.Cancel())
}
