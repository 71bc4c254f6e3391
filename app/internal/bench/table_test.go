package bench

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/draw"

	"looksmith/app/internal/sample"
	"looksmith/grading"
	"looksmith/grading/format"
	"looksmith/grading/picture"
)

var tablePath = flag.String("table", "", "write the figures to this file as Markdown")

var rows []string

func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) {
	if flag.Parse(); *tablePath != "" {
		startOpenGL()
	}
	m.Run()
	if *tablePath != "" {
		table := "| Work | Looksmith | Baseline | Ratio | Aim | Met |\n|---|---|---|---|---|---|\n" + strings.Join(rows, "")
		if err := os.WriteFile(*tablePath, []byte(table), 0o644); err != nil {
			panic(err)
		}
	}
}

// row is one line of the table.
type row struct {
	work, ours, baseline, ratio, aim string
	met                              bool
}

func (r row) add(b *testing.B) {
	line := fmt.Sprintf("| %s | %s | %s | %s | %s | %s |", r.work, r.ours, r.baseline, r.ratio, r.aim, map[bool]string{true: "yes", false: "no"}[r.met])
	rows = append(rows, line+"\n")
	b.Log(line)
	b.ReportMetric(0, "ns/op")
}

func times(ratio float64) string { return fmt.Sprintf("%.2fx", ratio) }

func ms(d time.Duration) string {
	if d < 100*time.Millisecond {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%d ms", d.Milliseconds())
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

// typical is the median time of some runs.
func typical(runs int, work func()) time.Duration {
	var taken []time.Duration
	for range runs {
		start := time.Now()
		work()
		taken = append(taken, time.Since(start))
	}
	return median(taken)
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func run(b *testing.B, dir, program string, args ...string) string {
	b.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		b.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output)
}

// scene is part of the sample scene, enlarged. inset trims its sides, in its own pixels.
func scene(width, height, inset int) *image.NRGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.ApproxBiLinear.Scale(img, img.Rect, sample.Scene(), sample.Scene().Rect.Inset(inset), draw.Src, nil)
	return (*image.NRGBA)(img)
}

func savePNG(b *testing.B, path string, img image.Image) {
	var data bytes.Buffer
	check(b, picture.Encode(&data, img, ".png", nil))
	check(b, os.WriteFile(path, data.Bytes(), 0o644))
}

// tenLayers writes a project with one each of the layers that most looks use, and its 4K reference.
func tenLayers(b *testing.B) (path string) {
	dir := b.TempDir()
	check(b, os.CopyFS(dir, os.DirFS("testdata")))
	film := grading.NewTable(33, func(c grading.RGB) grading.RGB { return c.Saturate(0.8, grading.Rec709) })
	check(b, os.WriteFile(filepath.Join(dir, "film.cube"), format.EncodeCube(film, "film"), 0o644))
	savePNG(b, filepath.Join(dir, "4k.png"), scene(3840, 2160, 0))
	return filepath.Join(dir, "ten.looksmith")
}
