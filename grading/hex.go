package grading

import (
	"fmt"
	"strconv"
	"strings"
)

// ParseHex reads "#rrggbb" or "#rgb", in either case and with or without the hash.
func ParseHex(text string) (RGB, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 6 {
		return RGB{}, fmt.Errorf("%.40q is not a colour: expected six hex digits, as in #8a4b5c", text)
	}
	return RGB{float64(n>>16) / 255, float64(n>>8&0xff) / 255, float64(n&0xff) / 255}, nil
}

// Hex returns the nearest 8-bit colour as "#rrggbb".
func (c RGB) Hex() string {
	return fmt.Sprintf("#%02x%02x%02x", Quantise(c.R, 255), Quantise(c.G, 255), Quantise(c.B, 255))
}
