package app

import (
	"fyne.io/fyne/v2/lang"

	"looksmith/app/internal/command"
	"looksmith/app/internal/modal"
	"looksmith/app/internal/words"
)

func (w *window) installLanguages() {
	st := w.studio
	choice := func(label, language string) command.Command {
		return command.Command{Label: label, Checked: func() bool { return st.Settings.Language == language }, Run: func() {
			st.Settings.Language = language
			st.Settings.Save()
			st.Commands.Refresh()
			// In both languages, for someone who cannot read the present one.
			modal.Ask(st.Window, "Language / 语言", "The language changes when Looksmith starts again.\n重新启动 Looksmith 后语言生效。",
				modal.Choice{Label: "Restart / 重新启动", Run: func() {
					w.files.Leave(func() {
						w.restart = true
						w.quit()
					})
				}}, modal.Choice{Label: "Later / 稍后"})
		}}
	}
	st.Commands.Add(command.Command{Menu: command.View, Section: 9, Label: "Language / 语言", Choices: func() []command.Command {
		return []command.Command{choice(lang.L("As the system"), words.System), choice("English", words.English), choice("简体中文", words.Chinese)}
	}})
}
