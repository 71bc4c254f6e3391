package format

// Photoshop's descriptors are big-endian trees of tagged values.

import (
	"math"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// descriptor is one value: an object, a list, a text or a number. A nil one is absent.
type descriptor struct {
	offset int
	key    string        // within its object
	text   string        // a text, an enumeration's value or an object's class
	number float64       // a number or a flag
	items  []*descriptor // of an object or a list
}

func (d *descriptor) get(key string) *descriptor {
	for _, item := range d.list() {
		if item.key == key {
			return item
		}
	}
	return nil
}

func (d *descriptor) list() []*descriptor {
	if d == nil {
		return nil
	}
	return d.items
}

func (d *descriptor) textOf(key string) string {
	if item := d.get(key); item != nil {
		return item.text
	}
	return ""
}

func (d *descriptor) numberOf(key string, fallback float64) float64 {
	if item := d.get(key); item != nil {
		return item.number
	}
	return fallback
}

func (c *cursor) descriptor(tag string, depth int) *descriptor {
	const deepest = 16
	d := &descriptor{offset: c.offset}
	if depth > deepest {
		c.fail(d.offset, "expected values nested at most %d deep", deepest)
		return d
	}
	switch tag {
	case "Objc", "GlbO":
		c.utf16()
		d.text = c.key()
		for n := c.count(4, 10, "fields"); n > 0 && c.err == nil; n-- {
			key := c.key()
			item := c.descriptor(string(c.take(4, "a type")), depth+1)
			item.key, d.items = key, append(d.items, item)
		}
	case "VlLs":
		for n := c.count(4, 5, "items"); n > 0 && c.err == nil; n-- {
			d.items = append(d.items, c.descriptor(string(c.take(4, "a type")), depth+1))
		}
	case "TEXT":
		d.text = c.utf16()
	case "enum":
		c.key()
		d.text = c.key()
	case "type", "GlbC":
		c.utf16()
		d.text = c.key()
	case "UntF":
		c.take(4, "a unit")
		fallthrough
	case "doub":
		if d.number = math.Float64frombits(c.unsigned(8, "a number")); math.IsNaN(d.number) || math.IsInf(d.number, 0) {
			c.fail(d.offset, "expected a finite number")
		}
	case "long":
		d.number = float64(int32(c.unsigned(4, "an integer")))
	case "comp":
		d.number = float64(int64(c.unsigned(8, "an integer")))
	case "bool":
		d.number = float64(c.unsigned(1, "a flag"))
	case "tdta", "alis":
		c.take(c.count(4, 1, "bytes"), "data")
	default:
		c.fail(d.offset-len(tag), "expected a type of value such as Objc, found %q", tag)
	}
	return d
}

// key reads a name, whose length is given as zero if it is four.
func (c *cursor) key() string {
	length := c.count(4, 1, "letters")
	if length == 0 {
		length = 4
	}
	return string(c.take(length, "a key"))
}

func (c *cursor) utf16() string {
	raw := c.take(2*c.count(4, 2, "characters"), "a text")
	decoded, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(raw) // it replaces what is bad
	return strings.TrimRight(string(decoded), "\x00")
}
