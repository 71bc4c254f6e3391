package bench

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"looksmith/app/internal/windowtest"
	"looksmith/grading/gradingtest"
)

// subject is a window under measurement, on a screen of its own.
type subject struct {
	*windowtest.Screen
	b       *testing.B
	program string
	viewer  image.Rectangle // 1280x720
	handle  image.Point     // what a drag takes hold of
	pid     int
}

func bareWindow(b *testing.B) *subject {
	program := filepath.Join(gradingtest.Root(), ".cache", "bin", "bare")
	run(b, ".", "go", "build", "-o", program, "./bare")
	return &subject{Screen: windowtest.NewScreen(b, 1280, 720), b: b, program: program, viewer: image.Rect(0, 0, 1280, 720), handle: image.Pt(640, 360)}
}

// studioWindow is as large as it takes to hold the same viewer. Its handle is the curve's middle key.
func studioWindow(b *testing.B) *subject {
	return &subject{
		Screen: windowtest.NewScreen(b, 1854, 966), b: b, program: windowtest.Program(b, "looksmith"),
		viewer: image.Rect(232, 101, 1512, 821), handle: image.Pt(1689, 478),
	}
}

// line is a row across the middle of the viewer.
func (s *subject) line() []byte { return s.Line(s.viewer.Min.Add(image.Pt(0, 360)), s.viewer.Dx()) }

// start returns how long a fresh launch takes to fill the viewer: the windows themselves are grey.
func (s *subject) start(args ...string) (taken time.Duration, stop func()) {
	coloured := func() (n int) {
		for p := s.line(); len(p) >= 4; p = p[4:] {
			if p[0] != p[2] {
				n++
			}
		}
		return n
	}
	s.Until("an empty screen", func() bool { return coloured() == 0 })
	cmd, home := s.Command(s.program, args...), s.b.TempDir()
	cmd.Env = append(cmd.Env, "LOOKSMITH_HOME="+home, "XDG_CONFIG_HOME="+home)
	began := time.Now()
	check(s.b, cmd.Start())
	stop = func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
	s.b.Cleanup(stop)
	for s.pid = cmd.Process.Pid; coloured() < s.viewer.Dx()/2; time.Sleep(2 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			s.b.Fatal("no picture appeared")
		}
	}
	return time.Since(began), stop
}

// open starts the window and waits until it rests, with the picture filling a 1280x720 viewer.
func (s *subject) open(args ...string) (stop func()) {
	_, stop = s.start(args...)
	shot := s.Settled(s.viewer)
	for _, corner := range []image.Point{{}, {1279, 719}} {
		if c := shot.RGBAAt(corner.X, corner.Y); c.R == c.G && c.G == c.B {
			s.b.Fatalf("the picture does not fill %v: the window's layout has changed", s.viewer)
		}
	}
	return stop
}

// watch runs xdotool, and returns when it ended and when each new frame reached the screen.
func (s *subject) watch(script []string) (ended time.Time, frames []time.Time) {
	cmd, done := s.Command("xdotool", script...), make(chan time.Time, 1)
	last := s.line()
	check(s.b, cmd.Start())
	go func() { _ = cmd.Wait(); done <- time.Now() }()
	for ended.IsZero() || time.Since(ended) < time.Second {
		select {
		case ended = <-done:
		case <-time.After(2 * time.Millisecond):
		}
		if now := s.line(); !bytes.Equal(now, last) {
			last, frames = now, append(frames, time.Now())
		}
	}
	return ended, frames
}

// drag moves the handle 125 times a second, as a mouse does, up and down for about two seconds.
func (s *subject) drag() (rate float64, lag time.Duration) {
	var script []string
	for i := range 250 {
		up := min(i%100, 100-i%100)
		script = append(script, "sleep", "0.008", "mousemove", strconv.Itoa(s.handle.X+i/25), strconv.Itoa(s.handle.Y-up))
	}
	s.Press(s.handle)
	ended, frames := s.watch(script)
	s.Move(s.handle)
	s.Release()
	if len(frames) < 3 {
		s.b.Fatalf("a drag from %v drew %d frames: the machine is busy, or the layout has changed", s.handle, len(frames))
	}
	s.Settled(s.viewer)
	last := frames[len(frames)-1]
	return float64(len(frames)-1) / last.Sub(frames[0]).Seconds(), last.Sub(ended)
}

