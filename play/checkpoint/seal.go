package checkpoint

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/buildinfo"
)

const (
	// Format is the version of the envelope.
	Format = 2
	// Profile names the rules of the simulation. A change to what a tick does needs a new one.
	Profile = "atelier.simulation.2"
	// MaxBytes is the size of the largest sealed checkpoint.
	MaxBytes = 16 << 20

	sealOpening = `,"sha256":"`
	sealClosing = `"}`
	sealLength  = len(sealOpening) + 64 + len(sealClosing)
	// smallestRecord is fewer bytes than a real checkpoint spends on each of its objects.
	smallestRecord = 8
)

// knownProfiles lists the rules whose checkpoints this build can play on from.
var knownProfiles = []string{"atelier.simulation.1", Profile}

// envelope is written without whitespace, in field order, with each float in its shortest exact form.
// The seal is one more member: the SHA-256 of the envelope without it.
type envelope struct {
	Format  int     `json:"format"`
	Profile string  `json:"profile"`
	Build   string  `json:"build"`
	Content Content `json:"content"`
	Play    Play    `json:"play"`
	Session Session `json:"session"`
}

func thisBuild() string { return buildinfo.Version() + " " + runtime.GOARCH }

// Seal returns the checkpoint's stored form.
func (c *Checkpoint) Seal() ([]byte, error) {
	unsigned, err := json.Marshal(&envelope{Format, Profile, thisBuild(), c.Content, c.Play, c.Session})
	if err != nil {
		return nil, fmt.Errorf("the state cannot be written: %w", err)
	}
	if len(unsigned)+sealLength > MaxBytes {
		return nil, errTooLarge
	}
	seal := sealOpening + Hash(unsigned) + sealClosing
	return append(unsigned[:len(unsigned)-1], seal...), nil
}

var errTooLarge = fmt.Errorf("the checkpoint is larger than the limit of %d MiB", MaxBytes>>20)

// Open checks a sealed checkpoint's integrity and envelope, and migrates an older one. The warning is set
// when another build wrote it.
func Open(sealed []byte) (c *Checkpoint, warning string, err error) {
	if len(sealed) > MaxBytes {
		return nil, "", errTooLarge
	}
	format, err := readHeader(sealed)
	if err != nil {
		return nil, "", err
	}
	unsigned, err := unseal(sealed)
	if err != nil {
		return nil, "", err
	}
	read := readEnvelope
	if format == 1 {
		read = migrateFormat1
	}
	e, err := read(unsigned)
	if err != nil {
		return nil, "", fmt.Errorf("the checkpoint is malformed: %w", err)
	}
	c = &Checkpoint{e.Content, e.Play, e.Session, e.Build == thisBuild() && e.Profile == Profile}
	if err := c.validate(); err != nil {
		return nil, "", fmt.Errorf("the checkpoint is inconsistent: %w", err)
	}
	if !c.Exact {
		warning = fmt.Sprintf("the checkpoint comes from build %.64q and this is %q, so replay may differ", e.Build, thisBuild())
	}
	return c, warning, nil
}

func readEnvelope(unsigned []byte) (e envelope, err error) {
	if err := json.Unmarshal(unsigned, &e, json.RejectUnknownMembers(true)); err != nil {
		return e, err
	}
	if again, err := json.Marshal(&e); err != nil || !bytes.Equal(again, unsigned) {
		return e, errors.New("it lacks a field or is not in canonical form")
	}
	return e, nil
}

// Verify reports why Open would refuse a sealed checkpoint, if it would.
func Verify(sealed []byte) error {
	_, _, err := Open(sealed)
	return err
}

func unseal(sealed []byte) (unsigned []byte, err error) {
	end := max(len(sealed)-sealLength, 0)
	unsigned = append(sealed[:end:end], '}')
	if string(sealed[end:]) != sealOpening+Hash(unsigned)+sealClosing {
		return nil, errors.New("the checkpoint is corrupt: its SHA-256 does not match")
	}
	if bytes.Count(unsigned, []byte("{"))*smallestRecord > len(unsigned) {
		return nil, errors.New("the checkpoint is malformed: it holds empty records")
	}
	return unsigned, nil
}

// readHeader reads only the leading members, so that a newer checkpoint is refused by name whatever follows.
func readHeader(sealed []byte) (format int, err error) {
	decoder := jsontext.NewDecoder(bytes.NewReader(sealed))
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '{' {
		return 0, errors.New("this is not a checkpoint")
	}
	member := func(name string, known ...string) (string, error) {
		if found, err := decoder.ReadToken(); err != nil || found.String() != name {
			return "", fmt.Errorf("this is not a checkpoint: it names no %s", name)
		}
		value, err := decoder.ReadToken()
		if err != nil {
			return "", fmt.Errorf("the checkpoint is corrupt: %w", err)
		}
		if !slices.Contains(known, value.String()) {
			return "", fmt.Errorf("the checkpoint has %s %.80q, and this build reads only %q", name, value.String(), known)
		}
		return value.String(), nil
	}
	number, err := member("format", "1", strconv.Itoa(Format))
	if err != nil {
		return 0, err
	}
	if _, err := member("profile", knownProfiles...); err != nil {
		return 0, err
	}
	return strconv.Atoi(number)
}
