package files

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"

	"fyne.io/fyne/v2/lang"

	"looksmith/app/internal/modal"
	"looksmith/app/internal/pathpick"
	"looksmith/app/internal/studio"
	"looksmith/project"
	"looksmith/project/disk"
	"looksmith/widgets"
)

// Save saves the project, asking where if it is untitled, and then calls saved, which may be nil.
func (f *Files) Save(saved func()) {
	if path := f.studio.Session.Path(); path == "" {
		f.saveAs(saved)
	} else {
		f.write(path, false, saved)
	}
}

// WithPath calls proceed once the project has a file, which export folders and links are relative to.
func (f *Files) WithPath(proceed func()) {
	if f.studio.Session.Path() == "" {
		f.saveAs(proceed)
	} else {
		proceed()
	}
}

func (f *Files) saveAs(saved func()) {
	s := f.studio.Session
	f.studio.Paths.Pick(pathpick.Request{
		Mode: pathpick.Save, Title: lang.L("Save the project"), Extensions: []string{project.Extension},
		Dir: s.Document().Dir, Name: cmp.Or(s.Name(), lang.L("Untitled")) + project.Extension,
	}, func(path string) { f.write(path, true, saved) })
}

// write saves in the background, one save at a time. Unless replace is set, it first checks that the
// file still holds what was last read or written here.
func (f *Files) write(path string, replace bool, saved func()) {
	st := f.studio
	if widgets.FinishTyping(st.Window.Canvas()); f.saving {
		f.afterSave = append(f.afterSave, func() { f.write(path, replace, saved) })
		return
	}
	f.saving = true
	d, revision, known := st.Session.Document(), st.Session.Revision(), f.known
	st.Work(studio.Task{Doing: lang.L("Saving"), Failed: lang.L("Could not save the project"), Ended: f.saveEnded, Run: func(context.Context, func(float64)) (func(), error) {
		data, err := d.EncodeFile(path)
		if err != nil {
			return nil, err
		}
		if old, err := disk.Read(path, project.MaxFileSize); !replace && !errors.Is(err, fs.ErrNotExist) && sha256.Sum256(old) != known {
			return func() { f.askToOverwrite(path, saved) }, nil
		}
		return func() {
			f.known = sha256.Sum256(data)
			st.Session.Saved(revision, path)
			if f.remember(); saved != nil {
				saved()
			}
		}, disk.Write(path, data)
	}})
}

// saveEnded lets what was waiting go on, once the save's own result has been taken in.
func (f *Files) saveEnded() {
	waiting := f.afterSave
	f.saving, f.afterSave = false, nil
	for _, next := range waiting {
		f.studio.Do(next)
	}
}

func (f *Files) askToOverwrite(path string, saved func()) {
	modal.Ask(f.studio.Window, lang.L("The project has changed on disk"),
		fmt.Sprintf(lang.L("%s has been changed by something else since you opened it. Saving over it loses those changes."), path),
		modal.Choice{Label: lang.L("Save as…"), Run: func() { f.saveAs(saved) }},
		modal.Choice{Label: lang.L("Save over it"), Run: func() { f.write(path, true, saved) }}, modal.Cancel())
}
