// Package controls has the compact Fyne fields that Atelier's panels share: a number that scrubs,
// an sRGB colour with its picker, and a budget meter.
//
// A field reports a gesture through three callbacks, any of which may be nil. OnLive fires for each
// value along the way. The gesture then ends in one OnCommit or, if it went live and was abandoned or
// came back to where it began, one OnCancel. Setters fire no callback and are ignored during a gesture,
// so a panel may set every field whenever its document changes.
package controls

func report[T any](callback func(T), value T) {
	if callback != nil {
		callback(value)
	}
}

func notify(callback func()) {
	if callback != nil {
		callback()
	}
}

// mixedText stands for the values of several selected things that differ.
const mixedText = "mixed"
