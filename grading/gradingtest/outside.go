// Package gradingtest supports the tests of every package: outside files and programs to compare
// with, and seeded random curves, ramps and layers.
package gradingtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Corpus returns the path of a file or folder in the public test corpus, which lies beside the
// checkout in shared/corpus. Without it the test is skipped, unless CI has a shared folder.
func Corpus(tb testing.TB, name string) string {
	tb.Helper()
	shared := filepath.Join(Root(), "..", "shared")
	path := filepath.Join(shared, "corpus", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		if _, absent := os.Stat(shared); absent == nil && inCI() {
			tb.Fatal(err)
		}
		tb.Skipf("the corpus file %s is absent", name)
	}
	return path
}

// Tool returns the path of an outside program. Without it the test is skipped, or in CI fails.
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		if inCI() {
			tb.Fatal(err)
		}
		tb.Skipf("%s is not installed; app/scripts/test.sh installs it", name)
	}
	return path
}

// Root returns the top of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

func inCI() bool { return os.Getenv("CI") == "true" }
