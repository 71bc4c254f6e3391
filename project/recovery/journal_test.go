package recovery_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"looksmith/project/recovery"
)

// roles are what this test binary does when it is started as a child, given a folder.
var roles = map[string]func(folder string) error{"edit": editThenWait, "crash": crash, "publish": publishForever}

func TestMain(m *testing.M) {
	if role, ok := roles[os.Getenv("RECOVERY_TEST_ROLE")]; ok {
		if err := role(os.Args[1]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func child(t *testing.T, role, folder string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), os.Args[0], folder)
	command.Env = append(os.Environ(), "RECOVERY_TEST_ROLE="+role)
	return command
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func text(s string) func() []byte { return func() []byte { return []byte(s) } }

func open(t *testing.T, folder string) *recovery.Journal {
	t.Helper()
	j, err := recovery.Open(folder, func(err error) { t.Error(err) })
	must(t, err)
	return j
}

func abandoned(t *testing.T, folder string, want int) []*recovery.Work {
	t.Helper()
	found, err := recovery.Abandoned(folder)
	must(t, err)
	if len(found) != want {
		t.Fatalf("found %d pieces of work, want %d", len(found), want)
	}
	return found
}

func files(folder, pattern string) []string {
	found, _ := filepath.Glob(filepath.Join(folder, pattern))
	return found
}

func editThenWait(folder string) error {
	j, err := recovery.Open(folder, nil)
	if err != nil {
		return err
	}
	j.Keep("/game/黄昏.looksmith", text("{\n}\n"))
	time.Sleep(time.Minute)
	return j.Close()
}

func TestWorkIsOfferedToOneWindowOnlyAfterItsOwnerIsKilled(t *testing.T) {
	folder := t.TempDir()
	window := child(t, "edit", folder)
	must(t, window.Start())
	for start := time.Now(); len(files(folder, "*.work")) == 0; time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatal("nothing was autosaved")
		}
	}
	abandoned(t, folder, 0)
	must(t, window.Process.Kill())
	_ = window.Wait()

	work := abandoned(t, folder, 1)[0]
	if work.ProjectPath != "/game/黄昏.looksmith" || string(work.Data) != "{\n}\n" || time.Since(work.Time) > time.Minute {
		t.Errorf("got %+v", work)
	}
	abandoned(t, folder, 0)
	must(t, work.Release())
	must(t, abandoned(t, folder, 1)[0].Discard())
	if left := files(folder, "*"); left != nil {
		t.Errorf("%q are left", left)
	}
}

func TestALongDragIsSavedAsItGoesButNotOnEveryMove(t *testing.T) {
	folder := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		j, encoded := open(t, folder), make(chan int, 300)
		for move := range 300 {
			j.Keep("", func() []byte { encoded <- move; return fmt.Append(nil, move) })
			time.Sleep(10 * time.Millisecond)
		}
		if len(encoded) < 3 || len(encoded) > 10 {
			t.Errorf("three seconds of dragging were saved %d times", len(encoded))
		}
		must(t, j.Close())
	})
	work := abandoned(t, folder, 1)[0]
	if work.ProjectPath != "" || string(work.Data) != "299" {
		t.Errorf("got %+v", work)
	}
	must(t, work.Discard())
}

func TestClearedWorkLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		j := open(t, folder)
		j.Keep("", text("written"))
		time.Sleep(2 * time.Second)
		j.Keep("", text("pending"))
		j.Clear()
		must(t, j.Close())
	})
	if left := files(folder, "*"); left != nil {
		t.Errorf("%q are left", left)
	}
}

func TestAdoptedWorkSurvivesOnce(t *testing.T) {
	folder := t.TempDir()
	first, second := open(t, folder), open(t, folder)
	first.Keep("a.looksmith", text("work"))
	must(t, first.Close())
	second.Adopt(abandoned(t, folder, 1)[0])
	must(t, second.Close())
	work := abandoned(t, folder, 1)[0]
	if work.ProjectPath != "a.looksmith" || string(work.Data) != "work" || len(files(folder, "*.work")) != 1 {
		t.Errorf("got %+v among %q", work, files(folder, "*"))
	}
	must(t, work.Discard())
}

func TestAFailingAutosaveIsReportedOnceAndTriedAgain(t *testing.T) {
	folder := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		failures := make(chan error, 10)
		j, err := recovery.Open(folder, func(err error) { failures <- err })
		must(t, err)
		obstacle := strings.TrimSuffix(files(folder, "*.lock")[0], ".lock") + ".work"
		must(t, os.Mkdir(obstacle, 0o755))
		for range 3 {
			j.Keep("", text("work"))
			time.Sleep(2 * time.Second)
		}
		if len(failures) != 1 {
			t.Errorf("%d failures were reported", len(failures))
		}
		must(t, os.Remove(obstacle))
		must(t, j.Close())
	})
	must(t, abandoned(t, folder, 1)[0].Discard())
}

func TestADamagedAutosaveIsNamedAndKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "x.work")
	must(t, os.WriteFile(path, []byte("?"), 0o600))
	_, err := recovery.Abandoned(filepath.Dir(path))
	if _, gone := os.Stat(path); err == nil || !strings.Contains(err.Error(), path) || gone != nil {
		t.Errorf("got %v, %v", err, gone)
	}
}

func crash(folder string) error {
	if _, err := recovery.LogCrashes(folder); err != nil {
		return err
	}
	go panic("the curve has no keys")
	time.Sleep(time.Minute)
	return nil
}

func TestEachCrashAddsToTheLog(t *testing.T) {
	folder := t.TempDir()
	for range 2 {
		_ = child(t, "crash", folder).Run()
	}
	log, err := os.ReadFile(filepath.Join(folder, "crash.log"))
	must(t, err)
	if bytes.Count(log, []byte("the curve has no keys")) != 2 || !bytes.Contains(log, []byte("journal_test.go")) {
		t.Errorf("the log holds %s", log)
	}
}
