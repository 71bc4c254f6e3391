package project

import (
	"fmt"
	"path/filepath"
	"strings"

	"looksmith/project/disk"
)

// Extension ends the name of a project file.
const Extension = ".looksmith"

// Load reads a project file.
func Load(path string) (Document, error) {
	data, err := disk.Read(path, MaxFileSize)
	if err != nil {
		return Document{}, err
	}
	return DecodeFile(data, path)
}

// DecodeFile is Load for a caller that has already read the file.
func DecodeFile(data []byte, path string) (Document, error) {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return Document{}, err
	}
	d, err := Decode(data, dir)
	if err != nil {
		return Document{}, fmt.Errorf("cannot open %s: %w", path, err)
	}
	d.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return d, nil
}

// Save writes a project file atomically. It refuses a document that would not open again.
func Save(d Document, path string) error {
	data, err := d.EncodeFile(path)
	if err != nil {
		return err
	}
	return disk.Write(path, data)
}

// EncodeFile returns the bytes that Save would write.
func (d Document) EncodeFile(path string) ([]byte, error) {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	data := d.MovedTo(dir).Encode()
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("cannot save %s: it is over the limit of %d MiB; link large tables instead of storing them", path, MaxFileSize>>20)
	}
	if _, err := Decode(data, dir); err != nil {
		return nil, fmt.Errorf("cannot save %s, because it would not open again: %w", path, err)
	}
	return data, nil
}
