package play

import (
	"runtime"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/internal/buildinfo"
	"github.com/atelier/atelier/recovery"
)

// playtestReport holds metadata only: no world, checkpoint, input or room token.
type playtestReport struct {
	Format   int    `json:"format"`
	Atelier  string `json:"atelier"`
	Platform string `json:"platform"`
	World    string `json:"world"`
	Tick     uint64 `json:"tick,string"`
	InRoom   bool   `json:"inRoom"`

	Recovery struct {
		Status       string           `json:"status"`
		Error        string           `json:"error,omitempty"`
		Resume       recovery.Mode    `json:"resume"`
		Attempts     int              `json:"attempts"`
		AttemptsLeft int              `json:"attemptsLeft"`
		Recoveries   []RecoveryReport `json:"recoveries"`
	} `json:"simulationRecovery"`
	Checkpoint struct {
		Retained  bool      `json:"retained"`
		Tick      uint64    `json:"tick,string"`
		Bytes     int       `json:"bytes"`
		Received  time.Time `json:"receivedAt,omitzero"`
		CaptureMs float64   `json:"captureMs"`
		Issue     string    `json:"issue,omitempty"`
	} `json:"simulationCheckpoint"`
	Watchdog struct {
		TimeoutMs float64 `json:"timeoutMs"`
		Watching  bool    `json:"watching"`
		SilenceMs float64 `json:"silenceMs"`
	} `json:"simulationWatchdog"`
	Graphics struct {
		Status   string  `json:"status"`
		Adapter  string  `json:"adapter"`
		FrameMs  float64 `json:"frameMs"`
		Restarts int     `json:"restarts"`
	} `json:"graphics"`
	Timeline []eventReport `json:"timeline"`
}

type eventReport struct {
	Kind   shared.EventKind `json:"kind"`
	Tick   uint64           `json:"tick,string"`
	At     time.Time        `json:"at"`
	TookMs float64          `json:"tookMs"`
	Text   string           `json:"text"`
}

// RecoveryReport is the JSON form of a recovery, in playtest reports and drill results.
type RecoveryReport struct {
	Fault         string        `json:"fault"`
	Parked        string        `json:"parked,omitempty"`
	Worker        string        `json:"worker"`
	Resume        recovery.Mode `json:"resume,omitempty"`
	RestoredTick  uint64        `json:"restoredTick,string"`
	ResumedTick   uint64        `json:"resumedTick,string"`
	DetectMs      float64       `json:"detectMs"`
	RecoverMs     float64       `json:"recoverMs"`
	FrameVerified bool          `json:"frameVerified"`
	Phases        []PhaseReport `json:"phases"`
	Error         string        `json:"error,omitempty"`
}

// PhaseReport is the time that one phase of a recovery took.
type PhaseReport struct {
	Phase string  `json:"phase"`
	Ms    float64 `json:"ms"`
}

// ReportRecoveries puts records into their JSON form.
func ReportRecoveries(records []recovery.Record) []RecoveryReport {
	reports := make([]RecoveryReport, len(records))
	for i, record := range records {
		report := RecoveryReport{
			Fault: record.Fault, Parked: record.Culprit, Worker: "simulation", Resume: record.Mode,
			RestoredTick: record.RestoredTick, ResumedTick: record.ResumedTick,
			DetectMs: float64(record.Detect.Milliseconds()), RecoverMs: float64(record.Recover.Milliseconds()),
			FrameVerified: record.FrameVerified, Error: record.Err,
		}
		if record.Graphics {
			report.Worker, report.Resume = "renderer", ""
		}
		for _, span := range record.Phases {
			report.Phases = append(report.Phases, PhaseReport{Phase: span.Phase.String(), Ms: milliseconds(span.Duration)})
		}
		reports[i] = report
	}
	return reports
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// Report returns, as JSON, how the current or last run has gone.
func (c *Controller) Report() ([]byte, error) {
	var report playtestReport
	err := c.loop.Call(func() error {
		if err := c.supervisor.workspace.Ready(); err != nil {
			return err
		}
		report = c.supervisor.report()
		return nil
	})
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(report, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return append(text, '\n'), err
}

func (p *Supervisor) report() playtestReport {
	g := p.graphics
	r := playtestReport{
		Format: 1, Atelier: buildinfo.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
		World: p.workspace.Shown().Name, Tick: uint64(p.Tick), InRoom: p.options.Room != nil,
	}
	r.Recovery.Status, r.Recovery.Error, r.Recovery.Recoveries = p.phase.String(), errorText(p.err), ReportRecoveries(p.Recoveries)
	r.Recovery.Resume, r.Recovery.Attempts, r.Recovery.AttemptsLeft = p.Policy.Resume, p.Policy.Attempts, p.Describe().AttemptsLeft
	if n := len(p.log.checkpoints); n > 0 {
		last := p.log.checkpoints[n-1]
		r.Checkpoint.Retained, r.Checkpoint.Tick, r.Checkpoint.Bytes = true, last.Tick, len(last.Sealed)
		r.Checkpoint.Received, r.Checkpoint.CaptureMs = last.Received, milliseconds(last.Capture)
	}
	r.Checkpoint.Issue = errorText(p.keeper.Issue())
	r.Watchdog.TimeoutMs = milliseconds(p.Policy.Watchdog)
	if p.sim != nil && p.sim.watched {
		r.Watchdog.Watching, r.Watchdog.SilenceMs = true, milliseconds(p.sim.Silence(p.Now()))
	}
	r.Graphics.Status, r.Graphics.Adapter = g.Status.String(), g.Adapter
	r.Graphics.FrameMs, r.Graphics.Restarts = milliseconds(g.FrameTime), g.Restarts
	for _, event := range p.Timeline {
		r.Timeline = append(r.Timeline, eventReport{Kind: event.Kind, Tick: event.Tick, At: event.At, TookMs: milliseconds(event.Took), Text: event.Text})
	}
	return r
}
