// Package widgets is the one set of Fyne controls, layouts and dialogs, shared by the editor and the workshop.
// It knows nothing of worlds. Use it on the UI thread only.
package widgets
