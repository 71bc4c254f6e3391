package export

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"looksmith/grading/picture"
	"looksmith/grading/texture"
	"looksmith/project/disk"
	"looksmith/project/engine"
)

// Reason says why a file must be written.
type Reason string

// The reasons.
const (
	Unchanged       Reason = ""
	Missing         Reason = "missing"
	Unreadable      Reason = "unreadable"
	PixelsDiffer    Reason = "pixels differ"
	ColorChunk      Reason = "has a colour chunk"
	RecipeDiffers   Reason = "recipe differs"
	SettingsDrifted Reason = "import settings differ"
	TextDiffers     Reason = "text differs"
	RowsMoved       Reason = "ribbon rows moved"
)

// Change is what an export would do to one file.
type Change struct {
	Path   string
	Kind   Kind
	Reason Reason
	Detail string // the settings or chunks at fault, if the reason has any
	Data   []byte // the new file; nil if Unchanged
}

// readOld returns a file that may not exist yet.
func readOld(path string) (data []byte, exists bool, err error) {
	data, err = disk.Read(path, picture.MaxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return data, err == nil, err
}

// compareTexture goes by decoded pixels, so a file that a lossless optimiser has repacked is left alone.
func compareTexture(f File, t *texture.Texture) (Change, error) {
	change := Change{Path: f.Path, Kind: f.Kind, Reason: Missing}
	old, exists, err := readOld(f.Path)
	if err != nil {
		return change, err
	}
	if exists && t.Precision != texture.Half {
		if change.Reason, change.Detail = pictureFault(old, f, t); change.Reason == Unchanged {
			return change, nil
		}
	}
	data, err := encode(f, t)
	if exists && t.Precision == texture.Half {
		// Our EXR files are uncompressed and hold no text, so their bytes are their pixels.
		if change.Reason = PixelsDiffer; bytes.Equal(old, data) {
			change.Reason, data = Unchanged, nil
		}
	}
	change.Data = data
	return change, err
}

func pictureFault(old []byte, f File, want *texture.Texture) (Reason, string) {
	img, err := picture.Decode(old, f.Name)
	if err != nil {
		return Unreadable, ""
	}
	if got := texture.FromImage(img); got.Width != want.Width || !slices.Equal(got.Pix, want.Pix) {
		return PixelsDiffer, ""
	}
	if chunks := picture.ColorChunks(old); len(chunks) > 0 {
		return ColorChunk, strings.Join(chunks, ", ")
	}
	if picture.Text(old)[RecipeKey] != f.Recipe {
		return RecipeDiffers, ""
	}
	return Unchanged, ""
}

func encode(f File, t *texture.Texture) ([]byte, error) {
	var out bytes.Buffer
	var err error
	switch {
	case t.Precision == texture.Half:
		err = picture.EncodeEXR(&out, t.Width, t.Height, t.Pix)
	case f.Recipe == "":
		err = picture.Encode(&out, t.Image(), filepath.Ext(f.Name), nil)
	default:
		err = picture.Encode(&out, t.Image(), filepath.Ext(f.Name), map[string]string{RecipeKey: f.Recipe, FingerprintKey: t.Fingerprint()})
	}
	return out.Bytes(), err
}

func compareSettings(path string, importer *engine.Importer, asset engine.Asset) (Change, error) {
	change := Change{Path: path, Kind: KindSettings}
	old, exists, err := readOld(path)
	if err != nil {
		return change, err
	}
	data, drifted, err := importer.Settings(asset, old)
	switch {
	case err != nil:
		return change, fmt.Errorf("cannot update %s: %w", path, err)
	case !exists:
		change.Reason, change.Data = Missing, data
	case len(drifted) > 0:
		change.Reason, change.Detail, change.Data = SettingsDrifted, strings.Join(drifted, ", "), data
	}
	return change, nil
}

// compareText overlooks line endings, which version control changes as it likes.
func compareText(f File, data []byte) (change Change, old []byte, err error) {
	change = Change{Path: f.Path, Kind: f.Kind}
	old, exists, err := readOld(f.Path)
	switch {
	case !exists:
		change.Reason, change.Data = Missing, data
	case !bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), data):
		change.Reason, change.Data = TextDiffers, data
	}
	return change, old, err
}
