// Package form is the form builder of the inspector, the material dialog and the workshop.
//
// A form is a tree of Parts, each built once and updated after every change. A Binding joins one control to a value
// that is kept anywhere. A Slot is a position within tagged structs, and Row gives it the controls that its type and
// tags call for. One form edits any number of values at once: a field that differs among them shows as mixed, and an
// edit touches that field alone. Use it on the UI thread only.
package form