func BenchmarkDrag(b *testing.B) {
	windows := [2]*subject{studioWindow(b), bareWindow(b)}
	windows[0].open(tenLayers(b))
	windows[1].open()
	var rates, lags [2][]float64
	for range 7 {
		for i, w := range windows {
			rate, lag := w.drag()
			rates[i], lags[i] = append(rates[i], rate), append(lags[i], lag.Seconds()*rate)
		}
	}
	ours, bare, lag := median(rates[0]), median(rates[1]), median(lags[0])
	row{
		"Dragging a key: ten layers, 4K reference, scopes, 1280x720 viewer", fmt.Sprintf("%.1f fps", ours), fmt.Sprintf("%.1f fps: bare window", bare),
		times(ours / bare), "0.8x", ours >= 0.8*bare,
	}.add(b)
	row{"From the drag's last event to its last frame", fmt.Sprintf("%.1f frames", lag), fmt.Sprintf("%.1f frames: bare window", median(lags[1])), "", "2 frames", lag <= 2}.add(b)
}

func BenchmarkDragCallbacks(b *testing.B) {
	b.Setenv("LOOKSMITH_BENCH", tenLayers(b))
	output := run(b, gradingtest.Root(), "go", "test", "./app", "-run", "^$", "-bench", "DragCallbacks", "-benchtime", "250x")
	words := strings.Fields(output)
	longest := must(strconv.ParseFloat(words[slices.Index(words, "ms-longest")-1], 64))
	row{work: "Our longest callback in that drag", ours: fmt.Sprintf("%.1f ms", longest), aim: "8 ms", met: longest <= 8}.add(b)
}

func BenchmarkLaunch(b *testing.B) {
	windows := [2]*subject{studioWindow(b), bareWindow(b)}
	var taken [2][]time.Duration
	for range 7 {
		for i, w := range windows {
			first, stop := w.start()
			taken[i] = append(taken[i], first)
			stop()
		}
	}
	ours, bare := median(taken[0]), median(taken[1])
	row{"Launch to the first graded frame", ms(ours), ms(bare) + ": bare window", times(ours.Seconds() / bare.Seconds()), "within 1.5x", 2*ours <= 3*bare}.add(b)
}

// field returns a number from one of the process's files in /proc, counted from a marker.
func (s *subject) field(file, marker string, index int) float64 {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/%s", s.pid, file)))), marker)
	return must(strconv.ParseFloat(strings.Fields(rest)[index], 64))
}

func (s *subject) megabytes() float64 { return s.field("status", "VmRSS:", 0) * 1024 / 1e6 }

// ticks is user and system time, in hundredths of a second.
func (s *subject) ticks() float64 { return s.field("stat", ") ", 11) + s.field("stat", ") ", 12) }

func BenchmarkMemoryAndIdle(b *testing.B) {
	ours, bare := studioWindow(b), bareWindow(b)
	ours.open(tenLayers(b))
	bare.open()
	ours.Click(ours.handle)
	nudges := strings.Fields("key --delay 60" + strings.Repeat(strings.Repeat(" Up", 25)+strings.Repeat(" Down", 25), 2))
	var held []float64
	for range 10 {
		if _, frames := ours.watch(nudges); len(frames) < 10 {
			b.Fatalf("a hundred nudges drew %d frames: the machine is busy, or the layout has changed", len(frames))
		}
		held = append(held, ours.megabytes())
	}
	early, late := median(held[2:5]), median(held[7:])
	row{
		work: "Memory with a 4K reference after 1,000 edits", ours: fmt.Sprintf("%.0f MB (%.0f MB after 400)", late, early),
		baseline: fmt.Sprintf("%.0f MB: bare window, no edits", bare.megabytes()), aim: "under 400 MB, and flat", met: late < 400 && late < 1.1*early,
	}.add(b)

	const seconds = 20
	time.Sleep(3 * time.Second) // for the autosave
	before := [2]float64{ours.ticks(), bare.ticks()}
	time.Sleep(seconds * time.Second)
	idle, bareIdle := (ours.ticks()-before[0])/seconds, (bare.ticks()-before[1])/seconds
	row{"Idle CPU", fmt.Sprintf("%.1f%%", idle), fmt.Sprintf("%.1f%%: bare window", bareIdle), "", "within a point", idle <= bareIdle+1}.add(b)
}
