// Package grading holds the colour maths that everything else is built on: colours, curves,
// gradients, ramps and tables, with the JSON form of curves and gradients.
//
// Nothing here touches a file or a window. Values are immutable by convention: a change copies
// the slice it alters, so snapshots can be shared between undo steps and goroutines.
//
// Products that feed a sum are wrapped in float64(...). That stops arm64 from fusing them into
// one multiply-add, so every machine bakes the same pixels.
package grading
