package disk_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"looksmith/project/disk"
)

func watch(t *testing.T, paths ...string) (*disk.Watcher, <-chan string) {
	t.Helper()
	changes := make(chan string, 100)
	w, err := disk.NewWatcher(func(path string) { changes <- path })
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	w.Set(paths)
	return w, changes
}

func wantChange(t *testing.T, changes <-chan string, want string) {
	t.Helper()
	select {
	case got := <-changes:
		if got != want {
			t.Fatalf("%s was reported, want %s", got, want)
		}
	case <-time.After(20 * time.Second):
		t.Fatalf("%s was not reported", want)
	}
}

func TestWatcherFollowsAFileThroughReplacementAndIgnoresItsNeighbours(t *testing.T) {
	folder := t.TempDir()
	a, b := filepath.Join(folder, "a"), filepath.Join(folder, "b")
	w, changes := watch(t, b)
	for range 2 {
		must(t, disk.Write(a, nil))
		must(t, disk.Write(b, nil))
		wantChange(t, changes, b)
	}
	w.Set([]string{a})
	must(t, os.Remove(b))
	must(t, os.Remove(a))
	wantChange(t, changes, a)
}

func TestWatcherWaitsForAFolderToComeBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "branch", "film.cube")
	must(t, disk.Write(path, nil))
	_, changes := watch(t, path)
	must(t, os.RemoveAll(filepath.Dir(path)))
	wantChange(t, changes, path)
	must(t, disk.Write(path, nil))
	wantChange(t, changes, path)
	must(t, disk.Write(path, nil))
	wantChange(t, changes, path)
}

func TestWatcherSeesThroughALink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	file, link := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "link")
	must(t, disk.Write(file, nil))
	must(t, os.Symlink(file, link))
	_, changes := watch(t, link)
	must(t, disk.Write(file, []byte("new")))
	wantChange(t, changes, link)
}
