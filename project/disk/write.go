package disk

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/natefinch/atomic"
)

const (
	// Unity and Godot import neither a name with a leading dot nor one that ends in .tmp.
	draftPrefix = ".looksmith-"
	draftSuffix = ".tmp"
	// A draft that has not grown for this long belongs to no running write.
	draftLifetime = time.Minute
)

// Write replaces the file at path with data in one step, creating missing folders. Whatever happens,
// a full disk or a kill included, the file is wholly old or wholly new. Its permissions are kept, a
// symbolic link stays a link, and a read-only file is refused with ErrReadOnly.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		return failure("write", path, err)
	}
	return nil
}

func write(path string, data []byte) error {
	target, err := follow(path)
	if err != nil {
		return err
	}
	old, err := replaceable(target)
	if err != nil {
		return err
	}
	folder := filepath.Dir(target)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	sweep(folder)

	draft := filepath.Join(folder, draftPrefix+rand.Text()+draftSuffix)
	err = writeDraft(draft, data, old)
	if err == nil {
		err = atomic.ReplaceFile(draft, target)
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return err
}

// follow returns the file that path leads to, even through a link whose target does not exist yet.
func follow(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return target, err
	}
	if next, err := os.Readlink(path); err == nil {
		if filepath.IsAbs(next) {
			return follow(next)
		}
		folder, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil {
			return "", err
		}
		return follow(filepath.Join(folder, next))
	}
	return path, nil
}

// replaceable describes the file about to be replaced, or returns nil where there is none.
func replaceable(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errFolder
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Mode().Perm()&0o222 == 0:
		// A rename needs no right to the file itself, so the system would not refuse.
		return nil, ErrReadOnly
	}
	return info, nil
}

func writeDraft(path string, data []byte, old fs.FileInfo) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	if old != nil {
		// Memory sticks and some network shares have no permissions to set; saving matters more.
		_ = file.Chmod(old.Mode().Perm())
	}
	if _, err = file.Write(data); err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// swept holds when each folder was last swept, so that exporting many files lists it only once.
var swept sync.Map

// sweep removes the drafts that killed processes left in a folder.
func sweep(folder string) {
	if last, ok := swept.Load(folder); ok {
		if at, _ := last.(time.Time); time.Since(at) < draftLifetime {
			return
		}
	}
	swept.Store(folder, time.Now())

	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), draftPrefix) || !strings.HasSuffix(entry.Name(), draftSuffix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > draftLifetime {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
