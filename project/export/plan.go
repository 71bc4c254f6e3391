package export

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"looksmith/project"
	"looksmith/project/bake"
	"looksmith/project/disk"
)

// ErrUnsaved is the error for an export folder that is relative to a project with no file yet.
var ErrUnsaved = errors.New("save the project first, because its export folder lies beside it")

// Progress is told how many of a job's files are done. It may be nil, and is called from any
// goroutine, one call at a time.
type Progress func(done, total int)

// Plan is an export held in memory, set against what is on disk.
type Plan struct {
	Files    []Change // every file, changed or not, in the order they are written
	Warnings []Warning
}

// Prepare bakes every file of the given exports and compares it with the disk. It writes nothing.
func Prepare(ctx context.Context, sources []Source, progress Progress) (*Plan, error) {
	var files []File
	for _, s := range sources {
		files = append(files, s.Files()...)
	}
	return Compare(ctx, files, progress)
}

// Compare is Prepare for some of the files.
func Compare(ctx context.Context, files []File, progress Progress) (*Plan, error) {
	changes, warnings, failures := make([][]Change, len(files)), make([][]Warning, len(files)), make([]error, len(files))
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var counting sync.Mutex
	done := 0
	for i, f := range files {
		if !filepath.IsAbs(f.Path) {
			failures[i] = ErrUnsaved
		}
		if failures[i] != nil || running.Err() != nil {
			break
		}
		group.Go(func() error {
			changes[i], warnings[i], failures[i] = f.compare(f)
			counting.Lock()
			defer counting.Unlock()
			if done++; progress != nil {
				progress(done, len(files))
			}
			return failures[i]
		})
	}
	_ = group.Wait() // the first failure in file order is reported, whichever came first in time
	for _, err := range append(failures, ctx.Err()) {
		if err != nil {
			return nil, err
		}
	}
	plan := &Plan{Files: slices.Concat(changes...)}
	said := map[string]bool{}
	for _, w := range slices.Concat(warnings...) {
		if text := w.String(); !said[text] { // several targets share most warnings
			plan.Warnings, said[text] = append(plan.Warnings, w), true
		}
	}
	return plan, nil
}

// Stale returns the files that Write would change.
func (p *Plan) Stale() []Change {
	return slices.DeleteFunc(slices.Clone(p.Files), func(c Change) bool { return c.Reason == Unchanged })
}

// Write writes the stale files, each atomically, and leaves the others untouched. If any of them is
// read-only it writes none. Cancelling stops it between two files.
func (p *Plan) Write(ctx context.Context, progress Progress) error {
	stale := p.Stale()
	if err := checkWritable(stale); err != nil {
		return err
	}
	for i, change := range stale {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := disk.Write(change.Path, change.Data); err != nil {
			return err
		}
		if progress != nil {
			progress(i+1, len(stale))
		}
	}
	return nil
}

func checkWritable(changes []Change) error {
	const named = 10
	var locked []error
	for _, change := range changes {
		if info, err := os.Stat(change.Path); err == nil && info.Mode().Perm()&0o222 == 0 {
			locked = append(locked, fmt.Errorf("cannot write %s: %w", change.Path, disk.ErrReadOnly))
		}
	}
	if len(locked) > named {
		locked = append(locked[:named], fmt.Errorf("and %d more files are read-only", len(locked)-named))
	}
	return errors.Join(locked...)
}

// UpToDate reports whether exporting the document would change nothing. It bakes and reads files, up to
// the first that is stale, so keep it off the UI thread.
func UpToDate(ctx context.Context, baker *bake.Baker, d project.Document) (bool, error) {
	for _, s := range All(baker, d) {
		for file := range slices.Chunk(s.Files(), 1) {
			if plan, err := Compare(ctx, file, nil); err != nil || len(plan.Stale()) > 0 {
				return false, err
			}
		}
	}
	return true, nil
}

// RampExported reports whether any of the document's export folders has the named ramp's texture, so
// that a game may already depend on the order of its rows.
func RampExported(d project.Document, ramp string) bool {
	return slices.ContainsFunc(All(nil, d), func(s Source) bool {
		_, err := os.Stat(filepath.Join(s.Folder(), s.textureName(ramp, KindRamp)))
		return err == nil && filepath.IsAbs(s.Folder())
	})
}
