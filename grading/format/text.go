package format

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxMagnitude is the largest number that a project file can hold.
const maxMagnitude = 1e9

func bounded(v float64) float64 { return max(-maxMagnitude, min(v, maxMagnitude)) }

// text makes a format's reader of a function that reads decoded text.
func text(read func(string) (Content, error)) func([]byte, Layout) (Content, error) {
	return func(data []byte, _ Layout) (Content, error) { return read(decodeText(data)) }
}

func decodeText(data []byte) string {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // decoders replace bad bytes, and never fail
	return string(decoded)
}

// lines walks through the lines of a text that hold anything, whatever ends them.
type lines struct {
	rest   string
	number int    // of the current line, from 1
	line   string // the current line, without the space around it
}

// next moves to the next line that is not blank, and reports whether there is one.
func (l *lines) next() bool {
	for l.rest != "" {
		end := 0
		for end < len(l.rest) && l.rest[end] != '\n' && l.rest[end] != '\r' {
			end++
		}
		l.line, l.rest = strings.TrimFunc(l.rest[:end], isBlank), strings.TrimPrefix(strings.TrimPrefix(l.rest[end:], "\r"), "\n")
		l.number++
		if l.line != "" {
			return true
		}
	}
	l.line = ""
	return false
}

// isBlank agrees with cutField, so that a line always has a first field. It covers DOS's end-of-file mark.
func isBlank(r rune) bool { return r <= ' ' || r == '\u00a0' }

// nextData is next for formats in which # starts a comment. It drops the comment.
func (l *lines) nextData() bool {
	for l.next() {
		if comment := strings.IndexByte(l.line, '#'); comment >= 0 {
			l.line = strings.TrimSpace(l.line[:comment])
		}
		if l.line != "" {
			return true
		}
	}
	return false
}

func (l *lines) errorf(message string, args ...any) error {
	return fmt.Errorf("line %d: %w", max(l.number, 1), fmt.Errorf(message, args...))
}

// expected returns the error for a current line that is not what should be there.
func (l *lines) expected(what string) error {
	switch {
	case l.line == "":
		return l.errorf("expected %s, but the file ends", what)
	case strings.Contains(l.line, ",") && strings.Trim(l.line, "0123456789,.- \t") == "":
		return l.errorf("expected %s, found %.60q; numbers take a decimal point, and spaces between them, not commas", what, l.line)
	}
	return l.errorf("expected %s, found %.60q", what, l.line)
}

// cutField returns the first word of s and what follows it.
func cutField(s string) (field, rest string) {
	start := 0
	for start < len(s) && s[start] <= ' ' {
		start++
	}
	end := start
	for end < len(s) && s[end] > ' ' {
		end++
	}
	return s[start:end], s[end:]
}

// numbers fills into from s, and reports whether s is exactly that many numbers.
func numbers(s string, into []float64) bool {
	for i := range into {
		var field string
		var ok bool
		if into[i], s, ok = cutPlainDecimal(s); ok {
			continue
		}
		field, s = cutField(s)
		if into[i], ok = number(field); !ok {
			return false
		}
	}
	return s == ""
}

// cutPlainDecimal reads a first field of digits and a point, as nearly all of a table's are, in a
// third of strconv's time. With at most 15 digits, one division gives the very same float.
func cutPlainDecimal(s string) (v float64, rest string, ok bool) {
	const mostDigits = 15
	at := 0
	for at < len(s) && s[at] <= ' ' {
		at++
	}
	if len(s) < at+3 || s[at]-'0' > 9 || s[at+1] != '.' {
		return 0, s, false
	}
	whole, first := int64(s[at]-'0'), at+2
	for at = first; at < len(s) && s[at]-'0' <= 9; at++ {
		whole = 10*whole + int64(s[at]-'0')
	}
	if at-first >= mostDigits || at < len(s) && s[at] > ' ' {
		return 0, s, false
	}
	return float64(whole) / math.Pow10(at-first), s[at:], true
}

// number reads a finite number.
func number(s string) (float64, bool) {
	v, err := strconv.ParseFloat(s, 64)
	return v, err == nil && math.Abs(v) <= maxMagnitude
}

func startsWithLetter(s string) bool { return s[0] >= 0x80 || s[0]|0x20 >= 'a' && s[0]|0x20 <= 'z' }
