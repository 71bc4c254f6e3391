package project

import (
	"slices"

	"looksmith/grading/jsontree"
	"looksmith/grading/texture"
	"looksmith/project/engine"
)

const maxExports = 64

// Export is one place that the project's textures go.
type Export struct {
	Target string // the name of an engine.Profile
	Dir    string
	Format string // one of Formats
	Size   int    // of the table, or 0 for the target's own
}

// Formats lists the file formats of an export. The first is the default.
var Formats = []string{"png", "png16", "tga"}

// DefaultExport returns what a project with no exports of its own uses.
func DefaultExport() Export { return Export{Target: "generic", Dir: "textures", Format: Formats[0]} }

// Profile returns the target's profile, at this export's table size.
func (e Export) Profile() engine.Profile {
	p, _ := engine.Find(e.Target)
	if e.Size != 0 {
		p.Size = e.Size
	}
	return p
}

// Precision returns how finely the export's format stores a texel.
func (e Export) Precision() texture.Precision {
	if e.Format == "png16" {
		return texture.Bits16
	}
	return texture.Bits8
}

func (e Export) json() jsontree.Text {
	var f jsontree.Fields
	f.Add("target", jsontree.String(e.Target))
	f.Add("dir", jsontree.String(e.Dir))
	f.AddIf(e.Format != Formats[0], "format", jsontree.String(e.Format))
	f.AddIf(e.Size != 0, "size", jsontree.Int(e.Size))
	return f.Line()
}

func (d Document) readExports(n jsontree.Node) []Export {
	var exports []Export
	for _, item := range n.Items(maxExports, "exports") {
		o := item.Object("target", "dir", "format", "size")
		p := engine.Profiles[o.Get("target").Choice(engine.Names()...)]
		e := Export{
			Target: p.Name,
			Dir:    o.Get("dir").String(DefaultExport().Dir),
			Format: Formats[o.Get("format").Choice(Formats...)],
			Size:   o.Get("size").Int(0, p.MinSize, p.MaxSize),
		}
		if slices.ContainsFunc(exports, func(other Export) bool { return sameName(d.Path(other.Dir+"/"), d.Path(e.Dir+"/")) }) {
			o.Get("dir").Fail("two targets may not share a folder")
		}
		exports = append(exports, e)
	}
	if len(exports) == 0 {
		return []Export{DefaultExport()}
	}
	return exports
}
