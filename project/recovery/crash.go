package recovery

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
)

// maxCrashLog is the size past which the log starts afresh.
const maxCrashLog = 4 << 20

// LogCrashes makes a panic or fatal error on any goroutine add its stack trace to crash.log in folder, and
// returns that file's path. A desktop program has no terminal to show it.
func LogCrashes(folder string) (string, error) {
	path := filepath.Join(folder, "crash.log")
	if err := appendCrashesTo(path); err != nil {
		return "", fmt.Errorf("cannot keep a crash log: %w", err)
	}
	return path, nil
}

func appendCrashesTo(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Size() > maxCrashLog {
		_ = os.Truncate(path, 0)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer file.Close() // the runtime keeps its own copy of the descriptor
	return debug.SetCrashOutput(file, debug.CrashOptions{})
}
