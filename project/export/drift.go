package export

import "slices"

// drift says what a game that was set up for the last export would trip over in this one.
func drift(before, after manifest) (warnings []Warning, rowsMoved bool) {
	warnings = movedRibbons(before, after)
	rowsMoved = len(warnings) > 0
	if before.Project != "" && before.Project != after.Project {
		return []Warning{{Code: OtherProject, File: ManifestName}}, false
	}
	if before.Target != "" && before.Target != after.Target {
		warnings = append(warnings, Warning{Code: TargetChanged, File: ManifestName, Names: []string{before.Target}})
	}
	kept := map[string]bool{"": true}
	for _, name := range after.textures() {
		kept[name] = true
	}
	if gone := slices.DeleteFunc(before.textures(), func(name string) bool { return kept[name] }); len(gone) > 0 {
		warnings = append(warnings, Warning{Code: LeftBehind, File: ManifestName, Names: gone})
	}
	return warnings, rowsMoved
}

func (m manifest) textures() (names []string) {
	for _, look := range m.Looks {
		names = append(names, look.Curves, look.Table, look.Volume)
		if look.Depth != nil {
			names = append(names, look.Depth.Curve, look.Depth.Far)
		}
		for _, weather := range look.Weathers {
			names = append(names, weather.Table)
		}
	}
	for _, ramp := range m.Ramps {
		names = append(names, ramp.File)
	}
	return names
}

// movedRibbons names the ribbons that a material with a fixed v would now miss.
func movedRibbons(before, after manifest) []Warning {
	var warnings []Warning
	for _, ramp := range after.Ramps {
		i := slices.IndexFunc(before.Ramps, func(r manifestRamp) bool { return r.Name == ramp.Name })
		if i < 0 || before.VFrom != after.VFrom {
			continue
		}
		var moved []string
		for _, ribbon := range ramp.Ribbons {
			if slices.ContainsFunc(before.Ramps[i].Ribbons, func(old manifestRibbon) bool { return old.Name == ribbon.Name && old.V != ribbon.V }) {
				moved = append(moved, ribbon.Name)
			}
		}
		if len(moved) > 0 {
			warnings = append(warnings, Warning{Code: RibbonsMoved, File: ramp.File, Names: moved})
		}
	}
	return warnings
}
