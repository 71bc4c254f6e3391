package disk_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"looksmith/project/disk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContents(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	if string(got) != want {
		t.Errorf("%s holds %q, want %q", path, got, want)
	}
}

func wantNames(t *testing.T, folder string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestWriteCreatesFoldersAndLeavesOnlyTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a", "b", "night.png")
	must(t, disk.Write(path, []byte("the first contents")))
	must(t, disk.Write(path, []byte("second")))
	wantContents(t, path, "second")
	wantNames(t, filepath.Dir(path), "night.png")
}

func TestWriteKeepsPermissionsAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits, and links need a privilege")
	}
	folder := t.TempDir()
	file, link := filepath.Join(folder, "file"), filepath.Join(folder, "link")
	must(t, os.Symlink("file", link))
	must(t, disk.Write(link, []byte("through a dangling link")))
	must(t, os.Chmod(file, 0o660))
	must(t, disk.Write(link, []byte("new")))

	wantContents(t, file, "new")
	if target, _ := os.Readlink(link); target != "file" {
		t.Errorf("the link leads to %q", target)
	}
	info, err := os.Stat(file)
	must(t, err)
	if info.Mode().Perm() != 0o660 {
		t.Errorf("permissions are %v", info.Mode())
	}
}

func TestWriteRefusesAReadOnlyFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "locked.looksmith")
	must(t, os.WriteFile(path, []byte("old"), 0o444))
	err := disk.Write(path, []byte("new"))
	if !errors.Is(err, disk.ErrReadOnly) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
	wantContents(t, path, "old")
}

func TestWriteRefusesAFolder(t *testing.T) {
	folder := t.TempDir()
	if err := disk.Write(folder, nil); err == nil || !strings.Contains(err.Error(), "is a folder") {
		t.Errorf("got %v", err)
	}
}

func TestWriteSweepsOnlyItsOwnStaleDrafts(t *testing.T) {
	folder := t.TempDir()
	yesterday := time.Now().Add(-24 * time.Hour)
	for name, at := range map[string]time.Time{
		".looksmith-stale.tmp": yesterday, ".looksmith-running.tmp": time.Now(), ".other.tmp": yesterday,
	} {
		must(t, os.WriteFile(filepath.Join(folder, name), nil, 0o644))
		must(t, os.Chtimes(filepath.Join(folder, name), at, at))
	}
	must(t, disk.Write(filepath.Join(folder, "file"), nil))
	wantNames(t, folder, ".looksmith-running.tmp", ".other.tmp", "file")
}

func TestReadStopsAtItsLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "five")
	must(t, os.WriteFile(path, []byte("12345"), 0o644))
	if got, err := disk.Read(path, 5); err != nil || string(got) != "12345" {
		t.Errorf("at the limit: %q, %v", got, err)
	}
	if _, err := disk.Read(path, 4); !errors.Is(err, disk.ErrTooLarge) || !strings.Contains(err.Error(), "4 bytes") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestReadNamesAMissingFileOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gone.png")
	if _, err := disk.Read(path, 1); !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), path) != 1 {
		t.Errorf("got %v", err)
	}
}
