//go:build !windows && !darwin

package pathpick

import (
	"errors"
	"net/url"
	"strings"

	"github.com/godbus/dbus/v5"
)

// The shapes that the portal's FileChooser interface gives a filter: (sa(us)).
type (
	filter struct {
		Name  string
		Globs []glob
	}
	glob struct {
		Kind    uint32
		Pattern string
	}
)

// native asks the desktop portal. No paths and no error means that the user cancelled.
//
// It speaks D-Bus itself because rymdport/portal unescapes the answer as a query string, which turns
// the + of a name such as night+rain_lut.png into a space.
func native(r Request) ([]string, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return nil, err
	}
	defer bus.Close()
	responses := make(chan *dbus.Signal, 4)
	bus.Signal(responses)
	if err := errors.Join(bus.Auth(nil), bus.Hello(), bus.AddMatchSignal(dbus.WithMatchInterface("org.freedesktop.portal.Request"))); err != nil {
		return nil, err
	}
	method := "org.freedesktop.portal.FileChooser.OpenFile"
	if r.Mode == Save {
		method = "org.freedesktop.portal.FileChooser.SaveFile"
	}
	var request dbus.ObjectPath
	portal := bus.Object("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop")
	if err := portal.Call(method, 0, "", r.Title, options(r)).Store(&request); err != nil {
		return nil, err
	}
	for response := range responses {
		if response.Path == request {
			return chosenPaths(response)
		}
	}
	return nil, errors.New("the desktop portal went away")
}

func options(r Request) map[string]dbus.Variant {
	options := map[string]dbus.Variant{"current_folder": dbus.MakeVariant([]byte(r.Dir + "\x00"))}
	if r.Mode == Save {
		options["current_name"] = dbus.MakeVariant(r.Name)
	} else {
		options["multiple"], options["directory"] = dbus.MakeVariant(r.Mode == OpenMany), dbus.MakeVariant(r.Mode == Folder)
	}
	offered := filter{Name: r.Title}
	for _, extension := range r.Extensions {
		offered.Globs = append(offered.Globs, glob{Pattern: "*" + extension}, glob{Pattern: "*" + strings.ToUpper(extension)})
	}
	if len(offered.Globs) > 0 {
		options["filters"] = dbus.MakeVariant([]filter{offered})
	}
	return options
}

func chosenPaths(response *dbus.Signal) ([]string, error) {
	var status uint32
	var results map[string]dbus.Variant
	if err := dbus.Store(response.Body, &status, &results); err != nil || status != 0 {
		return nil, err
	}
	paths, _ := results["uris"].Value().([]string)
	for i, uri := range paths {
		parsed, err := url.Parse(uri)
		if err != nil {
			return nil, err
		}
		paths[i] = parsed.Path
	}
	return paths, nil
}
