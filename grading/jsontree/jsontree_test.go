package jsontree_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"looksmith/grading/jsontree"
)

// read reads a small made-up format, and returns what it found or the error.
func read(text string) string {
	root, err := jsontree.ParseWithin([]byte(text), func(string) jsontree.Limit { return jsontree.Limit{Items: 3, What: "things"} })
	if err != nil {
		return err.Error()
	}
	o := root.Object("name", "on", "side", "rows")
	found := fmt.Sprintf("%s %v %d", o.Get("name").String("none"), o.Get("on").Bool(true), o.Get("side").Choice("left", "right"))
	for _, row := range o.Get("rows").Items(2, "rows") {
		found += fmt.Sprint(" ", row.Object("n").Need("n").Int(0, 0, 9))
	}
	if root.Err() != nil {
		return root.Err().Error()
	}
	return found
}

func TestTextAsPeopleSaveItReadsLikeCleanText(t *testing.T) {
	const clean = "{\n \"name\": \"夜 \\\" [// /*\",\n \"side\": \"RIGHT\", \"on\": null,\n \"rows\": [{\"n\": 1}, {\"n\": 2.0}]\n}"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean":           clean,
		"byte order mark": "\ufeff" + clean,
		"UTF-16":          utf16,
		"CRLF and tabs":   strings.ReplaceAll(clean, "\n ", "\r\n\t"),
		"comments":        "// \"a, [title\n" + strings.Replace(clean, "[{", "[/* 1, 2, 3, 4, \" */{", 1) + " // end",
		"trailing commas": strings.Replace(clean, "}]", ",},],", 1),
	} {
		if got := read(text); got != `夜 " [// /* true 1 1 2` {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestErrorsGiveTheLineAndThePath(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "line 1: not valid JSON",
		"{\n\"name\": 'a'}":                "line 2: not valid JSON",
		"{} {}":                            "line 1: not valid JSON",
		"{\"name\": \"a":                   "line 1: not valid JSON",
		"]]":                               "line 1: not valid JSON",
		"\n\n[]":                           "line 3: expected an object",
		"\n\n{\n\"nmae\": 1}":              "line 4: nmae: unknown field; the fields here are name, on, side, rows",
		"/*\n\n*/{\"on\": 1}":              "line 3: on: expected true or false, found 1",
		"{\"on\": true,\n\"on\": true}":    "line 2: on: this field is given twice",
		`{"side": "up"}`:                   `line 1: side: expected one of left, right, found "up"`,
		"{\"rows\": [{\"n\": 1},\r\n{}]}":  "line 2: rows[1].n: this field is missing",
		"\n{\"rows\": [\n{\n\"n\": 10}]}":  "line 4: rows[0].n: 10 is out of range: the limits are 0 and 9",
		`{"rows": [{"n": 1e999}]}`:         "rows[0].n: 1e999 is out of range",
		`{"rows": [{"n": 1.5}]}`:           "rows[0].n: expected a whole number",
		`{"rows": [1, 2, 3,]}`:             "line 1: rows: over the limit of 2 rows",
		"{\"rows\": [0, {\"n\":\n[1,2,3,4": "line 2: rows[1].n: over the limit of 3 things",
		strings.Repeat("[", 1<<20):         "over the limit of 64 levels of nesting",
	} {
		if got := read(text); !strings.Contains(got, want) {
			t.Errorf("%.60q: got %s, want %s", text, got, want)
		}
	}
}

func TestParsingLeavesItsInputAloneAndKeepsNoneOfIt(t *testing.T) {
	data := []byte(`{"name": "day", /* note */}`)
	if _, err := jsontree.Parse(data); err != nil || !strings.Contains(string(data), "note") {
		t.Errorf("got %v and %s", err, data)
	}
	data = []byte(`"day"`)
	root, _ := jsontree.Parse(data)
	name := root.String("")
	if clear(data); name != "day" {
		t.Errorf("got %q", name)
	}
}

func TestWrittenValuesReadBackExactly(t *testing.T) {
	for _, v := range []float64{0, 0.1, 1. / 3, -1e-9, 1e9, 5e-324, math.MaxFloat64} {
		var back float64
		if err := json.Unmarshal([]byte(jsontree.Number(v)), &back); err != nil || back != v {
			t.Errorf("%v came back as %v, %v", v, back, err)
		}
	}
	var inner, outer jsontree.Fields
	inner.Add("a", jsontree.Numbers(math.Copysign(0, -1), 0.5))
	inner.AddIf(false, "b", jsontree.Bool(true))
	outer.Add("text", jsontree.String("<夜>\n\""))
	outer.Add("list", jsontree.List([]jsontree.Fields{inner, nil}, jsontree.Fields.Line))
	if want := "{\n  \"text\": \"<夜>\\n\\\"\",\n  \"list\": [\n    {\"a\": [0, 0.5]},\n    {}\n  ]\n}"; string(outer.Block()) != want {
		t.Errorf("got %s", outer.Block())
	}
}
