// Package godottest runs real Godot 3 on a scratch project, for tests that must see what an engine
// makes of our files.
package godottest

import (
	"bufio"
	"bytes"
	"context"
	_ "embed"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"looksmith/grading"
	"looksmith/grading/gradingtest"
	"looksmith/grading/picture"
)

//go:embed harness.gd
var harness []byte

// patience is how long Godot may run. A script that fails does not end it.
const patience = time.Minute

// Project is a Godot project in a temporary folder, with an X server of its own.
type Project struct {
	Dir string

	tb    testing.TB
	godot string
	env   []string
	size  image.Point
}

// New makes an empty project whose window has the given size.
func New(tb testing.TB, width, height int) *Project {
	tb.Helper()
	p := &Project{Dir: tb.TempDir(), tb: tb, godot: gradingtest.Tool(tb, "godot3"), size: image.Pt(width, height)}
	home := tb.TempDir() // keeps the editor out of the user's own settings
	p.env = append(os.Environ(), "DISPLAY="+startDisplay(tb),
		"HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_CACHE_HOME="+filepath.Join(os.TempDir(), "looksmith-godot-cache"))
	p.Write("project.godot", fmt.Appendf(nil,
		"config_version=4\n\n[display]\n\nwindow/size/width=%d\nwindow/size/height=%d\nwindow/vsync/use_vsync=false\n", width, height))
	p.Write("harness.gd", harness)
	return p
}

func startDisplay(tb testing.TB) string {
	tb.Helper()
	server := exec.Command(gradingtest.Tool(tb, "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		tb.Fatal("Xvfb did not start:", err)
	}
	return ":" + strings.TrimSpace(number)
}

// Write puts a file in the project.
func (p *Project) Write(name string, data []byte) {
	p.tb.Helper()
	path := filepath.Join(p.Dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		p.tb.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		p.tb.Fatal(err)
	}
}

// WriteImage puts a PNG in the project. A script gets it as it is, with no import, from picture(name).
func (p *Project) WriteImage(name string, img image.Image) {
	p.tb.Helper()
	var file bytes.Buffer
	if err := picture.Encode(&file, img, ".png", nil); err != nil {
		p.tb.Fatal(err)
	}
	p.Write(name, file.Bytes())
}

// Import opens the project in the editor until it has imported every file. It takes some seconds.
func (p *Project) Import() {
	p.tb.Helper()
	p.StartEditor("").Await("finished")
}

// StartEditor opens the project in the editor and, once every file is imported, runs GDScript statements
// in an EditorPlugin.
func (p *Project) StartEditor(statements string) *Game {
	p.tb.Helper()
	p.Write("addons/wait/plugin.cfg", []byte("[plugin]\nname=\"wait\"\ndescription=\"\"\nauthor=\"\"\nversion=\"1\"\nscript=\"wait.gd\"\n"))
	p.Write("addons/wait/wait.gd", []byte(`tool
extends EditorPlugin
func _ready():
	var files = get_editor_interface().get_resource_filesystem()
	yield(files, "filesystem_changed")
	yield(get_tree(), "idle_frame")
	while files.is_scanning():
		yield(get_tree(), "idle_frame")
`+indent(statements)+"\n\tprint(\"finished\")\n"))
	settings, err := os.ReadFile(filepath.Join(p.Dir, "project.godot"))
	if err != nil {
		p.tb.Fatal(err)
	}
	if !bytes.Contains(settings, []byte("[editor_plugins]")) {
		p.Write("project.godot", fmt.Appendf(nil, "%s\n[editor_plugins]\nenabled=PoolStringArray( \"wait\" )\n", settings))
	}
	// GLES2 spares the editor compiling shaders that it will not show.
	return p.launch("--editor", "--video-driver", "GLES2", "--disable-render-loop")
}

// Shots runs GDScript statements in a SceneTree, and returns the screenshots that they take with
//
//	yield(shot("name"), "completed")
func (p *Project) Shots(statements string, arguments ...string) map[string]image.Image {
	p.tb.Helper()
	shots := map[string]image.Image{}
	for _, line := range p.Start(statements, arguments...).Await("finished") {
		if name, ok := strings.CutPrefix(line, "shot "); ok {
			shots[name] = p.readShot(name)
		}
	}
	return shots
}

// readShot rounds a screenshot of three floats a pixel to 8 bits, as a display does.
func (p *Project) readShot(name string) image.Image {
	p.tb.Helper()
	img := image.NewNRGBA(image.Rectangle{Max: p.size})
	floats := make([]float32, 3*p.size.X*p.size.Y)
	data, err := os.ReadFile(filepath.Join(p.Dir, ".shots", name))
	if err == nil {
		_, err = binary.Decode(data, binary.NativeEndian, floats)
	}
	if err != nil {
		p.tb.Fatal(err)
	}
	for i, v := range floats {
		img.Pix[i/3*4+i%3], img.Pix[i/3*4+3] = uint8(grading.Quantise(float64(v), 255)), 255
	}
	return img
}

// Start runs statements as Shots does, but leaves the game running until they or the test end.
func (p *Project) Start(statements string, arguments ...string) *Game {
	p.tb.Helper()
	p.Write("test.gd", []byte("extends \"res://harness.gd\"\nfunc run():\n\tyield(self, \"idle_frame\")\n"+indent(statements)+"\n"))
	return p.launch(append(arguments, "--script", "test.gd")...)
}

// indent moves statements, whose first line sets their margin, into a function.
func indent(statements string) string {
	statements = strings.TrimLeft(statements, "\n")
	margin := statements[:len(statements)-len(strings.TrimLeft(statements, "\t"))]
	return strings.ReplaceAll("\n"+statements, "\n"+margin, "\n\t")
}

// Game is a running Godot.
type Game struct {
	tb     testing.TB
	output *bufio.Scanner
	stop   func()
}

func (p *Project) launch(arguments ...string) *Game {
	p.tb.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	// stdbuf, because Godot buffers what it prints to a pipe.
	godot := exec.CommandContext(ctx, "stdbuf", append([]string{"-oL", p.godot, "--audio-driver", "Dummy", "--path", p.Dir}, arguments...)...)
	godot.Env = p.env
	output, err := godot.StdoutPipe()
	godot.Stderr = godot.Stdout
	if err == nil {
		err = godot.Start()
	}
	stop := func() {
		cancel()
		_ = godot.Wait()
	}
	p.tb.Cleanup(stop)
	if err != nil {
		p.tb.Fatal(err)
	}
	return &Game{p.tb, bufio.NewScanner(output), stop}
}

// Stop ends it.
func (g *Game) Stop() { g.stop() }

// Await returns what Godot prints before the given line. An error in a script or shader fails the test.
func (g *Game) Await(wanted string) []string {
	g.tb.Helper()
	var lines []string
	for g.output.Scan() {
		line := g.output.Text()
		if line == wanted {
			if line == "finished" {
				g.stop()
			}
			return lines
		}
		lines = append(lines, line)
		if strings.Contains(line, "SCRIPT ERROR") || strings.Contains(line, "SHADER ERROR") || strings.Contains(line, "compilation failed") {
			g.output.Scan() // the place follows the message
			lines = append(lines, g.output.Text())
			break
		}
	}
	g.tb.Fatalf("Godot did not print %q:\n%s", wanted, strings.Join(lines[max(0, len(lines)-40):], "\n"))
	return nil
}
