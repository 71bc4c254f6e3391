package disk

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// Read returns the contents of a file of at most limit bytes. A larger one is refused with ErrTooLarge
// before any of it is read; a missing one gives an error that matches fs.ErrNotExist.
func Read(path string, limit int64) ([]byte, error) {
	data, err := read(path, limit)
	if err != nil {
		return nil, failure("read", path, err)
	}
	return data, nil
}

func read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errFolder
	case info.Size() > limit:
		return nil, tooLarge(limit)
	}

	// A pipe, or a file that is still growing, holds more than it declared.
	contents := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := contents.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
		return nil, err
	}
	if int64(contents.Len()) > limit {
		return nil, tooLarge(limit)
	}
	return contents.Bytes(), nil
}

func tooLarge(limit int64) error {
	const mebibyte = 1 << 20
	if limit%mebibyte == 0 {
		return fmt.Errorf("%w: the limit is %d MiB", ErrTooLarge, limit/mebibyte)
	}
	return fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, limit)
}
