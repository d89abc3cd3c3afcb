package protocol

import (
	"errors"
	"fmt"
)

// Code sorts refusals for programs.
type Code string

// The codes.
const (
	// NotInvited covers an unknown room too, so that a stranger learns nothing of which rooms exist.
	NotInvited Code = "not-invited"
	Forbidden  Code = "forbidden"
	Invalid    Code = "invalid"
	TooLarge   Code = "too-large"
	TooFast    Code = "too-fast"
	Full       Code = "full"
	Stale      Code = "stale"
	NotFound   Code = "not-found"
	// Replaced ends a session whose traveler has joined again from somewhere else.
	Replaced    Code = "replaced"
	Unavailable Code = "unavailable"
	// NoSpace refuses a change that the relay has no space to store.
	NoSpace Code = "no-space"
)

// Refusal is why the relay would not do something.
type Refusal struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
}

// Refuse returns a refusal.
func Refuse(code Code, format string, args ...any) *Refusal {
	return &Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (r *Refusal) Error() string { return r.Message }

// RefusalOf returns the refusal that an error carries. Any other error counts as Unavailable.
func RefusalOf(err error) *Refusal {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	return Refuse(Unavailable, "%v", err)
}

// Is reports whether an error is a refusal with a code.
func Is(err error, code Code) bool { return err != nil && RefusalOf(err).Code == code }

// Temporary reports whether the same request may succeed a moment later.
func Temporary(err error) bool { return Is(err, Unavailable) || Is(err, TooFast) }
