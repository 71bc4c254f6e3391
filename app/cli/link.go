package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"looksmith/project"
	"looksmith/project/bake"
	"looksmith/project/disk"
	"looksmith/project/link"
)

type linkCommand struct {
	Project       string `arg:"" help:"The project file."`
	Material      string `placeholder:"FILE" help:"A Unity .mat or Godot .tres. Alone, it lists the material's texture slots."`
	Slot          string `placeholder:"NAME" help:"The slot to link, or the only one to unlink."`
	Texture       string `placeholder:"FILE_NAME" help:"The exported texture to put in the slot, such as skin_ramp.png."`
	Unlink        bool   `help:"Break the material's links, and restore the earlier textures."`
	Keep          bool   `help:"With --unlink, leave our texture in the slot."`
	InstallPlugin bool   `help:"Install the plug-in that shows edits while the engine has no focus."`
	Watch         bool   `help:"Keep running, and push every change to the project file until interrupted."`
	JSON          bool   `name:"json" help:"List the slots as JSON."`
}

func (l *linkCommand) Validate() error {
	switch {
	case l.Material == "" && (!l.Watch || l.Slot != "" || l.Unlink || l.InstallPlugin):
		return errors.New("--material is needed")
	case l.Unlink && (l.Texture != "" || l.Watch):
		return errors.New("--unlink goes with neither --texture nor --watch")
	case !l.Unlink && (l.Slot == "") != (l.Texture == ""):
		return errors.New("--slot and --texture go together")
	case l.Keep && !l.Unlink:
		return errors.New("--keep needs --unlink")
	}
	return nil
}

func (l *linkCommand) Run(c console) error {
	d, err := project.Load(l.Project)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	live := &link.Live{Baker: bake.New(), Project: filepath.Join(d.Dir, filepath.Base(l.Project))}
	if l.Unlink {
		return l.unlink(c, live.Baker, d)
	}
	if l.Material != "" {
		m, err := link.Open(l.Material)
		if err == nil && l.InstallPlugin {
			err = installPlugin(c, m)
		}
		if err == nil && l.Slot != "" {
			err = l.connect(ctx, c, live, d, m)
		}
		if err != nil {
			return err
		}
		if l.Slot == "" && !l.Watch && !l.InstallPlugin {
			return l.list(c, m)
		}
	}
	if l.Watch {
		return watchLinks(ctx, c, live)
	}
	return nil
}

func (l *linkCommand) list(c console, m *link.Material) error {
	slots, note := m.Slots()
	if note != "" {
		c.warn(string(note))
	}
	if l.JSON {
		return printJSON(c, map[string][]string{"slots": append([]string{}, slots...)})
	}
	for _, slot := range slots {
		fmt.Fprintln(c.out, slot)
	}
	return nil
}

func installPlugin(c console, m *link.Material) error {
	game, err := m.Game()
	if err == nil {
		err = game.InstallPlugin()
	}
	if err == nil {
		fmt.Fprintln(c.out, "installed", fromHere(filepath.Join(game.Root, game.Profile.Plugin.Name)))
	}
	return err
}

func (l *linkCommand) connect(ctx context.Context, c console, live *link.Live, d project.Document, m *link.Material) error {
	attached, made, err := link.Attach(live.Baker, d, m, l.Slot, l.Texture)
	if err == nil {
		err = live.Connect(ctx, attached, made, func() error { return project.Save(attached, l.Project) })
	}
	if err != nil {
		return err
	}
	for _, added := range attached.Exports[len(d.Exports):] {
		fmt.Fprintf(c.log, "added the target %s, which exports to %s\n", added.Target, fromHere(attached.Folder(added)))
	}
	fmt.Fprintf(c.out, "linked %s of %s to %s\n", made.Slot, l.Material, made.Texture)
	return nil
}

func (l *linkCommand) unlink(c console, baker *bake.Baker, d project.Document) error {
	found := false
	for _, each := range d.Links {
		if same, _ := d.Link(l.Material, each.Slot); same != each || l.Slot != "" && filepath.Base(l.Slot) != each.Slot {
			continue
		}
		found = true
		restored, err := link.Break(baker, d, each, !l.Keep)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if !restored && !l.Keep {
			c.warn(fmt.Sprintf("%s of %s has changed since it was linked, so it is left as it is", each.Slot, l.Material))
		}
		d = d.WithoutLink(each)
		if err := project.Save(d, l.Project); err != nil {
			return err
		}
		fmt.Fprintf(c.out, "unlinked %s of %s\n", each.Slot, l.Material)
	}
	if !found {
		return fmt.Errorf("%s has no such link to %s", l.Project, l.Material)
	}
	return nil
}

// watchLinks outlives a project file that is half typed: it reports the fault and waits for the next save.
func watchLinks(ctx context.Context, c console, live *link.Live) error {
	if d, err := project.Load(live.Project); err == nil && len(d.Links) == 0 {
		return fmt.Errorf("%s has no links to watch: make one with --material, --slot and --texture", fromHere(live.Project))
	}
	changed := make(chan struct{}, 1)
	watcher, err := disk.NewWatcher(func(string) {
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	if err != nil {
		return err
	}
	defer watcher.Close()
	watcher.Set([]string{live.Project})
	fmt.Fprintln(c.log, "watching", fromHere(live.Project))
	for {
		d, err := project.Load(live.Project)
		if err == nil {
			watcher.Set(append(d.LinkedFiles(), live.Project))
			var written []string
			written, err = live.Push(ctx, d)
			for _, path := range written {
				fmt.Fprintln(c.out, "wrote", fromHere(path))
			}
		}
		if err != nil && ctx.Err() == nil {
			c.warn(err.Error())
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}
