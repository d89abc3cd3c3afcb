// Package prereq describes something that the machine is missing, and how to get it.
package prereq

// Error is a missing library, driver or display. A command that ends with one exits with status 3.
type Error struct {
	What   string
	Remedy string
}

func (e *Error) Error() string { return e.What + "\n" + e.Remedy }
