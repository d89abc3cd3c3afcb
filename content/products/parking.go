package products

import (
	"time"

	"github.com/atelier/atelier/assets/product"
)

// A script that throws, or runs out of steps, would do so again, and is parked until it or its props are edited.
// A builder that died or stalled may be the machine's doing: that build is tried again at once, and only a second such
// fault parks it. It is then on probation, and is tried once after each wait.
const (
	faultsToPark     = 2
	firstProbation   = 30 * time.Second
	longestProbation = 5 * time.Minute
)

// suspect is a build whose last runs ended with the builder, and not with the script.
type suspect struct {
	job    Job
	faults int
	// due is when it is next tried, once it is parked.
	due time.Time
}

// judge records a result, and reports whether it stands or the build is to be tried again.
func (q *Queue) judge(job Job, entry product.Entry, now time.Time) (stands bool) {
	if !entry.Transient {
		delete(q.suspects, job.Identity)
		return true
	}
	if q.suspects == nil {
		q.suspects = map[Identity]suspect{}
	}
	s := suspect{job: job, faults: q.suspects[job.Identity].faults + 1}
	if s.faults >= faultsToPark {
		const mostDoublings = 8
		s.due = now.Add(min(firstProbation<<min(s.faults-faultsToPark, mostDoublings), longestProbation))
	}
	q.suspects[job.Identity] = s
	return s.faults >= faultsToPark
}

// NextProbe returns the parked build that is to be tried next, and when. It is not among those Waiting, so nothing waits for it.
func (q *Queue) NextProbe() (job Job, due time.Time, found bool) {
	for id, s := range q.suspects {
		if s.faults >= faultsToPark && q.used[id] && (!found || s.due.Before(due)) {
			job, due, found = s.job, s.due, true
		}
	}
	return job, due, found
}
