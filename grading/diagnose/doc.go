// Package diagnose measures what happens to a look outside Looksmith: the marked table that goes
// round through an image editor, the doctor's chart that goes through an engine, and the cost of
// storing a look in a texture.
package diagnose
