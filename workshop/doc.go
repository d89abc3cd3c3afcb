// Package workshop is a Fyne widget in which a surface recipe is edited as cards and wires.
//
// A Workshop owns an isolated draft with its own undo: the recipe that it was given never changes. The
// draft may be half wired. Its host supplies the lit preview and the toolbar, stores the view state, and
// takes the result from Finish. Use a Workshop on the UI thread only.
package workshop
