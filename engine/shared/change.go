package shared

// Change is the set of the parts of an engine.State that differ from the one before.
type Change uint32

// The parts of an engine.State.
const (
	// WorldChanged is Document.World or Document.Shown.
	WorldChanged Change = 1 << iota
	// FileChanged is the rest of Document, and Library.
	FileChanged
	PlaceChanged
	SceneChanged
	ProblemsChanged
	GraphicsChanged
	// PlayChanged is all of Play but State and Events, which are Ticked, as is QA.LastTick.
	PlayChanged
	Ticked
	QAChanged
	NoticesChanged
	// Everything is what a new subscriber is told.
	Everything Change = 1<<iota - 1
)

// Has reports whether any of the parts changed.
func (c Change) Has(parts Change) bool { return c&parts != 0 }
