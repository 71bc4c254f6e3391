package project

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxNameBytes leaves room for LOOK+WEATHER_lut.png.import in a 255-byte file name.
const maxNameBytes = 100

// reserved matches what Windows takes for a device, with or without an extension.
var reserved = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)`)

// forbidden reports a character that some system refuses in a file name, or the + that joins a look
// to a weather.
func forbidden(r rune) bool {
	return strings.ContainsRune(`<>:"/\|?*+`, r) || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp)
}

// CheckName says why name cannot be used beside the names already taken. Names become file names,
// so they must be valid on Windows, macOS and Linux, and differ by more than letter case.
func CheckName(name string, taken []string) error {
	switch at := strings.IndexFunc(name, forbidden); {
	case strings.TrimSpace(name) == "":
		return errors.New("a name cannot be empty")
	case len(name) > maxNameBytes:
		return fmt.Errorf("the name %.20q... is over the limit of %d bytes", name, maxNameBytes)
	case strings.ContainsRune(name, unicode.ReplacementChar):
		return fmt.Errorf("the name %q is not valid UTF-8: save the file as UTF-8", name)
	case at >= 0:
		return fmt.Errorf("the name %q cannot be a file name: remove the %q", name, []rune(name[at:])[0])
	case strings.Trim(name, ". ") != name:
		return fmt.Errorf("the name %q cannot begin or end with a dot or a space", name)
	case reserved.MatchString(name):
		return fmt.Errorf("the name %q is reserved on Windows", name)
	}
	folded := foldName(name)
	if i := slices.IndexFunc(taken, func(other string) bool { return foldName(other) == folded }); i >= 0 {
		return fmt.Errorf("the name %q is already used by %q; letter case does not tell files apart", name, taken[i])
	}
	return nil
}

// FreeName repairs wanted into a name that CheckName accepts, adding a number if it is taken.
func FreeName(wanted string, taken []string) string {
	name := strings.Map(func(r rune) rune {
		if forbidden(r) || r == unicode.ReplacementChar {
			return '-'
		}
		return r
	}, wanted)
	if CheckName(name, nil) != nil {
		name = strings.Trim(strings.TrimSpace(shorten(name)), ". ")
	}
	if reserved.MatchString(name) {
		name = "_" + shorten(name)
	}
	if strings.TrimSpace(name) == "" {
		name = "untitled"
	}
	used := make(map[string]bool, len(taken))
	for _, other := range taken {
		used[foldName(other)] = true
	}
	free := name
	for n := 2; used[foldName(free)]; n++ {
		free = fmt.Sprintf("%s %d", shorten(name), n)
	}
	return free
}

// shorten leaves room for a number after the name.
func shorten(name string) string {
	return strings.ToValidUTF8(name[:min(len(name), maxNameBytes-8)], "")
}

func sameName(a, b string) bool { return foldName(a) == foldName(b) }

// foldName gives one spelling to the names that macOS or Windows would take for one file.
func foldName(name string) string {
	// The common Chinese characters have no case and one form, and a full fold is slow.
	if !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII && (r < 0x4e00 || r > 0x9fff) }) {
		return strings.ToLower(name)
	}
	return norm.NFC.String(cases.Fold().String(name))
}
