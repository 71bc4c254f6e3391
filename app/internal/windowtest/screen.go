// Package windowtest runs the real studio on a virtual screen, and drives it with real pointer and
// key events. It needs Linux with Xvfb, openbox and xdotool, and never skips.
package windowtest

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience is how long anything may take. It is generous, because these tests measure no speed.
const patience = 90 * time.Second

// beat lets the window see one event before the next: it polls sixty times a second.
const beat = 120 * time.Millisecond

// The window fills the screen with no frame, so that screen and window coordinates are the same.
const openboxConfig = `<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application class="*"><decor>no</decor><maximized>yes</maximized></application></applications></openbox_config>`

// Screen is a virtual screen with a window manager.
type Screen struct {
	// Display is its value for DISPLAY.
	Display string
	tb      testing.TB
	dir     string
}

// NewScreen starts a screen that lasts until the test ends.
func NewScreen(tb testing.TB, width, height int) *Screen {
	tb.Helper()
	s := &Screen{tb: tb, dir: tb.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", width, height), "-fbdir", s.dir, "-nocursor", "-noreset", "-nolisten", "tcp")
	announcement, err := server.StdoutPipe()
	s.must(err)
	s.keep(server)
	number, err := bufio.NewReader(announcement).ReadString('\n')
	s.must(err)
	s.Display = ":" + strings.TrimSpace(number)

	config, ready := filepath.Join(s.dir, "rc.xml"), filepath.Join(s.dir, "ready")
	s.must(os.WriteFile(config, []byte(openboxConfig), 0o600))
	manager := s.Command("openbox", "--config-file", config, "--startup", "touch "+strconv.Quote(ready))
	s.keep(manager)
	s.Until("the window manager to start", func() bool { _, err := os.Stat(ready); return err == nil })
	return s
}

func (s *Screen) must(err error) {
	s.tb.Helper()
	if err != nil {
		s.tb.Fatal(err)
	}
}

func (s *Screen) keep(server *exec.Cmd) {
	s.must(server.Start())
	s.tb.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
}

// Command returns a program that will run on this screen, in English and with no desktop portal.
func (s *Screen) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+s.Display, "LANGUAGE=en_US", "LC_ALL=C.UTF-8", "FYNE_SCALE=1",
		"DBUS_SESSION_BUS_ADDRESS=unix:path="+filepath.Join(s.dir, "no-bus"))
	return cmd
}

// Until waits for something to become true, and fails the test if it does not.
func (s *Screen) Until(what string, happened func() bool) {
	s.tb.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(beat / 2) {
		if time.Now().After(deadline) {
			s.tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (s *Screen) xdotool(args ...string) {
	s.tb.Helper()
	if output, err := s.Command("xdotool", args...).CombinedOutput(); err != nil {
		s.tb.Fatalf("xdotool %v: %v\n%s", args, err, output)
	}
	time.Sleep(beat)
}

// Move moves the pointer.
func (s *Screen) Move(to image.Point) { s.xdotool("mousemove", strconv.Itoa(to.X), strconv.Itoa(to.Y)) }

// Press moves the pointer and holds the left button down.
func (s *Screen) Press(at image.Point) {
	s.Move(at)
	s.xdotool("mousedown", "1")
}

// Release lets the left button go.
func (s *Screen) Release() { s.xdotool("mouseup", "1") }

// Click clicks the left button.
func (s *Screen) Click(at image.Point) { s.Button(at, 1) }

// Button clicks any button: 2 is the middle, 3 the right, and 4 and 5 turn the wheel.
func (s *Screen) Button(at image.Point, button int) {
	s.Move(at)
	s.xdotool("click", strconv.Itoa(button))
}

// Hold presses at one place and drags to another, without letting go.
func (s *Screen) Hold(from, to image.Point) {
	s.Press(from)
	s.Move(from.Add(to).Div(2))
	s.Move(to)
}

// Drag is Hold and Release.
func (s *Screen) Drag(from, to image.Point) {
	s.Hold(from, to)
	s.Release()
}

// Keys presses keys one after another, in xdotool's spelling, as in "ctrl+s".
func (s *Screen) Keys(keys ...string) {
	for _, key := range keys {
		s.xdotool("key", key)
	}
}

// With holds a key down while during runs.
func (s *Screen) With(key string, during func()) {
	s.xdotool("keydown", key)
	during()
	s.xdotool("keyup", key)
}

// Type types text.
func (s *Screen) Type(text string) { s.xdotool("type", "--delay", "5", "--", text) }

// Shot returns part of the screen, with its origin at zero.
func (s *Screen) Shot(part image.Rectangle) *image.RGBA {
	dump, err := os.ReadFile(filepath.Join(s.dir, "Xvfb_screen0"))
	s.must(err)
	// An XWD file: a header of big-endian words, a colour map, then rows of B, G, R and a spare byte.
	word := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	pixels, stride := dump[word(0)+12*word(19):], word(12)
	img := image.NewRGBA(part.Sub(part.Min))
	for y := range part.Dy() {
		for x := range part.Dx() {
			p := pixels[(part.Min.Y+y)*stride+4*(part.Min.X+x):]
			copy(img.Pix[img.PixOffset(x, y):], []byte{p[2], p[1], p[0], 0xff})
		}
	}
	return img
}

// Settled returns part of the screen once it has stopped changing.
func (s *Screen) Settled(part image.Rectangle) *image.RGBA {
	s.tb.Helper()
	last, same := s.Shot(part), 0
	s.Until("the screen to settle", func() bool {
		now := s.Shot(part)
		if same++; Difference(now, last) > 0 {
			last, same = now, 0
		}
		return same >= 8
	})
	return last
}

// Changed waits until part of the screen differs from an earlier shot of it, and then until it settles.
func (s *Screen) Changed(what string, part image.Rectangle, from *image.RGBA) *image.RGBA {
	s.tb.Helper()
	s.Until(what, func() bool { return Difference(s.Shot(part), from) > 0 })
	return s.Settled(part)
}

// Shows waits until part of the screen is within some levels of a picture.
func (s *Screen) Shows(what string, part image.Rectangle, want image.Image, levels int) {
	s.tb.Helper()
	s.Until(what, func() bool { return Difference(s.Shot(part), want) <= levels })
}

// Difference returns the most that any channel differs, in 8-bit levels, between two pictures of one size.
func Difference(a *image.RGBA, b image.Image) (worst int) {
	corner := b.Bounds().Min
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			red, green, blue, _ := b.At(corner.X+x, corner.Y+y).RGBA()
			for i, v := range [3]uint32{red, green, blue} {
				d := int(a.Pix[a.PixOffset(x, y)+i]) - int(v>>8)
				worst = max(worst, d, -d)
			}
		}
	}
	return worst
}
