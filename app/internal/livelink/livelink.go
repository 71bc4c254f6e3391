// Package livelink links materials from the window, and pushes every edit to their engines.
package livelink

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"looksmith/app/internal/command"
	"looksmith/app/internal/files"
	"looksmith/app/internal/pathpick"
	"looksmith/app/internal/preview"
	"looksmith/app/internal/studio"
	"looksmith/project"
	"looksmith/project/link"
	"looksmith/widgets"
)

type linker struct {
	studio   *studio.Studio
	projects *files.Files
	button   *widgets.Button
	pusher   *preview.Mailbox
	pushed   version
	trouble  error // of the last push
	passing  bool  // a dropped file is being handed on to another feature

	using sync.Mutex // guards live, which the pusher and the tasks share
	live  link.Live
}

// version identifies what has been pushed.
type version struct {
	revision project.Revision
	path     string
}

// Install adds Link material to the top bar and the Export menu, and takes dropped materials.
func Install(st *studio.Studio, projects *files.Files) {
	l := &linker{studio: st, projects: projects, pusher: st.Mailbox(), live: link.Live{Baker: st.Baker}}
	l.live.Studio, _ = os.Executable() // without it, Unity's menu asks where the program is
	open := command.Command{Menu: command.Export, Section: 1, Label: lang.L("Link material…"), Run: func() {
		if d := st.Session.Document(); len(d.Links) > 0 {
			l.open(d.Path(d.Links[len(d.Links)-1].Material), func(error) { l.show(nil) })
		} else {
			l.pick()
		}
	}}
	st.Commands.Add(open)
	l.button = widgets.NewButton(open.Label, open.Run)
	st.Tools.Objects = slices.Insert(st.Tools.Objects, len(st.Tools.Objects)-1, fyne.CanvasObject(l.button)) // before Export all
	st.HandleFiles(studio.ByExtension, func(path string) bool { return !l.passing && link.IsMaterial(path) }, l.dropped)
	st.Session.Listen(l.push)
}

func (l *linker) pick() {
	l.studio.Paths.Pick(pathpick.Request{Title: lang.L("Choose a material"), Extensions: link.Extensions}, func(path string) { l.open(path, l.refuse) })
}

func (l *linker) refuse(err error) { l.studio.Fail(lang.L("Could not link the material"), err) }

// dropped hands on the files that turn out to be something else, as a gradient in a .tres does.
func (l *linker) dropped(paths []string) {
	l.open(paths[0], func(err error) {
		if !errors.Is(err, link.ErrOtherResource) {
			l.refuse(err)
			return
		}
		l.passing = true
		l.studio.OpenFiles(paths)
		l.passing = false
	})
}

// choice is a material as the dialog offers it.
type choice struct {
	material *link.Material
	game     link.Game
	slots    []string
	textures []string
	note     link.Note
	plugin   bool // is installed
}

func (l *linker) open(path string, failed func(error)) {
	st, d := l.studio, l.studio.Session.Document()
	st.Work(studio.Task{Doing: lang.L("Opening"), Run: func(context.Context, func(float64)) (func(), error) {
		c, err := new(choice), error(nil)
		if c.material, err = link.Open(path); err == nil {
			c.game, err = c.material.Game()
		}
		if err == nil {
			c.slots, c.note = c.material.Slots()
			c.plugin = c.game.HasPlugin()
			c.textures, err = link.Textures(st.Baker, d, c.material)
		}
		return func() {
			if err != nil {
				failed(err)
			} else {
				l.show(c)
			}
		}, nil
	}})
}

// withLive runs work off the UI thread, when nothing else is using the games' files.
func (l *linker) withLive(projectFile string, work func(*link.Live) error) error {
	l.using.Lock()
	defer l.using.Unlock()
	l.live.Project = projectFile
	return work(&l.live)
}

func (l *linker) push() {
	st := l.studio
	d, now := st.Session.Document(), version{st.Session.Revision(), st.Session.Path()}
	if len(d.Links) == 0 {
		l.trouble = nil
	}
	l.showState()
	// A linked table can change with no new revision.
	if len(d.Links) == 0 || l.pushed == now && len(d.LinkedFiles()) == 0 {
		return
	}
	l.pushed = now
	l.pusher.Post(func(ctx context.Context) func() {
		// A drag always has a newer edit waiting, so a push that gave way to it would never finish.
		err := l.withLive(now.path, func(live *link.Live) error {
			_, err := live.Push(context.WithoutCancel(ctx), d)
			return err
		})
		return func() {
			if err != nil && !st.Working() && (l.trouble == nil || l.trouble.Error() != err.Error()) {
				st.Status.Warn(err.Error())
			}
			l.trouble = err
			l.showState()
		}
	})
}

func (l *linker) showState() {
	text := lang.L("Link material…")
	if count := len(l.studio.Session.Document().Links); count > 0 && l.trouble != nil {
		text = lang.L("Link needs attention")
	} else if count > 0 {
		text = fmt.Sprintf(lang.L("Live links: %d"), count)
	}
	if l.button.Text() != text {
		l.button.SetText(text)
		l.studio.Tools.Refresh()
	}
}
