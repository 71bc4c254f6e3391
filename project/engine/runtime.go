package engine

// File is a source file that is shipped to an engine.
type File struct {
	Name string // with forward slashes
	Data []byte
}

// Runtime returns the shaders and scripts that go beside the target's textures.
func (p Profile) Runtime() []File { return nil }
