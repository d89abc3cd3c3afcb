// Package viewport is the Fyne widget through which a place is seen, edited and played.
//
// It draws nothing of the scene itself, and owns no document. The program around it is its [Host]: that hands it
// [Content], asks [Viewport.Direct] how to draw each frame, and gives the picture to [Viewport.Present]. What the
// user does comes back as transactions, a selection and play input.
//
// Direct may be called from any goroutine. Everything else belongs to Fyne's.
package viewport
