package project_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"looksmith/project"
)

func TestNamesMustBeFileNamesEverywhere(t *testing.T) {
	taken := []string{"Dusk", "\u00e9t\u00e9", "straße"}
	for _, name := range []string{"night 2", "黄昏", "after-rain", "v1.2", "console", strings.Repeat("a", 100)} {
		if err := project.CheckName(name, taken); err != nil || project.FreeName(name, taken) != name {
			t.Errorf("%q: %v", name, err)
		}
	}
	for _, name := range []string{
		"", " ", ".", "..", "../a", `a\b`, "a:b", "a*", "a+b", "a\n", "a\x00", "a.", " a", "\xff", "NUL", "com1.x", "con.",
		"DUSK", "E\u0301TE\u0301", "STRASSE", strings.Repeat("夜", 34), strings.Repeat("a", 91) + " " + strings.Repeat("b", 20), "\u3000.",
	} {
		if project.CheckName(name, taken) == nil {
			t.Errorf("%q was accepted", name)
		}
		if err := project.CheckName(project.FreeName(name, taken), taken); err != nil {
			t.Errorf("%q was not repaired: %v", name, err)
		}
	}
	if got := project.FreeName("dusk", []string{"Dusk", "DUSK 2"}); got != "dusk 3" {
		t.Errorf("got %q", got)
	}
}

const layered = `{"looks": [{"name": "base"}, {"name": "top", "layers": [{"type": "look", "look": "BASE"}]}],
	"timeline": {"keys": [{"time": "6:00", "look": "base"}, {"time": "22:00", "look": "top"}], "weathers": [{"name": "wet", "look": "base"}, {"name": "top"}]}}`

func TestARenamedLookIsFollowedEverywhere(t *testing.T) {
	d := decode(t, layered)
	renamed, err := d.RenameLook(d.Looks[0], "ground")
	if text := strings.ToLower(string(renamed.Encode())); err != nil || strings.Contains(text, "base") || strings.Count(text, "ground") != 4 {
		t.Errorf("got %v and %s", err, text)
	}
	if _, err := d.RenameLook(d.Looks[0], "TOP"); err == nil {
		t.Error("a taken name was accepted")
	}
	_, err = d.RenameLook(d.Looks[0], "Base")
	must(t, err)
}

func TestALookGoesWithItsKeysUnlessAnotherIsBuiltOnIt(t *testing.T) {
	d := decode(t, layered)
	if _, err := d.WithoutLook(d.Looks[0]); err == nil {
		t.Error("a base was removed")
	}
	less, err := d.WithoutLook(d.Looks[1])
	if err != nil || strings.Contains(string(less.Encode()), "top") || len(less.Timeline.Keys) != 1 {
		t.Errorf("got %v and %s", err, less.Encode())
	}
}

func TestTheTimelineLoopsThroughMidnight(t *testing.T) {
	timeline := decode(t, layered).Timeline
	for minute, want := range map[float64]string{
		360: "base top 0", 600: "base top 0.25", 1320: "top base 0", 1440: "top base 0.25", 0: "top base 0.25", 240: "top base 0.75", -60: "top base 0.125",
	} {
		if from, to, weight := timeline.At(minute); fmt.Sprint(from.Look, " ", to.Look, " ", weight) != want {
			t.Errorf("minute %v: got %s %s %v, want %s", minute, from.Look, to.Look, weight, want)
		}
	}
}

func TestWeatherWeightsAboveOneAreNormalised(t *testing.T) {
	for _, c := range [][5]float64{{0.25, 0.5, 0.25, 0.25, 0.5}, {1, 0.25, 0, 0.8, 0.2}} {
		if clearSky, shares := project.WeatherShares(c[:2]); math.Abs(clearSky-c[2])+math.Abs(shares[0]-c[3])+math.Abs(shares[1]-c[4]) > 1e-12 {
			t.Errorf("%v gives %v and %v", c[:2], clearSky, shares)
		}
	}
}
