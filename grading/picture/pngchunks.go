package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/text/encoding/charmap"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	// maxText bounds the text of one file after decompression, and maxTexts its number of text chunks.
	maxText  = 64 << 20
	maxTexts = 1024
)

// chunks yields the type and body of each chunk of a PNG file, up to the first that is cut short or damaged.
func chunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		rest, ok := bytes.CutPrefix(data, []byte(pngSignature))
		for ok && len(rest) >= 12 {
			end := 8 + int64(binary.BigEndian.Uint32(rest))
			if end+4 > int64(len(rest)) || crc32.ChecksumIEEE(rest[4:end]) != binary.BigEndian.Uint32(rest[end:]) {
				return
			}
			ok = yield(string(rest[4:8]), rest[8:end])
			rest = rest[end+4:]
		}
	}
}

func appendChunk(out []byte, kind string, body []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(body)))
	start := len(out)
	out = append(append(out, kind...), body...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}

// ColorChunks lists the chunks of a PNG file (gAMA, cHRM, sRGB, iCCP, cICP) that would make a colour-managed
// program change its values. It is empty for other formats.
func ColorChunks(data []byte) []string {
	var found []string
	for kind := range chunks(data) {
		if slices.Contains([]string{"gAMA", "cHRM", "sRGB", "iCCP", "cICP"}, kind) && !slices.Contains(found, kind) {
			found = append(found, kind)
		}
	}
	return found
}

// Text returns the text chunks of a PNG file by keyword, leaving out damaged ones. It stops at 64 MiB or
// 1024 chunks, and is empty for other formats.
func Text(data []byte) map[string]string {
	text := map[string]string{}
	room, count := int64(maxText), 0
	for kind, body := range chunks(data) {
		keyword, reader := openText(kind, body)
		if reader == nil {
			continue
		}
		var value strings.Builder
		size, err := io.Copy(&value, io.LimitReader(reader, room+1))
		if room, count = room-size, count+1; room < 0 || count > maxTexts {
			break
		}
		if err == nil {
			text[keyword] = value.String()
		}
	}
	return text
}

// openText returns a text chunk's keyword and a reader of its text as UTF-8, or nil for any other chunk.
func openText(kind string, body []byte) (string, io.Reader) {
	keyword, rest, _ := bytes.Cut(body, []byte{0})
	compressed := false
	switch {
	case kind == "tEXt":
	case kind == "zTXt" && len(rest) > 0:
		compressed, rest = true, rest[1:]
	case kind == "iTXt" && len(rest) > 2:
		fields := bytes.SplitN(rest[2:], []byte{0}, 3) // language, translated keyword, text
		if len(fields) < 3 {
			return "", nil
		}
		compressed, rest = rest[0] == 1, fields[2]
	default:
		return "", nil
	}

	var reader io.Reader = bytes.NewReader(rest)
	if compressed {
		inflated, err := zlib.NewReader(reader)
		if err != nil {
			return "", nil
		}
		reader = inflated
	}
	if kind != "iTXt" {
		reader = charmap.ISO8859_1.NewDecoder().Reader(reader)
	}
	return string(keyword), reader
}

func appendText(out []byte, text map[string]string) ([]byte, error) {
	for _, keyword := range slices.Sorted(maps.Keys(text)) {
		if keyword == "" || len(keyword) > 79 || strings.ContainsFunc(keyword, func(r rune) bool { return r < ' ' || r > '~' }) {
			return nil, fmt.Errorf("the PNG keyword %q is not 1 to 79 printable ASCII characters", keyword)
		}
		// The zeros end the keyword and say: not compressed, no method, no language, no translation.
		out = appendChunk(out, "iTXt", []byte(keyword+"\x00\x00\x00\x00\x00"+text[keyword]))
	}
	return out, nil
}
