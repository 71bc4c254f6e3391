//go:build linux || darwin

package recovery_test

import (
	"errors"
	"strings"
	"syscall"
	"testing"
)

// A limit on file size stands in for a full disk: either way, a write stops partway with an error.
func init() {
	for role, limit := range map[string]uint64{"no room to save": 64, "no room to export": 1024} {
		roles[role] = func(folder string) error {
			var old syscall.Rlimit
			if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old); err != nil {
				return err
			}
			if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: old.Max}); err != nil {
				return err
			}
			return errors.Join(publish(folder, 1), syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old))
		}
	}
}

func TestAFullDiskNamesTheFileAndLeavesItAsItWas(t *testing.T) {
	before, after := published(t, 0), published(t, 1)
	for role, failing := range map[string]string{"no room to save": "valley.looksmith", "no room to export": "textures/dusk_lut.png"} {
		folder := t.TempDir()
		must(t, publish(folder, 0))
		message, err := child(t, role, folder).CombinedOutput()
		if err == nil || !strings.Contains(string(message), failing+": file too large") {
			t.Errorf("with %s: %v, %s", role, err, message)
		}
		found := contents(t, folder)
		if len(found) != len(before) || found[failing] != before[failing] {
			t.Errorf("with %s, %d files became %d, or %s changed", role, len(before), len(found), failing)
		}
		for name, data := range found {
			if data != before[name] && data != after[name] {
				t.Errorf("with %s, %s is damaged", role, name)
			}
		}
	}
}
