package child

import (
	"time"

	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/recovery"
)

// Injection is an injected fault whose effect has yet to be seen.
type Injection struct {
	Kind fault.Kind
	At   time.Time
	// Overlapping means that it was made to strike during the other worker's recovery, however late it is noticed.
	Overlapping bool
}

// Incident describes a failure, by the name of the injected fault if one is behind it. The receiver may be nil.
func (i *Injection) Incident(now time.Time, lost Failure) recovery.Incident {
	if i == nil {
		return recovery.Incident{Fault: lost.Name, Detect: lost.Silence}
	}
	return recovery.Incident{Fault: string(i.Kind), Detect: now.Sub(i.At), Overlapping: i.Overlapping}
}
