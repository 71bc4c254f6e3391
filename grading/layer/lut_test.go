package layer_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"looksmith/grading"
	"looksmith/grading/format"
	"looksmith/grading/gradingtest"
	"looksmith/grading/jsontree"
	"looksmith/grading/layer"
)

func read(text string) (layer.Layer, error) {
	n, err := jsontree.Parse([]byte(text))
	if err != nil {
		return layer.Layer{}, err
	}
	l := layer.Read(n)
	return l, n.Err()
}

func stored(t *grading.LUT) layer.Layer { return layer.New("lut").With("table", layer.Value{Table: t}) }

func rounded(scale float64) grading.Func {
	return func(c grading.RGB) grading.RGB {
		return c.Map(func(v float64) float64 { return math.Round((1.5*v*v-0.2)*scale) / scale })
	}
}

func TestStoredTablesComeBackExactly(t *testing.T) {
	r := gradingtest.Seeded(1)
	wide := grading.Domain{Min: grading.RGB{R: -1, G: -2}, Max: grading.RGB{R: 2, G: 3, B: 64}}
	for name, table := range map[string]*grading.LUT{
		"8 bits":       {Cube: grading.NewTable(5, rounded(255))},
		"six decimals": {Cube: grading.NewTable(9, rounded(1e6)), CubeDomain: wide},
		"any floats":   {Cube: grading.NewTable(4, func(grading.RGB) grading.RGB { return r.Color().Scale(1e4 * r.NormFloat64()) })},
		"huge":         {Shaper: []grading.RGB{grading.Grey(-1e300), grading.Grey(1e300)}},
		"both parts":   {Shaper: []grading.RGB{r.Color(), r.Color(), r.Color()}, ShaperDomain: wide, Cube: grading.NewTable(2, grading.Identity)},
	} {
		text := stored(table).JSON()
		back, err := read(string(text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff(table, back.Value("table").Table); diff != "" || back.JSON() != text {
			t.Errorf("%s changed on its way through JSON:\n%s", name, diff)
		}
	}
}

func TestAStoredStripIsSmallerThanItsPixels(t *testing.T) {
	table := grading.NewTable(32, func(c grading.RGB) grading.RGB { return rounded(255)(c.Saturate(0.7, grading.Rec709)) })
	if size := len(stored(&grading.LUT{Cube: table}).JSON()); size > 32*32*32*3/2 {
		t.Errorf("it takes %d bytes", size)
	}
}

func packed(data []byte) string {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data)
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(out.Bytes())
}

func TestDamagedTablesAreRefusedWithLittleMemory(t *testing.T) {
	cube := func(size int, rest, data string) string {
		return fmt.Sprintf(`{"cube": {"size": %d, %s "data": %q}}`, size, rest, data)
	}
	good := packed(make([]byte, 24))
	notANumber := append([]byte{0x01}, make([]byte, 23)...) // -1, which has every bit set
	for table, want := range map[string]string{
		cube(2, "", packed(make([]byte, 32<<20))):            "more than its 8 nodes",
		cube(256, "", good):                                  "ends after 8 of its 16777216 nodes",
		cube(257, "", good):                                  "limits are 2 and 256",
		cube(2, "", "not base64"):                            "damaged",
		cube(2, "", good[:len(good)-8]+"AAAAAAAA"):           "damaged",
		cube(2, "", packed(notANumber)):                      "not a number",
		cube(2, `"min": [0, 0, 0],`, good):                   "table.cube.max: this field is missing",
		cube(2, `"min": [0, 0, 0], "max": [1, 0, 1],`, good): "must differ",
		`{"shaper": {"size": 65537, "data": ""}}`:            "limits are 2 and 65536",
		`{}`: `needs a "cube"`,
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(`{"type": "lut", "table": ` + table + `}`)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", table, err, want)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 4<<20 {
			t.Errorf("%.60s: allocated %d bytes", table, used)
		}
	}
}

func TestALinkCanNameEveryLayoutThatHoldsOneTable(t *testing.T) {
	for _, layout := range format.Layouts() {
		_, err := read(fmt.Sprintf(`{"type": "lut", "from": %q}`, layout))
		if oneTable := layout != format.Ramp && !strings.HasPrefix(string(layout), "atlas"); oneTable != (err == nil) {
			t.Errorf("%s: got %v", layout, err)
		}
	}
}
