//go:build !windows && !darwin

package pathpick

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"looksmith/grading/gradingtest"
)

// portal stands in for the desktop's file chooser, on a bus of the test's own.
type portal struct {
	bus   *dbus.Conn
	asked chan map[string]dbus.Variant
}

func (p portal) answer(options map[string]dbus.Variant, status uint32, uris ...string) (dbus.ObjectPath, *dbus.Error) {
	const request = "/org/freedesktop/portal/desktop/request/1"
	p.asked <- options
	// Before the call has returned, as a real portal may.
	if err := p.bus.Emit(request, "org.freedesktop.portal.Request.Response", status, map[string]dbus.Variant{"uris": dbus.MakeVariant(uris)}); err != nil {
		return "", dbus.MakeFailedError(err)
	}
	return request, nil
}

func (p portal) OpenFile(_, _ string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
	return p.answer(options, 0, "file:///art/night+rain_lut.png", "file:///art/%E5%A4%9C%20shot.png")
}

func (p portal) SaveFile(_, _ string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
	return p.answer(options, 1) // cancelled
}

func TestThePortalIsUsedWhereThereIsOne(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(dir, "bus"))
	if _, err := native(Request{}); err == nil {
		t.Fatal("with no bus there must be an error, so that the studio's own dialog is shown")
	}

	config := filepath.Join(dir, "bus.conf")
	check(os.WriteFile(config, []byte(`<busconfig><listen>unix:path=`+filepath.Join(dir, "bus")+`</listen><policy context="default">
		<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`), 0o600))
	daemon := exec.Command(gradingtest.Tool(t, "dbus-daemon"), "--config-file", config, "--nofork", "--print-address")
	announcement, err := daemon.StdoutPipe()
	check(err)
	check(daemon.Start())
	defer daemon.Wait()         //nolint:errcheck // it is killed
	defer daemon.Process.Kill() //nolint:errcheck // it may have gone
	address, err := bufio.NewReader(announcement).ReadString('\n')
	check(err)
	if _, err := native(Request{}); err == nil {
		t.Fatal("with a bus but no portal there must be an error")
	}

	bus, err := dbus.Connect(strings.TrimSpace(address))
	check(err)
	defer bus.Close()
	p := portal{bus, make(chan map[string]dbus.Variant, 1)}
	check(bus.Export(p, "/org/freedesktop/portal/desktop", "org.freedesktop.portal.FileChooser"))
	_, err = bus.RequestName("org.freedesktop.portal.Desktop", 0)
	check(err)

	paths, err := native(Request{Mode: OpenMany, Extensions: []string{".png"}})
	check(err)
	if want := []string{"/art/night+rain_lut.png", "/art/夜 shot.png"}; !slices.Equal(paths, want) {
		t.Errorf("got %q, want %q", paths, want)
	}
	if asked := <-p.asked; asked["multiple"].Value() != true || !strings.Contains(asked["filters"].String(), "*.PNG") {
		t.Errorf("the portal was asked %v", asked)
	}
	if got := options(Request{Extensions: []string{".png"}})["filters"].Signature().String(); got != "a(sa(us))" {
		t.Errorf("the filters are sent as %s", got)
	}
	if paths, err = native(Request{Mode: Save, Name: "a.looksmith"}); paths != nil || err != nil {
		t.Errorf("cancelling gave %q, %v", paths, err)
	}
}
