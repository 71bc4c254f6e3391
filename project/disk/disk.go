// Package disk reads, writes and watches files so that no work is lost: a write leaves a file wholly
// old or wholly new, a read stops at a stated size, and every error names the file and the cause.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

var (
	// ErrReadOnly is the cause when Write finds a file that nobody may write to.
	ErrReadOnly = errors.New("the file is read-only; check it out in version control, or make it writable")
	// ErrTooLarge is the cause when Read finds a file past its limit.
	ErrTooLarge = errors.New("the file is too large")

	errFolder = errors.New("it is a folder, not a file")
)

// failure names the file the user knows. The system's own errors repeat the path, or give that of a
// temporary file, so only their cause is kept.
func failure(verb, path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}
