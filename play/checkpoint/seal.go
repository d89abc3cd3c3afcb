package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/buildinfo"
)

const (
	// Format is the version of the envelope.
	Format = 1
	// Profile names the rules of the simulation. A change to what a tick does needs a new one.
	Profile = "atelier.simulation.1"
	// MaxBytes is the size of the largest sealed checkpoint.
	MaxBytes = 16 << 20

	sealOpening = `,"sha256":"`
	sealClosing = `"}`
	sealLength  = len(sealOpening) + 2*sha256.Size + len(sealClosing)
	// smallestRecord is fewer bytes than any object of a payload takes.
	smallestRecord = 24
)

// envelope is written without whitespace, in field order, with each float in its shortest exact form.
// The seal is one more member: the SHA-256 of the envelope without it.
type envelope struct {
	Format  int     `json:"format"`
	Profile string  `json:"profile"`
	Catalog string  `json:"catalog"`
	Build   string  `json:"build"`
	Content Content `json:"content"`
	Play    Play    `json:"play"`
	Session Session `json:"session"`
}

func thisBuild() string { return buildinfo.Version() + " " + runtime.GOARCH }

// catalog identifies the payload's fields and their types.
var catalog = sync.OnceValue(func() string {
	hash := sha256.New()
	describe(hash, reflect.TypeFor[envelope]())
	return hex.EncodeToString(hash.Sum(nil))
})

func describe(to io.Writer, t reflect.Type) {
	_, _ = io.WriteString(to, t.Kind().String()+"(")
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			_, _ = io.WriteString(to, field.Tag.Get("json")+":")
			describe(to, field.Type)
		}
	case reflect.Slice, reflect.Array, reflect.Pointer:
		describe(to, t.Elem())
	default:
	}
	_, _ = io.WriteString(to, ")")
}

// Hash returns the SHA-256 of some bytes in hexadecimal.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Digest returns the SHA-256 of the play's canonical JSON.
func (p *Play) Digest() (string, error) {
	data, err := json.Marshal(p)
	return Hash(data), err
}

// Seal returns the checkpoint's stored form.
func (c *Checkpoint) Seal() ([]byte, error) {
	unsigned, err := json.Marshal(&envelope{Format, Profile, catalog(), thisBuild(), c.Content, c.Play, c.Session})
	if err != nil {
		return nil, fmt.Errorf("the state cannot be written: %w", err)
	}
	if len(unsigned)+sealLength > MaxBytes {
		return nil, errTooLarge
	}
	return sign(unsigned), nil
}

func sign(unsigned []byte) []byte {
	seal := sealOpening + Hash(unsigned) + sealClosing
	return append(unsigned[:len(unsigned)-1], seal...)
}

var errTooLarge = fmt.Errorf("the checkpoint is larger than the limit of %d MiB", MaxBytes>>20)

// Open checks a sealed checkpoint's integrity and shape. The warning is set when another build wrote it.
func Open(sealed []byte) (c *Checkpoint, warning string, err error) {
	unsigned, err := unseal(sealed)
	if err != nil {
		return nil, "", err
	}
	var e envelope
	if err := json.Unmarshal(unsigned, &e, json.RejectUnknownMembers(true)); err != nil {
		return nil, "", fmt.Errorf("the checkpoint is malformed: %w", err)
	}
	if again, err := json.Marshal(&e); err != nil || !bytes.Equal(again, unsigned) {
		return nil, "", errors.New("the checkpoint lacks a field or is not in canonical form")
	}
	c = &Checkpoint{e.Content, e.Play, e.Session}
	if err := c.validate(); err != nil {
		return nil, "", fmt.Errorf("the checkpoint is inconsistent: %w", err)
	}
	if e.Build != thisBuild() {
		warning = fmt.Sprintf("the checkpoint comes from build %.64q and this is %q, so replay may differ", e.Build, thisBuild())
	}
	return c, warning, nil
}

// Verify reports why Open would refuse a sealed checkpoint, if it would.
func Verify(sealed []byte) error {
	_, _, err := Open(sealed)
	return err
}

func unseal(sealed []byte) (unsigned []byte, err error) {
	if len(sealed) > MaxBytes {
		return nil, errTooLarge
	}
	if err := checkHeader(sealed); err != nil {
		return nil, err
	}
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

// checkHeader reads only the leading members, so that a newer checkpoint is refused by name whatever follows.
func checkHeader(sealed []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewReader(sealed))
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '{' {
		return errors.New("this is not a checkpoint")
	}
	for _, member := range [][2]string{{"format", fmt.Sprint(Format)}, {"profile", Profile}, {"catalog", catalog()}} {
		if name, err := decoder.ReadToken(); err != nil || name.String() != member[0] {
			return fmt.Errorf("this is not a checkpoint: it names no %s", member[0])
		}
		value, err := decoder.ReadToken()
		if err != nil {
			return fmt.Errorf("the checkpoint is corrupt: %w", err)
		}
		if value.String() != member[1] {
			return fmt.Errorf("the checkpoint has %s %.80q, and this build reads only %q", member[0], value.String(), member[1])
		}
	}
	return nil
}
