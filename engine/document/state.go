package document

import "github.com/atelier/atelier/world"

// State is the open world and its file.
type State struct {
	// Serial rises each time another world is opened.
	Serial uint64
	// World is the committed world, or nil before one is opened. Shown is World with any preview on top.
	World, Shown *world.World
	// Path is empty until the world is first saved. Folder is where its assets are.
	Path, Folder string
	Dirty        bool
	// Undo and Redo are the labels of the history's steps; the next to be undone or redone is last.
	Undo, Redo []string
	// Conflict means that another program changed the file while there were unsaved edits.
	Conflict bool
	// OpenElsewhere means that another editor has the same file open.
	OpenElsewhere bool
	// Building is set while generators are being run.
	Building bool
	// Loading is set while a world is being opened.
	Loading *Progress
}

// Progress is how far a slow job has got.
type Progress struct {
	Label       string
	Done, Total int
}
